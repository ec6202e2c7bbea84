"""A recording is evidence: regular snapshots, the commands between, and a check of each step."""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from fivegates.kernel import documents, recording_append
from fivegates.kernel.errors import BadFile, Refused
from fivegates.kernel.events import Event
from fivegates.kernel.save import Document

if TYPE_CHECKING:
    from fivegates.kernel.game import Game
    from fivegates.kernel.run import Run

CHAPTER_STEPS = 1000
CHECK_DIGITS = 4

Change = Literal["rules", "content", ""]


class Chapter(Struct):
    state: msgspec.Raw
    step: Annotated[int, Meta(ge=0)]
    """How many steps the run had made at the snapshot."""
    joined: bool = True
    """False where the run began, or went on from a save with no recording up to it."""
    commands: list[str] = field(default_factory=list)
    checks: str = ""
    """`CHECK_DIGITS` hex digits for the state after each command. One that crashed has none, and
    nor has a chapter that was played before the game changed."""

    def check(self, index: int) -> str:
        return self.checks[index * CHECK_DIGITS : (index + 1) * CHECK_DIGITS]


class Recording(Document, kw_only=True):
    content: str
    """A hash of the resolved content, to tell changed content from drift."""
    chapters: Annotated[list[Chapter], Meta(min_length=1)]


def parse(data: bytes) -> Recording:
    return documents.parse(recording_append.merged(data), "recording", Recording)


def check_of(run: Run) -> str:
    return f"{zlib.crc32(run.snapshot()) % 16**CHECK_DIGITS:0{CHECK_DIGITS}x}"


def content_hash(game: Game) -> str:
    rules = [game.content, game.effects] if game.effects else game.content
    return hashlib.blake2b(msgspec.json.encode(rules), digest_size=8).hexdigest()


def change_since(recording: Recording, game: Game) -> Change:
    """What is no longer as it was when the recording was made."""
    # The engine can add to a game's state, as with a new field of `Actor`, without its knowing.
    checked = [chapter for chapter in recording.chapters if chapter.checks]
    ends = (*checked[:1], recording.chapters[-1])
    if recording.rules != game.blueprint.rules_version or any(_reshaped(it, game) for it in ends):
        return "rules"
    return "content" if recording.content != content_hash(game) else ""


def _reshaped(chapter: Chapter, game: Game) -> bool:
    try:
        today = game.restore(bytes(chapter.state)).snapshot()
    except BadFile:
        return False
    return today != msgspec.json.encode(msgspec.json.decode(chapter.state))


class Recorder:
    """Steps a run and notes each step. Kept apart from `Run.step`, which builds no digest."""

    def __init__(self, run: Run, earlier: Recording | None = None) -> None:
        self.run = run
        self.chapters = list(_up_to(run, earlier)) if earlier else []
        last = self.chapters[-1] if self.chapters else None
        if not (last and _ends_at(last, run)):
            self._begin_chapter(joined=False)

    @staticmethod
    def of_history(run: Run) -> Recorder:
        recorder = Recorder(run.game.thaw(run.origin))
        for command in run.history:
            recorder.step(command)
        return recorder

    def step(self, command: str) -> list[Event]:
        chapter = self.chapters[-1]
        # Noted first, so that a command which crashes is in the recording.
        chapter.commands.append(str(command))
        try:
            events = self.run.step(command)
        except Refused:
            chapter.commands.pop()
            raise
        chapter.commands[-1] = self.run.history[-1]
        chapter.checks += check_of(self.run)
        if len(chapter.commands) >= CHAPTER_STEPS or self.run.outcome:
            self._begin_chapter(joined=True)
        return events

    def dump(self) -> bytes:
        game = self.run.game
        return msgspec.json.encode(
            Recording(
                kind="recording",
                game=game.id,
                rules=game.blueprint.rules_version,
                changes=game.changes,
                content=content_hash(game),
                chapters=self.chapters + self.closing(),
            )
        )

    def closing(self) -> list[Chapter]:
        """A snapshot to end with, by which other rules can judge the steps since the last one."""
        last = self.chapters[-1]
        crashed = len(last.checks) < len(last.commands) * CHECK_DIGITS
        if crashed or not last.commands:
            return []
        return [Chapter(msgspec.Raw(self.run.snapshot()), self.run.steps)]

    def _begin_chapter(self, joined: bool) -> None:
        self.chapters.append(Chapter(msgspec.Raw(self.run.snapshot()), self.run.steps, joined))


def can_go_on(recording: Recording, game: Game) -> bool:
    """Under other packs, its snapshots may name what they no longer hold."""
    return recording.changes == game.changes or not change_since(recording, game)


def passes_through(recording: Recording, run: Run) -> bool:
    chapters = list(_up_to(run, recording))
    return bool(chapters) and _ends_at(chapters[-1], run)


def _up_to(run: Run, earlier: Recording) -> Iterator[Chapter]:
    """The part of an earlier recording that led to a resumed run."""
    if not can_go_on(earlier, run.game):
        return
    changed = change_since(earlier, run.game)
    for chapter in earlier.chapters:
        if chapter.step <= run.steps:
            played = len(chapter.checks) // CHECK_DIGITS or len(chapter.commands)
            kept = min(run.steps - chapter.step, played)
            yield msgspec.structs.replace(
                chapter,
                commands=chapter.commands[:kept],
                checks="" if changed else chapter.checks[: kept * CHECK_DIGITS],
            )


def _ends_at(chapter: Chapter, run: Run) -> bool:
    if not chapter.commands:
        return bytes(chapter.state) == run.snapshot()
    reached = chapter.step + len(chapter.commands)
    return reached == run.steps and chapter.checks.endswith(check_of(run))

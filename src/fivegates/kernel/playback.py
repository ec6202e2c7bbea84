"""Plays a recording back: step by step, from any point, or all at once to verify it."""

from bisect import bisect_right
from itertools import accumulate
from typing import Literal, NamedTuple

from fivegates.kernel.errors import Error, Refused
from fivegates.kernel.events import Event
from fivegates.kernel.game import Game
from fivegates.kernel.replay import Recording, check_of, content_hash

Change = Literal["rules", "content", ""]


class Playback:
    """Where play no longer matches, it skips to the next snapshot and notes it in `differs`."""

    def __init__(self, recording: Recording, game: Game) -> None:
        self._game = game
        self._chapters = recording.chapters
        self._starts = [0, *accumulate(len(chapter.commands) for chapter in self._chapters)]
        self.length = self._starts.pop()
        self.changed: Change = ""
        """What is no longer as it was when the recording was made."""
        if recording.rules != game.blueprint.rules_version:
            self.changed = "rules"
        elif recording.content != content_hash(game):
            self.changed = "content"
        self.differs: int | None = None
        """The first step found to play out differently."""
        self._chapter = self._played = 0
        self._open(0)

    @property
    def position(self) -> int:
        return self._starts[self._chapter] + self._played

    @property
    def done(self) -> bool:
        last = self._chapter == len(self._chapters) - 1
        return last and self.position >= self.length

    def advance(self) -> list[Event]:
        """Plays the next step."""
        chapter = self._chapters[self._chapter]
        events: list[Event] = []
        if self._played < len(chapter.commands):
            try:
                events = self.run.step(chapter.commands[self._played])
                matches = chapter.check(self._played) in ("", check_of(self.run))
            except Refused:
                matches = False
            except Exception as error:
                step = chapter.step + self._played + 1
                raise Error(f"Step {step} of the recording fails with {error!r}.") from error
            self._played += 1
            if not matches:
                self._note(chapter.step + self._played)
                self._played = len(chapter.commands)
        if self._played == len(chapter.commands) and not self.done:
            reached = self.run.snapshot()
            self._open(self._chapter + 1)
            if self._chapters[self._chapter].joined and self.run.snapshot() != reached:
                self._note(self.run.steps)
        return events

    def seek(self, position: int) -> None:
        position = min(max(position, 0), self.length)
        self._open(bisect_right(self._starts, position) - 1)
        while self.position < position:
            self.advance()

    def _open(self, index: int) -> None:
        self.run = self._game.restore(bytes(self._chapters[index].state))
        self._chapter, self._played = index, 0

    def _note(self, step: int) -> None:
        if self.differs is None:
            self.differs = step


class Verdict(NamedTuple):
    steps: int
    differs: int | None
    changed: Change
    digest: str


def verify(recording: Recording, game: Game) -> Verdict:
    playback = Playback(recording, game)
    while not playback.done and playback.differs is None:
        playback.advance()
    return Verdict(playback.length, playback.differs, playback.changed, playback.run.digest())

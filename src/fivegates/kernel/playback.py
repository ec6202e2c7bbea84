"""Plays a recording back: step by step, from any point, or all at once to verify it."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from fivegates.kernel.errors import Error, Refused
from fivegates.kernel.events import Event
from fivegates.kernel.game import Game
from fivegates.kernel.replay import Change, Recording, change_since, check_of
from fivegates.kernel.run import Run
from fivegates.kernel.view import Counter, Meter


class Playback:
    """Where play no longer matches, it skips to the next snapshot and notes it in `differs`.

    The checks are of the whole state, so they hold only under the rules that made them. Under
    others it plays the commands, and compares what a player would see at each snapshot.
    """

    def __init__(self, recording: Recording, game: Game) -> None:
        self._game = game
        self._chapters = recording.chapters
        self._starts = [0, *accumulate(len(chapter.commands) for chapter in self._chapters)]
        self.length = self._starts.pop()
        self.changed = change_since(recording, game)
        self.differs: int | None = None
        """The first step found to play out differently."""
        self.unchecked = 0
        """How many steps were played with neither a check nor a later snapshot to judge them."""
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
        exact = self.changed != "rules" and bool(chapter.checks)
        events: list[Event] = []
        if self._played < len(chapter.commands):
            try:
                events = self.run.step(chapter.commands[self._played])
                matches = not exact or chapter.check(self._played) in ("", check_of(self.run))
            except Refused:
                matches = False
            except Exception as error:
                step = chapter.step + self._played + 1
                raise Error(f"Step {step} of the recording fails with {error!r}.") from error
            self._played += 1
            if not matches:
                self._note(chapter.step + self._played)
                self._played = len(chapter.commands)
        if self._played == len(chapter.commands):
            self._close_chapter(exact)
        return events

    def seek(self, position: int) -> None:
        position = min(max(position, 0), self.length)
        self._open(bisect_right(self._starts, position) - 1)
        while self.position < position:
            self.advance()

    def _close_chapter(self, exact: bool) -> None:
        reached, played, joined = self.run, self._played, False
        if not self.done:
            self._open(self._chapter + 1)
            joined = self._chapters[self._chapter].joined
        compared = Run.snapshot if exact else _seen
        if joined and compared(reached) != compared(self.run):
            self._note(self.run.steps)
        if not (joined or exact):
            self.unchecked += played

    def _open(self, index: int) -> None:
        self.run = self._game.restore(bytes(self._chapters[index].state))
        self._chapter, self._played = index, 0

    def _note(self, step: int) -> None:
        if self.differs is None:
            self.differs = step


def _seen(run: Run) -> object:
    """What a player would see, apart from its wording, which a snapshot may hold from its day."""
    view = run.view()
    # Those who stand on an ending's picture are decoration.
    cast = () if run.outcome else view.figures
    figures = [(it.side, it.x, it.y, [(m.value, m.most) for m in it.meters]) for it in cast]
    values = [part.value for part in view.hud if isinstance(part, Meter | Counter)]
    numbers = [value for value in values if isinstance(value, int)]
    return run.steps, run.outcome, run.score, view.scene, figures, numbers, run.commands()


class Verdict(NamedTuple):
    steps: int
    differs: int | None
    changed: Change
    digest: str
    unchecked: int


def verify(recording: Recording, game: Game) -> Verdict:
    playback = Playback(recording, game)
    while not playback.done and playback.differs is None:
        playback.advance()
    changed, differs = playback.changed, playback.differs
    if differs is not None and any(
        it.step < differs <= it.step + len(it.commands) and not it.checks
        for it in recording.chapters
    ):
        # That part was played before the game changed, and the run was then continued.
        changed = "rules"
    return Verdict(playback.length, differs, changed, playback.run.digest(), playback.unchecked)

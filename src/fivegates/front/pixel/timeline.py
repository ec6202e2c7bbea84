"""Plays a step's events one after another, and settles on the new view."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fivegates.front.screen import Screen, place
from fivegates.kernel.events import Event
from fivegates.kernel.theme import Effect
from fivegates.kernel.view import Figure, Lineup, Meter, View

LUNGE = 0.24
FALL = 0.5

_BLOWS = ("struck", "missed")
_FIGHTING = (*_BLOWS, "defeated")
_GAPS = {"struck": 0.42, "missed": 0.36, "healed": 0.3, "defeated": 0.3}
_GAP_ON_MAPS = 0.35  # Of those above: a map's turns come many times as often as a line-up's.
_LONGEST = 2.5


class Cue(NamedTuple):
    at: float
    event: Event
    effect: Effect


def life(figure: Figure) -> Meter | None:
    return next((meter for meter in figure.meters if meter.tone == "life"), None)


def subject(event: Event) -> str:
    """The id of the figure on which an event shows."""
    if event.kind in (*_BLOWS, "said"):
        return event.target or event.actor
    return event.actor or event.target


class Timeline:
    def __init__(self) -> None:
        self.now = 0.0
        self.pace = 1.0
        self.calm = False
        """No shaking, flashing or particles."""
        self.lunges: dict[str, tuple[float, str]] = {}
        """By attacker: when it starts, and at whom."""
        self.hurts: dict[str, float] = {}
        self.dodges: dict[str, float] = {}
        self.falls: dict[str, float] = {}
        self.lives: dict[str, int] = {}
        """Life as it stands between one blow and the next."""
        self._latest: Screen | None = None
        self._held: View | None = None
        self._held_until = 0.0
        self._departed: dict[str, tuple[int, Figure]] = {}
        self._cues: deque[Cue] = deque()
        self._swings: deque[Cue] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._cues or self._held or self._departed)

    @property
    def holding(self) -> bool:
        """Whether the scene before is still shown, for its last blows."""
        return self._held is not None

    def progress(self, start: float | None, seconds: float) -> float | None:
        """From 0 to 1 while an animation runs; None before and after."""
        if start is None or not 0 <= self.now - start < seconds * self.pace:
            return None
        return (self.now - start) / (seconds * self.pace)

    def hurry(self) -> None:
        """Makes all that is still to come happen at once."""
        self._cues = deque(cue._replace(at=self.now) for cue in self._cues)
        self._swings.clear()
        self.falls = {who: min(at, self.now) for who, at in self.falls.items()}
        self._held = None

    def advance(self, screen: Screen, events: Sequence[Event], seconds: float) -> list[Cue]:
        """Gives the cues that are due."""
        self.now += seconds
        before, self._latest = self._latest or screen, screen
        clock = screen.view.clock or before.view.clock
        live = bool(clock and clock.live)
        self.pace = 1.0 if live else screen.settings.pace
        self.calm = screen.settings.reduced_motion
        if events or (screen.cursor, screen.dialog) != (before.cursor, before.dialog):
            self.hurry()
        due = self._take_due()
        if events:
            self._plan(before.view, screen, events, live)
            due += self._take_due()
        if self._held and self.now >= self._held_until:
            self._held = None
        if not self._cues and not self._held:
            self.lives.clear()
        for who in [who for who in self.falls if self.now >= self.falls[who] + FALL * self.pace]:
            if not self._held:
                del self.falls[who]
                self._departed.pop(who, None)
        return due

    def shown(self, screen: Screen) -> Screen:
        """The screen with what has not yet been seen to go: the last scene, or those who fell."""
        if self._held:
            return replace(screen, view=self._held, dialog=None, hints=screen.hints[-1:], status="")
        if not self._departed:
            return screen
        figures = list(screen.view.figures)
        present = {figure.id for figure in figures}
        for index, figure in self._departed.values():
            if figure.id not in present:
                figures.insert(index, figure)
        return replace(screen, view=replace(screen.view, figures=tuple(figures)))

    def leaving(self, who: str) -> bool:
        return who in self._departed or self.holding

    def _plan(self, before: View, screen: Screen, events: Sequence[Event], live: bool) -> None:
        view, pace = screen.view, 0.0 if live else self.pace
        moved_on = place(before) != place(view)
        known = {figure.id: (index, figure) for index, figure in enumerate(before.figures)}
        staying = {figure.id for figure in view.figures}
        last_blow = max(
            (at for at, e in enumerate(events) if e.kind in _FIGHTING and subject(e) in known),
            default=-1,
        )
        holds = pace > 0 and last_blow >= 0 and (moved_on or before.scene != view.scene)
        if moved_on:
            self._departed.clear()
        gaps = [_GAPS.get(event.kind, 0.0) for event in events]
        if not isinstance((before if holds else view).stage, Lineup):
            pace *= _GAP_ON_MAPS
        longest = 0.8 / view.clock.rate if view.clock and not holds else _LONGEST
        pace *= min(1.0, longest / (sum(gaps) or 1))
        at = self.now
        for index, (event, gap) in enumerate(zip(events, gaps, strict=True)):
            cue, who = Cue(at, event, screen.theme.effect(event)), subject(event)
            if event.kind in _BLOWS and not live:
                self._swings.append(cue)
                cue = cue._replace(at=at + min(LUNGE * self.pace / 2, gap * pace))
            self._cues.append(cue)
            if gap and who in known and (holds or not moved_on):
                if meter := life(known[who][1]):
                    self.lives.setdefault(who, meter.value)
                if event.kind == "defeated":
                    self.falls[who] = at
                    if who not in staying and not holds:
                        self._departed[who] = known[who]
            at += gap * pace
            if holds and index == last_blow:
                at = self._held_until = at + FALL * self.pace
                self._held = replace(before, menu=None)

    def _take_due(self) -> list[Cue]:
        while self._swings and self._swings[0].at <= self.now:
            at, event, _ = self._swings.popleft()
            self.lunges[event.actor] = (at, event.target)
        due = []
        while self._cues and self._cues[0].at <= self.now:
            due.append(cue := self._cues.popleft())
            event, who = cue.event, subject(cue.event)
            if event.kind == "struck" and event.amount:
                self.hurts[who] = self.now
            elif event.kind == "missed":
                self.dodges[who] = self.now
            if who in self.lives:
                change = {"struck": -event.amount, "healed": event.amount}.get(event.kind, 0)
                self.lives[who] = max(0, self.lives[who] + change)
        if due:
            stale = self.now - 2 * self.pace
            self.hurts = {who: at for who, at in self.hurts.items() if at > stale}
            self.dodges = {who: at for who, at in self.dodges.items() if at > stale}
            self.lunges = {who: lunge for who, lunge in self.lunges.items() if lunge[0] > stale}
        return due

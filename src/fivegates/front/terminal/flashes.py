"""The marks that events leave on the stage for a moment: a burst, then a number."""

from collections.abc import Iterable
from typing import NamedTuple

from fivegates.front.screen import Screen, place
from fivegates.kernel.events import Event
from fivegates.kernel.view import Figure, Spot, View

_BURST_SECONDS = 0.16
_LABEL_SECONDS = 0.8
_MOST = 32
# A burst's two columns and colour, by the theme's word for it.
_BURSTS = {
    "blow": ("**", "coral"),
    "swipe": ("//", "white"),
    "blast": ("##", "orange"),
    "fire": ("^^", "orange"),
    "ice": ("<>", "ice"),
    "lightning": ("/\\", "lemon"),
    "magic": ("%%", "pink"),
    "fall": ("xx", "orange"),
    "heal": ("", "lime"),
    "miss": ("", "silver"),
    "sparkle": ("", "gold"),
    "alert": ("", "lemon"),
    "rise": ("", "gold"),
    "roar": ("", "coral"),
    "glare": ("##", "lemon"),
}


class Flash(NamedTuple):
    figure: str
    """Whom it befell."""
    striker: str
    at: Spot | None
    """Where on a map, should the figure be gone."""
    label: str
    colour: str
    burst: str
    """Empty once the first instant is over."""
    wide: bool = False


class Flashes:
    def __init__(self) -> None:
        self._aged: list[tuple[float, Flash]] = []
        self._view: View | None = None

    def advance(self, seconds: float, events: Iterable[Event], screen: Screen) -> tuple[Flash, ...]:
        before, self._view = self._view or screen.view, screen.view
        if place(before) != place(screen.view):
            self._aged, before = [], screen.view
        aged = [(age + seconds, flash) for age, flash in self._aged]
        for event in events:
            if flash := _flash(event, screen, (*before.figures, *screen.view.figures)):
                aged.append((0, flash))
        self._aged = [
            (age, flash._replace(burst="") if age >= _BURST_SECONDS else flash)
            for age, flash in aged[-_MOST:]
            if age < (_LABEL_SECONDS if flash.label else _BURST_SECONDS)
        ]
        return tuple(flash for _, flash in self._aged)

    def wait(self) -> float | None:
        """Seconds until one of them changes."""
        ends = [
            (_BURST_SECONDS if each.burst else _LABEL_SECONDS) - age for age, each in self._aged
        ]
        return min(ends, default=None)


def _flash(event: Event, screen: Screen, figures: Iterable[Figure]) -> Flash | None:
    show = screen.theme.effect(event).show
    if show not in _BURSTS:
        return None
    burst, colour = _BURSTS[show]
    aimed = event.kind in ("struck", "missed")
    whom = event.target if aimed else event.actor or event.target
    if show == "blast" and event.at and not aimed:
        whom = ""
    label = {
        "struck": f"-{event.amount}" if event.amount else "",
        "missed": screen.text("front.miss"),
        "healed": f"+{event.amount}" if event.amount else "",
        "noticed": "!",
    }.get(event.kind, "")
    # A burst hides what is under it, so it is kept for where harm is done.
    harms = event.kind in ("struck", "defeated") or show == "blast"
    if screen.settings.reduced_motion or not harms:
        burst = ""
    if not (label or burst):
        return None
    at = event.at or {figure.id: (figure.x, figure.y) for figure in figures}.get(whom)
    return Flash(whom, event.actor if aimed else "", at, label, colour, burst, show == "blast")

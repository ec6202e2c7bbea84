"""The one rule that keeps a press or a click meant for one screen from acting on the next.

When what is on offer changes, whatever may have been meant for the old screen is ignored until the
new one has been on show for a moment, and those presses have stopped for as long.
"""

from enum import Enum, auto
from functools import partial
from typing import NamedTuple

MOMENT = 0.45
"""Seconds to take in what the game has put up; also the slowest double click."""
GLANCE = 0.25
"""Seconds for a menu that the player opened, or a row that they have just picked."""
# A key used this lately is one that the fingers may still be on.
_LATELY = 1.0


class Kind(Enum):
    CONFIRM = auto()
    CLICK = auto()
    NUMBER = auto()
    DIRECTION = auto()
    OTHER = auto()
    HARMLESS = auto()
    """It moves a cursor, types, reads, or plays real time."""


class Press(NamedTuple):
    kind: Kind
    key: str = ""
    """Empty for confirming and clicking, as a player may mix all the ways to do that."""

    @property
    def picks(self) -> bool:
        return self.kind in (Kind.CONFIRM, Kind.CLICK, Kind.NUMBER)


CLICK = Press(Kind.CLICK)
CONFIRM = Press(Kind.CONFIRM)


class Offer(NamedTuple):
    """All that decides what a press does."""

    scene: object
    keys: str
    """Whose keys apply: a scene may show a page that has another's, as a trader's has."""
    page: object
    rows: tuple[tuple[str, str], ...]
    cursor: int
    by_game: bool
    """Whether the rows are a scene's own."""
    final: bool
    """Whether it is an ending, where every key is held back, and for twice as long."""


class Guard:
    def __init__(self) -> None:
        self.ignored = 0
        """How many presses since the last change."""
        self._now = self._until = self._quiet = self._waited = 0.0
        self._used: dict[str, float] = {}
        """When each key last acted."""
        self._suspects: set[str] = set()
        self._step = ""
        """The key that walked into a scene with a menu, whose cursor its echo must not move."""
        self._all = self._firm = False
        self._undrawn = self._unseen = False

    def admits(self, press: Press, ago: float = 0.0) -> bool:
        """Whether something pressed that many seconds ago should act."""
        at = self._now - ago
        late = at - self._waited * (press is not CLICK) >= self._until
        suspect = self._all or press.key in self._suspects or (self._firm and press.picks)
        harmless = press.kind is Kind.HARMLESS and not (self._step and press.key == self._step)
        if harmless or late or not suspect:
            return True
        self.ignored += 1
        # Tapping out a walk on the new map must not lock the player out of it.
        steers = press.kind in (Kind.DIRECTION, Kind.HARMLESS)
        if not steers or (self._all and press.key in self._suspects):
            self._until = max(self._until, at + self._quiet)
        return False

    def note(self, before: Offer, after: Offer, cause: Press | None, ago: float = 0.0) -> bool:
        """Records the change made by a press, or by time if no `cause`. True if the guard rose."""
        if cause:
            self._used[cause.key] = self._now
        used = {key for key, at in self._used.items() if self._now - at < _LATELY}
        own = {cause.key} if cause else used
        new_rows = after.rows not in (before.rows, ())
        raise_for = partial(self._raise, self._now - ago)
        if after.scene is not before.scene or after.keys != before.keys:
            raise_for(MOMENT * (1 + after.final), MOMENT, used, firm=True)
            self._all = after.final or not cause
            if cause and cause.kind is Kind.DIRECTION and after.rows:
                self._step = cause.key
        elif after.page is not before.page:
            raise_for(MOMENT if cause is CLICK or after.by_game else GLANCE, GLANCE, own)
        elif new_rows and (not cause or (not before.rows and CONFIRM.key in used)):
            raise_for(MOMENT, MOMENT, set(), firm=True)
        elif cause and cause.picks and before.rows:
            same = _same_row(before, after) if cause is CONFIRM else before.rows == after.rows
            raise_for(GLANCE if same else MOMENT, 0.0 if same else GLANCE, own)
        elif cause and cause.kind is Kind.OTHER and new_rows and before.rows:
            raise_for(MOMENT, 0.0, {*own, CONFIRM.key})
        else:
            # Another key shows that the player has moved on with the screen.
            if cause and not self._firm:
                self._until = 0.0
            return False
        return True

    def mark_not_shown(self) -> None:
        """Holds presses back while a presenter has yet to show what is on offer."""
        self._unseen = self._all = True
        self._until = max(self._until, self._now + MOMENT)

    def ignore_next_elapsed(self) -> None:
        """If the screen has just changed, the next `pass_time` will not run the guard down."""
        self._unseen |= self._undrawn

    def pass_time(self, seconds: float) -> None:
        # Keys that came while a new screen was being drawn were pressed before it was seen.
        self._waited = seconds if self._undrawn else 0.0
        if self._unseen:
            self._until += seconds
        self._now += seconds
        self._undrawn, self._unseen = self._unseen, False

    def wait(self) -> float | None:
        """Seconds until the guard ends. The host must tick then, as clicks carry no time."""
        if self._now >= self._until:
            return None
        return 0.0 if self._undrawn else self._until - self._now

    def _raise(
        self, at: float, seconds: float, quiet: float, suspects: set[str], firm: bool = False
    ) -> None:
        """A `firm` guard holds back every way to pick, whatever else is pressed meanwhile."""
        if not firm and self._firm and self._now < self._until:
            self._suspects |= suspects
            self._until = max(self._until, at + seconds)
            return
        self._until, self._quiet = at + seconds, quiet
        self._suspects, self._firm, self._all = suspects, firm, False
        self._undrawn, self.ignored, self._step = True, 0, ""


def _same_row(before: Offer, after: Offer) -> bool:
    return bool(after.rows) and before.rows[before.cursor] == after.rows[after.cursor]

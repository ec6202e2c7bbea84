"""Gathers the lab's statistics as a run is played. None is state, so digests ignore them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from msgspec import Struct

if TYPE_CHECKING:
    from fivegates.kernel.run import Run

FULL = 1000
"""Life is told in thousandths of the most."""
LOW = 350


class SceneProbes(Struct, frozen=True, kw_only=True):
    """What a kind of scene tells an observer. The lowest scene with an answer gives it."""

    place: Callable[[Any, Run], str] | None = None
    """The name of where the party is."""
    party: Callable[[Any, Run], Sequence[str]] | None = None
    """Actors' ids, the leader's first. By default the first actor, and who shares their purse."""
    offers: Callable[[Any, Run], Iterable[str]] | None = None
    """The ids or paths of the items, skills and relics to be had. Only the top scene is asked."""
    quests: Callable[[Any, Run], Mapping[str, str]] | None = None
    """The stage of each quest that has begun."""


class Thing(NamedTuple):
    kind: Literal["item", "skill", "relic"]
    id: str
    name: str
    passive: bool
    """Whether it does its work by being held, so that no use of it can be counted."""


class PlaceStats(Struct):
    """A run's time in one place, over all its visits."""

    life: int
    """The leader's, on first arriving."""
    lowest_before: int
    earned: int
    """All the gold gained before that arrival, with what the party set out with."""
    lowest: int
    least_gold: int


class RunObserver:
    """Follows one run. This base records nothing: a game gives its own by `World.onlooker`."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.things: Mapping[str, Thing] = {}
        """All that the game has, by content path."""
        self.offered: set[str] = set()
        self.taken: set[str] = set()
        self.used: dict[str, int] = {}
        self.stays: dict[str, PlaceStats] = {}
        self.place = ""
        """The name of the place visited last."""
        self.endings: Iterable[str] = ()
        """The ids of the endings that the game declares."""

    def look(self) -> None:
        """Called after each step in which anything was told, or the scene changed."""

    def quests(self) -> Mapping[str, str]:
        """The stage of each quest in the game; empty for one that has not begun."""
        return {}


def observer_for(run: Run) -> RunObserver:
    made: RunObserver = getattr(run.shared, "onlooker", RunObserver)(run)
    return made

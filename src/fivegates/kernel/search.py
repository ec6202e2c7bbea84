"""The two searches of any graph: tiles of a map, rooms and doors, pages of a story.

A caller says what lies onward from a place. Both are deterministic, and say how they break ties,
since saved runs depend on it.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from typing import Any, TypeVar

Place = TypeVar("Place", bound=Hashable)
Offer = TypeVar("Offer", bound=tuple[Any, ...])


def reachable(
    starts: Iterable[Place], onward: Callable[[Place], Iterable[Place]], until: Place | None = None
) -> dict[Place, Place]:
    """Each place that can be reached, with the one before it. A start comes after itself.

    The nearest come first, in the order that `onward` gave them. Finding `until` ends the search.
    """
    before = {start: start for start in starts}
    waiting = list(before)
    for place in waiting:
        if until in before:
            break
        for to in onward(place):
            if to not in before:
                before[to] = place
                waiting.append(to)
    return before


def trail(before: Mapping[Place, Place], goal: Place) -> list[Place]:
    """The places on the way to `goal`, without the start."""
    places = []
    while before[goal] != goal:
        places.append(goal)
        goal = before[goal]
    return places[::-1]


def cheapest_first(
    starts: Iterable[Offer],
    onward: Callable[[Offer], Iterable[Offer]],
    place: Callable[[Offer], Hashable],
) -> Iterator[Offer]:
    """The best offer for each place, worked out only as far as it is read (Dijkstra's search).

    An offer is a tuple that begins with the whole cost of getting there. The rest breaks ties.
    """
    waiting = sorted(starts)
    settled = set()
    while waiting:
        offer = heappop(waiting)
        if (here := place(offer)) not in settled:
            settled.add(here)
            yield offer
            for following in onward(offer):
                heappush(waiting, following)

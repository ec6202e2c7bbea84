"""Things that walk are taken to get out of the way in time. This finds where they may not."""

from collections.abc import Iterator

from fivegates.kernel.search import reachable
from fivegates.kernel.view import Spot
from fivegates.rules.space.grid import beside
from fivegates.tale.layout import Layout, Placed

_ROOM = 3
"""How far from a patrol's round the party is followed as it makes way."""


def haunts(layout: Layout, placed: Placed) -> list[Spot]:
    """Where a thing that walks by itself can be met; empty for one that stands still."""
    tiles = layout.round_of(placed) if placed.thing.patrol else []
    if placed.thing.wander and not placed.thing.patrol:
        tiles = sorted(layout.range_of(placed))
    return tiles if set(tiles) - {placed.home} else []


def can_be_passed(layout: Layout, placed: Placed) -> bool:
    """Whether the party, wherever it meets a solid patrol, can get to every tile around its round.

    Fixtures count as walls, since a door may be shut and a trigger unwelcome.
    """
    posts = layout.round_of(placed)[:-1]
    near = set(posts)
    for _ in range(_ROOM):
        near |= {to for spot in near for to in beside(spot) if layout.is_free(to)}

    def onward(state: tuple[Spot, int]) -> Iterator[tuple[Spot, int]]:
        spot, leg = state
        following = (leg + 1) % len(posts)
        for to in (spot, *beside(spot)):
            if to in near and to != posts[leg]:
                yield to, leg if to == posts[following] else following

    states = [(spot, leg) for spot in near for leg, post in enumerate(posts) if spot != post]
    before: dict[tuple[Spot, int], list[tuple[Spot, int]]] = {}
    for state in states:
        for to in onward(state):
            before.setdefault(to, []).append(state)
    aside = [(spot, 0) for spot in sorted(near.difference(posts))[:1]]
    can_return = len(reachable(aside, lambda it: before.get(it, ()))) == len(states)
    return can_return and {spot for spot, _ in reachable(aside, onward)} == near

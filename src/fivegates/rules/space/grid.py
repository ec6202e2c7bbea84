"""A drawn map that does not change: what is open, and how far a walk is from anywhere to a goal.

Its tiles lie in one flat list, since chasers read it at every tick. A solid tile ends each row, and
a solid row ends the list, which a negative index finds too. So a step off any edge meets a wall,
and needs no check of its own. A 3 by 2 grid numbers its tiles like this:

    0  1  2  #
    4  5  6  #
    #  #  #  #
"""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from fivegates.kernel.search import reachable
from fivegates.kernel.view import WAYS, Spot

FAR = 1 << 20
"""The steps to a place that no walk leads to."""

_GOALS_KEPT, _TILES_KEPT = 1024, 1 << 22


class Grid:
    def __init__(self, rows: Sequence[str], solid: Container[str]) -> None:
        self.rows = tuple(rows)
        self.width, self.height = len(rows[0]), len(rows)
        self.stride = self.width + 1
        self.solid: list[bool] = []
        for row in rows:
            self.solid += [mark in solid for mark in row] + [True]
        self.solid += [True] * self.stride
        kept = min(_GOALS_KEPT, _TILES_KEPT // len(self.solid) + 1)
        self._steps_to = lru_cache(maxsize=kept)(self._count_steps)

    def is_open(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height and not self.solid[y * self.stride + x]

    def reachable(self, *starts: Spot) -> list[Spot]:
        """The starts and all that a walk leads to from them, nearest first."""
        solid, stride = self.solid, self.stride

        def onward(tile: int) -> list[int]:
            return [
                to for to in (tile - stride, tile + stride, tile + 1, tile - 1) if not solid[to]
            ]

        tiles = reachable((y * stride + x for x, y in starts), onward)
        return [(tile % stride, tile // stride) for tile in tiles]

    def steps(self, spot: Spot, *goals: Spot) -> int:
        """The walk to the nearest goal, or `FAR`. The spot may be one step off the map.

        One search serves every spot, so a place that is asked about often should be the goal.
        """
        return self._steps_to(goals)[spot[1] * self.stride + spot[0]]

    def way_to(self, spot: Spot, *goals: Spot, away: bool = False) -> str:
        """The first of `WAYS` that shortens that walk, or lengthens it; empty if none does."""
        steps, here = self._steps_to(goals), spot[1] * self.stride + spot[0]
        wanted = steps[here] + (1 if away else -1)
        for way, (dx, dy) in WAYS.items():
            if steps[here + dy * self.stride + dx] == wanted:
                return way
        return ""

    def _count_steps(self, goals: tuple[Spot, ...]) -> list[int]:
        # `reachable`, written out for a list: it runs for each tile that a hunted hero crosses.
        solid, stride = self.solid, self.stride
        steps = [FAR] * len(solid)
        waiting = [y * stride + x for x, y in goals]
        for here in waiting:
            steps[here] = 0
        for here in waiting:
            for to in (here - stride, here + stride, here + 1, here - 1):
                if steps[to] == FAR and not solid[to]:
                    steps[to] = steps[here] + 1
                    waiting.append(to)
        return steps


def mark_at(rows: Sequence[str], spot: Spot) -> str | None:
    x, y = spot
    return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else None


def spots_of(rows: Iterable[str], marks: Container[str]) -> list[Spot]:
    return [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in marks]


def beside(spot: Spot) -> list[Spot]:
    """In the order of `WAYS`, whether on the map or not."""
    return [(spot[0] + dx, spot[1] + dy) for dx, dy in WAYS.values()]


def steps_between(here: Spot, there: Spot) -> int:
    """If nothing were in the way."""
    return abs(there[0] - here[0]) + abs(there[1] - here[1])

"""Shortest paths in four directions over a board of open tiles."""

from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush

from fivegates.rules.board import Board, spread


class Wave:
    """The best steps toward one tile from everywhere, found only as far out as they are asked for.

    The wave grows two steps at a time, and paints those bands in two alternating stripes. A
    neighbour is always one step nearer or one step farther, so a tile's stripe, and whether its
    distance is odd, are enough to tell which: no distances are kept.
    """

    __slots__ = ("_around", "_dry", "_front", "_goal", "_ground", "_offsets", "_stride", "_stripes")

    def __init__(self, ground: Board, goal: int) -> None:
        self._ground, self._stride, self._goal = ground.bits, ground.stride, goal
        self._front = 1 << goal
        self._dry = ground.bits & ~self._front
        self._stripes = self._dry, self._front
        self._around, self._offsets = _neighbourhoods(ground.stride)

    def steps(self, tile: int) -> tuple[int, ...]:
        """The first steps of all shortest paths from an open tile, as amounts to add to it."""
        if self._dry >> tile & 1 and not self._reach(1 << tile):
            return ()
        # A band's inner, odd tiles step into the band before; its outer ones stay in their own.
        stripes, stride = self._stripes, self._stride
        nearer = stripes[1] >> tile - stride
        if not (nearer >> stride ^ tile - self._goal) & 1:
            nearer = stripes[0] >> tile - stride
        return self._offsets[nearer & self._around]

    def _reach(self, wanted: int) -> bool:
        front, dry, stripe, stride = self._front, self._dry, self._stripes[1], self._stride
        diagonal = stride + 1
        while front and dry & wanted:
            # `spread`, written out twice: this loop is where a turn spends most of its time.
            front |= front << diagonal
            front = (front >> stride | front >> 1) & dry
            dry ^= front
            front |= front << diagonal
            front = (front >> stride | front >> 1) & dry
            dry ^= front
            stripe ^= dry
        self._front, self._dry, self._stripes = front, dry, (self._ground ^ stripe, stripe)
        return not dry & wanted


@lru_cache(maxsize=16)
def _neighbourhoods(stride: int) -> tuple[int, dict[int, tuple[int, ...]]]:
    """The bits of a tile's neighbours, counted from the northern one, and each subset's offsets."""
    subsets: dict[int, tuple[int, ...]] = {0: ()}
    for offset in (-stride, stride, 1, -1):
        subsets |= {bits | 1 << stride + offset: (*ways, offset) for bits, ways in subsets.items()}
    return max(subsets), subsets


def rings(ground: Board, start: int, until: int = 0) -> list[int]:
    """The bits of the tiles 0, 1, 2 … steps from `start`, up to the first ring to touch `until`."""
    found, front = [], 1 << start
    dry = ground.bits & ~front
    while front:
        found.append(front)
        if front & until:
            break
        front = spread(front, ground.stride) & dry
        dry ^= front
    return found


def toward_nearest(ground: Board, start: int, goals: Board) -> tuple[int, int] | None:
    """The first step to the nearest of `goals` and how many it takes; None if none can be reached.

    The goals need not be on the ground, and `start` itself does not count as one.
    """
    wanted = goals.bits & ~(1 << start)
    found = rings(ground | goals, start, wanted) if wanted else [0]
    trail = found[-1] & wanted
    if not trail:
        return None
    for ring in reversed(found[1:-1]):
        trail = spread(trail, ground.stride) & ring
    return trail.bit_length() - 1, len(found) - 1


def apart(board: Board, one: int, other: int) -> int:
    """The steps between two tiles if nothing were in the way."""
    stride = board.stride
    return abs(one % stride - other % stride) + abs(one // stride - other // stride)


@lru_cache(maxsize=16)
def within(steps: int, stride: int) -> dict[int, int]:
    """`apart` as a table by the difference of two tiles, for those less than half a row apart."""
    across = min(steps, stride // 2)
    spots = ((x, y) for x in range(-across, across + 1) for y in range(-steps, steps + 1))
    return {y * stride + x: abs(x) + abs(y) for x, y in spots if abs(x) + abs(y) <= steps}


def a_star(ground: Board, start: int, goal: int) -> list[int] | None:
    """The tiles of a shortest path, without `start`; None if there is no path."""
    cost, came_from = {start: 0}, {start: start}
    waiting = [(0, 0, start)]
    while waiting:
        tile = heappop(waiting)[2]
        if tile == goal:
            return list(_trail(came_from, goal))[::-1]
        spent = cost[tile] + 1
        for to in ground.beside(tile):
            if spent < cost.get(to, spent + 1) and to in ground:
                cost[to], came_from[to] = spent, tile
                left = apart(ground, to, goal)
                heappush(waiting, (spent + left, left, to))
    return None


def _trail(came_from: dict[int, int], tile: int) -> Iterable[int]:
    while came_from[tile] != tile:
        yield tile
        tile = came_from[tile]

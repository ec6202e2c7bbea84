"""Shortest paths in four directions over a board of open tiles."""

from bisect import bisect_left
from functools import lru_cache
from heapq import heappop, heappush

from fivegates.kernel.search import trail
from fivegates.rules.space.board import Board, spread


class Wave:
    """The best steps toward one tile from everywhere, found only as far out as they are asked for.

    Each step changes a tile's colour on the chessboard, so the wave holds each colour as an integer
    of half the length. A tile of the goal's colour is bit `tile // 2`, and one of the other colour
    bit `(tile + stride) // 2`. Two shifts up then take a step from the first colour to the second,
    and two shifts down a step back.
    """

    __slots__ = ("_around", "_goal", "_grounds", "_offsets", "_stride", "_within")

    def __init__(self, ground: Board, goal: int) -> None:
        self._stride, self._goal, self._grounds = ground.stride, goal, ground.colours()[goal & 1]
        self._within = [1 << (goal >> 1)], [0]
        """The tiles that 0, 2, 4 … steps can end on; and none, then those for 1, 3, 5 …"""
        self._around, self._offsets = _neighbourhoods(ground.stride)

    def steps(self, tile: int) -> tuple[int, ...]:
        """The first steps of all shortest paths from an open tile, as amounts to add to it."""
        evens, odds = self._within
        if is_odd := (tile - self._goal) & 1:
            bit, ours, north = 1 << (tile + self._stride >> 1), odds, tile - self._stride >> 1
        else:
            bit, ours, north = 1 << (tile >> 1), evens, tile >> 1
        if ours[-1] & bit:
            far = bisect_left(ours, 1, 0, len(ours) - 1, key=bit.__and__)
        elif self._reach(ours, bit):
            far = len(ours) - (2 if ours[-2] & bit else 1)
        else:
            return ()
        return self._offsets[(evens[far - 1] if is_odd else odds[far]) >> north & self._around]

    def _reach(self, ours: list[int], bit: int) -> bool:
        """This loop is where a turn spends most of its time. It looks up after every four steps."""
        (evens, odds), (even, odd) = self._within, self._grounds
        reached, short = evens[-1], self._stride >> 1
        long = short + 1
        while True:
            reached |= reached << short
            odds.append(reached := (reached | reached << long) & odd)
            reached |= reached >> short
            evens.append(before := (reached | reached >> long) & even)
            reached = before | before << short
            odds.append(reached := (reached | reached << long) & odd)
            reached |= reached >> short
            evens.append(reached := (reached | reached >> long) & even)
            if ours[-1] & bit:
                return True
            if reached == before:
                return False


@lru_cache(maxsize=16)
def _neighbourhoods(stride: int) -> tuple[int, dict[int, tuple[int, ...]]]:
    """The bits of a tile's neighbours, counted from the northern one, and each subset's offsets."""
    subsets: dict[int, tuple[int, ...]] = {0: ()}
    for offset in (-stride, stride, 1, -1):
        bit = 1 << (stride + offset) // 2
        subsets |= {bits | bit: (*ways, offset) for bits, ways in subsets.items()}
    return max(subsets), subsets


def rings(ground: Board, start: int) -> list[int]:
    """The bits of the tiles 0, 1, 2 … steps from `start`."""
    found, front = [], 1 << start
    dry = ground.bits & ~front
    while front:
        found.append(front)
        front = spread(front, ground.stride) & dry
        dry ^= front
    return found


def toward_nearest(ground: Board, start: int, goals: Board) -> tuple[int, int] | None:
    """The first step to the nearest of `goals` and how many it takes; None if none can be reached.

    The goals need not be on the ground, and `start` itself does not count as one.
    """
    stride, passable = ground.stride, ground.bits | goals.bits
    reached, near = goals.bits & ~(1 << start), spread(1 << start, stride)
    # It floods back from the goals. Every other step leaves the tiles a row too far on, which
    # saves a shift.
    passable_on, near_on, steps, before = passable << stride, near << stride, 1, 0
    while reached != before:
        if first := reached & near:
            return first.bit_length() - 1, steps
        before = reached
        reached |= reached << stride - 1
        reached = (reached | reached << stride + 1) & passable_on
        if first := reached & near_on:
            return first.bit_length() - 1 - stride, steps + 1
        reached |= reached >> stride - 1
        reached = (reached | reached >> stride + 1) & passable
        steps += 2
    return None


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
            return trail(came_from, goal)
        spent = cost[tile] + 1
        for to in ground.beside(tile):
            if spent < cost.get(to, spent + 1) and to in ground:
                cost[to], came_from[to] = spent, tile
                left = apart(ground, to, goal)
                heappush(waiting, (spent + left, left, to))
    return None

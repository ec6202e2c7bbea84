"""The cheapest ways over a drawn map whose kinds of tile have different costs."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product

from fivegates.kernel.view import Spot

Routes = dict[Spot, tuple[int, Spot]]
"""For each tile, the cost of the way there and the tile before. The best way comes first."""


def cheapest_routes(
    rows: Sequence[str],
    origin: Spot,
    costs: Mapping[str, int],
    tolls: Mapping[Spot, int],
    dead_ends: Iterable[Spot],
) -> Routes:
    """`costs` has that of a step onto each open mark. No route leads on from a dead end.

    A route is chosen by its weight: its cost, 1 for each step, and the toll of each tile that it
    leaves. Ties go to the lower cost, and then to the lower spot.
    """
    # `cheapest_first`, written out for numbered tiles: it runs over the whole map after each step
    # into the fog. They are numbered column by column, which breaks ties as their spots would.
    stride = len(rows) + 1
    spots = _spots(len(rows[0]), stride)
    prices = [costs.get(mark) for column in zip(*rows, strict=True) for mark in (*column, "")]
    prices += [None] * stride
    tolled = {x * stride + y: toll for (x, y), toll in tolls.items()}
    ends = {x * stride + y for x, y in dead_ends}
    found: Routes = {}
    # An offer is a route's weight and its cost, the tile that it ends on, and the tile before.
    start = origin[0] * stride + origin[1]
    waiting = [(0, 0, start, start)]
    best: list[tuple[int, int, int, int] | None] = [None] * len(spots)
    best[start] = waiting[0]
    while waiting:
        weight, cost, tile, before = offer = heappop(waiting)
        if offer is not best[tile]:
            continue
        found[spots[tile]], prices[tile] = (cost, spots[before]), None
        if tile not in ends:
            weight += tolled[tile] + 1 if tile in tolled else 1
            for to in (tile - 1, tile + 1, tile + stride, tile - stride):
                if (price := prices[to]) is not None:
                    offer = weight + price, cost + price, to, tile
                    if (rival := best[to]) is None or offer < rival:
                        best[to] = offer
                        heappush(waiting, offer)
    return found


@lru_cache(maxsize=4)
def _spots(width: int, stride: int) -> list[Spot]:
    """With a row and a column to spare, which a step off any edge meets."""
    return [*product(range(width + 1), range(stride))]

"""The roads of an overworld, which join its great places round whatever is in the way."""

import heapq
from functools import lru_cache, partial
from itertools import combinations, pairwise

from fivegates.front.box import Box
from fivegates.front.pixel import sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.view import UNKNOWN, WAYS, Spot

_DABS = 11  # Along a tile of track.
_OPEN, _BEHIND, _ROUGH = 2, 5, 24  # What a tile of road costs.


@lru_cache(maxsize=4)
def laid(
    rows: tuple[str, ...], floor: str, solid: str, ends: tuple[Spot, ...], shunned: tuple[Spot, ...]
) -> dict[Spot, set[Spot]]:
    """The steps out of each tile of road. Each end joins the road so far, so there is no loop.

    What has not been seen counts as open, so a road moves only for an obstacle that comes to light.
    """
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    clear = floor + UNKNOWN
    costs = {
        (x, y): _ROUGH
        if mark not in clear or (x, y) in shunned
        # What stands to the south hides part of the tile.
        else _OPEN + _BEHIND * (marks.get((x, y + 1), UNKNOWN) not in clear)
        for (x, y), mark in marks.items()
        if mark == UNKNOWN or mark not in solid
    }
    road: dict[Spot, set[Spot]] = {it: set() for it in ends[:1]}
    for end in ends[1:]:
        way = _way(costs, end, road)
        for (x, y), (to_x, to_y) in pairwise(way):
            road.setdefault((x, y), set()).add((to_x - x, to_y - y))
            road.setdefault((to_x, to_y), set()).add((x - to_x, y - to_y))
    return road


def _way(costs: dict[Spot, int], start: Spot, road: dict[Spot, set[Spot]]) -> list[Spot]:
    """The cheapest way to the road, with few bends. Empty if there is none."""
    queue, reached = [(0, [start], (0, 1))], set()
    while queue:
        cost, way, heading = heapq.heappop(queue)
        if (at := way[-1]) in road:
            return way
        if at not in reached:
            reached.add(at)
            for step in WAYS.values():
                if (to := (at[0] + step[0], at[1] + step[1])) in costs and to not in reached:
                    heapq.heappush(queue, (cost + costs[to] + (step != heading), [*way, to], step))
    return []


def draw(canvas: Canvas, key: str, road: dict[Spot, set[Spot]], ground: Box, zoom: int) -> None:
    """All of the verge goes down first, so that no tile's cuts across its neighbour's road."""
    size = TILE * zoom
    for pose in [it for it in ("verge", "variants") if it in sprites.poses(canvas, key)]:
        for (x, y), steps in road.items():
            paint = partial(_bends, canvas, key, pose, (x, y), sorted(steps), zoom)
            name = ("track", key, pose, x, y, *sorted(steps), zoom)
            image = canvas.layer(name, 2 * size, 2 * size, paint)
            canvas.draw(image, ground.x + x * size - size // 2, ground.y + y * size - size // 2)


def _bends(canvas: Canvas, key: str, pose: str, at: Spot, steps: list[Spot], zoom: int) -> None:
    """Dabs along curves between a tile's ways out, on a picture with half a tile of margin."""
    ends = []
    for right, down in steps:
        # Both tiles at an edge work out the same crossing.
        aside = sprites.scattered(2 * at[0] + right, 2 * at[1] + down) % 5 - 2
        ends.append((right * TILE / 2 + aside * abs(down), down * TILE / 2 + aside * abs(right)))
    for (x, y), (far_x, far_y) in combinations(ends + [(0, 0)] * (len(ends) == 1), 2):
        for dab in range(_DABS):
            near, far = (1 - dab / (_DABS - 1)) ** 2, (dab / (_DABS - 1)) ** 2
            image = sprites.image(
                canvas, key, pose, sprites.scattered(at[0] * _DABS + dab, at[1]) % 8, zoom
            )
            left = (TILE + round(x * near + far_x * far) - image.w // zoom // 2) * zoom
            top = (TILE + round(y * near + far_y * far) - image.h // zoom // 2) * zoom
            canvas.draw(image, left, top)

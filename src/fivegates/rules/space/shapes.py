"""Where an effect reaches on a map: its range, the tiles it covers, a push, and room to summon.

Distance is in steps north, south, east and west, as for walking, so a burst is a diamond. Walls
stop an effect as they stop sight. Every list has the nearest tile first, and ties in reading order.
From `@`, aimed at `X`:

    burst 1     line 4      cone 3
    ...*..      ......      .**...
    @.*X*.      @**X*.      @**X..
    ...*..      ......      .**...

Any map will do that can say whether a tile is open: `Grid.is_open`, or `Board.has`.
"""

from collections.abc import Callable, Container, Iterator
from itertools import islice
from typing import Literal

from fivegates.kernel.search import cheapest_first
from fivegates.kernel.view import Spot
from fivegates.rules.space.grid import beside, steps_between
from fivegates.rules.space.sight import line_offset

Shape = Literal["single", "burst", "line", "cone"]
IsOpen = Callable[[int, int], bool]
"""False for a wall, and for all that is off the map."""


def in_range(is_open: IsOpen, origin: Spot, target: Spot, reach: int) -> bool:
    """Whether the target is open, near enough, and has no wall before it."""
    return steps_between(origin, target) <= reach and _clear_rounding(is_open, origin, target) >= 0


def within_range(is_open: IsOpen, origin: Spot, reach: int) -> list[Spot]:
    """All that can be aimed at, the origin included."""
    x, y = origin
    diamond = (
        (x + dx, y + dy)
        for dy in range(-reach, reach + 1)
        for dx in range(abs(dy) - reach, reach - abs(dy) + 1)
    )
    spots = (spot for spot in diamond if in_range(is_open, origin, spot, reach))
    return sorted(spots, key=lambda spot: steps_between(origin, spot))


def covered(is_open: IsOpen, origin: Spot, target: Spot, shape: Shape, size: int = 0) -> list[Spot]:
    """The open tiles of a shape. `size` is a burst's radius, or the length of a line or a cone.

    A burst spreads from the target. A line and a cone leave the origin, which they spare, and take
    only their direction from the target: aimed at the origin, they cover nothing.
    """
    if shape in ("single", "burst"):
        return within_range(is_open, target, size if shape == "burst" else 0)
    if target == origin:
        return []
    if shape == "line":
        return list(_line(is_open, origin, target, size))
    return [it for it in within_range(is_open, origin, size)[1:] if _in_cone(origin, target, it)]


def pushed(
    is_open: IsOpen, origin: Spot, spot: Spot, steps: int, taken: Container[Spot] = ()
) -> Spot:
    """Where a push away from `origin` ends: before the first wall or taken tile.

    It keeps to the row or the column, whichever leads more directly away; on a diagonal, the row.
    Negative steps pull, no further than abreast of the origin, and never onto it.
    """
    dx, dy = spot[0] - origin[0], spot[1] - origin[1]
    gap = max(abs(dx), abs(dy))
    if not gap:
        return spot
    dx, dy = (dx // gap, 0) if abs(dx) == gap else (0, dy // gap)
    if steps < 0:
        dx, dy, steps = -dx, -dy, min(-steps, gap)
    for _ in range(steps):
        to = spot[0] + dx, spot[1] + dy
        if to == origin or to in taken or not is_open(*to):
            break
        spot = to
    return spot


def nearest_free(
    is_open: IsOpen, spot: Spot, count: int, taken: Container[Spot] = ()
) -> list[Spot]:
    """Up to `count` open tiles that are not taken, by the walk from `spot`, which may be one.

    The walk goes round walls, so nothing appears behind one, but it passes over taken tiles.
    """

    def onward(offer: tuple[int, int, int]) -> Iterator[tuple[int, int, int]]:
        steps, row, column = offer
        return ((steps + 1, y, x) for x, y in beside((column, row)) if is_open(x, y))

    offers = cheapest_first([(0, spot[1], spot[0])], onward, lambda offer: offer[1:])
    free = ((x, y) for _, y, x in offers if is_open(x, y) and (x, y) not in taken)
    return list(islice(free, count))


def _ray(origin: Spot, target: Spot, down: int, tiles: int) -> Iterator[Spot]:
    """The first tiles of the line through the target, after the origin."""
    dx, dy = target[0] - origin[0], target[1] - origin[1]
    for step in range(1, tiles + 1):
        x, y = line_offset(dx, dy, step, down)
        yield origin[0] + x, origin[1] + y


def _clear_rounding(is_open: IsOpen, origin: Spot, target: Spot) -> int:
    """Which of the two lines to an open target has no wall on it; -1 if neither."""
    if is_open(*target):
        tiles = max(abs(target[0] - origin[0]), abs(target[1] - origin[1]))
        for down in (0, 1):
            if all(is_open(*spot) for spot in _ray(origin, target, down, tiles)):
                return down
    return -1


def _line(is_open: IsOpen, origin: Spot, target: Spot, length: int) -> Iterator[Spot]:
    down = max(_clear_rounding(is_open, origin, target), 0)
    for spot in _ray(origin, target, down, length):
        if steps_between(origin, spot) > length or not is_open(*spot):
            return
        yield spot


def _in_cone(origin: Spot, target: Spot, spot: Spot) -> bool:
    """Within 45 degrees of the aim: at least as far along it as to the side of it."""
    aim_x, aim_y = target[0] - origin[0], target[1] - origin[1]
    x, y = spot[0] - origin[0], spot[1] - origin[1]
    return x * aim_x + y * aim_y >= abs(x * aim_y - y * aim_x)

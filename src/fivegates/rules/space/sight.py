"""What can be seen from a tile: all within a radius that a straight line reaches, and the walls
that border it. If one open tile sees another, that one sees it too.

No lines are traced in play. Every wall near the eye casts a shadow that is worked out once, so
sight is a few shadows laid over each other.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from operator import getitem, itemgetter, or_
from typing import Any

from fivegates.kernel.view import Spot
from fivegates.rules.space.board import Board


def sight(clear: Board, eye: int, radius: int) -> Board:
    """The tiles in sight, where only those of `clear` let light through."""
    width, height, stride = clear.width, clear.height, clear.stride
    # Any wider, and the rows of the disc would run into each other.
    if radius > width // 2:
        radius = width // 2
    disc, size, second, casting, shadows = _shadows(radius, stride)
    centre = radius * stride + radius
    near = clear.bits << centre >> eye & disc
    cast: Iterable[Any] = map(getitem, shadows, casting(near.to_bytes(size, "little")))
    dark = reduce(or_, filter(None, cast), 0)
    lit = near & ~(dark & dark >> second)
    wide = lit | lit << 1 | lit >> 1
    walls = (wide | wide << stride | wide >> stride) & (disc ^ near)
    return Board(width, height, (lit | walls) << eye >> centre & Board.full(width, height).bits)


def line_offset(dx: int, dy: int, step: int, down: int) -> Spot:
    """Where a line toward (dx, dy) is after so many tiles. `down` is 1 to round halves down."""
    length = max(abs(dx), abs(dy))
    half = length - down
    return (2 * dx * step + half) // (2 * length), (2 * dy * step + half) // (2 * length)


@lru_cache(maxsize=16)
def _shadows(radius: int, stride: int) -> tuple[int, int, int, Callable[..., Any], list[list[int]]]:
    """The disc of sight, its size in bytes, `second`, what picks the bytes of it that can cast a
    shadow, and each one's shadows by which of its eight tiles are open.

    A line can pass exactly between two tiles, so it is drawn twice, rounded each way, and a tile is
    dark only if both are blocked. The second line's shadow lies `second` bits above the first's:
    beside it if the rows have room, which halves the integers, and otherwise after it.
    """
    span, reach = (2 * radius + 1) * stride, range(-radius, radius + 1)
    second = len(reach) if 2 * len(reach) <= stride else span
    cast: dict[int, int] = {}
    disc = 0
    for dx, dy in ((x, y) for x in reach for y in reach if x * x + y * y <= radius * (radius + 1)):
        target = 1 << (dy + radius) * stride + dx + radius
        disc |= target
        for step in range(1, max(abs(dx), abs(dy))):
            for down in (0, 1):
                x, y = line_offset(dx, dy, step, down)
                wall = (y + radius) * stride + x + radius
                cast[wall] = cast.get(wall, 0) | target << down * second
    # `itemgetter` gives a tuple only for two or more.
    places, tables = sorted({0, 1, *(wall // 8 for wall in cast)}), []
    for place in places:
        shadows = [0]
        for wall in range(8 * place, 8 * place + 8):
            shadow = cast.get(wall, 0)
            shadows = [others | shadow if shadow else others for others in shadows] + shadows
        tables.append(shadows)
    return disc, span // 8 + 2, second, itemgetter(*places), tables

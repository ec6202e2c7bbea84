"""What can be seen from a tile: all within a radius that a straight line reaches, and the walls
that border it. If one open tile sees another, that one sees it too.

No lines are traced in play. Every wall near the eye casts a shadow that is worked out once, so
sight is a few shadows laid over each other.
"""

from functools import lru_cache

from fivegates.rules.board import Board

_RUN = 8
"""How many tiles of a row share one table of shadows."""


def sight(clear: Board, eye: int, radius: int) -> Board:
    """The tiles in sight, where only those of `clear` let light through."""
    stride = clear.stride
    # Any wider, and the rows of the disc would run into each other.
    radius = min(radius, clear.width // 2)
    disc, span, runs = _shadows(radius, stride)
    centre = radius * stride + radius
    near = clear.bits << centre >> eye & disc
    dark = 0
    for first, shadows in runs:
        dark |= shadows[near >> first & (1 << _RUN) - 1]
    lit = near & ~(dark & dark >> span)
    wide = lit | lit << 1 | lit >> 1
    walls = (wide | wide << stride | wide >> stride) & (disc ^ near)
    whole = Board.full(clear.width, clear.height).bits
    return clear.holding((lit | walls) << eye >> centre & whole)


@lru_cache(maxsize=16)
def _shadows(radius: int, stride: int) -> tuple[int, int, list[tuple[int, list[int]]]]:
    """The disc of sight, its length in bits, and each run's shadows by which of its tiles are open.

    A line can pass exactly between two tiles, so it is drawn twice, rounded each way, and a tile is
    dark only if both are blocked. The second line's shadow lies `span` bits above the first's.
    """
    span, reach = (2 * radius + 1) * stride, range(-radius, radius + 1)
    cast: dict[int, int] = {}
    disc = 0
    for dx, dy in ((x, y) for x in reach for y in reach if x * x + y * y <= radius * (radius + 1)):
        target = 1 << (dy + radius) * stride + dx + radius
        disc |= target
        length = max(abs(dx), abs(dy))
        for step in range(1, length):
            for down in (0, 1):
                x, y = ((2 * d * step + length - down) // (2 * length) for d in (dx, dy))
                wall = (y + radius) * stride + x + radius
                cast[wall] = cast.get(wall, 0) | target << down * span
    runs: list[tuple[int, list[int]]] = []
    for first in sorted(cast):
        if not runs or first >= runs[-1][0] + _RUN:
            shadows = [0]
            for wall in range(first, first + _RUN):
                shadow = cast.get(wall, 0)
                shadows = [others | shadow for others in shadows] + shadows
            runs.append((first, shadows))
    return disc, span, runs

"""Rock, masonry and water, each drawn as one body whose outline runs on from tile to tile.

A shape is a list of rows, each a whole number with a bit for each pixel. It covers one tile and
half of each neighbour, which is all that the nine tiles round it can tell.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

from fivegates.art.library import CLEAR, Grid, Sprite
from fivegates.front.pixel import sprites
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.sprites import TILE

Near = tuple[bool, ...]
"""Which of nine tiles, row after row, belong to the body."""

_HALF = TILE // 2
_FOOT = 2  # Pixels by which a rough wall spreads onto the tile to its south.
_OWN_FACE, _MOST_FOOT = 11, 6  # A hewn face taller than the first spreads there by the second.
_RISE = 4  # A face taller than a tile lifts the top onto the tile to the north.
_DEEP = 128
_SHADOW, _SHADOW_ALPHA = "\0", 96


def blend(corners: Sequence[float], across: float, down: float) -> float:
    """The value inside a square whose corners, row after row, have these."""
    a, b, c, d = corners
    return (a + (b - a) * across) * (1 - down) + (c + (d - c) * across) * down


def pose_of(poses: Sprite) -> str:
    """The pose that makes a sprite a body, if it has one."""
    return "rough" if "rough" in poses else "hewn" if "hewn" in poses else ""


def is_wall(poses: Sprite) -> bool:
    return "face" in poses and bool(pose_of(poses))


def image(
    canvas: Canvas,
    key: str,
    near: Near,
    at: tuple[int, int],
    phase: int,
    zoom: int,
    recolour: tuple[tuple[str, str], ...],
) -> Image:
    """What there is of a body on the tile `at`, with its shadow."""
    poses = sprites.poses(canvas, key)
    fills = poses[pose := pose_of(poses) or "spread"]
    fill = fills[phase % len(fills)]
    across, down = max(1, len(fill[0]) // TILE), max(1, len(fill) // TILE)
    x, y = at[0] % across, at[1] % down
    name = ("mass", key, near, x, y, phase % len(fills), zoom, recolour)
    if found := canvas.find(name):
        return found
    face = [row for row in poses.get("face", [()])[0] if row.strip(CLEAR)]
    rim = [row.rstrip(CLEAR) for row in poses.get("rim", [()])[0]] + ["", "", ""]
    shape = _shape(near, x, y, (across, down) if pose == "rough" else None)
    if foot := _FOOT * bool(face) if pose == "rough" else _MOST_FOOT * (len(face) > _OWN_FACE):
        shape = [row | shape[max(0, it - foot)] for it, row in enumerate(shape)]
    if len(face) > TILE:
        shape = [row | shape[min(len(shape) - 1, it + _RISE)] for it, row in enumerate(shape)]
    grid = _carved(shape, fill, face, rim, x * TILE, y * TILE)
    inks = sprites.recoloured(canvas, () if key in canvas.theme.sprites else recolour)
    return canvas.from_grid(name, grid, zoom, inks | {_SHADOW: canvas.rgba("ink", _SHADOW_ALPHA)})


def depths(canvas: Canvas, near: Near, zoom: int) -> Image | None:
    """Shade for a wall's tile, which deepens away from its edges so that it is no floor."""
    corners = [all(near[at : at + 2] + near[at + 3 : at + 5]) for at in (0, 1, 3, 4)]
    if not any(corners):
        return None
    if found := canvas.find(name := ("depths", *corners, zoom)):
        return found
    steps = [(it + 0.5) / TILE for it in range(TILE)]
    shares = (
        blend(corners, u, v) + (x + y) % 2 / 9
        for y, v in enumerate(steps)
        for x, u in enumerate(steps)
    )
    pixels = b"".join(canvas.rgba("ink", _DEEP * int(min(1, it) ** 2 * 4) // 4) for it in shares)
    return canvas.from_pixels(name, TILE, pixels, zoom)


def _shape(near: Near, x: int, y: int, period: tuple[int, int] | None) -> list[int]:
    rows: list[int] = []
    for down in (0, 1):
        west, east = (
            _between((*near[at : at + 2], *near[at + 3 : at + 5]), x + right, y + down, period)
            for right, at in enumerate((3 * down, 3 * down + 1))
        )
        rows += (left | right << TILE for left, right in zip(west, east, strict=True))
    return rows


@lru_cache(maxsize=2048)
def _between(corners: Near, x: int, y: int, period: tuple[int, int] | None) -> tuple[int, ...]:
    """The square between the middles of four tiles. With no `period` its edges are straight."""
    if len(set(corners)) == 1:
        return (corners[0] * ((1 << TILE) - 1),) * TILE
    steps = [(it + 0.5) / TILE for it in range(TILE)]
    eased = [it * it * (3 - 2 * it) if period else round(it) for it in steps]

    def is_inside(column: int, row: int) -> bool:
        share = blend(corners, eased[column], eased[row])
        if not period:
            return share > 0.5
        s, t = math.tau * (x + steps[column]) / period[0], math.tau * (y + steps[row]) / period[1]
        wobble = math.sin(2 * s + t) + math.sin(2 * t - s + 1) + 0.7 * math.sin(5 * s + 4 * t)
        return share + 0.06 * wobble > 0.44

    return tuple(sum(is_inside(it, row) << it for it in range(TILE)) for row in range(TILE))


def _carved(
    shape: list[int], fill: Grid, face: list[str], rim: list[str], left: int, top: int
) -> Grid:
    """The rim's marks run from the outside in."""
    lit, shaded, post = rim[:3]
    shape = shape + shape[-1:] * (len(face) + _HALF)
    # Each layer is a shape and its marks. The first that holds a pixel colours it.
    layers: list[tuple[list[int], Grid]] = []
    inner = shape
    if face:
        layers.append(([it & ~(it << 1 & it >> 1) for it in shape], (lit[:1] or CLEAR,)))
        rest = shape
        for mark in post[: _HALF - 1]:
            kept = [it & it << 1 & it >> 1 for it in rest]
            ends = (a ^ b for a, b in zip(rest, kept, strict=True))
            tops = shape[len(face) :] + shape[-1:] * len(face)
            layers.append(([a & ~b for a, b in zip(ends, tops, strict=True)], (mark,)))
            rest = kept
        for marks in reversed(face):
            above = [a & b for a, b in zip(inner, [*inner[1:], inner[-1]], strict=True)]
            layers.append(([a ^ b for a, b in zip(inner, above, strict=True)], (marks,)))
            inner = above
    for bright, dark in zip(lit[:_HALF], shaded.ljust(len(lit), CLEAR), strict=False):
        north = [a & a << 1 & b for a, b in zip(inner, [inner[0], *inner], strict=False)]
        south = [a & a >> 1 & b for a, b in zip(inner, [*inner[1:], inner[-1]], strict=True)]
        for mark, kept in ((bright, north), (dark, south)):
            if mark != CLEAR:
                layers.append(([a ^ b for a, b in zip(inner, kept, strict=True)], (mark,)))
        inner = [a & b for a, b in zip(north, south, strict=True)]
    layers.append((shape, fill))
    if face:
        cast = [a << 2 | b | b << 2 for a, b in zip(shape, [0] * 3 + shape, strict=False)]
        layers.append((cast, (_SHADOW,)))
    return tuple(_row(layers, y, left, top) for y in range(TILE))


def _row(layers: list[tuple[list[int], Grid]], y: int, left: int, top: int) -> str:
    row, free = [CLEAR] * TILE, (1 << TILE) - 1
    for shape, marks in layers:
        if bits := shape[y + _HALF] >> _HALF & free:
            free ^= bits
            line = marks[(top + y) % len(marks)]
            for x in range(TILE):
                if bits >> x & 1:
                    row[x] = line[(left + x) % len(line)]
    return "".join(row)

"""What stands out in a dark map: large things on its walls, and whatever gives light."""

from collections.abc import Iterator
from itertools import product

from fivegates.front.box import Box
from fivegates.front.pixel import footing, light, sites, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import UNKNOWN, Map

_APART = 4  # Tiles along a wall from one landmark to the next, at least.
_NEXT = (-1, 0, 1)
_FLICKER = 0.25


def draw(
    frame: Frame, stage: Map, dressing: Dressing, area: Box, ground: Box, zoom: int
) -> list[tuple[str, Box]]:
    """Gives those that burn, with their tiles, which are left to be drawn over the darkness."""
    fires = []
    for key, tile in _placed(frame, stage, dressing, area, ground, zoom):
        if stage.lit and len(sprites.frames(frame.canvas, key)) > 1:
            fires.append((key, tile))
        else:
            _stand(frame, key, tile, tile.w * 3 // 4, dressing.light)
    return fires


def draw_fires(frame: Frame, fires: list[tuple[str, Box]], colour: str) -> None:
    for key, tile in fires:
        _stand(frame, key, tile, tile.w * 2, colour)


def _stand(frame: Frame, key: str, tile: Box, reach: int, colour: str) -> None:
    canvas, zoom = frame.canvas, tile.w // TILE
    count = len(sprites.frames(canvas, key))
    image = sprites.image(canvas, key, "idle", count > 1 and frame.beat(_FLICKER) % count, zoom)
    light.glow(canvas, tile.inset(-reach, -reach), colour)
    canvas.draw(image, tile.middle - image.w // 2, tile.bottom + 3 * zoom - image.h)


def _placed(
    frame: Frame, stage: Map, dressing: Dressing, area: Box, ground: Box, zoom: int
) -> Iterator[tuple[str, Box]]:
    """Each stands on a wall that faces south and is thick enough for it to hide no floor."""
    canvas, size, rows, keys = frame.canvas, TILE * zoom, stage.rows, dressing.landmarks
    for x, y in _tiles(stage, area, ground, size) if keys else ():
        if (x + 2 * y) % _APART or not 0 < y < len(rows) - 1 or rows[y][x] not in stage.solid:
            continue
        north, south = (rows[it][x : x + 1] or UNKNOWN for it in (y - 1, y + 1))
        closed = stage.solid + UNKNOWN
        if rows[y][x] == UNKNOWN or north not in closed or south in closed:
            continue
        beside = [it in closed for it in (rows[y][max(0, x - 1) : x], rows[y][x + 1 : x + 2])]
        if not any(beside):
            continue
        # One of two tiles or more would stand on whoever is beside it, or out in the water.
        wet = any(footing.is_water(canvas, stage, dressing, x + it, y + 1) for it in _NEXT)
        first = sprites.scattered(x, y) % len(keys)
        for key in keys[first:] + keys[:first]:
            if len(sprites.frames(canvas, key)[0][0]) < 2 * TILE or (all(beside) and not wet):
                yield key, Box(ground.x + x * size, ground.y + y * size, size, size)
                break


def draw_glowing(
    frame: Frame, stage: Map, dressing: Dressing, area: Box, ground: Box, zoom: int
) -> None:
    """What glows stands over darkness and zones, each tile out of step with its neighbours."""
    if dressing.clearing:
        sites.draw_signposts(frame, stage, area, ground, zoom)
    canvas, size = frame.canvas, TILE * zoom
    glowing = {
        mark: look
        for mark, look in stage.legend.items()
        if sprites.look(canvas, look).glow and any(mark in row for row in stage.rows)
    }
    found = [
        (look, Box(ground.x + x * size, ground.y + y * size, size, size), sprites.scattered(x, y))
        for x, y in (_tiles(stage, area, ground, size) if glowing else ())
        if (look := glowing.get(stage.rows[y][x]))
    ]
    for look, tile, _ in found:
        light.glow(canvas, tile.inset(-size // 2, -size // 2), sprites.look(canvas, look).glow)
    for look, tile, mixed in found:
        key = sprites.dressed(canvas, dressing, look)
        count = len(sprites.frames(canvas, key))
        phase = (frame.beat(_FLICKER) + mixed) % count
        facing = "west" if count > 1 and mixed >> 9 & 1 else "east"
        image = sprites.image(canvas, key, "idle", phase, zoom, facing)
        # One that is wider than its tile can stray from the grid and still cover the tile.
        stray = max(0, image.w - size) // zoom // 3
        right, down = ((mixed >> bits) % (2 * stray + 1) - stray for bits in (4, 10))
        x, y = tile.middle - image.w // 2, tile.bottom - image.h
        canvas.draw(image, x + right * zoom, y + (down + stray // 2) * zoom)


def _tiles(stage: Map, area: Box, ground: Box, size: int) -> Iterator[tuple[int, int]]:
    """Those in the camera's sight, or near enough to reach into it."""
    left, top = (area.x - ground.x) // size - 1, (area.y - ground.y) // size - 1
    lines = range(max(0, top), min(len(stage.rows), top + area.h // size + 5))
    for y, x in product(lines, range(max(0, left), left + area.w // size + 4)):
        if x < len(stage.rows[y]):
            yield x, y

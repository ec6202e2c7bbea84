"""What ties an overworld's places to its ground: a clearing, a track and a lamp for each."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from fivegates.front.box import Box
from fivegates.front.pixel import sprites
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import WAYS, Figure, Map, Spot

_WAYS = {step: name for name, step in WAYS.items()}
_REACH = 24  # Of a lamp, in a tile's pixels.
_GLOW = 18  # What each of its rings adds.


def of(stage: Map, figures: Iterable[Figure]) -> tuple[Spot, ...]:
    return tuple((it.x // stage.unit, it.y // stage.unit) for it in figures if it.side == "thing")


@lru_cache(maxsize=4)
def tracks(places: tuple[Spot, ...], middle: Spot) -> dict[Spot, set[str]]:
    """The ways out of each tile on a track from a place to the map's middle.

    A tile's next depends only on where it is, so tracks join, and a new place moves no old track.
    """
    ways: dict[Spot, set[str]] = {}
    for x, y in places:
        while (x, y) != middle:
            right, down = middle[0] - x, middle[1] - y
            across = sprites.scattered(x // 2, y // 2) % (abs(right) + abs(down)) < abs(right)
            right, down = (right // abs(right), 0) if across else (0, down // abs(down))
            ways.setdefault((x, y), set()).add(_WAYS[right, down])
            x, y = x + right, y + down
            ways.setdefault((x, y), set()).add(_WAYS[-right, -down])
    return ways


def draw_ground(
    canvas: Canvas, stage: Map, dressing: Dressing, places: tuple[Spot, ...], ground: Box, zoom: int
) -> None:
    size, rows, key = TILE * zoom, stage.rows, dressing.clearing
    if dressing.track:
        for (x, y), ways in tracks(places, (len(rows[0]) // 2, len(rows) // 2)).items():
            if stage.legend.get(rows[y][x : x + 1]) == dressing.floor:
                for way in sorted(ways):
                    image = sprites.image(canvas, dressing.track, "idle", (x + y) % 2, zoom, way)
                    canvas.draw(image, ground.x + x * size, ground.y + y * size)
    _centre(canvas, sprites.image(canvas, key, scale=zoom), places, ground, zoom, TILE - 3)


def draw_lamps(canvas: Canvas, colour: str, places: Sequence[Spot], ground: Box, zoom: int) -> None:
    if not (image := canvas.find(key := ("lamp", colour, zoom))):
        span = range(-_REACH, _REACH)
        far = (math.hypot(x + 0.5, y + 0.5) / _REACH + (x + y) % 2 / 9 for y in span for x in span)
        pixels = b"".join(canvas.rgba(colour, _GLOW * max(0, int(4 - 3.2 * it))) for it in far)
        image = canvas.from_pixels(key, len(span), pixels, zoom)
    _centre(canvas, image, places, ground, zoom, TILE // 2)


def _centre(
    canvas: Canvas, image: Image, places: Sequence[Spot], ground: Box, zoom: int, down: int
) -> None:
    for x, y in places:
        left, top = (x * TILE + TILE // 2) * zoom, (y * TILE + down) * zoom
        canvas.draw(image, ground.x + left - image.w // 2, ground.y + top - image.h // 2)

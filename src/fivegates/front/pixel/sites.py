"""What ties an overworld's places to its ground: a clearing, a track and a lamp for each."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import product

from fivegates.front.box import Box
from fivegates.front.pixel import light, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import WAYS, Figure, Map, Spot

_WAYS = {step: name for name, step in WAYS.items()}
_DABS = 9  # Along a tile of track.
_REACH = 14  # Of a lamp past its own tile, in a tile's pixels.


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
            across = sprites.scattered(x, y) % (abs(right) + abs(down)) < abs(right)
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
                paint = partial(_bends, canvas, dressing.track, (x, y), sorted(ways), zoom)
                name = ("track", dressing.track, x, y, *sorted(ways), zoom)
                image = canvas.layer(name, 2 * size, 2 * size, paint)
                canvas.draw(image, ground.x + x * size - size // 2, ground.y + y * size - size // 2)
    image = sprites.image(canvas, key, scale=zoom)
    for x, y in places:
        middle, foot = ground.x + x * size + size // 2, ground.y + (y + 1) * size - 3 * zoom
        canvas.draw(image, middle - image.w // 2, foot - image.h // 2)


def _bends(canvas: Canvas, key: str, at: Spot, ways: list[str], zoom: int) -> None:
    """Dabs along curves between a tile's ways out, on a picture with half a tile of margin."""
    ends = []
    for right, down in (WAYS[way] for way in ways):
        # Both tiles at an edge work out the same crossing.
        aside = sprites.scattered(2 * at[0] + right, 2 * at[1] + down) % 7 - 3
        ends.append((right * TILE / 2 + aside * abs(down), down * TILE / 2 + aside * abs(right)))
    for (x, y), (far_x, far_y) in product(ends[:1], ends[1:] or [(0, 0)]):
        for dab in range(_DABS):
            near, far = (1 - dab / (_DABS - 1)) ** 2, (dab / (_DABS - 1)) ** 2
            variant = sprites.scattered(at[0] + dab, at[1]) % 8
            image = sprites.image(canvas, key, "variants", variant, zoom)
            left = (TILE + round(x * near + far_x * far) - image.w // zoom // 2) * zoom
            top = (TILE + round(y * near + far_y * far) - image.h // zoom // 2) * zoom
            canvas.draw(image, left, top)


def draw_lamps(canvas: Canvas, colour: str, places: Sequence[Spot], ground: Box, zoom: int) -> None:
    size, beyond = TILE * zoom, -_REACH * zoom
    for x, y in places:
        tile = Box(ground.x + x * size, ground.y + y * size, size, size)
        light.glow(canvas, tile.inset(beyond, beyond), colour)

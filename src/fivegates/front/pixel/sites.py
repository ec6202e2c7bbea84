"""What ties an overworld's places to its ground: a clearing, a track, a lamp and a name."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, light, minimap, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import WAYS, Figure, Map, Spot

_WAYS = {step: name for name, step in WAYS.items()}
_DABS = 9  # Along a tile of track.
_REACH = 14  # Of a lamp past its own tile, in a tile's pixels.
_PLATE, _LONGEST = LINE + 4, 110
_LOG = 3 * LINE  # Kept free along the foot of the map.


class Signpost(NamedTuple):
    words: str
    colour: str
    tile: Box
    plate: Box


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


def signposts(frame: Frame, stage: Map, area: Box, ground: Box, size: int) -> list[Signpost]:
    """A name by each place whose look glows, or at the edge if the camera misses the place."""
    posts: list[Signpost] = []
    room = area._replace(h=area.h - _LOG).inset(2, 2)
    dressing = sprites.dressing(frame.canvas, frame.screen.view, stage)
    # The minimap takes a top corner when the sidebar is full.
    wide, tall = (it + 6 for it in minimap.inset_size(stage))
    taken = [Box(x, area.y, wide, tall) for x in (area.x, area.right - wide)]
    for figure in frame.screen.view.figures:
        colour = sprites.look(frame.canvas, figure.look).glow
        if figure.side != "thing" or not colour:
            continue
        x, y = (along * size // stage.unit for along in (figure.x, figure.y))
        tile = Box(ground.x + x, ground.y + y, size, size)
        arrow = _arrow(tile, area)
        words = f"{arrow} {lettering.shorten(figure.name, _LONGEST)}".strip()
        across, top = lettering.width(words) + 10, tile.bottom + 1
        if top + _PLATE > room.bottom:
            key = sprites.dressed(frame.canvas, dressing, figure.look)
            top = tile.bottom - len(sprites.frames(frame.canvas, key)[0]) * size // TILE - _PLATE
        left = max(room.x, min(room.right - across, tile.middle - across // 2))
        top = max(room.y, min(room.bottom - _PLATE, top))
        plate = Box(left, top, across, _PLATE)
        inwards = _PLATE + 2 if top < area.y + area.h // 2 else -_PLATE - 2
        while any(map(plate.overlap, taken)):
            plate = plate._replace(y=plate.y + inwards)
        taken.append(plate)
        posts.append(Signpost(words, colour, tile, plate))
    return posts


def _arrow(tile: Box, area: Box) -> str:
    """The way to a tile that is out of sight."""
    x, y = tile.middle, tile.y + tile.h // 2
    far, arrow = max(
        (area.x - x, "←"), (x - area.right, "→"), (area.y - y, "↑"), (y - area.bottom, "↓")
    )
    return arrow if far > 0 else ""


def draw_signposts(frame: Frame, stage: Map, area: Box, ground: Box, zoom: int) -> None:
    canvas, size = frame.canvas, TILE * zoom
    posts = signposts(frame, stage, area, ground, size)
    for post in posts:
        light.glow(canvas, post.tile.inset(-3 * size // 2, -3 * size // 2), post.colour)
    # A menu lies over the map, and names the places itself.
    for words, colour, _, plate in () if frame.screen.view.menu else posts:
        canvas.fill(plate.inset(-1, -1), "ink")
        canvas.fill(plate, colour)
        canvas.fill(plate.inset(1, 1), "night")
        lettering.write(canvas, words, plate.x + 5, plate.y + 1, "white")

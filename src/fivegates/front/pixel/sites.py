"""What ties an overworld's places to its ground: a clearing, a track, a lamp and a name."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, light, minimap, sprites, tracks
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import Figure, Map, Spot

_REACH = 14  # Of a lamp past its own tile, in a tile's pixels.
_GREAT = 2 * TILE  # A place that is wider than this has a road.
_PLATE, _TAB, _LONGEST = LINE + 4, TILE + 4, 110
_LOG = 3 * LINE  # Kept free in the bottom left of the map.
_SLIDE = 12
_BERTH = 10  # Between a far place's name and anything that it might seem to name.


class Place(NamedTuple):
    at: Spot
    look: str


class Signpost(NamedTuple):
    words: str
    colour: str
    tile: Box
    plate: Box
    icon: str
    """The sprite of a place that is out of sight."""


def of(stage: Map, figures: Iterable[Figure]) -> tuple[Place, ...]:
    things = (it for it in figures if it.side == "thing")
    return tuple(Place((it.x // stage.unit, it.y // stage.unit), it.look) for it in things)


def _size(canvas: Canvas, dressing: Dressing, look: str) -> tuple[int, int]:
    grid = sprites.frames(canvas, sprites.dressed(canvas, dressing, look))[0]
    return len(grid[0]), len(grid)


def draw_ground(
    canvas: Canvas, stage: Map, dressing: Dressing, places: Sequence[Place], ground: Box, zoom: int
) -> None:
    size, image = TILE * zoom, sprites.image(canvas, dressing.clearing, scale=zoom)
    for (x, y), _ in places:
        middle, foot = ground.x + x * size + size // 2, ground.y + (y + 1) * size - 3 * zoom
        canvas.draw(image, middle - image.w // 2, foot - image.h // 2)
    if dressing.track:
        ends = tuple(at for at, look in places if _size(canvas, dressing, look)[0] > _GREAT)
        # A great place hides the tiles beside and behind it.
        hidden = tuple((x + i, y - j) for x, y in ends for i in (-1, 0, 1) for j in (0, 1))
        floor = "".join(mark for mark, look in stage.legend.items() if look == dressing.floor)
        road = tracks.laid(stage.rows, floor, stage.solid, ends, hidden)
        tracks.draw(canvas, dressing.track, road, ground, zoom)


def draw_lamps(
    canvas: Canvas, colour: str, places: Sequence[Place], ground: Box, zoom: int
) -> None:
    size, beyond = TILE * zoom, -_REACH * zoom
    for (x, y), _ in places:
        tile = Box(ground.x + x * size, ground.y + y * size, size, size)
        light.glow(canvas, tile.inset(beyond, beyond), colour)


def signposts(frame: Frame, stage: Map, area: Box, ground: Box, size: int) -> list[Signpost]:
    """A name by each place whose look glows, or at the edge if the camera misses the place."""
    canvas, view = frame.canvas, frame.screen.view
    dressing = sprites.dressing(canvas, view, stage)
    named, bodies = [], []
    for figure in (it for it in view.figures if it.side == "thing"):
        x, y = (along * size // stage.unit for along in (figure.x, figure.y))
        tile = Box(ground.x + x, ground.y + y, size, size)
        wide, tall = (it * size // TILE for it in _size(canvas, dressing, figure.look))
        bodies.append(body := Box(tile.middle - wide // 2, tile.bottom - tall, wide, tall))
        if colour := sprites.look(canvas, figure.look).glow:
            named.append((_arrow(tile, area), figure, colour, tile, body))
    bodies = [it for it in bodies if it.overlap(area)]
    # The minimap takes the top right corner when the sidebar is full.
    wide, tall = (it + 6 for it in minimap.inset_size(stage))
    taken = [
        Box(area.right - wide, area.y, wide, tall),
        Box(area.x, area.bottom - _LOG, area.w // 2, _LOG),
    ]
    posts = []
    # Those in sight have the first pick.
    for arrow, figure, colour, tile, body in sorted(named, key=lambda it: bool(it[0])):
        words = f"{arrow} {lettering.shorten(figure.name, _LONGEST)}".strip()
        far = not body.overlap(area)
        across, berth = lettering.width(words) + 10, _BERTH * far
        spots = [] if far else _beside(body, area, across)
        spots += _along_edge(tile, area, across + TILE * far, arrow)
        taken.append(plate := _clearest(_free(spots, taken, area), bodies, berth))
        icon = sprites.sprite_of(canvas, figure.look) if far else ""
        posts.append(Signpost(words, colour, tile, plate, icon))
    return posts


def _free(spots: list[Box], taken: list[Box], area: Box) -> list[Box]:
    """Those that are not taken. If all are, the same a row further in."""
    inwards = _TAB + 3 if spots[0].y < area.y + area.h // 2 else -_TAB - 3
    for row in range(area.h // _TAB // 2):
        moved = (_inside(it._replace(y=it.y + row * inwards), area) for it in spots)
        if free := [it for it in moved if not any(map(it.inset(-2, -2).overlap, taken))]:
            return free
    return spots


def _clearest(spots: list[Box], bodies: list[Box], berth: int) -> Box:
    def covered(spot: Box) -> int:
        return sum(map(spot.inset(-berth, -berth).overlap, bodies))

    return next((it for it in spots if not covered(it)), None) or min(spots, key=covered)


def _inside(box: Box, area: Box) -> Box:
    x, y = min(area.right - box.w, box.x), min(area.bottom - box.h, box.y)
    return box._replace(x=max(area.x, x), y=max(area.y, y))


def _beside(body: Box, area: Box, across: int) -> list[Box]:
    """Under a place, over it, or at its sides."""
    left, level = body.middle - across // 2, body.bottom - 2 * _PLATE
    corners = (
        (left, body.bottom + 1),
        (left, body.y - _PLATE - 1),
        (body.right + 1, level),
        (body.x - across - 1, level),
    )
    return [_inside(Box(x, y, across, _PLATE), area.inset(2, 2)) for x, y in corners]


def _along_edge(tile: Box, area: Box, across: int, arrow: str) -> Iterator[Box]:
    """Against the edge that a place lies beyond, nearest to it first."""
    first = _inside(Box(tile.middle - across // 2, tile.y, across, _TAB), area)
    right, down = (0, 1) if arrow in ("←", "→", "") else (1, 0)
    for far in range(0, (area.w if right else area.h) * 2 // 3, _SLIDE):
        for way in (far, -far):
            yield _inside(first._replace(x=first.x + way * right, y=first.y + way * down), area)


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
    for words, colour, _, plate, icon in () if frame.screen.view.menu else posts:
        canvas.fill(plate.inset(-1, -1), "ink")
        canvas.fill(plate, colour)
        canvas.fill(plate.inset(1, 1), "night")
        lettering.write(canvas, words, plate.x + 5, plate.y + (plate.h - LINE) // 2 - 1, "white")
        if icon:
            canvas.draw(sprites.fitted(canvas, icon, TILE), plate.right - TILE - 2, plate.y + 2)

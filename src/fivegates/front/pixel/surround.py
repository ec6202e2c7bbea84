"""What lies past the edges of a map."""

from collections import Counter
from itertools import product

from fivegates.front.box import Box
from fivegates.front.pixel import sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.lineup import backdrop
from fivegates.front.pixel.sprites import FINE, TILE
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import Map

CLOSE = 12  # Pixels to a tile in the painting of a room.
BACK_WALL = 24  # Of that painting's rows, those above the map's first.

_BLOCK = 4  # Tiles along a side of the picture that is repeated.
_SHADE, _OWN_SHADE = 150, 50


def draw(canvas: Canvas, stage: Map, dressing: Dressing, area: Box, ground: Box, zoom: int) -> None:
    """Round a tale's map, and under any of it that is left clear."""
    if dressing.beyond:
        picture(canvas, dressing, area, ground)
    elif dressing.around and _is_whole(canvas, dressing.around, ground, zoom):
        canvas.fill(area, "ink")
        canvas.draw(sprites.image(canvas, dressing.around, scale=zoom), ground.x, ground.y)
    elif dressing.around:
        _repeat(canvas, dressing.around, _OWN_SHADE, area, ground, zoom)
    else:
        if ground.within(area) != area and (look := _outer_look(stage)):
            _repeat(canvas, sprites.dressed(canvas, dressing, look), _SHADE, area, ground, zoom)
        else:
            canvas.fill(area, "ink")
        canvas.fill(ground.inset(-zoom, -zoom).within(area), "ink")


def painting(
    canvas: Canvas, stage: Map, dressing: Dressing, area: Box, ground: Box, zoom: int
) -> bool:
    """Draws the map as one picture, if it is still the map that was painted. Gives whether."""
    key = dressing.painting
    if not key or stage.rows != dressing.painted or sprites.hides_own_art(canvas, stage, key):
        return False
    side = FINE if dressing.fine else TILE
    image = sprites.image(canvas, key, scale=zoom, tile=(side, side))
    canvas.fill(area, "ink")
    canvas.draw(image, ground.middle - image.w // 2, ground.y + (ground.h - image.h) // 2)
    return True


def room(canvas: Canvas, stage: Map) -> str:
    """The painting of this very room, if it has one. Maps that share an id may have one each."""
    prefix = f"{stage.id}/"
    for name, it in canvas.theme.maps.items():
        if it.painted == stage.rows and name.startswith(prefix):
            return "" if sprites.hides_own_art(canvas, stage, it.painting) else it.painting
    return ""


def draw_room(canvas: Canvas, key: str, area: Box, ground: Box, zoom: int) -> None:
    image = painted = sprites.image(canvas, key, scale=zoom)

    def paint() -> None:
        canvas.draw(painted, 0, 0)
        canvas.draw(sprites.image(canvas, key, "shine", scale=zoom), 0, 0, sprites.SHINE)

    if "shine" in sprites.poses(canvas, key):
        image = canvas.layer(("room", key, zoom), image.w, image.h, paint, opaque=True)
    box = Box(ground.middle - image.w // 2, ground.y - BACK_WALL * zoom, image.w, image.h)
    for margin in area.around(box):
        canvas.fill(margin, "ink")
    canvas.draw(image, box.x, box.y)


def picture(canvas: Canvas, dressing: Dressing, area: Box, ground: Box) -> None:
    if ground.within(area) != area:
        backdrop(canvas, dressing.beyond)
        canvas.fill(area, "ink", 90)
        if not dressing.roof:
            canvas.fill(ground.inset(-6, -6), "ink", 110)
            canvas.fill(ground.inset(-2, -2), "ink")


def building(canvas: Canvas, dressing: Dressing, ground: Box, zoom: int) -> Box:
    """The roof and wings of a map that is seen from the side. Gives the part left to its tiles."""
    if dressing.wing:
        west, east = (
            sprites.image(canvas, dressing.wing, scale=zoom, facing=it) for it in ("east", "west")
        )
        canvas.draw(west, ground.x - west.w, ground.bottom - west.h)
        canvas.draw(east, ground.right, ground.bottom - east.h)
    if not dressing.roof:
        return ground
    roof, eaves = sprites.image(canvas, dressing.roof, scale=zoom), ground.y + TILE * zoom
    for x in range(ground.x, ground.right, roof.w):
        canvas.draw(roof, x, eaves - roof.h)
    return ground.below(eaves)


def dim(canvas: Canvas, area: Box, ground: Box) -> None:
    for margin in area.around(ground):
        canvas.fill(margin, "ink", _SHADE)


def _is_whole(canvas: Canvas, key: str, ground: Box, zoom: int) -> bool:
    grid = sprites.frames(canvas, key)[0]
    return (len(grid[0]) * zoom, len(grid) * zoom) == (ground.w, ground.h)


def _outer_look(stage: Map) -> str:
    """The commonest along the map's edges."""
    rows = stage.rows
    edge = rows[0] + rows[-1] + "".join(row[:1] + row[-1:] for row in rows)
    return stage.legend.get(Counter(edge).most_common(1)[0][0], "")


def _repeat(canvas: Canvas, key: str, shade: int, area: Box, ground: Box, zoom: int) -> None:
    pose = "top" if "top" in sprites.poses(canvas, key) else "variants"
    one = sprites.image(canvas, key, pose, 0, zoom)
    wide, tall = (it * max(1, _BLOCK * TILE * zoom // it) for it in (one.w, one.h))

    def paint() -> None:
        canvas.fill((0, 0, wide, tall), "ink")
        for x, y in product(range(0, wide, one.w), range(0, tall, one.h)):
            canvas.draw(one, x, y)
        canvas.fill((0, 0, wide, tall), "ink", shade)

    block = canvas.layer(("around", key, shade, zoom), wide, tall, paint, opaque=True)
    left, top = area.x - (area.x - ground.x) % wide, area.y - (area.y - ground.y) % tall
    for x, y in product(range(left, area.right, wide), range(top, area.bottom, tall)):
        canvas.draw(block, x, y)

"""A building with its front cut away: a room for each two tiles of its map, storey on storey."""

from itertools import product

from fivegates.front.box import Box
from fivegates.front.pixel import doors, figures, hud, menus, panels, plans, signs, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.effects import Effects
from fivegates.front.pixel.figures import Spot, Spots
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lineup import SCALE, backdrop
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import WIDTH
from fivegates.front.pixel.timeline import Cue
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import Figure, Map

_ACROSS, _DOWN = 3, 2  # A room's tiles, with one wall.
_MOST = (5, 3)
_WALL, _FLOOR, _ROOF = 10, 6, 12
_WIDEST, _ROOMY = 140, 110
_TALLEST = 72  # Of a battle figure that a room can hold.
_SHADE = 120

Rooms = dict[tuple[int, int], Box]
"""Each room's inside, by its first tile."""


def suits(frame: Frame, stage: Map) -> bool:
    """Whether the map is such a building, and the theme has pictures of its rooms."""
    canvas, view, rows = frame.canvas, frame.screen.view, stage.rows
    chambers = sprites.dressing(canvas, view, stage).chambers
    if not (chambers and view.menu and rows and len(set(map(len, rows))) == 1):
        return False
    (across, east), (down, south) = divmod(len(rows[0]), _ACROSS), divmod(len(rows), _DOWN)
    if not (east == south == 1 and 0 < across <= _MOST[0] and 0 < down <= _MOST[1]):
        return False
    keys = [chambers.get(stage.legend.get(rows[y][x], "")) for x, y in _first_tiles(stage)]
    return all(it and not sprites.hides_own_art(canvas, stage, it[0]) for it in keys)


def draw(frame: Frame, stage: Map, cues: list[Cue], effects: Effects) -> Box:
    """Gives the room for banners."""
    canvas, view = frame.canvas, frame.screen.view
    dressing, top = sprites.dressing(canvas, view, stage), hud.top_bar_height(view)
    upper, strip = Box(0, top, WIDTH, HINTS.y - top).cut_bottom(doors.STRIP)
    area, column = upper.cut_right(doors.COLUMN)
    frame.part, rooms = area, _lay_out(stage, area)
    backdrop(canvas, dressing.beyond)
    key = ("cutaway", stage.rows, repr((stage.legend, dressing)), area)
    building = canvas.layer(
        key, area.right, area.bottom, lambda: _build(canvas, stage, dressing, rooms, area)
    )
    canvas.draw(building, 0, 0)
    spots: Spots = {}
    for (x, y), room in rooms.items():
        inmates = [it for it in view.figures if it.y == y and it.x in (x, x + 1)]
        spots |= _people(frame, inmates, room)
    for cue in cues:
        effects.start(frame, cue, spots, None, SCALE)
    effects.draw(frame, 0, 0)
    plans.hang(frame, hud.top_bar(frame))
    if not frame.bare:
        doors.draw(frame, column, strip)
    return area.inset(30, 4)


def _first_tiles(stage: Map) -> list[tuple[int, int]]:
    rows = stage.rows
    return list(product(range(1, len(rows[0]), _ACROSS), range(1, len(rows), _DOWN)))


def _lay_out(stage: Map, area: Box) -> Rooms:
    columns, storeys = len(stage.rows[0]) // _ACROSS, len(stage.rows) // _DOWN
    across = min(_WIDEST + _WALL, (area.w - _WALL) // columns) // SCALE * SCALE
    down = (area.h - _ROOF) // _MOST[1] // SCALE * SCALE
    left, top = area.middle - (columns * across - _WALL) // 2, area.bottom - storeys * down
    return {
        (x, y): Box(
            left + x // _ACROSS * across, top + y // _DOWN * down, across - _WALL, down - _FLOOR
        )
        for x, y in _first_tiles(stage)
    }


def _build(canvas: Canvas, stage: Map, dressing: Dressing, rooms: Rooms, area: Box) -> None:
    first, last = min(rooms.values()), max(rooms.values())
    left, top = first.x - _WALL, first.y - _ROOF
    whole = Box(left, top, last.right + _WALL - left, area.bottom - top)
    wall, top_of_wall = (
        sprites.image(canvas, f"cutaway/{it}", scale=SCALE) for it in ("wall", "parapet")
    )
    with canvas.clipped(whole):
        for x in range(whole.x, whole.right, wall.w):
            canvas.draw(top_of_wall, x, first.y - top_of_wall.h)
            for y in range(first.y, whole.bottom, wall.h):
                canvas.draw(wall, x, y)
    for (x, y), room in rooms.items():
        keys = dressing.chambers[stage.legend[stage.rows[y][x]]]
        image = sprites.image(canvas, keys[(x // _ACROSS + y) % len(keys)], scale=SCALE)
        with canvas.clipped(room):
            canvas.draw(image, room.middle - image.w // 2, room.bottom - image.h)
        canvas.outline(room.inset(-1, -1), "ink")
    for (x, y), room in rooms.items():
        if pose := _way(stage, dressing, x + 2, y):
            door = sprites.image(canvas, "cutaway/door", pose, scale=SCALE)
            canvas.draw(door, room.right + (_WALL - door.w) // 2, room.bottom - door.h)
        if (pose := _way(stage, dressing, x, y + 1)) and (under := rooms.get((x, y + _DOWN))):
            ladder = sprites.image(canvas, "cutaway/ladder", pose, scale=SCALE)
            canvas.draw(ladder, under.x + 6, room.bottom - 4 * SCALE)


def _way(stage: Map, dressing: Dressing, x: int, y: int) -> str:
    """The pose of the door in a wall. One whose tile is a room's floor stands open."""
    mark = stage.rows[y][x]
    if mark == stage.rows[0][0]:
        return ""
    return "open" if stage.legend.get(mark) in dressing.chambers else "idle"


def _people(frame: Frame, inmates: list[Figure], room: Box) -> Spots:
    """Draws those in one room. A foe that no choice is about yet waits in the shade."""
    canvas, menu, spots = frame.canvas, frame.screen.view.menu, {}
    assert menu
    chosen, roomy = menus.chosen(frame, menu), room.w >= _ROOMY
    for figure in sorted(inmates, key=lambda it: it.side != "thing"):
        key, scale, x = sprites.sprite_of(canvas, figure.look), SCALE, room.middle
        if figure.side == "thing":
            scale, x = (SCALE, room.right - 26) if roomy else (1, room.right - 10)
        else:
            big = sprites.sprite_of(canvas, figure.look, big=True)
            key = big if len(sprites.frames(canvas, big)[0]) * SCALE <= _TALLEST else key
            x -= (12 if roomy else 6) * (len(inmates) > 1)
        tall, feet = len(sprites.frames(canvas, key)[0]) * scale, room.bottom - 2
        figures.draw(frame, figure, key, x, feet, scale, False, {})
        spots[figure.id] = Spot(x, feet, tall, "east")
    for foe in (it for it in inmates if it.side == "foe"):
        if all(it.figure != foe.id for it in menu.choices):
            canvas.fill(room, "ink", _SHADE)
        menus.offer(frame, foe, room)
        signs.draw_in_corner(frame, foe.signs, room.inset(1, 1))
        if chosen and chosen.figure == foe.id:
            canvas.outline(room.inset(-1, -1), "lemon")
            canvas.outline(room.inset(-2, -2), "gold")
            panels.stretch(canvas, "sight", room.inset(1, 1))
    return spots

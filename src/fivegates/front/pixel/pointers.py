"""What the player can see but the camera cannot, shown at the edge with an arrow towards it."""

from collections.abc import Sequence

from fivegates.front.box import Box
from fivegates.front.pixel import sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.ops import WIDTH
from fivegates.kernel.view import Figure, Map

MOST_FOES = 3

Square = tuple[int, int, int, int]

_SIDE = 32
_SLIDES, _SLIDING = (0, 16, -16, 32, -32, 48, -48, 64, -64), 0.15
_NEAR = 2 * sprites.TILE  # In real time, a foe further than this past the edge is no threat yet.
_CORNER = (84, 48)  # Kept free at the top, for the minimap and the player's statuses.


def draw_nearest(
    frame: Frame,
    stage: Map,
    beyond: list[tuple[int, Figure, int, int]],
    area: Box,
    zoom: int,
    bodies: Sequence[Square],
) -> list[tuple[Figure, Box]]:
    """Marks and gives the nearest foes that the camera misses, and in real time lone things.

    Each of `beyond` begins with how far outside it is. A giant counts as near. The marks keep off
    `bodies`.
    """
    view = frame.screen.view
    foes = [it for it in beyond if it[1].side == "foe"]
    if view.clock:
        foes = [it for it in foes if it[0] <= _NEAR * zoom or it[1].size != (1, 1)]
    shown = sorted(foes, key=lambda it: it[0] * (it[1].size == (1, 1)))[:MOST_FOES]
    if view.clock and not stage.lit:
        looks = [it.look for it in view.figures if it.side == "thing"]
        lone = [it for it in beyond if it[1].side == "thing" and looks.count(it[1].look) == 1]
        # Beside a sidebar, its large minimap shows the rest.
        shown += lone if area.w == WIDTH else sorted(lone, key=lambda it: it[0])[:1]
    return [(figure, draw(frame, figure, area, x, feet, bodies)) for _, figure, x, feet in shown]


def draw(
    frame: Frame, figure: Figure, area: Box, x: int, feet: int, bodies: Sequence[Square] = ()
) -> Box:
    canvas, pose = frame.canvas, "foe" if figure.side == "foe" else "idle"
    x, y = x - _SIDE // 2, feet - _SIDE
    left = max(area.x, min(area.right - _SIDE, x))
    top = max(area.y, min(area.bottom - _SIDE, y))
    if abs(x - left) > abs(y - top):
        way, top = "east" if x > left else "west", max(top, area.y + _CORNER[1])
    elif y > top:
        way = "south"
    else:
        way, left = "north", max(area.x + _CORNER[0], min(area.right - _CORNER[0] - _SIDE, left))
    if bodies:
        left, top = _slid(frame, figure, Box(left, top, _SIDE, _SIDE), way, area, bodies)

    def paint() -> None:
        canvas.draw(sprites.image(canvas, "ui/pointer", pose, facing=way), 0, 0)
        if pose == "idle":
            sprites.icon(canvas, figure.look, 8, 8)
        else:
            # A foe's own picture would be taken for one that is here.
            canvas.draw(sprites.image(canvas, "ui/coming"), 8, 8)

    canvas.draw(canvas.layer(("edge", pose, way, figure.look), _SIDE, _SIDE, paint), left, top)
    return Box(left, top, _SIDE, _SIDE)


def _slid(
    frame: Frame, figure: Figure, box: Box, way: str, area: Box, bodies: Sequence[Square]
) -> tuple[int, int]:
    """Along the edge to the nearest clear place, since on a creature it would seem its own."""
    right, down = (0, 1) if way in ("east", "west") else (1, 0)
    left, top, _, _ = box
    # How far along the edge each body that touches it begins and ends, from the mark.
    if right:
        spans = [(x - left, x + w - left) for x, y, w, h in bodies if -h < y - top < _SIDE]
        least, most = area.x - left, area.right - _SIDE - left
    else:
        spans = [(y - top, y + h - top) for x, y, w, h in bodies if -w < x - left < _SIDE]
        least, most = area.y - top, area.bottom - _SIDE - top
    goal = 0
    for far in _SLIDES if spans else ():
        if least <= far <= most and not [1 for a, b in spans if a - _SIDE < far < b]:
            goal = far
            break
    far = round(frame.ease(("slid", figure.id), goal, _SLIDING))
    return box.x + far * right, box.y + far * down

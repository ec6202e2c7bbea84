"""All that is known of a map, in a few pixels a tile."""

from collections import Counter

from fivegates.art.library import CLEAR
from fivegates.front.box import Box
from fivegates.front.pixel import masses, panels, sprites
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.frame import Frame
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import UNKNOWN, Figure, Map

_LEAST, MOST = 68, 128
_REFRESH = 0.1  # Seconds, in real time: about as long as a figure takes to cross a dot.
_DOTS = {"ally": "white", "foe": "coral", "thing": "gold"}


def draw(frame: Frame, stage: Map, spare: Box) -> bool:
    """At the foot of the sidebar's `spare` room. Gives whether it fits there."""
    box = spare.below(spare.bottom - min(spare.h - 2, MOST))
    if box.h >= _LEAST:
        _chart(frame, stage, box, panels.panel(frame, box, "well", 235).inset(-4, -2))
    return box.h >= _LEAST


def inset_size(stage: Map) -> tuple[int, int]:
    across, down = 2 * max(map(len, stage.rows)) + 6, 2 * len(stage.rows) + 6
    return (across, down) if across + down <= 2 * _LEAST else (_LEAST, _LEAST)


def draw_inset(frame: Frame, stage: Map, box: Box) -> None:
    """Over the map, which takes the clicks."""
    clock = frame.screen.view.clock

    def paint(box: Box) -> None:
        frame.canvas.fill(box, "ink")
        panels.stretch(frame.canvas, "plate", box)
        _chart(frame, stage, box, box.inset(2, 2))

    if clock and clock.live:
        key = ("inset", stage.id, int(frame.timeline.now / _REFRESH))
        whole = box._replace(x=0, y=0)
        image = frame.canvas.layer(key, box.w, box.h, lambda: paint(whole), opaque=True)
        frame.canvas.draw(image, box.x, box.y)
    else:
        paint(box)


def _chart(frame: Frame, stage: Map, box: Box, room: Box) -> None:
    canvas, view = frame.canvas, frame.screen.view
    known = _known(stage, view.figures)
    skip = max(-(-known.w // room.w), -(-known.h // room.h))
    scale = max(1, min(room.w // known.w, room.h // known.h, 5))
    image = _image(canvas, stage, sprites.dressing(canvas, view, stage), known, skip, scale)
    left, top = box.middle - image.w // 2, box.y + (box.h - image.h) // 2
    canvas.draw(image, left, top)
    dots = {side: _dot(canvas, name, max(scale, 2)).id for side, name in _DOTS.items()}
    unit, first_x, first_y = stage.unit, known.x, known.y
    for it in view.figures:
        x = left + (it.x // unit - first_x) // skip * scale
        y = top + (it.y // unit - first_y) // skip * scale
        if it.id == stage.focus:
            canvas.draw(_dot(canvas, _DOTS[it.side], scale + 2), x - 1, y - 1)
        else:
            canvas.ops.append(("draw", dots[it.side], x, y, 255))


def _dot(canvas: Canvas, colour: str, size: int) -> Image:
    def paint() -> None:
        canvas.fill((0, 0, size, size), colour)

    return canvas.layer(("dot", colour, size), size, size, paint, opaque=True)


def _known(stage: Map, figures: tuple[Figure, ...]) -> Box:
    """The least box of tiles that holds the figures and all that has been seen."""
    if not stage.lit:
        return Box(0, 0, max(map(len, stage.rows)), len(stage.rows))
    spots = [(figure.x // stage.unit, figure.y // stage.unit) for figure in figures]
    for y, row in enumerate(stage.rows):
        if end := len(row.rstrip(UNKNOWN)):
            spots += ((len(row) - len(row.lstrip(UNKNOWN)), y), (end - 1, y))
    xs, ys = zip(*spots or [(0, 0)], strict=True)
    left, top = max(0, min(xs)), max(0, min(ys))
    return Box(left, top, max(xs) + 1 - left, max(ys) + 1 - top)


def _ink(canvas: Canvas, look: str, dressing: Dressing) -> bytes:
    """The commonest colour of a tile's sprite, leaving out its outline."""
    grid = sprites.frames(canvas, sprites.dressed(canvas, dressing, look), "top")[0]
    marks = Counter("".join(grid))
    commonest = max(marks, key=lambda mark: marks[mark] * (mark not in (CLEAR, "k", "n")))
    return sprites.recoloured(canvas, dressing.recolour.items()).get(commonest, bytes(4))


def _image(
    canvas: Canvas, stage: Map, dressing: Dressing, known: Box, skip: int, scale: int
) -> Image:
    key = ("minimap", stage.id, stage.rows, known, skip, scale)
    if found := canvas.find(key):
        return found
    inks = {UNKNOWN: bytes(4)} | {
        mark: _ink(canvas, look, dressing) for mark, look in stage.legend.items()
    }
    for mark, look in stage.legend.items():
        poses = sprites.poses(canvas, sprites.dressed(canvas, dressing, look))
        if masses.is_wall(poses) and stage.lit:
            # Rock and its floor may be of one hue, so they are told apart by brightness.
            inks |= {
                it: canvas.rgba("slate")
                for it, its in stage.legend.items()
                if its == dressing.floor
            }
            inks[mark] = canvas.rgba("night")
        elif masses.pose_of(poses) and not masses.is_wall(poses):
            inks[mark] = canvas.rgba("blue")
    rows = [
        row.ljust(known.right)[known.x : known.right : skip]
        for row in stage.rows[known.y : known.bottom : skip]
    ]
    pixels = b"".join(map(inks.__getitem__, "".join(rows)))
    return canvas.from_pixels(key, len(rows[0]), pixels, scale)

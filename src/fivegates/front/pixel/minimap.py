"""All that is known of a map, in a few pixels a tile."""

from collections import Counter

from fivegates.art.library import CLEAR
from fivegates.front.box import Box
from fivegates.front.pixel import panels, sprites
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.frame import Frame
from fivegates.kernel.view import UNKNOWN, Figure, Map

_LEAST, _MOST = 68, 128
_DOTS = {"ally": "white", "foe": "coral", "thing": "gold"}


def draw(frame: Frame, stage: Map, spare: Box, area: Box) -> None:
    """At the foot of the sidebar's `spare` room if it fits, or else in a corner of the map."""
    canvas, known = frame.canvas, _known(stage, frame.screen.view.figures)
    box = spare.below(spare.bottom - min(spare.h - 2, _MOST))
    if box.h < _LEAST:
        box = Box(area.right - _LEAST - 4, area.y + 4, _LEAST, _LEAST)
    room = panels.panel(frame, box, "well", 235).inset(-4, -2)
    skip = max(-(-known.w // room.w), -(-known.h // room.h))
    scale = max(1, min(room.w // known.w, room.h // known.h, 5))
    image = _image(canvas, stage, known, skip, scale)
    left, top = box.middle - image.w // 2, box.y + (box.h - image.h) // 2
    canvas.draw(image, left, top)
    for figure in sorted(frame.screen.view.figures, key=lambda figure: figure.id == stage.focus):
        x = (figure.x // stage.unit - known.x) // skip * scale
        y = (figure.y // stage.unit - known.y) // skip * scale
        grown = figure.id == stage.focus
        size = max(scale, 2 - grown) + 2 * grown
        canvas.fill((left + x - grown, top + y - grown, size, size), _DOTS[figure.side])


def _known(stage: Map, figures: tuple[Figure, ...]) -> Box:
    """The least box of tiles that holds the figures and all that has been seen."""
    spots = [(figure.x // stage.unit, figure.y // stage.unit) for figure in figures]
    for y, row in enumerate(stage.rows):
        if end := len(row.rstrip(UNKNOWN)):
            spots += ((len(row) - len(row.lstrip(UNKNOWN)), y), (end - 1, y))
    xs, ys = zip(*spots or [(0, 0)], strict=True)
    left, top = max(0, min(xs)), max(0, min(ys))
    return Box(left, top, max(xs) + 1 - left, max(ys) + 1 - top)


def _ink(canvas: Canvas, look: str) -> bytes:
    """The commonest colour of a tile's sprite, leaving out its outline."""
    grid = sprites.frames(canvas, sprites.sprite_of(canvas, look), "face")[0]
    marks = Counter("".join(grid))
    commonest = max(marks, key=lambda mark: marks[mark] * (mark not in (CLEAR, "k", "n")))
    return bytes((*canvas.library.marks.get(commonest, (0, 0, 0)), 255))


def _image(canvas: Canvas, stage: Map, known: Box, skip: int, scale: int) -> Image:
    key = ("minimap", stage.id, stage.rows, known, skip, scale)
    if found := canvas.find(key):
        return found
    inks = {UNKNOWN: bytes(4)} | {mark: _ink(canvas, look) for mark, look in stage.legend.items()}
    rows = [
        row.ljust(known.right)[known.x : known.right : skip]
        for row in stage.rows[known.y : known.bottom : skip]
    ]
    pixels = b"".join(map(inks.__getitem__, "".join(rows)))
    return canvas.from_pixels(key, len(rows[0]), pixels, scale)

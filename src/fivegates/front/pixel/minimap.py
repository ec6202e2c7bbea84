"""All that is known of a map, in a few pixels a tile."""

from fivegates.front.pixel import panels, sprites
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.ops import Box
from fivegates.kernel.view import UNKNOWN, Map

_LEAST, _MOST = 68, 128
_DOTS = {"ally": "white", "foe": "coral", "thing": "gold"}


def draw(frame: Frame, stage: Map, spare: Box, area: Box) -> None:
    """At the foot of the sidebar's `spare` room if it fits, or else in a corner of the map."""
    canvas, known = frame.canvas, _known(stage.rows)
    box = spare.below(spare.bottom - min(spare.h - 2, _MOST))
    if box.h < _LEAST:
        box = Box(area.right - _LEAST - 4, area.y + 4, _LEAST, _LEAST)
    room = panels.panel(frame, box, "well", 235).inset(-4, -2)
    skip = max(-(-known.w // room.w), -(-known.h // room.h))
    scale = max(1, min(room.w // known.w, room.h // known.h, 4))
    image = _image(canvas, stage, known, skip, scale)
    left, top = box.middle - image.w // 2, box.y + (box.h - image.h) // 2
    canvas.draw(image, left, top)
    for figure in sorted(frame.screen.view.figures, key=lambda figure: figure.id == stage.focus):
        x, y = figure.x // stage.unit, figure.y // stage.unit
        if known.holds(x, y):
            x, y = (x - known.x) // skip * scale, (y - known.y) // skip * scale
            grown = figure.id == stage.focus
            size = max(scale, 2 - grown) + 2 * grown
            canvas.fill((left + x - grown, top + y - grown, size, size), _DOTS[figure.side])


def _known(rows: tuple[str, ...]) -> Box:
    """The least box of tiles that holds all that have been seen."""
    seen = [(y, row) for y, row in enumerate(rows) if row.strip(UNKNOWN)] or [(0, "?")]
    left = min(len(row) - len(row.lstrip(UNKNOWN)) for _, row in seen)
    right = max(len(row.rstrip(UNKNOWN)) for _, row in seen)
    return Box(left, seen[0][0], right - left, seen[-1][0] + 1 - seen[0][0])


def _image(canvas: Canvas, stage: Map, known: Box, skip: int, scale: int) -> Image:
    key = ("minimap", stage.id, stage.rows, skip, scale)
    if found := canvas.find(key):
        return found
    inks = {UNKNOWN: bytes(4)}
    for mark, name in stage.legend.items():
        look = sprites.look(canvas, name)
        colour = "slate" if mark in stage.solid else look.colour if look.under else "earth"
        inks[mark] = canvas.rgba(colour)
    rows = [
        row.ljust(known.right)[known.x : known.right : skip]
        for row in stage.rows[known.y : known.bottom : skip]
    ]
    pixels = b"".join(map(inks.__getitem__, "".join(rows)))
    return canvas.from_pixels(key, len(rows[0]), pixels, scale)

"""The whole of a map in a few pixels a tile."""

from fivegates.front.pixel import panels, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.ops import Box
from fivegates.kernel.view import UNKNOWN, Map

_SIDE = 64
_DOTS = {"ally": "white", "foe": "coral", "thing": "gold"}


def draw(frame: Frame, stage: Map, right: int, top: int) -> None:
    canvas, columns = frame.canvas, max(map(len, stage.rows))
    longest = max(columns, len(stage.rows))
    skip, scale = -(-longest // (2 * _SIDE)), max(1, _SIDE // longest)
    key = ("minimap", stage.id, stage.rows)
    image = canvas.find(key)
    if image is None:
        inks = {UNKNOWN: bytes(4)}
        for mark, name in stage.legend.items():
            look = sprites.look(canvas, name)
            colour = "slate" if mark in stage.solid else look.colour if look.under else "dusk"
            inks[mark] = canvas.rgba(colour)
        marks = "".join(row.ljust(columns)[::skip] for row in stage.rows[::skip])
        pixels = b"".join(map(inks.__getitem__, marks))
        image = canvas.from_pixels(key, -(-columns // skip), pixels, scale)
    box = Box(right - image.w - 8, top, image.w + 8, image.h + 8)
    panels.panel(frame, box, "well", 225)
    canvas.draw(image, box.x + 4, box.y + 4)
    for figure in sorted(frame.screen.view.figures, key=lambda figure: figure.id == stage.focus):
        x, y = (along // stage.unit // skip * scale + 4 for along in (figure.x, figure.y))
        grown = figure.id == stage.focus
        size = max(scale, 2 - grown) + 2 * grown
        canvas.fill((box.x + x - grown, box.y + y - grown, size, size), _DOTS[figure.side])

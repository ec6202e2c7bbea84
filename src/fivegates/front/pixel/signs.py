"""What a figure is about to do, or its chief figures, as icons with numbers over its head."""

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, panels, sprites
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.view import Sign

TALL = TILE + 4


def draw_above(frame: Frame, signs: tuple[Sign, ...], middle: int, bottom: int, room: int) -> int:
    """In centred rows that pile upwards. Gives the y where they start."""
    rows: list[list[Image]] = []
    for image in (_image(frame.canvas, sign, room) for sign in signs):
        if not rows or sum(it.w + 1 for it in rows[-1]) + image.w > room:
            rows.append([])
        rows[-1].append(image)
    for row in reversed(rows):
        bottom -= TALL + 1
        x = middle - sum(image.w + 1 for image in row) // 2
        for image in row:
            frame.canvas.draw(image, x, bottom)
            x += image.w + 1
    return bottom


def draw_in_corner(frame: Frame, signs: tuple[Sign, ...], room: Box) -> None:
    """Down from the top right."""
    for index, sign in enumerate(signs):
        image = _image(frame.canvas, sign, room.w)
        frame.canvas.draw(image, room.right - image.w, room.y + index * (TALL + 1))


def _image(canvas: Canvas, sign: Sign, room: int) -> Image:
    aimed = (TILE + 8) * bool(sign.target)
    text = lettering.shorten(sign.text, room - TALL - 3 - aimed)
    across = TALL + (lettering.width(text) + 3 if text else 0) + aimed

    def paint() -> None:
        panels.stretch(canvas, "warning" if sign.harmful else "plate", Box(0, 0, across, TALL))
        icon = sprites.thinned(canvas, sprites.look(canvas, sign.look).sprite or sign.look, TILE)
        canvas.draw(icon, (TALL - icon.w) // 2, (TALL - icon.h) // 2)
        x = lettering.write(canvas, text, TALL, 3, "lemon" if sign.harmful else "cream")
        if sign.target:
            lettering.write(canvas, "▶", x + 2, 3, "coral")
            sprites.icon(canvas, sign.target, across - TILE - 2, 2)

    return canvas.layer((sign, room), across, TALL, paint)

"""Frames and bars. A frame is a sprite of `ui` whose middle row and column are stretched."""

from collections.abc import Hashable

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.ops import SCREEN
from fivegates.kernel.view import Meter, Tone

PAD = 8
BAR = 11

_TONES: dict[Tone, tuple[str, str, str]] = {
    "life": ("coral", "red", "maroon"),
    "magic": ("sky", "blue", "navy"),
    "progress": ("mint", "teal", "pine"),
    "danger": ("pink", "violet", "plum"),
}


def stretch(canvas: Canvas, style: str, box: Box, alpha: int = 255) -> None:
    """A style is a sprite of `ui`, or the key of any other."""
    key = ("frame", style, box.w, box.h)
    image = canvas.find(key)
    if image is None:
        grid = sprites.frames(canvas, style if "/" in style else f"ui/{style}")[0]
        x, y = len(grid[0]) // 2, len(grid) // 2
        rows = [row[:x] + row[x] * max(0, box.w - len(row) + 1) + row[x + 1 :] for row in grid]
        image = canvas.from_grid(
            key, (*rows[:y], *[rows[y]] * (box.h - len(rows) + 1), *rows[y + 1 :])
        )
    canvas.draw(image, box.x, box.y, alpha)


def panel(frame: Frame, box: Box, style: str = "panel", alpha: int = 255) -> Box:
    """Draws a frame that stops clicks, and gives the room inside it."""
    stretch(frame.canvas, style, box, alpha)
    frame.aims.append((box, None))
    return box.inset(PAD, PAD - 2)


def masonry(canvas: Canvas) -> None:
    """The dark wall behind screens that have no picture."""

    def paint() -> None:
        brick = sprites.image(canvas, "ui/masonry", scale=2)
        for y in range(0, SCREEN.h, brick.h):
            for x in range(0, SCREEN.w, brick.w):
                canvas.draw(brick, x, y)

    canvas.draw(canvas.layer("masonry", SCREEN.w, SCREEN.h, paint, opaque=True), 0, 0)


def bar(frame: Frame, key: Hashable, meter: Meter, box: Box, value: int | None = None) -> None:
    """A meter that drains, leaving a pale trail. One `BAR` high is labelled."""
    canvas, inner = frame.canvas, box.inset(1, 1)
    value = meter.value if value is None else min(value, meter.most)
    share = min(1.0, max(0.0, value / meter.most)) if meter.most > 0 else 0.0
    goal = max(value > 0, round(inner.w * share))
    trail = round(frame.ease(("bar", key, inner.w), goal, 0.7))
    full = min(goal, trail)
    light, body, dark = _TONES[meter.tone]

    def paint() -> None:
        canvas.fill((1, 0, inner.w, box.h), "ink")
        canvas.fill((0, 1, box.w, inner.h), "ink")
        canvas.fill((1, 1, inner.w, inner.h), "dusk")
        canvas.fill((1, 1, trail, inner.h), "tan" if box.h >= BAR else "cream")
        canvas.fill((1, 1, full, inner.h), body)
        canvas.fill((1, 1, full, 1), light)
        if box.h >= BAR:
            canvas.fill((1, inner.h, full, 1), dark)

    image = canvas.layer(("bar", box.w, box.h, full, trail, meter.tone), box.w, box.h, paint)
    canvas.draw(image, box.x, box.y)
    if box.h >= BAR:
        figures = lettering.shorten(f"{value}/{meter.most}", inner.w - 4)
        start = box.right - 2 - lettering.width(figures)
        name = lettering.shorten(meter.label, start - box.x - 6)
        for text, x, colour in ((figures, start, "white"), (name, box.x + 3, "cream")):
            if meter.tone == "danger":
                # Violet is too pale for bare letters.
                canvas.draw(lettering.label(canvas, text, colour), x - 1, box.y - 2)
            else:
                lettering.write(canvas, text, x, box.y - 1, colour)

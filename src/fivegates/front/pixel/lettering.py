"""Text in the pixel font: plain lines, outlined labels, and gilded headings."""

from functools import lru_cache
from itertools import groupby

from fivegates.art import font
from fivegates.art.library import CLEAR, Grid
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.printable import printable

LINE = font.LINE_HEIGHT

_AROUND = tuple((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)
_GILDING = ("lemon", "lemon", "gold", "gold", "gold", "orange", "orange")
_MARGIN = 2  # Around a heading's letter, for its outline.

_Dots = set[tuple[int, int]]


@lru_cache(maxsize=4096)
def width(text: str) -> int:
    return font.width(printable(text))


@lru_cache(maxsize=1024)
def wrap(text: str, room: int) -> tuple[str, ...]:
    return tuple(row for part in text.split("\n") for row in font.wrap(printable(part), room))


@lru_cache(maxsize=256)
def wrap_evenly(text: str, room: int) -> tuple[str, ...]:
    """As few lines as `wrap` gives, but of about one length, for centred text."""
    lines = wrap(text, room)
    least = max(width(text) // len(lines), *map(width, text.split(" ")))
    tries = (wrap(text, narrower) for narrower in range(least, room, 6))
    return next((each for each in tries if len(each) == len(lines)), lines)


@lru_cache(maxsize=1024)
def shorten(text: str, room: int) -> str:
    return font.shorten(printable(text), room)


def write(canvas: Canvas, text: str, x: int, y: int, colour: str = "white") -> int:
    """Draws a line with a drop shadow, and gives the x where it ends."""
    if text:
        canvas.draw(_edged(canvas, text, colour, ((0, 1),), 1), x - 1, y - 1)
    return x + width(text)


def label(canvas: Canvas, text: str, colour: str = "white", scale: int = 1) -> Image:
    """A line with a dark outline, to be read over anything."""
    return _edged(canvas, text, colour, _AROUND, scale)


def centre(canvas: Canvas, text: str, middle: int, y: int, colour: str = "white") -> None:
    image = label(canvas, text, colour)
    canvas.draw(image, middle - image.w // 2, y - 1)


def heading_width(text: str, size: int) -> int:
    return (width(text) + len(text)) * size


def fit_heading(text: str, room: int, size: int) -> str:
    text = printable(text[:room])
    while len(text) > 1 and heading_width(text, size) > room:
        text = text[:-2].rstrip() + "…"
    return text


def heading(canvas: Canvas, text: str, x: int, y: int, size: int = 1) -> int:
    """Bold gold letters, 1, 2 or 4 times the size of text. Gives the x where they end."""

    def paint() -> None:
        pen = 0
        for char in printable(text):
            step = (font.advance(char) + 1) * size
            if font.glyph(char):
                canvas.draw(_gilded(canvas, char, size), pen, 0)
            else:
                for down, colour in ((1, "ink"), (0, "gold")):
                    box = (pen + _MARGIN, _MARGIN + down * size, step, LINE * size)
                    canvas.ops.append(("write", char, *box, canvas.colour(colour)))
            pen += step

    across = heading_width(text, size)
    extent = (across + 2 * _MARGIN, (LINE + 1) * size + 2 * _MARGIN)
    canvas.draw(canvas.layer(("heading", text, size), *extent, paint), x - _MARGIN, y - _MARGIN)
    return x + across


def _edged(
    canvas: Canvas, text: str, colour: str, edges: tuple[tuple[int, int], ...], scale: int
) -> Image:
    key = ("text", text, colour, len(edges), scale)
    if found := canvas.find(key):
        return found

    def paint() -> None:
        pen = scale
        for drawn, chars in groupby(printable(text), lambda char: bool(font.glyph(char))):
            run = "".join(chars)
            across = font.width(run) * scale
            for ink, offsets in (("ink", edges), (colour, ((0, 0),))):
                for right, down in offsets:
                    x, y = pen + right * scale, (1 + down) * scale
                    if drawn:
                        canvas.draw(_run(canvas, run, ink, scale), x, y)
                    elif across:
                        box = (x, y, across, LINE * scale)
                        canvas.ops.append(("write", run, *box, canvas.colour(ink)))
            pen += across

    return canvas.layer(key, (width(text) + 1) * scale, (LINE + 2) * scale, paint)


def _run(canvas: Canvas, text: str, colour: str, scale: int) -> Image:
    key = ("run", text, colour, scale)
    if found := canvas.find(key):
        return found
    grid = tuple(map("".join, zip(*(font.glyph(char) or () for char in text), strict=True)))
    return canvas.from_grid(key, grid, scale, {font.INK: canvas.rgba(colour)})


def _gilded(canvas: Canvas, char: str, size: int) -> Image:
    key = ("letter", char, size)
    if found := canvas.find(key):
        return found
    inks = {str(band): canvas.rgba(colour) for band, colour in enumerate(_GILDING)}
    inks |= {"k": canvas.rgba("ink"), "r": canvas.rgba("maroon"), "w": canvas.rgba("white")}
    return canvas.from_grid(key, _letter(char, size), 1, inks)


@lru_cache(maxsize=512)
def _letter(char: str, size: int) -> Grid:
    rows = font.glyph(char) or ()
    thin = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != CLEAR}
    face = thin | {(x + 1, y) for x, y in thin}
    for _ in range(size.bit_length() - 1):
        face = _doubled(face)
    side = {(x, y + depth) for x, y in face for depth in range(size * 3 // 4 + 1)}
    marks = {(x + right, y + down): "k" for x, y in side for right, down in _AROUND}
    marks |= dict.fromkeys(side, "r")
    for x, y in face:
        band = min(len(_GILDING) - 1, max(0, y // size - font.CAP_TOP))
        shines = size > 2 and (x, y - 1) not in face and band < 4
        marks[x, y] = "w" if shines else str(band if size > 1 else min(band, 4))
    return tuple(
        "".join(marks.get((x, y), CLEAR) for x in range(-_MARGIN, (len(rows[0]) + 1) * size + 1))
        for y in range(-_MARGIN, (LINE + 1) * size + 1)
    )


def _doubled(dots: _Dots) -> _Dots:
    """Twice the size, with the steps of diagonals filled in and outer corners rounded."""
    larger = set()
    for x, y in {(x + right, y + down) for x, y in dots for right, down in ((0, 0), *_AROUND)}:
        for right, down in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            beside, above = (x + right, y) in dots, (x, y + down) in dots
            corner = beside == above != ((x - right, y) in dots) == ((x, y - down) in dots)
            if beside if corner else (x, y) in dots:
                larger.add((2 * x + (right > 0), 2 * y + (down > 0)))
    return larger

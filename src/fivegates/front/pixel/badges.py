"""Statuses as icons with their turns left. The pointer on one brings its words."""

from collections.abc import Sequence

from fivegates.art.library import CLEAR
from fivegates.front import describe
from fivegates.front.box import Box
from fivegates.front.pixel import lettering, panels, sprites
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.ops import HEIGHT, WIDTH
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.view import Badge

TALL = TILE + 2
SMALL = 11
"""The height of those on a map, which are the icon alone."""

_TIP_WIDTH = 220
_OUTLINE = "k"


def width(badges: Sequence[Badge], tall: int = TALL) -> int:
    """Of all in one row."""
    return sum(_widths(badge, tall)[1] + 1 for badge in badges)


def draw(frame: Frame, badges: Sequence[Badge], room: Box, tall: int = TALL) -> int:
    """In rows from the top left. Gives the y where they end."""
    y = room.y
    for row in _rows(frame.canvas, badges, room.w, tall):
        _draw_row(frame, row, room.x, y)
        y += tall + 1
    return y


def draw_above(frame: Frame, badges: Sequence[Badge], middle: int, bottom: int, room: int) -> int:
    """In centred rows that pile upwards. Gives the y where they start."""
    for row in reversed(_rows(frame.canvas, badges, room, TALL)):
        bottom -= TALL + 1
        _draw_row(frame, row, middle - sum(image.w + 1 for _, image in row) // 2, bottom)
    return bottom


def draw_tip(frame: Frame) -> None:
    """The words of the badge under the pointer, over all else."""
    if frame.pointed_badge is None or frame.screen.dialog:
        return
    badge, at = frame.pointed_badge
    lines = lettering.wrap(describe.badge_words(badge, frame.screen.text, True), _TIP_WIDTH)[:8]
    across, tall = max(map(lettering.width, lines)) + 10, len(lines) * LINE + 6
    x = max(0, min(WIDTH - across, at.middle - across // 2))
    y = at.bottom + 2 if at.bottom + 2 + tall <= HEIGHT else at.y - tall - 2
    panels.stretch(frame.canvas, "plate", Box(x, y, across, tall))
    for index, line in enumerate(lines):
        lettering.write(frame.canvas, line, x + 5, y + 2 + index * LINE, "cream")


def _rows(
    canvas: Canvas, badges: Sequence[Badge], room: int, tall: int
) -> list[list[tuple[Badge, Image]]]:
    rows: list[list[tuple[Badge, Image]]] = []
    left = 0
    for badge in badges:
        image = _image(canvas, badge, tall)
        if image.w > left:
            rows.append([])
            left = room
        rows[-1].append((badge, image))
        left -= image.w + 1
    return rows


def _draw_row(frame: Frame, row: list[tuple[Badge, Image]], x: int, y: int) -> None:
    for badge, image in row:
        frame.canvas.draw(image, x, y)
        if frame.pointed(box := Box(x, y, image.w, image.h)):
            frame.pointed_badge = badge, box
        x += image.w + 1


def _widths(badge: Badge, tall: int) -> tuple[int, int]:
    """Of the icon with its amount, and of the whole."""
    if tall != TALL:
        return tall, tall
    icon = tall + (lettering.width(str(badge.amount)) + 1 if badge.amount else 0)
    return icon, icon + (lettering.width(str(badge.turns)) + 11 if badge.turns else 0)


def _shrunk(canvas: Canvas, key: str) -> Image:
    """Each pixel is the commonest colour of those it stands for, so that no outline takes over."""
    grid, side = sprites.frames(canvas, key)[0], SMALL - 2

    def mark(x: int, y: int) -> str:
        (left, right), (top, bottom) = (
            (at * own // side, -(-(at + 1) * own // side))
            for at, own in ((x, len(grid[0])), (y, len(grid)))
        )
        marks = "".join(row[left:right] for row in grid[top:bottom])
        return max(marks, key=lambda it: marks.count(it) * (2 if it in (CLEAR, _OUTLINE) else 3))

    small = tuple("".join(mark(x, y) for x in range(side)) for y in range(side))
    return canvas.find(("shrunk", key)) or canvas.from_grid(("shrunk", key), small)


def _image(canvas: Canvas, badge: Badge, tall: int) -> Image:
    """The icon, its amount, then a clock and the turns.

    A harmful one has square corners.
    """
    edge, back = ("coral", "maroon") if badge.harmful else ("mint", "pine")
    turns = str(badge.turns) if badge.turns else ""
    amount = str(badge.amount) if badge.amount and tall == TALL else ""
    key = sprites.look(canvas, badge.look).sprite or badge.look
    if not canvas.library.sprite(key):
        key = "bane" if badge.harmful else "boon"
    icon, across = _widths(badge, tall)
    text_y = (tall - LINE) // 2

    def paint() -> None:
        cut = 0 if badge.harmful else 2
        canvas.fill((cut, 0, across - 2 * cut, tall), edge)
        canvas.fill((0, cut, across, tall - 2 * cut), edge)
        canvas.fill((1, 1, across - 2, tall - 2), edge)
        canvas.fill((1 + cut // 2, 1, across - 2 - cut, tall - 2), back)
        canvas.fill((1, 1 + cut // 2, across - 2, tall - 2 - cut), back)
        picture = sprites.thinned(canvas, key, TILE) if tall > TILE else _shrunk(canvas, key)
        canvas.draw(picture, (tall - picture.w) // 2, (tall - picture.h) // 2)
        if amount:
            lettering.write(canvas, amount, tall - 1, text_y, "lemon")
        if turns and tall == TALL:
            canvas.fill((icon, 1, across - icon - 2, tall - 2), "ink")
            canvas.draw(sprites.image(canvas, "ui/turns"), icon + 1, text_y + 3)
            lettering.write(canvas, turns, across - lettering.width(turns) - 2, text_y)

    return canvas.layer((badge, tall), across, tall, paint)

"""What the player can use, as slots that go dark and count down until they are ready again."""

from collections.abc import Sequence

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, panels, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.view import Counter, Part

TALL = 28

_ABREAST = 4  # In a row of the sidebar.
_SLOT, _WORDY_SLOT = 34, 46
_MOST = 400  # Of a strip's width.


def usable(hud: Sequence[Part]) -> list[Counter]:
    return [it for it in hud if isinstance(it, Counter) and it.ready is not None]


def draw_strip(frame: Frame, box: Box, parts: Sequence[Counter]) -> Box:
    """In one row at the right of a strip, each with its key. Gives the room left beside them."""
    canvas, view = frame.canvas, frame.screen.view
    hints = {it.label: it for it in frame.screen.hints}
    # Without a clock the wait is told in steps, which takes more room.
    across = min(_SLOT if view.clock else _WORDY_SLOT, _MOST // max(1, len(parts)))
    start = box.w - 3 - across * len(parts)
    cells = [Box(start + at * across, 2, across - 1, box.h - 3) for at in range(len(parts))]
    keyed = [hints.get(it.label) for it in parts]

    def paint() -> None:
        canvas.fill((0, 0, box.w, box.h), "night")
        canvas.fill((0, 0, box.w, 1), "slate")
        for part, cell, hint in zip(parts, cells, keyed, strict=True):
            _slot(canvas, part, cell, hint.keys if hint else "")

    canvas.draw(canvas.layer((*parts, *keyed, box, across), box.w, box.h, paint, True), *box[:2])
    frame.aims.append((box, None))
    for cell, hint in zip(cells, keyed, strict=True):
        if hint and hint.key:
            frame.aims.append((cell._replace(x=box.x + cell.x, y=box.y + 2), ("key", hint.key)))
    return box._replace(w=start)


def draw_grid(frame: Frame, parts: Sequence[Counter], box: Box) -> int:
    """In rows, each over its name. Gives the y where they end."""
    across = box.w // max(3, min(len(parts), _ABREAST))
    side = 2 * TILE + 4 if len(parts) <= 3 else TILE + 6
    for index, part in enumerate(parts):
        down, right = divmod(index, _ABREAST)
        room = Box(box.x + right * across, box.y + down * (side + LINE + 2), across, side)
        _slot(frame.canvas, part, room.inset(1, 0))
        name, colour = lettering.shorten(part.label, across - 1), "cream" if part.ready else "grey"
        lettering.centre(frame.canvas, name, room.middle, room.bottom, colour)
    return room.bottom + LINE + 1


def _slot(canvas: Canvas, part: Counter, cell: Box, key: str = "") -> None:
    panels.stretch(canvas, "chosen" if part.ready else "well", cell)
    icon = sprites.fitted(canvas, sprites.sprite_of(canvas, part.look or part.icon), cell.h - 2, 2)
    x, y, _, _ = cell.centred(icon.w, icon.h)
    key = key if lettering.width(key) + icon.w + 8 <= cell.w else ""
    canvas.draw(icon, cell.x + 3 if key else x, y, 255 if part.ready else 215)
    if key:
        left = cell.right - lettering.width(key) - 3
        lettering.write(canvas, key, left, cell.y, "cream" if part.ready else "grey")
    if not part.ready:
        value = lettering.label(canvas, lettering.shorten(str(part.value), cell.w - 2), "lemon")
        canvas.draw(value, cell.right - value.w - 1, cell.bottom - value.h)

"""A panel over the view, as large as its text, table, entry and menu need."""

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, menus, messages, panels
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import SCREEN, WIDTH
from fivegates.front.screen import Dialog, Entry, Screen

_NARROWEST, _PROSE, _WIDEST = 170, 420, 590
_TITLE = 22
_ENTRY = 24
_TALLEST = HINTS.y - 34

_Row = list[tuple[int, str, str]]
"""Pieces of a line: x, text and colour."""


def close_on_click(frame: Frame, screen: Screen) -> None:
    """With nothing to pick, a click anywhere is the hinted key that closes the dialog."""
    if screen.dialog and not screen.dialog.menu and not screen.dialog.entry:
        keys = [hint.key for hint in screen.hints if hint.key]
        frame.aims += ((SCREEN, ("key", key)) for key in keys[:1])


def draw(frame: Frame, dialog: Dialog) -> Box:
    canvas, menu = frame.canvas, dialog.menu
    canvas.fill((0, 0, WIDTH, HINTS.y), "ink", 150)
    frame.aims.clear()
    room = _width(dialog)
    blocks = _blocks(dialog, room - 8)
    count = sum(map(len, blocks))
    details = menus.detail_lines(menu, room) if menu else 0
    fixed = _TITLE + _ENTRY * bool(dialog.entry) + (details * LINE + 7 if details else 0)
    for_menu = 0
    if menu:
        for_menu = min(menus.height(menu), _TALLEST - fixed - min(count, 6) * LINE - 4)
    fit = max(0, min(count, (_TALLEST - fixed - for_menu - 4) // LINE))
    tall = fixed + for_menu + (fit * LINE + 4 if fit else 0) + 16
    box = Box((WIDTH - room) // 2 - 12, (HINTS.y - tall) // 2, room + 24, tall)
    inner = panels.panel(frame, box).inset(4, 2)

    title = lettering.fit_heading(dialog.title, room, 1)
    lettering.heading(canvas, title, box.middle - lettering.heading_width(title, 1) // 2, inner.y)
    panels.stretch(canvas, "rule", Box(inner.x, inner.y + LINE + 2, inner.w, 3))
    y = inner.y + _TITLE
    if fit:
        _page(frame, dialog, blocks, Box(inner.x, y, inner.w, fit * LINE))
        y += fit * LINE + 4
    if dialog.entry:
        _entry(frame, dialog.entry, Box(inner.x, y, inner.w, _ENTRY - 4))
        y += _ENTRY
    if menu:
        menus.draw(frame, menu, Box(inner.x, y, inner.w, for_menu))
        if details and (choice := menus.chosen(frame, menu)):
            canvas.fill((inner.x, y + for_menu + 3, inner.w, 1), "dusk")
            lines = messages.rows([choice.detail], room, "sand")
            messages.write(frame, lines, inner.below(y + for_menu + 7))
    close_on_click(frame, frame.screen)
    return box


def _width(dialog: Dialog) -> int:
    columns = menus.column_widths(dialog.table)
    details = [choice.detail for choice in dialog.menu.choices] if dialog.menu else []
    wanted = max(
        _NARROWEST,
        lettering.heading_width(dialog.title, 1),
        min(_PROSE, 8 + max(map(lettering.width, dialog.text), default=0)),
        min(_PROSE * 2 // 3, max(map(lettering.width, details), default=0)),
        sum(columns) + menus.GAP * len(columns),
        menus.width(dialog.menu) if dialog.menu else 0,
    )
    return min(_WIDEST, wanted)


def _blocks(dialog: Dialog, room: int) -> list[list[_Row]]:
    """The lines of each paragraph, and then of each row of the table."""
    blocks = [[[(0, line, "white")] for line in lettering.wrap(text, room)] for text in dialog.text]
    if blocks and dialog.table:
        blocks[-1].append([])
    widths = menus.column_widths(dialog.table, room)
    for cells in dialog.table:
        lines: list[_Row] = [[]]
        x = 0
        for index, (cell, across) in enumerate(zip(cells, widths, strict=False)):
            for down, piece in enumerate(lettering.wrap(cell, across)):
                if down == len(lines):
                    lines.append([])
                lines[down].append((x, piece, "silver" if index else "gold"))
            x += across + menus.GAP
        blocks.append(lines)
    return blocks


def _page(frame: Frame, dialog: Dialog, blocks: list[list[_Row]], box: Box) -> None:
    lines, fit = [line for block in blocks for line in block], box.h // LINE
    passed = (blocks[::-1] if dialog.from_end else blocks)[: dialog.scroll]
    top = min(sum(map(len, passed)), len(lines) - fit)
    if dialog.from_end:
        top = len(lines) - fit - top
    for down, line in enumerate(lines[top : top + fit]):
        for x, text, colour in line:
            lettering.write(frame.canvas, text, box.x + x, box.y + down * LINE, colour)
    if len(lines) > fit:
        menus.scrollbar(frame, Box(box.right - 2, box.y, 3, box.h), top, fit, len(lines))


def _entry(frame: Frame, entry: Entry, box: Box) -> None:
    canvas, text = frame.canvas, entry.text
    panels.stretch(canvas, "well", box)
    while lettering.width(text) > box.w - 16:
        text = text[1:]
    end = lettering.write(canvas, text, box.x + 6, box.y + 4)
    if not text:
        hint = lettering.shorten(entry.placeholder, box.w - 16)
        lettering.write(canvas, hint, end + 3, box.y + 4, "slate")
    if frame.beat(0.5) % 2 == 0:
        canvas.fill((end, box.y + 5, 1, LINE - 1), "gold")

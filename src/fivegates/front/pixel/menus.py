"""A menu as rows with a cursor, in columns, scrolling when it is longer than its room."""

from collections.abc import Sequence

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, panels, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.sprites import TILE
from fivegates.front.screen import second_column
from fivegates.kernel.view import Choice, Figure, Menu

GAP = 12

_CURSOR = 12
_MARGIN = 8


def row_height(menu: Menu) -> int:
    return TILE + 1 if _has_icons(menu) else LINE + 2


def height(menu: Menu, rows: int | None = None) -> int:
    """What it needs to show that many choices, or all of them."""
    count = len(menu.choices) if rows is None else min(rows, len(menu.choices))
    return count * row_height(menu) + _head(menu)


def width(menu: Menu) -> int:
    columns = column_widths(_cells(menu))
    rows = _indent(menu) + sum(columns) + GAP * (len(columns) - 1) + _MARGIN
    return max(rows, lettering.width(menu.title))


def chosen(frame: Frame, menu: Menu | None) -> Choice | None:
    """The choice under the cursor, if this is the menu that takes input."""
    cursor = frame.screen.cursor
    if menu and menu is frame.screen.menu and 0 <= cursor < len(menu.choices):
        return menu.choices[cursor]
    return None


def last_chosen(frame: Frame, menu: Menu, count: int) -> Choice:
    """Of the first `count` choices, the one that the cursor is on or was on last."""
    at = frame.screen.cursor if chosen(frame, menu) else count
    if at >= count:
        at = min(count - 1, int(frame.recalled.get("last chosen", 0)))
    frame.kept["last chosen"] = at
    return menu.choices[at]


def offer(frame: Frame, figure: Figure, box: Box) -> None:
    """A figure can be clicked if it says what that does, or if just one choice is about it."""
    if figure.click:
        frame.aims.append((box, ("figure", figure.id)))
    elif menu := frame.screen.view.menu:
        about = [index for index, choice in enumerate(menu.choices) if choice.figure == figure.id]
        if len(about) == 1:
            frame.aims.append((box, ("choice", about[0])))


def detail_lines(menu: Menu, room: int) -> int:
    """Room for the longest detail, so that a panel keeps its size as the cursor moves."""
    details = sorted((choice.detail for choice in menu.choices if choice.detail), key=len)
    return max((len(lettering.wrap(detail, room)) for detail in details[-8:]), default=0)


def column_widths(rows: Sequence[Sequence[str]], room: int | None = None) -> list[int]:
    """Each column's width. The widest give way until all fit in `room`."""
    widths = [0] * max(map(len, rows), default=0)
    for row in rows:
        for index, cell in enumerate(row):
            widths[index] = max(widths[index], lettering.width(cell))
    if room is not None:
        room -= GAP * (len(widths) - 1)
        for done, index in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
            widths[index] = max(0, min(widths[index], room // (len(widths) - done)))
            room -= widths[index]
    return widths


def halves(menu: Menu) -> list[Menu]:
    """A long plain menu as two lists to stand side by side; any other whole."""
    if not (cut := second_column(menu)):
        return [menu]
    return [Menu("", menu.choices[:cut]), Menu("", menu.choices[cut:])]


def draw_halves(frame: Frame, menu: Menu, box: Box) -> None:
    parts = halves(menu)
    wanted, x, first = sum(map(width, parts)), box.x, 0
    for part in parts:
        across = box.w * width(part) // wanted
        room = Box(x, box.y, across - _MARGIN * (part is not parts[-1]), box.h)
        _draw(frame, part, room, menu is frame.screen.menu, first)
        x, first = x + across, first + len(part.choices)


def draw(frame: Frame, menu: Menu, box: Box, active: bool = False) -> None:
    """`active` is for a copy of the menu that takes input."""
    _draw(frame, menu, box, active or menu is frame.screen.menu, 0)


def _draw(frame: Frame, menu: Menu, box: Box, active: bool, first: int) -> None:
    """`first` is the index that the controller knows the menu's first choice by."""
    canvas, cells, indent = frame.canvas, _cells(menu), _indent(menu)
    widths = column_widths(cells, box.w - indent - _MARGIN)
    spare = box.w - indent - _MARGIN - sum(widths)
    gap = max(GAP, min(3 * GAP, spare // len(widths or [0])))

    def write_row(row: Sequence[str], y: int, label: str, rest: str) -> None:
        x = box.x + indent
        for index, (cell, room) in enumerate(zip(row, widths, strict=False)):
            lettering.write(canvas, lettering.shorten(cell, room), x, y, rest if index else label)
            x += room + gap

    if menu.title:
        lettering.write(canvas, lettering.shorten(menu.title, box.w), box.x, box.y, "gold")
    if menu.headings:
        write_row(cells[-1], box.y + _head(menu) - LINE - 1, "sand", "sand")
        canvas.fill((box.x, box.y + _head(menu) - 1, box.w, 1), "dusk")
    box = box.below(box.y + _head(menu))
    step, count = row_height(menu), len(menu.choices)
    if count * step > box.h:
        step -= 2
    fit = max(1, box.h // step)
    cursor = frame.screen.cursor - first if active else -1
    top = _scrolled(frame, menu, cursor, fit)
    for index in range(top, min(count, top + fit)):
        choice = menu.choices[index]
        row = Box(box.x - 2, box.y + (index - top) * step, box.w - (count > fit) * 7 + 4, step)
        y = row.y + (step - LINE) // 2
        if index == cursor:
            panels.stretch(canvas, "chosen", row)
            lettering.write(canvas, "▶", box.x + 3, y, "gold")
        if choice.look:
            alpha = 255 if choice.enabled else 170
            sprites.icon(canvas, choice.look, box.x + _CURSOR, row.y + (step - TILE) // 2, alpha)
        if not choice.enabled:
            if index != cursor:
                lettering.write(canvas, "×", box.x + 2, y, "slate")
            write_row(cells[index], y, "grey", "grey")
        else:
            write_row(cells[index], y, "lemon" if index == cursor else "white", "silver")
        if active:
            frame.aims.append((row, ("choice", first + index)))
    if count > fit:
        scrollbar(frame, Box(box.right - 2, box.y, 3, fit * step), top, fit, count)


def scrollbar(frame: Frame, box: Box, top: int, fit: int, count: int) -> None:
    thumb = max(6, box.h * fit // count)
    frame.canvas.fill(box, "ink")
    frame.canvas.fill((box.x, box.y + (box.h - thumb) * top // (count - fit), box.w, thumb), "sand")


def _scrolled(frame: Frame, menu: Menu, cursor: int, fit: int) -> int:
    """The first row shown. It moves only when it must, so rows stay under the pointer."""
    key = ("top", menu.title, len(menu.choices))
    top = int(frame.recalled.get(key, max(0, cursor - fit // 2)))
    if cursor >= 0:
        top = min(cursor, max(top, cursor - fit + 1))
    top = frame.kept[key] = max(0, min(top, len(menu.choices) - fit))
    return top


def _cells(menu: Menu) -> list[tuple[str, ...]]:
    """The choices' rows, then that of the headings, which may or may not name the labels."""
    rows = [(choice.label, *choice.columns) for choice in menu.choices]
    if menu.headings:
        unnamed = max(map(len, rows), default=0) - len(menu.headings)
        rows.append(("",) * min(1, unnamed) + menu.headings)
    return rows


def _head(menu: Menu) -> int:
    return (LINE + 1) * bool(menu.title) + (LINE + 1) * bool(menu.headings)


def _has_icons(menu: Menu) -> bool:
    return any(choice.look for choice in menu.choices)


def _indent(menu: Menu) -> int:
    return _CURSOR + (TILE + 4) * _has_icons(menu)

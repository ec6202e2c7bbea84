"""A numbered menu whose columns line up, scrolled to keep the cursor in sight."""

from fivegates.front.box import Box
from fivegates.front.terminal.canvas import FAINT, PLAIN, QUIET, Style
from fivegates.front.terminal.columns import shorten, table_widths, width, wrap
from fivegates.front.terminal.hud import CHOSEN
from fivegates.front.terminal.sheet import Sheet
from fivegates.kernel.view import Menu

DETAIL = Style("cream")
_ICON = 3


def rows_needed(menu: Menu) -> int:
    return len(menu.choices) + bool(menu.headings)


def columns_needed(menu: Menu) -> int:
    widths = table_widths(_table(menu), 1000)
    return _margin(menu) + sum(widths) + 2 * len(widths) - 1


def detail_rows(menu: Menu | None, room: int) -> int:
    """Enough for any choice's detail, so that nothing shifts as the cursor moves."""
    details = [choice.detail for choice in menu.choices if choice.detail] if menu else []
    return max((len(wrap(detail, room)) for detail in details), default=0)


def draw_detail(sheet: Sheet, box: Box, menu: Menu, cursor: int | None) -> None:
    if cursor is not None and cursor < len(menu.choices):
        for index, line in enumerate(wrap(menu.choices[cursor].detail, box.w)):
            sheet.line(box.row(index), (line, DETAIL))


def draw_menu(sheet: Sheet, box: Box, menu: Menu, cursor: int | None, edge: Box) -> None:
    """`edge` is the panel's border, which tells of the choices out of sight."""
    margin, table = _margin(menu), _table(menu)
    gap = 2 if columns_needed(menu) <= box.w else 1
    widths = table_widths(table, box.w - margin, gap)
    numeric = [
        index > 0
        and all(_is_number(row[index]) for row in table[: len(menu.choices)] if row[index:])
        for index in range(len(widths))
    ]

    def lined_up(row: tuple[str, ...]) -> list[str]:
        texts = []
        for text, room, right in zip(row, widths, numeric, strict=False):
            text = shorten(text, room)
            spare = " " * (room - width(text))
            texts.append(spare + text if right else text + spare)
        return texts

    if menu.headings and box.h > 1:
        heading, box = box.cut_top(1)
        sheet.line(heading, (" " * margin + (" " * gap).join(lined_up(table[-1])), QUIET))
    first = 0
    if cursor is not None:
        first = max(min(sheet.first_choice, cursor), cursor - box.h + 1)
        first = sheet.first_choice = max(0, min(first, len(menu.choices) - box.h))
    digits = len(str(len(menu.choices)))
    for index, choice in list(enumerate(menu.choices))[first : first + box.h]:
        row, chosen = box.row(index - first), index == cursor
        label, *facts = lined_up(table[index])
        spans = [
            ("►" if chosen else " ", Style("gold")),
            (f"{index + 1:>{digits}} ", Style("gold") if choice.enabled else FAINT),
            *sheet.artist.icon(choice.look),
            (" " * (margin - digits - 2 - _ICON * bool(choice.look)), PLAIN),
            (label, Style("white") if choice.enabled else FAINT),
            ("".join(" " * gap + fact for fact in facts), PLAIN if choice.enabled else FAINT),
        ]
        if chosen:
            sheet.fill(row, (" ", CHOSEN))
            spans = [
                (text, CHOSEN._replace(fore=style.fore if choice.enabled else "grey"))
                for text, style in spans
            ]
        sheet.line(row, *spans)
        if cursor is not None:
            sheet.targets.append((row, index))
    tell_hidden(sheet, edge, first, len(menu.choices) - first - box.h)


def tell_hidden(sheet: Sheet, edge: Box, above: int, below: int) -> None:
    counts = [f"{arrow} {count}" for arrow, count in (("↑", above), ("↓", below)) if count > 0]
    if counts:
        sheet.tag(edge, sheet.screen.text("front.terminal.more", counts="  ".join(counts)))


def _table(menu: Menu) -> list[tuple[str, ...]]:
    """The choices, then the headings, which may or may not name the labels' column."""
    rows = [(choice.label, *choice.columns) for choice in menu.choices]
    if menu.headings:
        unnamed = max(map(len, rows), default=0) > len(menu.headings)
        rows.append(("",) * unnamed + menu.headings)
    return rows


def _margin(menu: Menu) -> int:
    """The columns before a label: cursor, number and icon."""
    return len(str(len(menu.choices))) + 2 + _ICON * any(choice.look for choice in menu.choices)


def _is_number(text: str) -> bool:
    return not text.strip("0123456789+-−%.,/ ")

"""A panel over the faded view."""

from bisect import bisect_left
from itertools import accumulate

from fivegates.front.box import Box
from fivegates.front.screen import Dialog, Entry
from fivegates.front.terminal import menus
from fivegates.front.terminal.canvas import FAINT, PLAIN, STRONG, TITLE, Style
from fivegates.front.terminal.columns import cells, table_widths, widest, width, wrap
from fivegates.front.terminal.figures import PORTRAIT, draw_portrait
from fivegates.front.terminal.hud import Row
from fivegates.front.terminal.panels import TEXT, draw_rows, notice_rows
from fivegates.front.terminal.sheet import Sheet

_NARROWEST, _PROSE, _WIDEST = 30, 70, 100
_PORTRAIT_ROWS = 8
_CARET = Style("ink", "gold", marked=True)


def draw_dialog(sheet: Sheet, area: Box, dialog: Dialog) -> None:
    sheet.fade()
    menu, room = dialog.menu, _columns(dialog, min(area.w - 4, _WIDEST))
    paragraphs = _paragraphs(dialog, room)
    notice = notice_rows(sheet.screen.notice, room)
    asks = menu.title if menu and menu.title != dialog.title else ""
    detail = min(3, menus.detail_rows(menu, room))
    fixed = len(notice) + bool(dialog.entry) + bool(asks) + detail + bool(detail)
    text = sum(map(len, paragraphs))
    spacer = int(bool(text and (menu or dialog.entry)))
    spare = area.h - 2 - fixed - spacer
    choices = min(menus.rows_needed(menu), max(spare - text, spare // 2)) if menu else 0
    text = min(text, spare - choices)

    pictured = menu and any(choice.look for choice in menu.choices)
    aside = PORTRAIT if pictured and room + PORTRAIT + 4 <= area.w else 0
    height = max(text + spacer + choices + fixed, _PORTRAIT_ROWS if aside else 0)
    panel = area.centred(room + aside + 4, height + 2)
    inner, portrait = sheet.frame(panel, dialog.title, Style("sand")).cut_right(aside)
    if menu and aside:
        draw_portrait(sheet, portrait.cut_left(2)[1], menu, sheet.screen.cursor)
    edge = panel.row(panel.h - 1)
    box, inner = inner.cut_top(text + spacer)
    _draw_text(sheet, box._replace(h=text), dialog, paragraphs, panel.row(0) if menu else edge)
    inner, box = inner.cut_bottom(len(notice))
    draw_rows(sheet, box, [[span] for span in notice])
    if dialog.entry:
        box, inner = inner.cut_top(1)
        _draw_entry(sheet, box, dialog.entry)
    if menu:
        box, inner = inner.cut_top(bool(asks))
        sheet.line(box, (asks, STRONG))
        box, inner = inner.cut_top(choices)
        menus.draw_menu(sheet, box.inset(-1), menu, sheet.screen.cursor, edge)
        menus.draw_detail(sheet, inner.cut_top(1)[1], menu, sheet.screen.cursor)


def _columns(dialog: Dialog, most: int) -> int:
    widths = table_widths(dialog.table, most)
    wanted = [_NARROWEST, width(dialog.title) + 2, sum(widths) + 2 * len(widths) - 2]
    prose = [line for paragraph in dialog.text for line in paragraph.split("\n")]
    if dialog.menu:
        wanted += (menus.columns_needed(dialog.menu), width(dialog.menu.title))
        wanted.append(min(50, widest(choice.detail for choice in dialog.menu.choices)))
    return min(most, max(*wanted, min(_PROSE, widest(prose))))


def _paragraphs(dialog: Dialog, room: int) -> list[list[Row]]:
    """The rows of each paragraph and table row. A cell that is too long wraps in its column."""
    found = [[[(line, TEXT)] for line in wrap(text, room)] for text in dialog.text]
    if found and dialog.table and dialog.text[-1]:
        found[-1].append([])
    widths = table_widths(dialog.table, room)
    for row in dialog.table:
        wrapped = [wrap(text, size) for text, size in zip(row, widths, strict=False)]
        lines: list[Row] = [[] for _ in range(max(map(len, wrapped), default=1))]
        for column, texts in enumerate(wrapped):
            for index, line in enumerate(lines):
                text = texts[index] if index < len(texts) else ""
                gap = widths[column] - width(text) + 2 if column < len(wrapped) - 1 else 0
                line.append((text + " " * gap, PLAIN if column else Style("gold")))
        found.append(lines)
    return found


def _draw_text(
    sheet: Sheet, box: Box, dialog: Dialog, paragraphs: list[list[Row]], edge: Box
) -> None:
    rows = [row for paragraph in paragraphs for row in paragraph]
    ordered = paragraphs[::-1] if dialog.from_end else paragraphs
    starts = [0, *accumulate(map(len, ordered))]
    useful = min(dialog.scroll, bisect_left(starts, len(rows) - box.h))
    skipped = min(starts[useful], len(rows) - box.h)
    if not dialog.menu:
        sheet.overshoot = (dialog.scroll - useful) * (1 if dialog.from_end else -1)
    first = len(rows) - box.h - skipped if dialog.from_end else skipped
    draw_rows(sheet, box, rows[first:])
    menus.tell_hidden(sheet, edge, first, len(rows) - box.h - first)


def _draw_entry(sheet: Sheet, row: Box, entry: Entry) -> None:
    end = "".join(cells(entry.text)[-(row.w - 3) :])
    hint = "" if entry.text else entry.placeholder
    sheet.line(row, ("> ", TITLE), (end, STRONG), (" ", _CARET), (hint, FAINT))

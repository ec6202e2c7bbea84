"""What surrounds any stage: the title bar, the log, the menu's panel and the hints."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from fivegates.front.box import Box
from fivegates.front.screen import Line
from fivegates.front.terminal import hud, menus
from fivegates.front.terminal.canvas import FAINT, PLAIN, QUIET, TITLE, WARNING, Span, Style, length
from fivegates.front.terminal.columns import shorten, width, wrap, wrap_all
from fivegates.front.terminal.sheet import Sheet
from fivegates.kernel.view import Menu, Part

STATUS = Style("ice", "navy")
TEXT = Style("white")
_KEY = Style("gold", bold=True)
_LEAST_LOG = 30


def draw_title(sheet: Sheet, row: Box, parts: Sequence[Part] = ()) -> None:
    """The title on the left and the parts on the right. The title gives way first."""
    title = sheet.view.title
    facts = hud.in_line(sheet.artist, parts, row.w - width(title) - 4)
    if facts:
        row, right = row.cut_right(length(facts) + 2)
        sheet.line(right, (" ", PLAIN), *facts, (" ", PLAIN))
    if title and row.w > 4:
        sheet.line(row, (f" {shorten(title, row.w - 2)} ", TITLE))


def fits_title(sheet: Sheet, parts: Sequence[Part], room: int) -> bool:
    room -= width(sheet.view.title) + 4
    return length(hud.in_line(sheet.artist, parts, room)) <= room


def draw_rows(sheet: Sheet, box: Box, rows: Sequence[Sequence[Span]]) -> None:
    for index, row in enumerate(rows[: box.h]):
        sheet.line(box.row(index), *row)


def draw_status(sheet: Sheet, box: Box) -> None:
    """Over the top of the box, on as many rows as it takes."""
    if sheet.screen.status:
        for index, line in enumerate(wrap(sheet.screen.status, box.w - 2)):
            sheet.centre(box.row(index), (f" {line} ", STATUS))


def notice_rows(notice: str, room: int) -> list[Span]:
    return [(f" {line} ", WARNING) for line in wrap(f"! {notice}", room - 2)] if notice else []


def draw_hints(sheet: Sheet, row: Box) -> None:
    hints = list(sheet.screen.hints)
    while len(hints) > 1 and sum(width(h.keys + h.label) + 3 for h in hints) - 2 > row.w:
        del hints[-2]
    sheet.fill(row)
    for hint in hints:
        box, row = row.cut_left(width(hint.keys + hint.label) + 3)
        sheet.line(box, (hint.keys, _KEY), (f" {hint.label}", QUIET))
        if hint.key:
            sheet.targets.append((box._replace(w=box.w - 2), hint.key))


def draw_log(sheet: Sheet, box: Box, edge: Box | None = None, text: Sequence[str] = ()) -> None:
    """The view's text, the latest lines and the notice. When room is short the log gives way."""
    notice = notice_rows("" if sheet.screen.dialog else sheet.screen.notice, box.w)
    if len(notice) > box.h:
        # It must be read to its end, so it rises over whatever is above.
        box = Box(box.x, 0, box.w, box.bottom).cut_bottom(len(notice))[1]
        sheet.fill(box)
        del notice[box.h :]
    standing = [(line, TEXT) for line in wrap_all(text, box.w)][: box.h - len(notice)]
    room = box.h - len(notice) - len(standing)
    told: list[Span] = []
    unseen = 0
    for line in _latest(sheet):
        if len(told) >= room and not line.fresh:
            break
        told[:0] = [(each, _style(line)) for each in wrap(line.text, box.w)]
        unseen += line.fresh and len(told) > room
    told = told[len(told) - room :] if len(told) > room else told
    draw_rows(sheet, box, [[span] for span in (*standing, *told, *notice)])
    if edge and room and sheet.view.clock is None:
        menus.tell_hidden(sheet, edge, unseen, 0)


def draw_ticker(sheet: Sheet, row: Box) -> None:
    """The log where it has one row: as many of the latest lines as fit."""
    if sheet.screen.notice and not sheet.screen.dialog:
        draw_log(sheet, row)
        return
    spans: list[Span] = []
    for line in _latest(sheet):
        if spans and (not line.fresh or length(spans) + width(line.text) + 1 > row.w):
            break
        text = line.text + " " * bool(spans)
        spans.insert(0, (text, _style(line)))
    sheet.line(row, *spans)


def desk_rows(sheet: Sheet, columns: int, least: int, most: int) -> int:
    """The height of `draw_desk`, whose panels show between `least` and `most` rows."""
    menu = sheet.view.menu
    beside = columns - (_menu_columns(menu, columns) if menu else 0) - 4
    text = len(wrap_all(sheet.view.text, beside))
    rows = max(least, min(most, menus.rows_needed(menu)) if menu else 0, text and text + 1)
    return rows + 2 + min(2, menus.detail_rows(menu, columns - 2))


def draw_desk(sheet: Sheet, box: Box) -> None:
    """The menu beside the text and the log, with the choice's detail beneath both."""
    if menu := sheet.view.menu:
        box, detail = box.cut_bottom(min(2, menus.detail_rows(menu, box.w - 2)))
        menus.draw_detail(sheet, detail.inset(1), menu, sheet.cursor)
        panel, box = box.cut_left(_menu_columns(menu, box.w))
        sheet.frame(panel, menu.title)
        menus.draw_menu(sheet, panel.inset(1, 1), menu, sheet.cursor, panel.row(panel.h - 1))
    draw_log(sheet, sheet.frame(box), box.row(0), sheet.view.text)


def _latest(sheet: Sheet) -> Iterator[Line]:
    """Newest first. Repeats are counted, since a full panel of one line would not seem to move."""
    for text, run in groupby(reversed(sheet.screen.log), lambda line: line.text):
        line, *others = run
        yield Line(f"{text} (×{len(others) + 1})", line.colour, line.fresh) if others else line


def _style(line: Line) -> Style:
    return Style(line.colour or "white") if line.fresh else FAINT


def _menu_columns(menu: Menu, columns: int) -> int:
    wanted = max(menus.columns_needed(menu) + 2, width(menu.title) + 4, 22)
    return min(wanted, columns - _LEAST_LOG)

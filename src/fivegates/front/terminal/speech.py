"""A story's map: it fills the screen, with speech over its foot."""

from fivegates.front.box import Box
from fivegates.front.terminal import menus, panels
from fivegates.front.terminal.columns import wrap_all
from fivegates.front.terminal.sheet import Sheet
from fivegates.kernel.view import Speaker

_WIDEST = 90
_ANSWERS = 6


def _rows(sheet: Sheet, speaker: Speaker, columns: int) -> tuple[list[str], int, int]:
    """The words, the rows for answers, and those for the reason why one is barred."""
    menu, room = sheet.view.menu, min(columns, _WIDEST) - 4 - 3 * bool(speaker.look)
    asks = menu and [it.command for it in menu.choices] != ["next"]
    answers = min(_ANSWERS, len(menu.choices)) if menu and asks else 0
    return wrap_all(sheet.view.text, room), answers, min(2, menus.detail_rows(menu, room))


def height(sheet: Sheet, speaker: Speaker, columns: int) -> int:
    lines, answers, reasons = _rows(sheet, speaker, columns)
    return max(len(lines) + answers + reasons, 2) + 2


def draw(sheet: Sheet, area: Box, speaker: Speaker) -> None:
    lines, answers, reasons = _rows(sheet, speaker, area.w)
    panel, menu = area.centred(min(area.w, _WIDEST), area.h), sheet.view.menu
    sheet.fill(panel)
    inner = sheet.frame(panel, speaker.name)
    if speaker.look:
        face, inner = inner.cut_left(3)
        sheet.line(face.row(0), *sheet.artist.icon(speaker.look))
    inner, why = inner.cut_bottom(reasons)
    words, rows = inner.cut_bottom(answers)
    panels.draw_rows(sheet, words, [[(line, panels.TEXT)] for line in lines])
    if menu and answers:
        menus.draw_menu(sheet, rows, menu, sheet.cursor, panel.row(panel.h - 1))
        menus.draw_detail(sheet, why, menu, sheet.cursor)
    elif menu:
        edge = panel.row(panel.h - 1).inset(2)
        sheet.line(edge.cut_right(3)[1], (" ▼ ", panels.TEXT))
        sheet.targets.append((panel, 0))

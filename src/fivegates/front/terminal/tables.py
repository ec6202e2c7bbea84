"""A view with no stage: text and a full-width menu, as in a shop."""

from fivegates.front.box import Box
from fivegates.front.terminal import hud, menus, panels
from fivegates.front.terminal.columns import wrap, wrap_all
from fivegates.front.terminal.figures import PORTRAIT, draw_portrait
from fivegates.front.terminal.lineups import captions
from fivegates.front.terminal.sheet import Sheet

_LEAST_CHOICES = 4


def draw_table(sheet: Sheet, area: Box) -> None:
    view, menu, room = sheet.view, sheet.view.menu, area.w - 4
    title, area = area.cut_top(1)
    lined = panels.fits_title(sheet, view.hud, title.w)
    panels.draw_title(sheet, title, view.hud if lined else ())
    if sheet.screen.status:
        box, area = area.cut_top(len(wrap(sheet.screen.status, area.w - 2)))
        panels.draw_status(sheet, box)
    rows = [] if lined else hud.flowed(sheet.artist, view.hud, room)
    telling = [it for it in view.figures if it.meters or it.notes or it.badges]
    rows += (row for _, row in captions(sheet, telling, room, 6))
    rows += [[(line, panels.TEXT)] for line in wrap_all(view.text, room)]
    detail = min(4, menus.detail_rows(menu, room))
    if menu:
        frame = 2 + detail + bool(detail)
        least = min(menus.rows_needed(menu), _LEAST_CHOICES) + frame
        box, area = area.cut_top(min(len(rows), area.h - least - 1))
        panels.draw_rows(sheet, box.inset(2), rows)
        spare = area.h - menus.rows_needed(menu) - frame
        panel, area = area.cut_bottom(max(1, min(area.h - least, max(2, min(spare, area.h // 6)))))
        inner, below = sheet.frame(panel, menu.title).cut_bottom(detail + bool(detail))
        unused = inner.w - menus.columns_needed(menu)
        if unused >= PORTRAIT and any(choice.look for choice in menu.choices):
            inner, portrait = inner.cut_right(min(unused, 2 * PORTRAIT))
            draw_portrait(sheet, portrait.cut_left(1)[1], menu, sheet.cursor)
        else:
            draw_portrait(sheet, inner.cut_top(menus.rows_needed(menu))[1], menu, sheet.cursor)
        menus.draw_menu(sheet, inner.inset(-1), menu, sheet.cursor, panel.row(panel.h - 1))
        menus.draw_detail(sheet, below.cut_top(1)[1], menu, sheet.cursor)
    else:
        panel, area = area.cut_top(min(len(rows) + 2, area.h - 1))
        panels.draw_rows(sheet, sheet.frame(panel), rows)
    panels.draw_log(sheet, area.inset(2))

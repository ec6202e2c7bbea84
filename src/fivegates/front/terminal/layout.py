"""From a screen to cells. It touches no terminal, and the same arguments give the same cells."""

from fivegates.front.screen import Screen
from fivegates.front.terminal.artist import Artist
from fivegates.front.terminal.canvas import STRONG
from fivegates.front.terminal.cards import draw_card
from fivegates.front.terminal.columns import wrap
from fivegates.front.terminal.dialogs import draw_dialog
from fivegates.front.terminal.flashes import Flash
from fivegates.front.terminal.lineups import draw_lineup
from fivegates.front.terminal.maps import draw_map
from fivegates.front.terminal.panels import draw_hints
from fivegates.front.terminal.sheet import Sheet
from fivegates.front.terminal.tables import draw_table
from fivegates.kernel.view import Card, Lineup, Map

LEAST = (80, 24)
_MOST = (180, 56)
"""Beyond this only a map gains from more room."""


def fits(size: tuple[int, int]) -> bool:
    return size[0] >= LEAST[0] and size[1] >= LEAST[1]


def lay_out(
    screen: Screen,
    size: tuple[int, int],
    artist: Artist,
    flashes: tuple[Flash, ...] = (),
    first_choice: int = 0,
) -> Sheet:
    sheet = Sheet(screen, size, artist, flashes, first_choice)
    if not fits(size):
        _draw_too_small(sheet)
        return sheet
    stage = screen.view.stage
    area, hints = (sheet.box if isinstance(stage, Map) else sheet.box.centred(*_MOST)).cut_bottom(1)
    if isinstance(stage, Map):
        draw_map(sheet, area, stage)
    elif isinstance(stage, Lineup):
        draw_lineup(sheet, area, stage)
    elif isinstance(stage, Card):
        draw_card(sheet, area, stage)
    else:
        draw_table(sheet, area)
    if screen.dialog:
        draw_dialog(sheet, area, screen.dialog)
    draw_hints(sheet, hints.inset(1))
    return sheet


def _draw_too_small(sheet: Sheet) -> None:
    box = sheet.box
    sizes = {"columns": LEAST[0], "rows": LEAST[1], "width": box.w, "height": box.h}
    lines = wrap(sheet.screen.text("front.terminal.too_small", **sizes), box.w)
    box = box.centred(box.w, len(lines))
    for index, line in enumerate(lines):
        sheet.centre(box.row(index), (line, STRONG))

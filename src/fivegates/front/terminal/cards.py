"""A title or an ending: a picture with large lettering and figures, over text and a menu."""

from functools import lru_cache
from itertools import groupby

from msgspec.structs import replace

from fivegates.art import font
from fivegates.art.library import CLEAR, Grid
from fivegates.front.box import Box
from fivegates.front.screen import offered
from fivegates.front.terminal import grids, hud, menus, panels
from fivegates.front.terminal.columns import width, wrap_all
from fivegates.front.terminal.figures import draw_sides
from fivegates.front.terminal.sheet import Sheet
from fivegates.kernel.view import Card, Figure

_LETTERING_ROWS = 5
_LEAST_TEXT = 34
# Palette marks down the twelve rows of a glyph, and around it.
_GILDING, _OUTLINE = "YYYYYyyyoooo", "k"


def draw_card(sheet: Sheet, area: Box, stage: Card) -> None:
    view, artist = sheet.view, sheet.artist
    art = _draw_words(sheet, area)
    artist.backdrop(sheet, art, stage.card, 0.1)
    floor = art
    letters = _lettering(view.title, art.w, art.h >= 32, _OUTLINE if artist.paints else CLEAR)
    if letters and art.h >= _LETTERING_ROWS:
        x = art.x + (art.w - len(letters[0])) // 2
        artist.stamp(sheet, x, 2 * art.y + art.h // 8, letters, art)
        floor = art.cut_top((len(letters) + art.h // 8) // 2)[1]
    picture = artist.theme.cards.get(stage.card)
    looks = picture.figures if picture else ()
    posing = [
        Figure(
            f"posing {look}",
            look,
            "",
            "ally",
            facing="west" * (2 * index >= len(looks)),
            holds=stage.card,
        )
        for index, look in enumerate(looks)
    ]
    present = {figure.look for figure in view.figures}
    figures = [*view.figures, *(figure for figure in posing if figure.look not in present)]
    draw_sides(sheet, floor, figures, ())
    panels.draw_status(sheet, art.cut_bottom(1)[1])


def _draw_words(sheet: Sheet, area: Box) -> Box:
    """One panel, as tall as its text and menu need. Gives the room left above it."""
    view, menu = sheet.view, sheet.view.menu
    wanted = max(menus.columns_needed(menu), width(menu.title) + 1, 20) if menu else 0
    told = tuple(line.text for line in sheet.screen.log if line.fresh)
    text = view.text or told
    if menu and offered(menu) and not any(choice.columns for choice in menu.choices):
        # Things on offer are told all at once, to be compared.
        text += tuple(f"{it.label}: {it.detail}" for it in menu.choices if it.detail)
        menu = replace(menu, choices=tuple(replace(it, detail="") for it in menu.choices))
    room = area.w - 4
    beside = bool(menu) and (room - wanted - 2 >= _LEAST_TEXT)
    prose = room - wanted - 2 if beside else room
    rows = [[(line, panels.TEXT)] for line in wrap_all(text, prose)]
    rows += hud.flowed(sheet.artist, view.hud, prose)
    notice = panels.notice_rows("" if sheet.screen.dialog else sheet.screen.notice, room)
    asks = menu.title if menu and menu.title != view.title else ""
    choices = min(menus.rows_needed(menu), max(9, area.h // 3)) + bool(asks) if menu else 0
    detail = min(5, menus.detail_rows(menu, prose))
    words = len(rows) + detail + bool(rows and detail and beside)
    height = (max(words, choices) if beside else words + choices) + len(notice)

    art, panel = area.cut_bottom(height + 2)
    inner, box = sheet.frame(panel, view.title).cut_bottom(len(notice))
    panels.draw_rows(sheet, box, [[span] for span in notice])
    if menu:
        if beside:
            box, inner = inner.cut_left(wanted)
            inner = inner.cut_left(2)[1]
            below = inner.cut_top(words - detail)[1]
        else:
            inner, below = inner.cut_bottom(detail)
            inner, box = inner.cut_bottom(choices)
        question, box = box.cut_top(bool(asks))
        sheet.line(question, (asks, menus.DETAIL))
        box = box._replace(x=box.x - 1, w=box.w + 1)
        menus.draw_menu(sheet, box, menu, sheet.cursor, panel.row(panel.h - 1))
        menus.draw_detail(sheet, below, menu, sheet.cursor)
    panels.draw_rows(sheet, inner, rows)
    return art


@lru_cache(maxsize=8)
def _lettering(title: str, room: int, large: bool, outline: str) -> Grid | None:
    """The title in the pixel font, condensed if it must be; None if it cannot be done."""
    glyphs = [grids.turned(font.glyph(char) or ()) for char in title]
    if not title.strip() or not all(glyphs):
        return None
    for condensed in (False, True):
        columns = [
            column for glyph in glyphs for column in (_narrow(glyph) if condensed else glyph)
        ]
        if len(columns) + 1 <= room:
            rows = [
                "".join(CLEAR if mark == CLEAR else gilt for mark in row)
                for row, gilt in zip(grids.turned(columns), _GILDING, strict=True)
            ]
            letters = _outlined(grids.trimmed(tuple(rows)), outline)
            return grids.scaled(letters, 2 if large and 2 * len(letters[0]) <= room else 1)
    return None


def _narrow(columns: Grid) -> list[str]:
    """Each run of like columns, one shorter."""
    return [column for column, run in groupby(columns) for _ in range(len(list(run)) - 1 or 1)]


def _outlined(grid: Grid, outline: str) -> Grid:
    drawn = {(x + 1, y + 1): mark for y, row in enumerate(grid) for x, mark in enumerate(row)}
    drawn = {spot: mark for spot, mark in drawn.items() if mark != CLEAR}
    around = {(x + dx, y + dy) for x, y in drawn for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return tuple(
        "".join(
            drawn.get((x, y), outline if (x, y) in around else CLEAR)
            for x in range(len(grid[0]) + 2)
        )
        for y in range(len(grid) + 2)
    )

"""A battle: two sides before a backdrop, their names and meters, then the menu and the log."""

from collections.abc import Sequence

from fivegates.front.box import Box
from fivegates.front.terminal import badges, hud, panels
from fivegates.front.terminal.canvas import FAINT, PLAIN, QUIET, TITLE, Style, length
from fivegates.front.terminal.columns import shorten, widest, width, wrap
from fivegates.front.terminal.figures import draw_sides
from fivegates.front.terminal.hud import Row
from fivegates.front.terminal.sheet import Sheet
from fivegates.kernel.view import Figure, Lineup, Plan

_NAMES = {"ally": "ice", "foe": "peach", "thing": "cream"}
_SHADE = 0.3
_LONGEST_BAR = 24


def draw_lineup(sheet: Sheet, area: Box, stage: Lineup) -> None:
    view = sheet.view
    title, area = area.cut_top(1)
    extra = max(0, area.h - 22) // 4
    # One height for all of a fight's menus, or the figures would change size between them.
    least = 6 if len(view.figures) > 2 else 5 if view.menu else 3
    desk_rows = panels.desk_rows(sheet, area.w, least + extra, 6 + extra)
    desk_rows = max(desk_rows, least + extra + 3 if view.menu else 0)
    area, desk = area.cut_bottom(desk_rows)
    panels.draw_desk(sheet, desk)

    allies = [figure for figure in view.figures if figure.side == "ally"]
    others = [figure for figure in view.figures if figure.side != "ally"]
    meters = [max((len(each.meters) for each in side), default=0) for side in (allies, others)]
    left = area.w * 9 // 16 if meters[0] > max(meters[1], 1) else area.w // 2
    sides = [
        captions(sheet, side, room - 2, area.h - 4)
        for side, room in ((allies, left), (others, area.w - left))
    ]
    area, strip = area.cut_bottom(max(map(len, sides)))
    for half, side_rows in zip(strip.cut_left(left), sides, strict=True):
        panels.draw_rows(sheet, half.inset(1), [row for _, row in side_rows])
        for index, (figure, _) in enumerate(side_rows):
            if figure.click:
                sheet.targets.append((half.row(index), figure))

    lined = [part for part in view.hud if not isinstance(part, Plan)]
    if not panels.fits_title(sheet, lined, title.w):
        lined = []
    panels.draw_title(sheet, title, lined)
    if aside := [part for part in view.hud if part not in lined]:
        plans = any(isinstance(part, Plan) for part in aside)
        rows = hud.stacked(sheet.artist, aside, area.w - 36 if plans else 24, area.h - 2)
        area, side = area.cut_right(max(map(length, rows)) + 4)
        panels.draw_rows(sheet, sheet.frame(side).centred(side.w, len(rows)), rows)
    sheet.artist.backdrop(sheet, area, stage.card, _SHADE)
    draw_sides(sheet, area, allies, others)
    panels.draw_status(sheet, area)


def captions(
    sheet: Sheet, figures: Sequence[Figure], room: int, height: int
) -> list[tuple[Figure, Row]]:
    """Each figure's name and meters, with its badges and notes below while the height allows."""
    bare = max((sum(hud.bare_width(each) + 1 for each in f.meters) for f in figures), default=0)
    names = min(widest(figure.name for figure in figures), max(8, room - 1 - bare))
    for most, apart in ((3 if len(figures) == 1 else 1, True), (1, True), (1, False), (0, False)):
        rows: list[tuple[Figure, Row]] = []
        for figure in figures:
            notes = " · ".join(figure.notes)
            lines = wrap(notes, room - 1) if most > 1 else [notes]
            own = [[(f" {line}", QUIET)] for line in lines[:most] if line or len(figures) > 1]
            held = badges.row(sheet.artist, figure.badges, room - 1 if apart else room // 3)
            held = [(" ", PLAIN), *held] if held else []
            headline = _headline(sheet, figure, names, room - (0 if apart or own else length(held)))
            if held and apart:
                own.insert(0, held)
            elif own:
                own[0] = held + own[0]
            else:
                headline += held
            rows += ((figure, row) for row in (headline, *own))
        if len(rows) <= height:
            break
    return rows


def _headline(sheet: Sheet, figure: Figure, names: int, room: int) -> Row:
    pointed = figure.id == sheet.pointed
    style = FAINT if figure.pose == "fallen" else Style(_NAMES[figure.side], bold=True)
    name = shorten(figure.name, names if figure.meters else room - 1)
    row: Row = [
        ("»" if pointed else "►" if figure.active else " ", TITLE),
        (name, hud.CHOSEN if pointed else style),
        (" " * (names - width(name)), PLAIN),
    ]
    spare = room - 1 - names - sum(hud.bare_width(each) + 1 for each in figure.meters)
    for meter in figure.meters:
        bar = max(0, min(_LONGEST_BAR, spare // len(figure.meters)))
        numbers = 2 * len(str(meter.most)) + 1
        row += ((" ", PLAIN), *hud.meter(meter, hud.bare_width(meter) + bar, 0, numbers))
    return row

"""Arranges a map: alone across the screen, or beside a sidebar, zoomed or scrolling."""

from fivegates.front.terminal import hud, panels
from fivegates.front.terminal.canvas import Box, Style
from fivegates.front.terminal.ground import Ground, extent
from fivegates.front.terminal.sheet import Sheet
from fivegates.kernel.view import UNKNOWN, Map

_SIDEBAR, _WIDEST_SIDEBAR = 26, 44
_LOG_ROWS = 3
_LEAST_MINIMAP = 4
# What a pixel of the minimap shows: the last of these that its tiles hold.
_NOTHING, _WALL, _FLOOR, _FOE, _FOCUS = range(5)
_DOTS = ("ink", "dusk", "grey", "coral", "lemon")
_SIGNS = " #.!@"


def draw_map(sheet: Sheet, area: Box, stage: Map) -> None:
    view, (across, down) = sheet.view, extent(stage)
    desk_rows = panels.desk_rows(sheet, area.w, _LOG_ROWS + max(0, area.h - 23) // 5, 6)
    upper, desk = area.cut_bottom(desk_rows)
    sidebar = _SIDEBAR + min(10, max(0, area.w - 80) // 5)
    zoom = _zoom(stage, upper.w - sidebar - 2, upper.h - 2)
    alone = _zoom(stage, area.w - 2, area.h - 3)
    if alone and not zoom and not view.menu:
        _draw_alone(sheet, area, stage, alone)
        return
    if zoom:
        # The whole map is in sight, so the panels close in around it.
        columns = max(80, 2 * zoom * across + 4 + _WIDEST_SIDEBAR)
        area = area.centred(columns, max(23, zoom * down + 2 + desk_rows))
        upper, desk = area.cut_bottom(desk_rows)
        sidebar = max(sidebar, min(_WIDEST_SIDEBAR, area.w - 2 * zoom * across - 4))
    panel, side = upper.cut_right(sidebar if view.hud or stage.minimap else 0)
    sheet.frame(panel, view.title)
    Ground(sheet, panel.inset(1, 1), stage, zoom or 1).draw()
    panels.draw_status(sheet, panel.cut_bottom(1)[1].inset(1))
    if side.w:
        # Beside the log too, unless a menu needs the width.
        if not view.menu and not zoom:
            side, desk = side._replace(h=area.h), desk._replace(w=panel.w)
        _draw_sidebar(sheet, sheet.frame(side), stage)
    panels.draw_desk(sheet, desk)


def _zoom(stage: Map, columns: int, rows: int) -> int:
    """The most that the whole map can be enlarged; 0 if it does not fit."""
    across, down = extent(stage)
    return max(0, min(columns // max(1, 2 * across), rows // max(1, down), 8))


def _draw_alone(sheet: Sheet, area: Box, stage: Map, zoom: int) -> None:
    across, down = extent(stage)
    area = area.centred(max(80, 2 * zoom * across + 4), zoom * down + 7)
    panel, log = area.cut_top(zoom * down + 2)
    sheet.frame(panel)
    panels.draw_title(sheet, panel.row(0).inset(1), sheet.view.hud)
    Ground(sheet, panel.inset(1, 1), stage, zoom).draw()
    edge = panel.row(panel.h - 1).inset(1)
    if sheet.view.text:
        sheet.centre(edge, (f" {' '.join(sheet.view.text)} ", panels.TEXT))
    panels.draw_status(sheet, edge)
    if log.h > 1:
        panels.draw_log(sheet, log.inset(1))
    else:
        panels.draw_ticker(sheet, log.inset(1))


def _draw_sidebar(sheet: Sheet, box: Box, stage: Map) -> None:
    rows = hud.stacked(sheet.artist, sheet.view.hud, box.w, box.h - 7 * stage.minimap)
    if stage.minimap and box.h - len(rows) < _LEAST_MINIMAP:
        rows = hud.stacked(sheet.artist, sheet.view.hud, box.w, box.h)
    panels.draw_rows(sheet, box, rows)
    spare = box.cut_top(len(rows))[1]
    if stage.minimap and spare.h >= _LEAST_MINIMAP:
        _draw_minimap(sheet, spare, stage)


def _draw_minimap(sheet: Sheet, box: Box, stage: Map) -> None:
    across, down = extent(stage)
    halves = 2 if sheet.artist.paints else 1
    step = max(1, -(-across // box.w), -(-down // (2 * box.h)))
    tall = 2 * step // halves
    dots = [[_NOTHING] * -(-across // step) for _ in range(-(-down // (2 * step)) * halves)]
    kinds = {mark: _WALL if mark in stage.solid else _FLOOR for mark in stage.legend}
    for y, row in enumerate(stage.rows):
        line = dots[y // tall]
        for x, mark in enumerate(row):
            if mark != UNKNOWN:
                line[x // step] = max(line[x // step], kinds.get(mark, _FLOOR))
    for figure in sheet.view.figures:
        kind = _FOCUS if figure.id == stage.focus else _FOE if figure.side == "foe" else _NOTHING
        x, y = figure.x // stage.unit, figure.y // stage.unit
        if 0 <= x < across and 0 <= y < down:
            dots[y // tall][x // step] = max(dots[y // tall][x // step], kind)
    box = box.cut_bottom(len(dots) // halves)[1].centred(-(-across // step), box.h)
    for index in range(len(dots) // halves):
        run = []
        for upper, lower in zip(dots[index * halves], dots[(index + 1) * halves - 1], strict=True):
            if halves == 1 or max(upper, lower) >= _FOE:
                kind = max(upper, lower)
                run.append((_SIGNS[kind], Style(_DOTS[kind], bold=kind >= _FOE)))
            else:
                run.append(("▀", Style(_DOTS[upper], _DOTS[lower])))
        sheet.put(box.x, box.y + index, run)

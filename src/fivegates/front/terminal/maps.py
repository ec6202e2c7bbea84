"""Arranges a map: alone across the screen, or beside a sidebar, zoomed or scrolling."""

from fivegates.front.box import Box
from fivegates.front.terminal import hud, panels, speech
from fivegates.front.terminal.columns import width, wrap_all
from fivegates.front.terminal.ground import Ground, extent
from fivegates.front.terminal.minimap import draw_minimap
from fivegates.front.terminal.sheet import Sheet
from fivegates.kernel.view import Counter, Map, Part, View

_SIDEBAR = 26
_LOG_COLUMNS, _WIDEST_LOG = 34, 44
_LOG_ROWS = 3
_STORY_FOOT, _STORY_ZOOM = 5, 2
_MOST_BEARERS = 4
_MINIMAP, _LEAST_MINIMAP = 7, 4


def draw_map(sheet: Sheet, area: Box, stage: Map) -> None:
    view = sheet.view
    if stage.camera and (view.speaker or not view.menu):
        _draw_story(sheet, area, stage)
        return
    beside = _zoom(stage, area.w - _LOG_COLUMNS - 4, area.h - 2)
    alone = _zoom(stage, area.w - 2, area.h - 3)
    # A HUD too long for the title's line gets the sidebar; in real time that would flicker.
    live = view.clock is not None and view.clock.live
    lined = live or panels.fits_title(sheet, view.hud, area.w - 2)
    if beside >= max(1, min(alone, 2)) and not view.menu:
        _draw_beside(sheet, area, stage, beside)
    elif alone and lined and not view.menu:
        _draw_alone(sheet, area, stage, alone)
    else:
        _draw_above(sheet, area, stage)


def _draw_story(sheet: Sheet, area: Box, stage: Map) -> None:
    """The map keeps its size whether the log or speech is under it."""
    view = sheet.view
    panel, foot = area.cut_bottom(_STORY_FOOT)
    sheet.frame(panel)
    panels.draw_title(sheet, panel.row(0).inset(1), view.hud)
    zoom = min(_zoom(stage, panel.w - 2, panel.h - 2), _STORY_ZOOM) or 1
    if not stage.dark:
        Ground(sheet, panel.inset(1, 1), stage, zoom).draw()
    if view.speaker:
        above, foot = area.cut_bottom(min(speech.height(sheet, view.speaker, area.w), area.h - 2))
        if sheet.screen.notice or any(line.fresh for line in sheet.screen.log):
            panels.draw_ticker(sheet, above.cut_bottom(1)[1].inset(2))
        speech.draw(sheet, foot, view.speaker)
    else:
        panels.draw_log(sheet, foot.inset(1))


def _bearers(view: View) -> list[Part]:
    """Over the map, badges would hide tiles. So they are listed, under their bearers' names."""
    figures = sorted((it for it in view.figures if it.badges), key=lambda it: it.side != "ally")
    return [Counter(it.name, "", it.look, it.badges) for it in figures[:_MOST_BEARERS]]


def _draw_stage(sheet: Sheet, panel: Box, stage: Map, zoom: int) -> None:
    Ground(sheet, sheet.frame(panel, sheet.view.title).inset(-1), stage, zoom).draw()
    panels.draw_status(sheet, panel.cut_bottom(1)[1].inset(1))


def _draw_beside(sheet: Sheet, area: Box, stage: Map, zoom: int) -> None:
    """The whole map, and next to it the HUD over the log. A long telling takes the HUD's room."""
    across, down = extent(stage)
    columns = 2 * zoom * across + 4
    area = area.centred(max(80, columns + _WIDEST_LOG), max(23, zoom * down + 2))
    panel, side = area.cut_right(min(_WIDEST_LOG, area.w - columns))
    _draw_stage(sheet, panel, stage, zoom)
    fresh = [line.text for line in sheet.screen.log if line.fresh and not sheet.view.clock]
    told = len(wrap_all((*sheet.view.text, *fresh), side.w - 4))
    parts = [*sheet.view.hud, *_bearers(sheet.view)]
    rows = hud.stacked(sheet.artist, parts, side.w - 4, side.h - 4 - max(_LOG_ROWS, told))
    top, desk = side.cut_top(min(len(rows) + 2, side.h - 2 - _LOG_ROWS) if rows else 0)
    panels.draw_rows(sheet, sheet.frame(top), rows)
    panels.draw_desk(sheet, desk)


def _draw_above(sheet: Sheet, area: Box, stage: Map) -> None:
    """A map that may scroll, over the log and any menu, with a sidebar."""
    view = sheet.view
    needed = view.hud or stage.minimap or _bearers(view)
    sidebar = _SIDEBAR + min(10, (area.w - 80) // 5) if needed else 0
    # The sidebar runs beside the log too, unless a menu needs the width.
    rest, side = area.cut_right(sidebar)
    columns = area.w if view.menu else rest.w
    rows = panels.desk_rows(sheet, columns, _LOG_ROWS + (area.h - 23) // 5, 6)
    panel, desk = rest.cut_bottom(min(rows, area.h // 2))
    _draw_stage(sheet, panel, stage, _zoom(stage, panel.w - 2, panel.h - 2) or 1)
    if sidebar:
        _draw_sidebar(sheet, sheet.frame(side._replace(h=panel.h) if view.menu else side), stage)
    panels.draw_desk(sheet, desk._replace(w=columns))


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
    text = " ".join(sheet.view.text)
    bearers = _bearers(sheet.view)
    below = log.h > 1 and (width(text) + 2 > edge.w or bool(text and bearers))
    if text and not below:
        sheet.centre(edge, (f" {text} ", panels.TEXT))
    if bearers:
        sheet.line(edge.inset(1), *hud.in_line(sheet.artist, bearers, edge.w - 2))
    panels.draw_status(sheet, edge)
    if log.h > 1:
        panels.draw_log(sheet, log.inset(1), text=[text] * below)
    else:
        panels.draw_ticker(sheet, log.inset(1))


def _draw_sidebar(sheet: Sheet, box: Box, stage: Map) -> None:
    parts = [*sheet.view.hud, *_bearers(sheet.view)]
    rows = hud.stacked(sheet.artist, parts, box.w, box.h, _MINIMAP * stage.minimap)
    panels.draw_rows(sheet, box, rows)
    spare = box.cut_top(len(rows))[1]
    if stage.minimap and spare.h >= _LEAST_MINIMAP:
        draw_minimap(sheet, spare, stage)

"""What surrounds a map and lies over it: the HUD, the minimap, the log and a menu."""

from fivegates.front.box import Box
from fivegates.front.pixel import hud, lettering, menus, messages, minimap, panels, plans
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import WIDTH
from fivegates.kernel.view import Map, Menu

_SIDEBAR = Box(WIDTH - 168, 0, 168, HINTS.y)
BESIDE = Box(0, 0, _SIDEBAR.x, HINTS.y)
UNDER = Box(0, hud.TOP, WIDTH, HINTS.y - hud.TOP)

_LOG_LINES = 4
_MENU_ROWS = 6
_LINGER = 5.0  # Seconds that a line stays over a map that fills the screen.


def draw(frame: Frame, stage: Map, whole: bool, small: bool) -> Box:
    """A `whole` map has a top bar; others have a sidebar. Gives the room for banners."""
    view = frame.screen.view
    if whole:
        area = UNDER.below(hud.top_bar(frame))
        plans.hang(frame, area.y)
        log = _log(frame, area, whole)
    else:
        area, spare = BESIDE, hud.sidebar(frame, _SIDEBAR)
        log = _log(frame, area, whole)
        if stage.minimap or not small:
            minimap.draw(frame, stage, spare, area)
        elif spare.h >= 8 * LINE:
            panels.stretch(frame.canvas, "rule", Box(spare.x, spare.y + 4, spare.w, 3))
            spare, log = spare.below(spare.y + 11), []
            messages.write(frame, messages.log_rows(frame, spare.w, spare.h // LINE), spare)
    text = [] if view.menu else messages.rows(view.text, area.w - 16, "cream")[:8]
    messages.overlay(frame, log + text, area.x + 8, area.bottom - 2)
    if view.menu:
        _menu(frame, view.menu, _menu_box(frame, view.menu, area, len(log)))
    return area.inset(60, 4)


def covered(frame: Frame, area: Box, whole: bool) -> int:
    """How much of the foot of the map's area the view's menu may take."""
    menu = frame.screen.view.menu
    if menu is None:
        return 0
    return area.bottom - _menu_box(frame, menu, area, len(_log(frame, area, whole))).y


def _log(frame: Frame, area: Box, whole: bool) -> list[messages.Row]:
    if whole:
        return _passing_line(frame, area.w - 16)
    return messages.log_rows(frame, area.w - 16, _LOG_LINES)


def _passing_line(frame: Frame, room: int) -> list[messages.Row]:
    log, now = frame.screen.log, frame.timeline.now
    if not log:
        return []
    key = ("line", len(log), *(line.text for line in log[-2:]))
    since = frame.kept[key] = frame.recalled.get(key, now)
    if now >= since + _LINGER and frame.screen.view.clock:
        return []
    return messages.rows([log[-1].text], room, log[-1].colour or "white")[:3]


def _menu_box(frame: Frame, menu: Menu, area: Box, log_rows: int) -> Box:
    paragraphs = frame.screen.view.text
    prose = (min(340, lettering.width(t)) for t in (*paragraphs, *(c.detail for c in menu.choices)))
    room = min(max(160, menus.width(menu), *prose), area.w - 32)
    lines = len(messages.rows(paragraphs, room)[:8]) + min(3, menus.detail_lines(menu, room))
    tall = lines * LINE + menus.height(menu, _MENU_ROWS) + 14
    bottom = area.bottom - log_rows * LINE - 6
    return Box(area.middle - room // 2 - 8, max(area.y, bottom - tall), room + 16, tall)


def _menu(frame: Frame, menu: Menu, box: Box) -> None:
    room, for_menu = box.w - 16, menus.height(menu, _MENU_ROWS)
    text = messages.rows(frame.screen.view.text, room)[:8]
    inner = panels.panel(frame, box)
    y = messages.write(frame, text, inner)
    menus.draw(frame, menu, Box(inner.x, y, inner.w, for_menu))
    if choice := menus.chosen(frame, menu):
        detail = messages.rows([choice.detail], room, "sand")
        messages.write(frame, detail, inner.below(y + for_menu + 2))

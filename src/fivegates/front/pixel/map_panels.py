"""What surrounds a map and lies over it: the HUD, the minimap, the log and a menu."""

from fivegates.front.pixel import hud, lettering, menus, messages, minimap, panels, plans
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import WIDTH, Box
from fivegates.kernel.view import Map, Menu

_SIDEBAR = Box(WIDTH - 168, 0, 168, HINTS.y)
BESIDE = Box(0, 0, _SIDEBAR.x, HINTS.y)
UNDER = Box(0, hud.TOP, WIDTH, HINTS.y - hud.TOP)

_LOG_LINES = 4
_LINGER = 5.0  # Seconds that a line stays over a map that fills the screen.


def draw(frame: Frame, stage: Map, whole: bool, small: bool) -> Box:
    """A `whole` map has a top bar; others have a sidebar. Gives the room for banners."""
    view = frame.screen.view
    if whole:
        area = UNDER.below(hud.top_bar(frame))
        plans.hang(frame, area.y)
        log = _passing_line(frame, area.w - 16)
    else:
        area, spare = BESIDE, hud.sidebar(frame, _SIDEBAR)
        log = messages.log_rows(frame, area.w - 16, _LOG_LINES)
        if stage.minimap or not small:
            minimap.draw(frame, stage, spare, area)
        elif spare.h >= 8 * LINE:
            panels.stretch(frame.canvas, "rule", Box(spare.x, spare.y + 4, spare.w, 3))
            spare, log = spare.below(spare.y + 11), []
            messages.write(frame, messages.log_rows(frame, spare.w, spare.h // LINE), spare)
    text = [] if view.menu else messages.rows(view.text, area.w - 16, "cream")[:8]
    bottom = messages.overlay(frame, log + text, area.x + 8, area.bottom - 2)
    if view.menu:
        _menu(frame, view.menu, area._replace(h=bottom - 4 - area.y))
    return area.inset(60, 4)


def _passing_line(frame: Frame, room: int) -> list[messages.Row]:
    log, now = frame.screen.log, frame.timeline.now
    if not log:
        return []
    key = ("line", len(log), *(line.text for line in log[-2:]))
    since = frame.kept[key] = frame.recalled.get(key, now)
    if now >= since + _LINGER and frame.screen.view.clock:
        return []
    return messages.rows([log[-1].text], room, log[-1].colour or "white")[:3]


def _menu(frame: Frame, menu: Menu, area: Box) -> None:
    paragraphs = frame.screen.view.text
    prose = (min(340, lettering.width(t)) for t in (*paragraphs, *(c.detail for c in menu.choices)))
    room = min(max(160, menus.width(menu), *prose), area.w - 32)
    text = messages.rows(paragraphs, room)[:8]
    for_menu = menus.height(menu, 6)
    tall = (len(text) + min(3, menus.detail_lines(menu, room))) * LINE + for_menu + 14
    box = Box(area.middle - room // 2 - 8, max(area.y, area.bottom - tall), room + 16, tall)
    inner = panels.panel(frame, box)
    y = messages.write(frame, text, inner)
    menus.draw(frame, menu, Box(inner.x, y, inner.w, for_menu))
    if choice := menus.chosen(frame, menu):
        detail = messages.rows([choice.detail], room, "sand")
        messages.write(frame, detail, inner.below(y + for_menu + 2))

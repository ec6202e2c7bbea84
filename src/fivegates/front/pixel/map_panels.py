"""What surrounds a map and lies over it: the HUD, the minimap, the log and a menu."""

from collections.abc import Hashable
from typing import NamedTuple

from fivegates.front.box import Box
from fivegates.front.pixel import (
    foot,
    fork,
    hud,
    lettering,
    menus,
    messages,
    minimap,
    panels,
    plans,
    skill_bar,
    speech,
    sprites,
    surround,
)
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.lineup import backdrop
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import WIDTH
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.view import Counter, Map, Menu

_SIDEBAR = Box(WIDTH - 168, 0, 168, HINTS.y)
BESIDE = Box(0, 0, _SIDEBAR.x, HINTS.y)
UNDER = Box(0, hud.TOP, WIDTH, HINTS.y - hud.TOP)

_FOOT = 112
_COMPANY = 104
_LOG_LINES, _FEWEST_LINES = 4, 2
_NEWS, _NEWS_LINES = 116, 12  # As narrow as the margin beside a room.
_MENU_ROWS = 6
_LINGER = 5.0  # Seconds that a line stays over a map that fills the screen.


class Layout(NamedTuple):
    area: Box
    """Where the map is seen."""
    zoom: int
    barred: bool = False
    """Whether the HUD is in a top bar, and not in a sidebar."""
    centred: bool = False
    """Whether all of the map that matters is in sight, so that the camera stands still."""
    footed: bool = False
    """Whether the view's menu has a place of its own under the map."""
    room: str = ""
    """The painting of a room that is seen nearly whole, with its tiles closer together."""

    @property
    def size(self) -> int:
        """Of a tile on the canvas."""
        return (surround.CLOSE if self.room else TILE) * self.zoom


def lay_out(frame: Frame, stage: Map) -> Layout:
    view, zoom = frame.screen.view, 1 + frame.screen.settings.close_camera
    across, down = max(map(len, stage.rows)) * TILE, len(stage.rows) * TILE
    under = UNDER.below(hud.top_bar_height(view))
    beside = BESIDE
    if skill_bar.usable(view.hud) and not frame.bare:
        under, beside = (it._replace(h=it.h - skill_bar.TALL) for it in (under, beside))
    if room := surround.room(frame.canvas, stage):
        return Layout(under._replace(w=BESIDE.w) if frame.bare else under, 2, True, room=room)

    def fitting(area: Box) -> int:
        """A small map is enlarged until no more than half of its outer tiles is cut off."""
        return min(area.w // max(TILE, across - TILE), area.h // max(TILE, down - TILE), 3)

    # A menu that cannot be closed is part of the layout.
    if view.menu and not view.menu.back and not stage.lit:
        above = under._replace(h=under.h - _FOOT)
        if fitting(above) > 1:
            if frame.bare:
                above = above.centred(across * fitting(above), above.h)
            return Layout(above, fitting(above), barred=True, centred=True, footed=True)
    if fitting(beside) > 1:
        return Layout(beside, fitting(beside), centred=True)
    if stage.lit or stage.minimap or across > UNDER.w or down > UNDER.h:
        return Layout(beside, zoom)
    centred = fitting(under) >= zoom
    if frame.bare and not centred:
        under = under._replace(w=BESIDE.w)
    return Layout(under, zoom, barred=True, centred=centred)


def draw(
    frame: Frame,
    stage: Map,
    layout: Layout,
    matters: list[Box],
    duelling: bool,
) -> Box:
    """Gives the room for banners. What lies over the map keeps off what `matters`.

    While `duelling` a boss there is nothing to find, and so no minimap.
    """
    view, area = frame.screen.view, layout.area
    charted = stage.minimap or not (layout.centred or layout.room or duelling)
    log = _log(frame, layout)
    if layout.barred:
        plans.hang(frame, hud.top_bar(frame))
    spare = area._replace(h=0) if layout.barred or frame.bare else hud.sidebar(frame, _SIDEBAR)
    above = spare._replace(h=spare.h - minimap.MOST - 4).below(spare.y + 8)
    if charted and view.clock and above.h >= _LOG_LINES * LINE:
        # In real time nobody can wait for words to move off a foe.
        panels.stretch(frame.canvas, "rule", Box(spare.x, spare.y + 2, spare.w, 3))
        messages.write(frame, messages.log_rows(frame, above.w, above.h // LINE), above)
        log = []
    if charted and not minimap.draw(frame, stage, spare):
        across, down = minimap.inset_size(stage)
        corners = [Box(x, area.y + 4, across, down) for x in (area.right - across - 4, area.x + 4)]
        matters = [*matters, corner := _clearest(frame, "minimap", corners, matters)]
        minimap.draw_inset(frame, stage, corner)
    elif not charted and spare.h >= 8 * LINE:
        panels.stretch(frame.canvas, "rule", Box(spare.x, spare.y + 4, spare.w, 3))
        spare, log = _company(frame, stage, spare.below(spare.y + 11)), []
        messages.write(frame, messages.log_rows(frame, spare.w, spare.h // LINE), spare)
    if frame.bare:
        return area
    if layout.footed and (rivals := fork.rivals(view)):
        fork.draw(frame, rivals, UNDER.below(area.bottom))
        return area.inset(60, 4)
    if layout.footed:
        foot.draw(frame, UNDER.below(area.bottom), portrait=True)
        return area.inset(60, 4)
    strip = None
    if usable := skill_bar.usable(view.hud):
        strip = Box(area.x, area.bottom, area.w, skill_bar.TALL)
        # A sidebar has the slots itself, and leaves the strip to words.
        strip = skill_bar.draw_strip(frame, strip, usable if layout.barred else ())
        log = log and _passing_line(frame, strip.w - 16)
    text = [] if view.menu else messages.rows(view.text, (strip or area).w - 16, "cream")[:8]
    if strip:
        # Only what the strip has no room for lies over the map.
        inside, log, text = (log + text)[-2:], (log + text)[:-2], []
        messages.write(frame, inside, strip.inset(8, 0).centred(strip.w - 16, len(inside) * LINE))
    if lines := log + text:
        matters = [] if view.menu else matters
        box = _clear_place(frame, lines, area, matters)
        if len(lines) > _FEWEST_LINES and any(map(box.overlap, matters)):
            # The panel is solid, and a figure matters more than the earlier lines.
            lines = log[-max(1, _FEWEST_LINES - len(text)) :] + text
            box = _clear_place(frame, lines, area, matters)
        messages.overlay(frame, lines, box)
    if view.menu:
        _menu(frame, view.menu, _menu_box(frame, view.menu, area, len(log)))
    return area.inset(60, 4)


def _company(frame: Frame, stage: Map, spare: Box) -> Box:
    """The player's figures stand large at the foot of a roomy sidebar. Gives the room left."""
    canvas, view = frame.canvas, frame.screen.view
    named = [it.look for it in view.hud if isinstance(it, Counter)]
    led = [it.look for it in view.figures if it.id == stage.focus]
    keys = (sprites.sprite_of(canvas, look, big=True) for look in dict.fromkeys(led + named))
    large = [key for key in keys if key.endswith("_big")]
    if not large or spare.h < _COMPANY + 6 * LINE:
        return spare
    spare, box = spare.cut_bottom(_COMPANY)
    with canvas.clipped(inner := box.inset(1, 1)):
        backdrop(canvas, sprites.dressing(canvas, view, stage).setting, 0, box.bottom - 224)
        for index, key in enumerate(large):
            image = sprites.image(canvas, key, scale=2)
            x = inner.x + inner.w * (2 * index + 1) // (2 * len(large))
            canvas.draw(image, x - image.w // 2, inner.bottom - 6 - image.h)
    canvas.outline(box, "slate")
    return spare._replace(h=spare.h - 4)


def story_area(frame: Frame) -> Box:
    return BESIDE if frame.bare else UNDER.below(hud.top_bar_height(frame.screen.view))


def draw_story(frame: Frame, area: Box, figures: list[Box]) -> Box:
    """Over a story's map: only what is new, and the speech or the menu."""
    view = frame.screen.view
    if frame.bare:
        return area
    hud.top_bar(frame)
    floor = area.bottom
    if view.speaker:
        speech.draw(frame, view.speaker, area)
        floor = speech.box_for(view, view.speaker, area).y
    elif view.menu:
        floor = (box := _menu_box(frame, view.menu, area, 0)).y
        _menu(frame, view.menu, box._replace(x=area.x + 8))
    fresh = list({it.text: it for it in frame.screen.log if it.fresh}.values())[-_LOG_LINES:]
    news = [row for it in fresh for row in messages.rows([it.text], _NEWS, it.colour or "white")]
    if news := news[-_NEWS_LINES:]:
        across = max(lettering.width(text) for text, _ in news) + 10
        down = len(news) * LINE + 6
        corners = [
            Box(x, y, across, down)
            for y in (area.y + 3, max(floor - 3 - down, area.y + 3))
            for x in (area.x + 3, area.right - 3 - across)
        ]
        box = _clearest(frame, "news", corners, figures)
        panels.stretch(frame.canvas, "plate", box, 235)
        messages.write(frame, news, box.inset(5, 3))
    return area.inset(60, 4)


def covered(frame: Frame, layout: Layout) -> int:
    """How much of the foot of the map's area the view's menu may take."""
    menu, area = frame.screen.view.menu, layout.area
    if menu is None or layout.footed or frame.bare:
        return 0
    return area.bottom - _menu_box(frame, menu, area, len(_log(frame, layout))).y


def _clear_place(frame: Frame, lines: list[messages.Row], area: Box, matters: list[Box]) -> Box:
    across, down = max(lettering.width(text) for text, _ in lines) + 9, len(lines) * LINE + 3
    places = [
        Box(x, y, across, down)
        for y in (area.bottom - down, area.y)
        for x in (area.x, area.middle - across // 2, area.right - across)
    ]
    return _clearest(frame, ("words", lines[-1][0]), places, matters)


def _clearest(frame: Frame, key: Hashable, places: list[Box], matters: list[Box]) -> Box:
    """The place that hides least. Of equals, the one that was taken before."""
    best = int(frame.recalled.get(key, 0)) if matters else 0
    if any(map(places[best].overlap, matters)):
        hidden = [sum(map(box.overlap, matters)) for box in places]
        best = best if hidden[best] == min(hidden) else hidden.index(min(hidden))
    frame.kept[key] = best
    return places[best]


def _log(frame: Frame, layout: Layout) -> list[messages.Row]:
    if layout.barred or frame.screen.view.clock:
        return _passing_line(frame, layout.area.w - 16)
    return messages.log_rows(frame, layout.area.w - 16, _LOG_LINES, old=2)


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

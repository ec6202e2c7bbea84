"""A map with its figures, under a top bar or beside a sidebar."""

from typing import NamedTuple

from fivegates.front.pixel import (
    figures,
    hud,
    lettering,
    light,
    menus,
    messages,
    minimap,
    panels,
    sprites,
)
from fivegates.front.pixel.effects import Effects
from fivegates.front.pixel.figures import Spot, Spots
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import WIDTH, Box
from fivegates.front.pixel.sprites import TILE
from fivegates.front.pixel.terrain import Terrain
from fivegates.front.pixel.timeline import LUNGE, Cue, life
from fivegates.kernel.view import Figure, Map, Zone

_SIDEBAR = Box(WIDTH - 168, 0, 168, HINTS.y)
_BESIDE = Box(0, 0, _SIDEBAR.x, HINTS.y)
_UNDER = Box(0, hud.TOP, WIDTH, HINTS.y - hud.TOP)
_LOG_LINES = 4
_STEP = 0.11
_LEAP = 3 * TILE  # A longer move is not glided.


class _Glide(NamedTuple):
    start: tuple[float, float]
    goal: tuple[int, int]
    since: float
    west: bool


class MapStage:
    """Lasts as long as the place does."""

    def __init__(self, effects: Effects) -> None:
        self._effects = effects
        self._terrain = Terrain()
        self._light = light.Light()
        self._glides: dict[str, _Glide] = {}
        self._sprites: dict[str, str] = {}
        self._spots: Spots = {}

    def draw(self, frame: Frame, stage: Map, cues: list[Cue], close: bool) -> Box:
        """`close` enlarges a map that scrolls. Gives the room for banners."""
        canvas, view = frame.canvas, frame.screen.view
        across, down = max(map(len, stage.rows)) * TILE, len(stage.rows) * TILE
        small = 2 * across <= _BESIDE.w and 2 * down <= _BESIDE.h
        whole = not small and across <= _UNDER.w and down <= _UNDER.h and not stage.minimap
        live = bool(view.clock and view.clock.live)
        area = _UNDER if whole else _BESIDE
        zoom = 2 if small or (close and not whole and not live) else 1
        placed = self._place(frame, stage, zoom)
        focus = self._spots.get(stage.focus) or Spot(0, 0, 0, "")
        seen = area if whole else area._replace(h=area.h - LINE * (_LOG_LINES if small else 1))
        right, below = self._effects.shake(frame)
        left = area.x + right + _camera(focus.x, across * zoom, area.w, bool(stage.lit))
        middle = focus.feet - focus.height // 2
        top = (
            area.y
            + below
            + max(_camera(middle, down * zoom, seen.h, bool(stage.lit)), -down * zoom)
        )
        if small:
            top = max(top, 0)
        ground = Box(left, top, across * zoom, down * zoom)

        with canvas.clipped(area):
            self._terrain.draw(frame, stage, area, left, top, zoom)
            if not stage.lit:
                _dim_outside(frame, area, ground)
            for zone in stage.zones:
                _zone(frame, zone, left, top, TILE * zoom)
            if stage.lit:
                light.torch(canvas, area, left + focus.x, top + middle, zoom)
                self._light.draw(frame, stage, area, left, top, zoom)
            if stage.click:
                _aim(frame, area, ground, TILE * zoom)
            self._figures(frame, stage, placed, area, ground, zoom)
            for cue in cues:
                self._effects.start(frame, cue, self._spots, _where(cue, stage, zoom), zoom)
            self._effects.draw(frame, left, top)

        if whole:
            area = area.below(hud.top_bar(frame))
            hud.floating_plans(frame, area.y)
        else:
            hud.sidebar(frame, _SIDEBAR)
        if stage.minimap:
            minimap.draw(frame, stage, area.right - 4, area.y + 4)
        _words(frame, area, 1 if whole else _LOG_LINES)
        return area.inset(60, 4)

    def _place(self, frame: Frame, stage: Map, zoom: int) -> list[tuple[Figure, bool, bool]]:
        """Moves the figures along. Gives each, back to front, with if it walks and faces west."""
        timeline, view, now = frame.timeline, frame.screen.view, frame.timeline.now
        span = 1 / view.clock.rate if view.clock and view.clock.live else _STEP * timeline.pace
        if stage.unit > 1 and span < _STEP / 2:
            span = 0
        before, self._glides, self._spots = self._glides, {}, {}
        placed = []
        for figure in view.figures:
            who, (wide, tall) = figure.id, figure.size
            goal = (figure.x * TILE // stage.unit, figure.y * TILE // stage.unit)
            glide = before.get(who) or _Glide(goal, goal, now - 1, False)
            if goal != glide.goal:
                start = _along(glide, now - frame.seconds, span)
                west = goal[0] < glide.goal[0] or (goal[0] == glide.goal[0] and glide.west)
                far = abs(goal[0] - start[0]) + abs(goal[1] - start[1]) > _LEAP
                glide = _Glide(goal if far else start, goal, now - min(frame.seconds, 1 / 60), west)
            if figure.facing in ("east", "west") and glide.west != (figure.facing == "west"):
                glide = glide._replace(west=not glide.west)
            elif (lunge := timeline.lunges.get(who)) and timeline.progress(lunge[0], LUNGE):
                foe = before.get(lunge[1], glide)
                if foe.goal[0] != goal[0]:
                    glide = glide._replace(west=foe.goal[0] < goal[0])
            self._glides[who] = glide
            walking = now - glide.since < span + 0.05
            x, y = _along(glide, now, span) if walking else goal
            self._spots[who] = Spot(
                round((x + wide * TILE / 2) * zoom),
                round((y + tall * TILE) * zoom),
                tall * TILE * zoom,
                figure.facing or ("west" if glide.west else "east"),
            )
            if walking:
                frame.wake()
            placed.append((figure, walking, glide.west))
        spots = self._spots
        placed.sort(key=lambda each: (each[0].side != "thing", spots[each[0].id].feet))
        return placed

    def _figures(
        self,
        frame: Frame,
        stage: Map,
        placed: list[tuple[Figure, bool, bool]],
        area: Box,
        ground: Box,
        zoom: int,
    ) -> None:
        canvas, spots = frame.canvas, self._spots
        scrolls = ground.w > area.w or ground.h > area.h
        for figure, walking, west in placed:
            x, feet, height, _ = spots[figure.id]
            x, feet = x + ground.x, feet + ground.y
            if scrolls and not area.holds(x, feet - height // 2) and figure.side == "foe":
                _beyond_the_edge(frame, figure, area, x, feet)
                continue
            if figure.look not in self._sprites:
                self._sprites[figure.look] = sprites.sprite_of(canvas, figure.look)
            key = self._sprites[figure.look]
            figures.draw(frame, figure, key, x, feet, zoom, west, spots, walking)
            if figure.meters and figure.id != stage.focus and (meter := life(figure)):
                value = frame.timeline.lives.get(figure.id, meter.value)
                large = figure.size != (1, 1)
                if large or value < meter.most:
                    across = figure.size[0] * TILE * zoom - 2
                    box = Box(x - across // 2, feet - height - 5 - large, across, 4 + 2 * large)
                    panels.bar(frame, figure.id, meter, box, value)


def _along(glide: _Glide, now: float, span: float) -> tuple[float, float]:
    if now - glide.since >= span:
        return glide.goal
    done = max(0.0, now - glide.since) / span if span else 1.0
    (x, y), (goal_x, goal_y) = glide.start, glide.goal
    return x + (goal_x - x) * done, y + (goal_y - y) * done


def _camera(focus: int, length: int, room: int, dark: bool) -> int:
    """Where the map starts along one axis. In the dark there is no edge to stop at."""
    if length <= room:
        return (room - length) // 2
    return room // 2 - focus if dark else max(room - length, min(0, room // 2 - focus))


def _where(cue: Cue, stage: Map, zoom: int) -> Spot | None:
    if cue.event.at is None:
        return None
    x, y = (along * TILE * zoom // stage.unit for along in cue.event.at)
    return Spot(x + TILE * zoom // 2, y + TILE * zoom, TILE * zoom, "east")


def _dim_outside(frame: Frame, area: Box, ground: Box) -> None:
    for margin in (
        (area.x, area.y, area.w, ground.y - area.y),
        area.below(ground.bottom),
        (area.x, ground.y, ground.x - area.x, ground.h),
        (ground.right, ground.y, area.right - ground.right, ground.h),
    ):
        frame.canvas.fill(margin, "ink", 150)


def _zone(frame: Frame, zone: Zone, left: int, top: int, size: int) -> None:
    if not zone.tiles:
        return
    canvas, colour = frame.canvas, sprites.look(frame.canvas, zone.look).colour
    first_x, first_y = (min(axis) for axis in zip(*zone.tiles, strict=True))
    tiles = frozenset((x - first_x, y - first_y) for x, y in zone.tiles)

    def paint() -> None:
        for x, y in tiles:
            canvas.fill((x * size, y * size, size, size), colour, 56)
            for right, down in ((0, -1), (1, 0), (0, 1), (-1, 0)):
                if (x + right, y + down) not in tiles:
                    corner = (
                        x * size + (right > 0) * (size - 1),
                        y * size + (down > 0) * (size - 1),
                    )
                    canvas.fill((*corner, 1 if right else size, 1 if down else size), colour, 190)

    across, down = ((max(axis) + 1) * size for axis in zip(*tiles, strict=True))
    image = canvas.layer((tiles, colour, size), across, down, paint)
    canvas.draw(image, left + first_x * size, top + first_y * size)


def _aim(frame: Frame, area: Box, ground: Box, size: int) -> None:
    frame.aims.append((ground, ("tiles", ground.x, ground.y, size)))
    if frame.pointer and frame.pointed(area) and frame.pointed(ground) and not frame.screen.dialog:
        x, y = (frame.pointer[0] - ground.x) // size, (frame.pointer[1] - ground.y) // size
        tile = Box(ground.x + x * size, ground.y + y * size, size, size)
        panels.stretch(frame.canvas, "sight", tile)


def _beyond_the_edge(frame: Frame, figure: Figure, area: Box, x: int, y: int) -> None:
    """A foe that the player can see but the camera cannot is shown at the edge."""
    left = max(area.x + 1, min(area.right - 21, x - 10))
    top = max(area.y + 1, min(area.bottom - 21, y - 20))
    panels.stretch(frame.canvas, "warning", Box(left, top, 20, 20))
    sprites.icon(frame.canvas, figure.look, left + 2, top + 2)


def _words(frame: Frame, area: Box, log_lines: int) -> None:
    """The log at the foot of the map, and above it the view's text and menu."""
    view, room = frame.screen.view, area.w - 16
    lines = messages.log_rows(frame, room, log_lines)
    if not view.menu:
        lines = messages.rows(view.text, room, "cream")[:8] + lines
    bottom = messages.overlay(frame, lines, area.x + 8, area.bottom - 2)
    if view.menu:
        wanted = max(
            160, menus.width(view.menu), *(min(360, lettering.width(t)) for t in view.text)
        )
        room = min(wanted, room - 16)
        text = messages.rows(view.text, room)[:8]
        details = min(3, menus.detail_lines(view.menu, room))
        for_menu = menus.height(view.menu, 6)
        tall = (len(text) + details) * LINE + for_menu + 14
        box = Box(area.middle - room // 2 - 8, max(area.y, bottom - tall - 4), room + 16, tall)
        inner = panels.panel(frame, box)
        y = messages.write(frame, text, inner)
        menus.draw(frame, view.menu, Box(inner.x, y, inner.w, for_menu))
        if choice := menus.chosen(frame, view.menu):
            detail = messages.rows([choice.detail], room, "sand")
            messages.write(frame, detail, inner.below(y + for_menu + 2))

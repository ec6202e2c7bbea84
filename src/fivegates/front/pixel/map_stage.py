"""A map with its figures, under a top bar or beside a sidebar."""

import math

from msgspec import Struct

from fivegates.front.box import Box
from fivegates.front.pixel import (
    figures,
    hud,
    light,
    map_panels,
    menus,
    panels,
    sprites,
)
from fivegates.front.pixel.effects import Effects
from fivegates.front.pixel.figures import Spot, Spots
from fivegates.front.pixel.frame import SMOOTH, Frame
from fivegates.front.pixel.map_panels import BESIDE, UNDER
from fivegates.front.pixel.sprites import TILE
from fivegates.front.pixel.terrain import Terrain
from fivegates.front.pixel.timeline import LUNGE, Cue, life
from fivegates.kernel.view import Figure, Map, Zone

_STEP = 0.11
_SLIDE = 0.15  # Seconds in which the map makes way for a menu.
_LEAP = 3 * TILE  # A longer move is not glided.


class _Glide(Struct):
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
        # A small map is enlarged until no more than half of its outer tiles is cut off.
        fitting = min(BESIDE.w // max(TILE, across - TILE), BESIDE.h // max(TILE, down - TILE), 3)
        # A menu that cannot be closed is part of the layout, and leaves no room for that.
        small = fitting > 1 and not (view.menu and not view.menu.back)
        dark = bool(stage.lit)
        whole = not (small or dark or stage.minimap) and across <= UNDER.w and down <= UNDER.h
        live = bool(view.clock and view.clock.live)
        area = UNDER.below(hud.top_bar_height(view)) if whole else BESIDE
        zoom = fitting if small else 2 if close and not whole and not live else 1
        placed = self._place(frame, stage, zoom)
        focus = self._spots.get(stage.focus) or Spot(0, 0, 0, "")
        middle = focus.feet - focus.height // 2
        covered = round(frame.ease("covered", map_panels.covered(frame, area, whole), _SLIDE))
        clear = area._replace(h=area.h - covered)
        left, top = self._effects.shake(frame)
        if small:
            left += (area.w - across * zoom) // 2
        else:
            left += area.x + _camera(focus.x, across * zoom, area.w, dark)
        if small and not covered:
            top += (area.h - down * zoom) // 2
        else:
            top += area.y + _camera(middle, down * zoom, clear.h, dark)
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
            _aim(frame, ground if stage.click else area, ground, TILE * zoom)
            self._figures(frame, stage, placed, clear, ground, zoom)
            self._mark(frame, clear, ground, zoom)
            for cue in cues:
                self._effects.start(frame, cue, self._spots, _where(cue, stage, zoom), zoom)
            self._effects.draw(frame, left, top)

        return map_panels.draw(frame, stage, whole, small)

    def _place(self, frame: Frame, stage: Map, zoom: int) -> list[tuple[Figure, bool, bool]]:
        """Moves the figures along. Gives each, back to front, with if it walks and faces west."""
        timeline, view, now = frame.timeline, frame.screen.view, frame.timeline.now
        span = 1 / view.clock.rate if view.clock and view.clock.live else _STEP * timeline.pace
        if span < 1.5 * SMOOTH:
            span = 0
        before, self._glides, self._spots = self._glides, {}, {}
        placed, since = [], now - min(frame.seconds, SMOOTH)
        for figure in view.figures:
            who, (wide, tall) = figure.id, figure.size
            goal = (figure.x * TILE // stage.unit, figure.y * TILE // stage.unit)
            glide = before.get(who) or _Glide(goal, goal, now - 1, False)
            if goal != glide.goal:
                start = _along(glide, since, span) if span else goal
                west = goal[0] < glide.goal[0] or (goal[0] == glide.goal[0] and glide.west)
                far = span and math.dist(goal, start) > _LEAP
                glide = _Glide(goal if far else start, goal, since, west)
            if figure.facing in ("east", "west") and glide.west != (figure.facing == "west"):
                glide.west = not glide.west
            elif (lunge := timeline.lunges.get(who)) and timeline.progress(lunge[0], LUNGE):
                foe = before.get(lunge[1], glide)
                if foe.goal[0] != goal[0]:
                    glide.west = foe.goal[0] < goal[0]
            self._glides[who] = glide
            walking = now - glide.since < span + 0.05
            x, y = goal[0] * zoom, goal[1] * zoom
            if walking and span:
                x, y = (round(along * zoom) for along in _along(glide, now, span))
            self._spots[who] = Spot(
                x + wide * TILE * zoom // 2,
                y + tall * TILE * zoom,
                tall * TILE * zoom,
                figure.facing or ("west" if glide.west else "east"),
            )
            placed.append((figure, walking, glide.west))
        if any(walking for _, walking, _ in placed):
            frame.wake()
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
        canvas, spots, (left, top, _, _) = frame.canvas, self._spots, ground
        scrolls = ground.w > area.w or ground.h > area.h
        for figure, walking, west in placed:
            spot = spots[figure.id]
            x, feet, height = spot.x + left, spot.feet + top, spot.height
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

    def _mark(self, frame: Frame, area: Box, ground: Box, zoom: int) -> None:
        """Points out the figure that the chosen row is about, and lets figures be clicked."""
        view = frame.screen.view
        chosen = menus.chosen(frame, view.menu)
        for figure in view.figures if view.menu else ():
            spot, across = self._spots[figure.id], figure.size[0] * TILE * zoom
            x, feet = ground.x + spot.x, ground.y + spot.feet
            box = Box(x - across // 2, feet - spot.height, across, spot.height)
            marked = chosen is not None and chosen.figure == figure.id
            if area.holds(x, feet - spot.height // 2):
                menus.offer(frame, figure, box)
                if marked:
                    panels.stretch(frame.canvas, "sight", box)
                    arrow = sprites.image(frame.canvas, "ui/target", scale=zoom)
                    y = box.y - arrow.h - frame.beat(0.5) % 2 * zoom
                    frame.canvas.draw(arrow, x - arrow.w // 2, y)
            elif marked:
                _beyond_the_edge(frame, figure, area, x, feet)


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
            canvas.fill((x * size, y * size, size, size), colour, 44)
            for right, down in ((0, -1), (1, 0), (0, 1), (-1, 0)):
                if (x + right, y + down) not in tiles:
                    corner = (
                        x * size + (right > 0) * (size - 1),
                        y * size + (down > 0) * (size - 1),
                    )
                    canvas.fill((*corner, 1 if right else size, 1 if down else size), colour, 130)

    across, down = ((max(axis) + 1) * size for axis in zip(*tiles, strict=True))
    image = canvas.layer((tiles, colour, size), across, down, paint)
    canvas.draw(image, left + first_x * size, top + first_y * size)


def _aim(frame: Frame, area: Box, ground: Box, size: int) -> None:
    frame.aims.append((area, ("tiles", ground.x, ground.y, size)))
    if frame.pointer and frame.pointed(area) and not frame.screen.dialog:
        x, y = (frame.pointer[0] - ground.x) // size, (frame.pointer[1] - ground.y) // size
        tile = Box(ground.x + x * size, ground.y + y * size, size, size)
        panels.stretch(frame.canvas, "sight", tile)


def _beyond_the_edge(frame: Frame, figure: Figure, area: Box, x: int, y: int) -> None:
    """What the player can see but the camera cannot is shown at the edge."""
    left = max(area.x + 1, min(area.right - 21, x - 10))
    top = max(area.y + 1, min(area.bottom - 21, y - 20))
    panels.stretch(frame.canvas, "warning", Box(left, top, 20, 20))
    sprites.icon(frame.canvas, figure.look, left + 2, top + 2)

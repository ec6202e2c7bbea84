"""A map with its figures, under a top bar or beside a sidebar."""

from fivegates.front.box import Box
from fivegates.front.pixel import (
    badges,
    figures,
    lettering,
    light,
    map_panels,
    menus,
    motes,
    panels,
    pointers,
    signs,
    sites,
    speech,
    sprites,
    surround,
    zones,
)
from fivegates.front.pixel.effects import Effects
from fivegates.front.pixel.figures import Spot
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.furniture import Furniture
from fivegates.front.pixel.placing import Placing
from fivegates.front.pixel.sprites import TILE
from fivegates.front.pixel.terrain import Terrain
from fivegates.front.pixel.timeline import Cue, life
from fivegates.kernel.view import Counter, Figure, Map, Meter

_MOTES = 12
_SIGNS = 8 * TILE
_SIGNS_SEEN = 3  # Tiles from which a place's signs can be read.
_OVERRUN = TILE  # The camera passes a map's edge, so that a click can walk off it.
_SLIDE = 0.15  # Seconds in which the map makes way for a menu.
_PAN, _FADE = 0.55, 0.4


class MapStage:
    """Lasts as long as the place does."""

    def __init__(self, effects: Effects) -> None:
        self._effects = effects
        self._terrain = Terrain()
        self._furniture = Furniture()
        self._light = light.Light()
        self._placing = Placing()
        self._sprites: dict[str, str] = {}
        self._pointers: list[Box] = []
        """Those at the edge that lead to things."""

    def draw(self, frame: Frame, stage: Map, cues: list[Cue]) -> Box:
        """Gives the room for banners."""
        if stage.camera:
            return self._draw_story(frame, stage, cues)
        canvas, view = frame.canvas, frame.screen.view
        across, down = max(map(len, stage.rows)) * TILE, len(stage.rows) * TILE
        layout, dressing = map_panels.lay_out(frame, stage), sprites.dressing(canvas, view, stage)
        area, zoom = layout.area, layout.zoom
        frame.part = area
        self._placing.move(frame, stage, zoom)
        focus = self._placing.spots.get(stage.focus) or Spot(0, 0, 0, "")
        middle = focus.feet - focus.height // 2
        boss = self._boss(frame)
        aside, above = _towards(frame, focus, boss, area) if view.clock else (0, 0)
        covered = round(frame.ease("covered", map_panels.covered(frame, layout), _SLIDE))
        clear = area._replace(h=area.h - covered)
        left, top = self._effects.shake(frame)
        if layout.centred:
            left += area.x + (area.w - across * zoom) // 2
        else:
            left += area.x + _camera(focus.x + aside, across * zoom, area.w)
        if layout.centred and not covered:
            top += clear.y + (clear.h - down * zoom) // 2
            # A roof needs some sky, and the foot of the wall can be spared.
            top += TILE * zoom // 2 * bool(dressing.roof)
        else:
            top += area.y + _camera(middle + above, down * zoom, clear.h)
        ground = Box(left, top, across * zoom, down * zoom)

        with canvas.clipped(area):
            bare = self._furniture.arrange(canvas, stage, dressing)
            if dressing.beyond:
                surround.picture(canvas, dressing, area, ground)
                walls = surround.building(canvas, dressing, ground, zoom)
                with canvas.clipped(walls.within(area)):
                    self._terrain.draw(frame, bare, area, left, top, zoom)
            else:
                self._terrain.draw(frame, bare, area, left, top, zoom)
                if not stage.lit:
                    surround.dim(canvas, area, ground)
            places = sites.of(stage, view.figures) if dressing.clearing else ()
            if places:
                sites.draw_ground(canvas, stage, dressing, places, ground, zoom)
            self._furniture.draw(frame, stage, area, ground, zoom)
            for zone in stage.zones:
                zones.draw(canvas, zone, ground, zoom, focus.facing)
            if stage.lit:
                # Darkness must hide all of the map, and no figure.
                self._terrain.draw_overhead(frame, area, left, top, zoom)
                light.torch(canvas, area, left + focus.x, top + middle, zoom, dressing.light)
                self._light.draw(frame, stage, area, left, top, zoom)
            if places:
                sites.draw_lamps(canvas, dressing.light, places, ground, zoom)
            if frame.screen.matrix:
                _matrix(frame, stage, left, top, TILE * zoom)
            _aim(frame, ground if stage.click else area, ground, TILE * zoom)
            if zoom == 1 and focus.height == TILE:
                _single_out(frame, left + focus.x, top + focus.feet)
            elif view.clock or zoom > 2:
                ring = sprites.image(canvas, "ui/ring", scale=2)
                canvas.draw(ring, left + focus.x - ring.w // 2, top + focus.feet - ring.h * 2 // 3)
            seen = self._figures(frame, stage, clear, ground, zoom, layout.barred and not view.menu)
            if not stage.lit and not frame.screen.matrix:
                self._terrain.draw_overhead(frame, area, left, top, zoom)
            zones.draw_sources(canvas, stage, view.figures, ground, zoom)
            self._mark(frame, clear, ground, zoom)
            for cue in cues:
                self._effects.start(frame, cue, self._placing.spots, _where(cue, stage, zoom), zoom)
            self._effects.draw(frame, left, top)
            # In real time, all that moves should matter.
            motes.draw(frame, () if view.clock else dressing.motes, _MOTES, area, ground)

        # In real time foes are left out, or the words would jump about as they pass.
        matters = self._boxes([it for it in seen if it.side != "foe" or not view.clock], ground)
        return map_panels.draw(frame, stage, layout, matters + self._pointers, duelling=bool(boss))

    def _boxes(self, figures: list[Figure], ground: Box) -> list[Box]:
        """With the room over their heads, where their statuses are."""
        left, top, over = ground.x, ground.y, 2 * badges.SMALL
        return [
            Box(
                left + it.x - it.height // 2,
                top + it.feet - it.height - over,
                it.height,
                it.height + over,
            )
            for it in (self._placing.spots[it.id] for it in figures)
        ]

    def _boss(self, frame: Frame) -> Spot | None:
        """Where the boss stands, if it is larger than a tile and so has a room to itself."""
        giants = [it for it in self._placing.cast if it.size != (1, 1)]
        bosses = (it for it in giants if sprites.look(frame.canvas, it.look).boss)
        return next((self._placing.spots[it.id] for it in bosses), None)

    def _draw_story(self, frame: Frame, stage: Map, cues: list[Cue]) -> Box:
        """The map has the screen to itself, and the camera keeps it clear of any speech."""
        canvas, view = frame.canvas, frame.screen.view
        area = frame.part = map_panels.story_area(frame)
        across, down = max(map(len, stage.rows)) * TILE, len(stage.rows) * TILE
        dressing = sprites.dressing(canvas, view, stage)
        fits_larger = 3 * across <= area.w and 3 * (down - TILE) <= area.h
        zoom = 1 if not frame.screen.settings.close_camera else 3 if fits_larger else 2
        self._placing.move(frame, stage, zoom)
        size = TILE * zoom
        hero, speaker = self._placing.spots[stage.focus], None if frame.bare else view.speaker
        leader = next(it for it in view.figures if it.id == stage.focus)
        x, y = stage.camera or (0, 0)
        aside = (
            round(frame.ease(("camera", axis), (far - own) * size, _PAN))
            for axis, far, own in (("x", x, leader.x), ("y", y, leader.y))
        )
        x, y = hero.x + next(aside), hero.feet - size // 2 + next(aside)
        left = area.x + _camera(x, across * zoom, area.w, 0)
        top = area.y + _camera(y, down * zoom, area.h, 0)
        words = speech.box_for(view, speaker, area).y if speaker else area.bottom
        hidden = max(top + min(y + 2 * size, down * zoom) - words, 0) if speaker else 0
        if speaker and down * zoom - size <= area.h:
            # A room rises no further than it must to show the hero and whoever stands south.
            least = top + max(y + size // 2, min(y + size * 3 // 2, down * zoom - size)) - words
            hidden = max(0, least, min(top - area.y, top + down * zoom - words))
        top -= round(frame.ease("covered", hidden, _SLIDE))
        ground = Box(left, top, across * zoom, down * zoom)
        with canvas.clipped(area):
            surround.draw(canvas, stage, dressing, area, ground, zoom)
            with canvas.clipped(ground.within(area)):
                self._terrain.draw(frame, stage, area, left, top, zoom)
            if stage.click:
                _aim(frame, ground, ground, size)
            else:
                frame.aims.append((area, ("tiles", left, top, size)))
            seen = self._figures(frame, stage, area, ground, zoom)
            self._terrain.draw_overhead(frame, area, left, top, zoom)
            self._mark(frame, area, ground, zoom)
            for cue in cues:
                self._effects.start(frame, cue, self._placing.spots, _where(cue, stage, zoom), zoom)
            self._effects.draw(frame, left, top)
            motes.draw(frame, dressing.motes, _MOTES, area, ground)
            if shade := round(frame.ease("dark", 255 * stage.dark, _FADE, 4)):
                canvas.fill(area, "ink", shade)
        return map_panels.draw_story(frame, area, self._boxes(seen, ground))

    def _figures(
        self, frame: Frame, stage: Map, area: Box, ground: Box, zoom: int, cornered: bool = False
    ) -> list[Figure]:
        """Draws those in the camera's sight, back to front, and gives them.

        With `cornered`, the player's statuses go in a corner, lest they seem a foe's.
        """
        canvas, placing, (left, top, _, _) = frame.canvas, self._placing, ground
        spots = placing.spots
        west, east, north, south = area.x - left, area.right - left, area.y - top, area.bottom - top
        seen, beyond = [], []
        for figure in placing.cast:
            spot = spots[figure.id]
            x, y = spot.x, spot.feet - spot.height // 2
            across = west - x if x < west else x - east
            down = north - y if y < north else y - south
            outside = across if across > down else down
            if outside > 0:
                beyond.append((outside, figure, x + left, spot.feet + top))
            if outside < spot.height:
                seen.append(figure)
        seen.sort(key=lambda it: (it.side != "thing", spots[it.id].feet))
        view, player = frame.screen.view, spots.get(stage.focus)
        listed = any(isinstance(it, Meter | Counter) and it.badges for it in view.hud)
        dressing = sprites.dressing(canvas, view, stage)
        for figure in seen:
            spot, glide = spots[figure.id], placing.glides[figure.id]
            x, feet = spot.x + left, spot.feet + top
            if (key := self._sprites.get(figure.look)) is None:
                key = self._sprites[figure.look] = sprites.dressed(canvas, dressing, figure.look)
            way, walking = figure.facing or glide.way, glide.since > placing.stepped
            # A giant keeps its eyes on the player, whichever way it steps.
            turned = player.x < spot.x if player and figure.size != (1, 1) else glide.west
            if figure.id not in stage.pictured:
                scale = (
                    max(1, zoom - 1) if dressing.small_things and figure.side == "thing" else zoom
                )
                figures.draw(frame, figure, key, x, feet, scale, turned, spots, walking, way)
            if not (figure.meters or figure.badges) or (listed and figure.id == stage.focus):
                continue
            if cornered and figure.id == stage.focus:
                badges.draw(frame, figure.badges, area.inset(2, 0))
            else:
                self._overhead(frame, stage, figure, x, feet, zoom)
        for figure in [figure for figure in seen if figure.signs]:
            spot = spots[figure.id]
            if _is_read(frame, figure, spot, player or spot, ground):
                own = len(sprites.frames(canvas, self._sprites[figure.look])[0]) * zoom
                x, bottom = _for_signs(frame, figure, spot, player or spot, max(own, spot.height))
                signs.draw_above(frame, figure.signs, left + x, top + bottom, _SIGNS)
        self._pointers = []
        if beyond and not frame.screen.view.menu:
            shown = pointers.draw_nearest(frame, stage, beyond, area, zoom)
            self._pointers = [box for it, box in shown if it.side == "thing"]
            self._placing.leave_alone(beyond, {stage.focus, *(it.id for it, _ in shown)}, zoom)
        return seen

    def _overhead(
        self, frame: Frame, stage: Map, figure: Figure, x: int, feet: int, zoom: int
    ) -> None:
        """Its life, if it is hurt or large, and its statuses."""
        meter, large = life(figure) if figure.id != stage.focus else None, figure.size != (1, 1)
        value = frame.timeline.lives.get(figure.id, meter.value) if meter else 0
        barred = meter and (large or value < meter.most)
        if not (barred or figure.badges):
            return
        spot = self._placing.spots[figure.id]
        own = len(sprites.frames(frame.canvas, self._sprites[figure.look])[0]) * zoom
        height, me = max(spot.height, own), self._placing.spots.get(stage.focus, spot)
        head = feet - height
        if stage.unit == 1 and me.x == spot.x and 0 < spot.feet - me.feet <= height:
            head = feet + badges.SMALL + 7  # Above, they would hide the player.
        if meter and barred:
            across = figure.size[0] * TILE * zoom - 2
            box = Box(x - across // 2, head - 5 - 7 * large, across, 4 + 2 * large)
            panels.bar(frame, figure.id, meter, box, value)
        badges.draw_above(frame, figure.badges, x, head - 6 - 7 * large, 4 * TILE, badges.SMALL)

    def _mark(self, frame: Frame, area: Box, ground: Box, zoom: int) -> None:
        """Points out the figure that the chosen row is about, and lets figures be clicked."""
        view = frame.screen.view
        chosen = menus.chosen(frame, view.menu)
        for figure in view.figures if view.menu else ():
            spot, across = self._placing.spots[figure.id], figure.size[0] * TILE * zoom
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
                pointers.draw(frame, figure, area, x, feet)


def _camera(focus: int, length: int, room: int, overrun: int = _OVERRUN) -> int:
    """Where the map starts along one axis."""
    if length <= room:
        return (room - length) // 2
    return max(room - length - overrun, min(overrun, room // 2 - focus))


def _where(cue: Cue, stage: Map, zoom: int) -> Spot | None:
    if cue.event.at is None:
        return None
    x, y = (along * TILE * zoom // stage.unit for along in cue.event.at)
    return Spot(x + TILE * zoom // 2, y + TILE * zoom, TILE * zoom, "east")


def _is_read(frame: Frame, figure: Figure, spot: Spot, player: Spot, ground: Box) -> bool:
    """A place's signs show from close by, under the pointer, or while there is a choice to make."""
    if figure.side != "thing" or frame.screen.view.menu:
        return True
    size = spot.height
    near = max(abs(spot.x - player.x), abs(spot.feet - player.feet)) <= _SIGNS_SEEN * size
    return near or frame.pointed(
        Box(ground.x + spot.x - size // 2, ground.y + spot.feet - size, size, size)
    )


def _for_signs(
    frame: Frame, figure: Figure, spot: Spot, player: Spot, tall: int
) -> tuple[int, int]:
    """The middle and the bottom of a figure's signs."""
    head = spot.feet - tall + 2
    if figure.side != "thing" or frame.screen.view.menu:
        # At the shoulder, since an arrow may stand over the head.
        return spot.x + spot.height, head
    hides = (
        0 < spot.feet - player.feet <= tall + spot.height // 2
        and abs(spot.x - player.x) < _SIGNS // 2
    )
    return spot.x, spot.feet + signs.TALL if hides else head


def _single_out(frame: Frame, x: int, feet: int) -> None:
    """Where the player's figure is one small tile, it has a ring under it and an arrow over it."""
    ring, arrow = (sprites.image(frame.canvas, f"ui/{name}") for name in ("ring", "turn"))
    frame.canvas.draw(ring, x - ring.w // 2, feet - ring.h // 2 - 1)
    frame.canvas.draw(arrow, x - arrow.w // 2, feet - TILE - arrow.h - 2)


def _towards(frame: Frame, focus: Spot, boss: Spot | None, area: Box) -> tuple[int, int]:
    """How far the camera leans from the player, to have the boss in sight too."""
    right, down = (boss.x - focus.x, boss.feet - boss.height - focus.feet) if boss else (0, 0)
    right, down = (
        max(-it // 4, min(it // 4, far // 2)) for it, far in ((area.w, right), (area.h, down))
    )
    return round(frame.ease("aside", right, _PAN)), round(frame.ease("above", down, _PAN))


def _matrix(frame: Frame, stage: Map, left: int, top: int, size: int) -> None:
    for y, row in enumerate(stage.matrix):
        frame.canvas.fill((left, top + y * size, len(row) * size, size), "ink", 190)
        for x, mark in enumerate(row):
            image = lettering.label(frame.canvas, mark, scale=min(2, size // TILE))
            corner = (x * size + (size - image.w) // 2, y * size + (size - image.h) // 2)
            frame.canvas.draw(image, left + corner[0], top + corner[1])


def _aim(frame: Frame, area: Box, ground: Box, size: int) -> None:
    frame.aims.append((area, ("tiles", ground.x, ground.y, size)))
    if frame.pointer and frame.pointed(area) and not frame.screen.dialog:
        x, y = (frame.pointer[0] - ground.x) // size, (frame.pointer[1] - ground.y) // size
        tile = Box(ground.x + x * size, ground.y + y * size, size, size)
        panels.stretch(frame.canvas, "sight", tile)

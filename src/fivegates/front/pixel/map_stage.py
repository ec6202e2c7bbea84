"""A map with its figures, under a top bar or beside a sidebar."""

from fivegates.front.box import Box
from fivegates.front.pixel import (
    framing,
    landmarks,
    lettering,
    light,
    map_panels,
    motes,
    panels,
    sites,
    sprites,
    surround,
    vista,
    zones,
)
from fivegates.front.pixel.effects import Effects
from fivegates.front.pixel.figures import Spot
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.furniture import Furniture
from fivegates.front.pixel.map_figures import MapFigures
from fivegates.front.pixel.placing import Placing
from fivegates.front.pixel.sprites import TILE
from fivegates.front.pixel.terrain import Terrain
from fivegates.front.pixel.timeline import Cue
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import Figure, Map

_MOTES = 12
_FADE = 0.4
_ARROW_FADE = 0.2
_LAMP = 2 * TILE
_THROUGH = 120  # How well the player shows through a roof or a tree.


class MapStage:
    """Lasts as long as the place does."""

    def __init__(self, effects: Effects) -> None:
        self._effects = effects
        self._terrain = Terrain()
        self._furniture = Furniture()
        self._light = light.Light()
        self._placing = Placing()
        self._figures = MapFigures(self._placing)
        self._fires: list[tuple[str, Box]] = []
        """The landmarks that are drawn over the darkness."""
        self._size = TILE
        """Of a tile on the canvas."""

    def draw(self, frame: Frame, stage: Map, cues: list[Cue]) -> Box:
        """Gives the room for banners."""
        if stage.camera:
            return self._draw_story(frame, stage, cues)
        canvas, view = frame.canvas, frame.screen.view
        layout, dressing = map_panels.lay_out(frame, stage), sprites.dressing(canvas, view, stage)
        area, zoom = layout.area, layout.zoom
        frame.part = area
        if layout.footed and (picture := vista.of(canvas, view, stage)):
            vista.draw(frame, stage, picture, area, cues, self._effects)
            return map_panels.draw(frame, stage, layout, [], False)
        size = self._size = layout.size
        self._placing.move(frame, stage, size)
        focus, boss = self._placing.spots.get(stage.focus) or Spot(0, 0, 0, ""), self._boss(frame)
        ground, clear = framing.follow(frame, stage, layout, focus, boss)
        right, down = self._effects.shake(frame)
        ground = ground._replace(x=ground.x + right, y=ground.y + down)
        with canvas.clipped(area):
            if layout.room:
                surround.draw_room(canvas, layout.room, area, ground, zoom)
            else:
                self._ground(frame, stage, dressing, area, ground, zoom)
            self._lights(frame, stage, dressing, focus, area, ground, zoom)
            if frame.screen.matrix:
                _matrix(frame, stage, ground.x, ground.y, size)
            _aim(frame, ground if stage.click else area, ground, size)
            _single_out(frame, dressing, focus, ground, zoom)
            seen = self._figures.draw(frame, stage, clear, ground, zoom, size)
            if not stage.lit and not frame.screen.matrix:
                self._overhead(frame, area, ground, zoom)
            zones.draw_sources(canvas, stage, view.figures, ground, size)
            if boss or dressing.fine or (dressing.rims and stage.zones):
                bodies = {it.id: self._figures.body(it, ground, zoom) for it in seen}
            else:
                bodies = {}
            zones.draw_signs(canvas, stage, ground, size, list(bodies.values()))
            if (boss or dressing.fine) and not view.menu:
                tall = next(
                    (self._figures.sizes[it.look][1] for it in seen if it.id == stage.focus), TILE
                )
                others = [box for who, box in bodies.items() if boss and who != stage.focus]
                _point_out(frame, focus, tall, ground, max(1, zoom - dressing.fine), others)
            self._figures.mark(frame, clear, ground, zoom)
            self._play(frame, stage, cues, ground, zoom)
            # In real time, all that moves should matter.
            motes.draw(frame, () if view.clock else dressing.motes, _MOTES, area, ground)

        # In real time foes are left out, or the words would jump about as they pass.
        matters = self._boxes([it for it in seen if it.side != "foe" or not view.clock], ground)
        matters += self._figures.pointers
        if not view.clock:
            matters += zones.glowing_boxes(canvas, stage, ground, size)
        return map_panels.draw(frame, stage, layout, matters, bool(boss))

    def _ground(
        self, frame: Frame, stage: Map, dressing: Dressing, area: Box, ground: Box, zoom: int
    ) -> None:
        """The tiles, with what lies round them and what stands on them."""
        canvas = frame.canvas
        if surround.painting(canvas, stage, dressing, area, ground, zoom):
            return
        bare = self._furniture.arrange(canvas, stage, dressing)
        if dressing.beyond:
            surround.picture(canvas, dressing, area, ground)
            with canvas.clipped(surround.building(canvas, dressing, ground, zoom).within(area)):
                self._terrain.draw(frame, bare, area, ground.x, ground.y, zoom)
        else:
            self._terrain.draw(frame, bare, area, ground.x, ground.y, zoom)
            if not stage.lit:
                surround.dim(canvas, area, ground)
        if dressing.clearing and (places := sites.of(stage, frame.screen.view.figures)):
            sites.draw_ground(canvas, stage, dressing, places, ground, zoom)
        self._furniture.draw(frame, stage, area, ground, zoom)
        self._fires = landmarks.draw(frame, stage, dressing, area, ground, zoom)

    def _lights(
        self,
        frame: Frame,
        stage: Map,
        dressing: Dressing,
        focus: Spot,
        area: Box,
        ground: Box,
        zoom: int,
    ) -> None:
        """Zones, darkness and lamps, which lie over the ground and under the figures."""
        canvas, (left, top, _, _) = frame.canvas, ground
        bright = [it for it in stage.zones if stage.lit and sprites.look(canvas, it.look).glow]
        for zone in stage.zones:
            if zone not in bright:
                zones.draw(canvas, zone, ground, self._size, focus.facing)
        if stage.lit:
            # Darkness must hide all of the map, and no figure.
            self._terrain.draw_overhead(frame, area, left, top, zoom)
            middle = top + focus.feet - focus.height // 2
            if not dressing.clearing:  # Open country has the moon.
                light.torch(canvas, area, left + focus.x, middle, zoom, dressing.light)
            self._light.draw(frame, stage, area, left, top, zoom)
            for zone in bright:
                zones.draw(canvas, zone, ground, self._size, focus.facing)
            landmarks.draw_fires(frame, self._fires, dressing.light)
            landmarks.draw_glowing(frame, stage, dressing, area, ground, zoom)
        if dressing.clearing and (places := sites.of(stage, frame.screen.view.figures)):
            sites.draw_lamps(canvas, dressing.light, places, ground, zoom)

    def _overhead(self, frame: Frame, area: Box, ground: Box, zoom: int) -> None:
        if self._terrain.draw_overhead(frame, area, ground.x, ground.y, zoom):
            frame.canvas.ops += (
                ("draw", *it[1:4], min(it[4], _THROUGH))
                for it in self._figures.hero
                if it[0] == "draw"
            )

    def _play(self, frame: Frame, stage: Map, cues: list[Cue], ground: Box, zoom: int) -> None:
        for cue in cues:
            self._effects.start(
                frame, cue, self._placing.spots, _where(cue, stage, self._size), zoom
            )
        self._effects.draw(frame, ground.x, ground.y)

    def _boxes(self, figures: list[Figure], ground: Box) -> list[Box]:
        """With the room over their heads, where their signs are."""
        left, top, over = ground.x, ground.y, TILE + 1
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
        dressing = sprites.dressing(canvas, view, stage)
        zoom = framing.story_zoom(frame, stage, area)
        size = self._size = TILE * zoom
        self._placing.move(frame, stage, size)
        ground = framing.story(frame, stage, area, self._placing.spots[stage.focus], zoom)
        left, top = ground.x, ground.y
        with canvas.clipped(area):
            surround.draw(canvas, stage, dressing, area, ground, zoom)
            with canvas.clipped(ground.within(area)):
                self._terrain.draw(frame, stage, area, left, top, zoom)
            if stage.click:
                _aim(frame, ground, ground, size)
            else:
                frame.aims.append((area, ("tiles", left, top, size)))
            seen = self._figures.draw(frame, stage, area, ground, zoom, size)
            self._overhead(frame, area, ground, zoom)
            self._figures.mark(frame, area, ground, zoom)
            self._play(frame, stage, cues, ground, zoom)
            motes.draw(frame, dressing.motes, _MOTES, area, ground)
            if shade := round(frame.ease("dark", 255 * stage.dark, _FADE, 4)):
                canvas.fill(area, "ink", shade)
        return map_panels.draw_story(frame, area, self._boxes(seen, ground))


def _where(cue: Cue, stage: Map, size: int) -> Spot | None:
    if cue.event.at is None:
        return None
    x, y = (along * size // stage.unit for along in cue.event.at)
    return Spot(x + size // 2, y + size, size, "east")


def _single_out(frame: Frame, dressing: Dressing, focus: Spot, ground: Box, zoom: int) -> None:
    """A ring under a player who could be lost among others, and an arrow over a small one."""
    canvas, x, feet = frame.canvas, ground.x + focus.x, ground.y + focus.feet
    if dressing.rims and dressing.dusk:
        light.glow(
            canvas,
            Box(x, feet - focus.height // 3, 0, 0).inset(-_LAMP * zoom, -_LAMP * zoom),
            dressing.light,
        )
    if zoom == 1 and focus.height == TILE:
        ring, arrow = (sprites.image(canvas, f"ui/{name}") for name in ("ring", "turn"))
        canvas.draw(ring, x - ring.w // 2, feet - ring.h // 2 - 1)
        canvas.draw(arrow, x - arrow.w // 2, feet - TILE * 3 // 2 - arrow.h)
    elif frame.screen.view.clock or zoom > 2:
        ring = sprites.image(canvas, "ui/ring", scale=2)
        canvas.draw(ring, x - ring.w // 2, feet - ring.h * 2 // 3)


def _point_out(
    frame: Frame, focus: Spot, tall: int, ground: Box, zoom: int, others: list[Box]
) -> None:
    """An arrow over the player, who is small beside a giant. On another it would seem theirs."""
    arrow = sprites.image(frame.canvas, "ui/turn", scale=zoom)
    head = ground.y + focus.feet - tall * zoom
    box = Box(ground.x + focus.x - arrow.w // 2, head - arrow.h - 2, arrow.w, arrow.h)
    if alpha := round(
        frame.ease("arrow", 255 * (not any(map(box.overlap, others))), _ARROW_FADE, 8)
    ):
        frame.canvas.draw(arrow, box.x, box.y, alpha)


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

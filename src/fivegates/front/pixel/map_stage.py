"""A map with its figures, under a top bar or beside a sidebar."""

from collections.abc import Iterable

from fivegates.front.box import Box
from fivegates.front.pixel import (
    badges,
    crowding,
    figures,
    footing,
    framing,
    landmarks,
    lettering,
    light,
    map_panels,
    menus,
    motes,
    panels,
    pointers,
    signs,
    sites,
    sprites,
    surround,
    tags,
    vista,
    zones,
)
from fivegates.front.pixel.effects import Effects
from fivegates.front.pixel.figures import Spot
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.furniture import Furniture
from fivegates.front.pixel.ops import Op
from fivegates.front.pixel.placing import Placing, leaning
from fivegates.front.pixel.sprites import TILE
from fivegates.front.pixel.terrain import Terrain
from fivegates.front.pixel.timeline import Cue
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import Counter, Figure, Map, Meter

_MOTES = 12
_SIGNS = 8 * TILE
_SIGNS_SEEN = 3  # Tiles from which a place's signs can be read.
_FADE = 0.4
_LEAN = 0.2
_GRAZE = 2  # Sprites seldom fill their corners, and a graze hides nothing.
_FEW = 40  # Of figures in sight. Among more there is no clear place to look for.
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
        self._sprites: dict[str, str] = {}
        self._sizes: dict[str, tuple[int, int]] = {}
        """Of each look's sprite, in its own pixels."""
        self._bosses: set[str] = set()
        self._pointers: list[Box] = []
        """Those at the edge that words must keep off."""
        self._fires: list[tuple[str, Box]] = []
        """The landmarks that are drawn over the darkness."""
        self._size = TILE
        """Of a tile on the canvas."""
        self._hero: list[Op] = []
        """What drew the player in this frame."""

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
            seen = self._figures(frame, stage, clear, ground, zoom)
            if not stage.lit and not frame.screen.matrix:
                self._overhead(frame, area, ground, zoom)
            zones.draw_sources(canvas, stage, view.figures, ground, size)
            if boss or dressing.fine or (dressing.rims and stage.zones):
                bodies = {it.id: self._body(it, ground, zoom) for it in seen}
            else:
                bodies = {}
            zones.draw_signs(canvas, stage, ground, size, list(bodies.values()))
            if (boss or dressing.fine) and not view.menu:
                tall = next((self._sizes[it.look][1] for it in seen if it.id == stage.focus), TILE)
                others = [box for who, box in bodies.items() if boss and who != stage.focus]
                _point_out(frame, focus, tall, ground, max(1, zoom - dressing.fine), others)
            self._mark(frame, clear, ground, zoom)
            self._play(frame, stage, cues, ground, zoom)
            # In real time, all that moves should matter.
            motes.draw(frame, () if view.clock else dressing.motes, _MOTES, area, ground)

        # In real time foes are left out, or the words would jump about as they pass.
        matters = self._boxes([it for it in seen if it.side != "foe" or not view.clock], ground)
        matters += self._pointers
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
                ("draw", *it[1:4], min(it[4], _THROUGH)) for it in self._hero if it[0] == "draw"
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
            seen = self._figures(frame, stage, area, ground, zoom)
            self._overhead(frame, area, ground, zoom)
            self._mark(frame, area, ground, zoom)
            self._play(frame, stage, cues, ground, zoom)
            motes.draw(frame, dressing.motes, _MOTES, area, ground)
            if shade := round(frame.ease("dark", 255 * stage.dark, _FADE, 4)):
                canvas.fill(area, "ink", shade)
        return map_panels.draw_story(frame, area, self._boxes(seen, ground))

    def _figures(self, frame: Frame, stage: Map, area: Box, ground: Box, zoom: int) -> list[Figure]:
        """Draws those in the camera's sight, back to front, and gives them."""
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
        if dressing.rims or (view.clock and self._bosses):
            # A boss spills over its tile, and must not hide those round it.
            seen.sort(key=lambda it: _standing(frame, it) in ("ally", "foe"))
        self._pointers, self._hero = [], []
        if beyond and not view.menu:
            # Under the figures, since what is here matters more than what is coming.
            few = seen if len(seen) <= _FEW else ()
            here = (spots[it.id] for it in few if it.side != "thing")
            shown = pointers.draw_nearest(frame, stage, beyond, area, zoom, _squares(here, ground))
            self._pointers = [box for it, box in shown if it.side == "thing" or not view.clock]
            self._placing.leave_alone(beyond, {stage.focus, *(it.id for it, _ in shown)}, zoom)
        hero, tagged = None, []
        for look in {it.look for it in seen} - self._sprites.keys():
            self._sprites[look] = sprites.dressed(canvas, dressing, look)
            grid = sprites.frames(canvas, self._sprites[look])[0]
            self._sizes[look] = len(grid[0]), len(grid)
            if sprites.look(canvas, look).boss:
                self._bosses.add(look)
        # In a painting a boss has its place, such as on its hoard.
        if player and not dressing.painting:
            for boss in seen:
                if boss.id != stage.focus and boss.look in self._bosses:
                    spots[boss.id] = self._clear_of(frame, boss, player, zoom)
        if dressing.rims:
            self._footings(frame, stage, dressing, seen, ground, zoom)
        if view.clock:
            self._ease_apart(frame, stage, seen, zoom)
            if player and len(seen) <= _FEW:
                self._roll_aside(frame, stage, seen, player)
        for figure in seen:
            if figure.id == stage.focus:
                hero = figure
                continue
            self._figure(frame, stage, dressing, figure, ground, zoom)
            if figure.badges or (
                figure.meters
                and (
                    figure.size != (1, 1)
                    or tags.is_hurt(frame, figure)
                    or (stage.lit and tags.is_listed(frame, figure))
                )
            ):
                tagged.append(figure)
        for figure in tagged:
            tags.draw(frame, figure, self._body(figure, ground, zoom))
        if hero:
            # Last, so that no giant and nobody's tag can hide the player.
            before = len(canvas.ops)
            self._figure(frame, stage, dressing, hero, ground, zoom)
            self._hero = canvas.ops[before:][-1:]
            if hero.badges and not listed:
                # In a corner, lest they seem a foe's.
                badges.draw(frame, hero.badges, area.inset(2, 2))
        for figure in [figure for figure in seen if figure.signs]:
            spot = spots[figure.id]
            if _is_read(frame, figure, spot, player or spot, ground):
                own = self._sizes[figure.look][1] * zoom
                x, bottom = _for_signs(frame, figure, spot, player or spot, max(own, spot.height))
                signs.draw_above(frame, figure.signs, left + x, top + bottom, _SIGNS)
        return seen

    def _clear_of(self, frame: Frame, boss: Figure, player: Spot, zoom: int) -> Spot:
        spot, (wide, tall) = self._placing.spots[boss.id], self._sizes[boss.look]
        lean = leaning(spot, boss.size[0] * self._size, (wide * zoom, tall * zoom), player)
        right, down = (
            round(frame.ease(("lean", boss.id, axis), far, _LEAN)) for axis, far in enumerate(lean)
        )
        return Spot(spot.x + right, spot.feet + down, spot.height, spot.facing)

    def _footings(
        self, frame: Frame, stage: Map, dressing: Dressing, seen: list[Figure], at: Box, zoom: int
    ) -> None:
        for figure in seen:
            spot = self._placing.spots[figure.id]
            if frame.screen.view.clock and _standing(frame, figure) == "foe":
                footing.ring(frame.canvas, at.x + spot.x, at.y + spot.feet, zoom)
            elif stage.lit and footing.wades(frame.canvas, stage, dressing, figure):
                footing.ripples(frame, at.x + spot.x, at.y + spot.feet, zoom)

    def _ease_apart(self, frame: Frame, stage: Map, seen: list[Figure], zoom: int) -> None:
        foes = [it for it in seen if it.side == "foe"]
        if not 0 < len(foes) <= crowding.MOST:
            return
        if not (player := next((it for it in seen if it.id == stage.focus), None)):
            return
        # In an order that lasts, or two would trade places as they pass.
        foes.sort(key=lambda it: (it.size == (1, 1), it.id))
        own, *bodies = (
            self._body(it, Box(0, 0, 0, 0), zoom).inset(_GRAZE, _GRAZE) for it in (player, *foes)
        )
        giants, spots = sum(it.size != (1, 1) for it in foes), self._placing.spots
        shifts = crowding.apart(own, bodies[:giants], bodies[giants:], self._size)
        for foe, shift in zip(foes, shifts, strict=True):
            right, down = (
                round(frame.ease(("apart", foe.id, axis), far, _LEAN))
                for axis, far in enumerate(shift)
            )
            spot = spots[foe.id]
            spots[foe.id] = Spot(spot.x + right, spot.feet + down, spot.height, spot.facing)

    def _roll_aside(self, frame: Frame, stage: Map, seen: list[Figure], player: Spot) -> None:
        """A thing in the middle of a round zone, such as a bomb, must not seem to be worn."""
        middles, size = zones.middles(frame.canvas, stage), self._size
        for thing in seen if middles else ():
            if thing.side == "thing" and (thing.x // stage.unit, thing.y // stage.unit) in middles:
                spot = self._placing.spots[thing.id]
                right, down = spot.x - player.x, spot.feet - player.feet
                behind = abs(right) < size and -3 * size // 2 < down < size // 2
                far = behind * ((size if right > 0 else -size) - right)
                x = spot.x + round(frame.ease(("aside", thing.id), far, _LEAN))
                self._placing.spots[thing.id] = Spot(x, spot.feet, spot.height, spot.facing)

    def _figure(
        self, frame: Frame, stage: Map, dressing: Dressing, figure: Figure, ground: Box, zoom: int
    ) -> None:
        placing, spots = self._placing, self._placing.spots
        if figure.id in stage.pictured:
            return
        spot, glide = spots[figure.id], placing.glides[figure.id]
        x, feet, turned = spot.x + ground.x, spot.feet + ground.y, glide.west
        way, walking = figure.facing or glide.way, glide.since > placing.stepped
        if figure.size != (1, 1) and (player := spots.get(stage.focus)):
            # A giant keeps its eyes on the player, whichever way it steps.
            turned = player.x < spot.x
        small = dressing.fine or (dressing.small_things and figure.side == "thing")
        scale = max(1, zoom - 1) if small else zoom
        standing = _standing(frame, figure) if dressing.rims else ""
        key = self._sprites[figure.look]
        # Only the player's side is rimmed, so that it stands out of a crowd. In the dark the torch
        # does that.
        rim: sprites.Tint = "ally" if standing == "ally" and not stage.lit else ""
        figures.draw(frame, figure, key, x, feet, scale, turned, spots, walking, way, rim)

    def _body(self, figure: Figure, ground: Box, zoom: int) -> Box:
        """What its tiles and its picture cover."""
        spot, (wide, tall) = self._placing.spots[figure.id], self._sizes[figure.look]
        across, tall = max(figure.size[0] * self._size, wide * zoom), max(spot.height, tall * zoom)
        return Box(ground.x + spot.x - across // 2, ground.y + spot.feet - tall, across, tall)

    def _mark(self, frame: Frame, area: Box, ground: Box, zoom: int) -> None:
        """Points out the figure that the chosen row is about, and lets figures be clicked."""
        view = frame.screen.view
        chosen = menus.chosen(frame, view.menu)
        for figure in view.figures if view.menu else ():
            spot, across = self._placing.spots[figure.id], figure.size[0] * self._size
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


def _squares(spots: Iterable[Spot], ground: Box) -> list[pointers.Square]:
    x, y = ground.x, ground.y
    return [(x + it.x - (h := it.height) // 2, y + it.feet - h, h, h) for it in spots]


def _standing(frame: Frame, figure: Figure) -> str:
    if figure.side == "thing":
        return ""
    return "boss" if sprites.look(frame.canvas, figure.look).boss else figure.side


def _where(cue: Cue, stage: Map, size: int) -> Spot | None:
    if cue.event.at is None:
        return None
    x, y = (along * size // stage.unit for along in cue.event.at)
    return Spot(x + size // 2, y + size, size, "east")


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
    if alpha := round(frame.ease("arrow", 255 * (not any(map(box.overlap, others))), _LEAN, 8)):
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

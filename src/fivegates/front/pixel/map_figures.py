"""The figures on a map: who is in sight, in what order they are drawn, and their tags."""

from collections.abc import Iterable

from fivegates.front.box import Box
from fivegates.front.pixel import (
    badges,
    crowding,
    figures,
    footing,
    menus,
    panels,
    pointers,
    signs,
    sprites,
    tags,
    zones,
)
from fivegates.front.pixel.figures import Spot
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.ops import Op
from fivegates.front.pixel.placing import Placing, leaning
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import Counter, Figure, Map, Meter

_SIGNS = 8 * TILE
_SIGNS_SEEN = 3  # Tiles from which a place's signs can be read.
_LEAN = 0.2
_GRAZE = 2  # Sprites seldom fill their corners, and a graze hides nothing.
_FEW = 40  # Of figures in sight. Among more there is no clear place to look for.


class MapFigures:
    """Lasts as long as the place does."""

    def __init__(self, placing: Placing) -> None:
        self._placing = placing
        self._sprites: dict[str, str] = {}
        self._bosses: set[str] = set()
        self._size = TILE
        """Of a tile on the canvas."""
        self.sizes: dict[str, tuple[int, int]] = {}
        """Of each look's sprite, in its own pixels."""
        self.pointers: list[Box] = []
        """Those at the edge that words must keep off."""
        self.hero: list[Op] = []
        """What drew the player in this frame."""

    def draw(
        self, frame: Frame, stage: Map, area: Box, ground: Box, zoom: int, size: int
    ) -> list[Figure]:
        """Draws those in the camera's sight, back to front, and gives them."""
        canvas, placing, (left, top, _, _) = frame.canvas, self._placing, ground
        spots, self._size = placing.spots, size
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
        self.pointers, self.hero = [], []
        if beyond and not view.menu:
            # Under the figures, since what is here matters more than what is coming.
            few = seen if len(seen) <= _FEW else ()
            here = (spots[it.id] for it in few if it.side != "thing")
            shown = pointers.draw_nearest(frame, stage, beyond, area, zoom, _squares(here, ground))
            self.pointers = [box for it, box in shown if it.side == "thing" or not view.clock]
            self._placing.leave_alone(beyond, {stage.focus, *(it.id for it, _ in shown)}, zoom)
        hero, tagged = None, []
        for look in {it.look for it in seen} - self._sprites.keys():
            self._sprites[look] = sprites.dressed(canvas, dressing, look)
            grid = sprites.frames(canvas, self._sprites[look])[0]
            self.sizes[look] = len(grid[0]), len(grid)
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
            tags.draw(frame, figure, self.body(figure, ground, zoom))
        if hero:
            # Last, so that no giant and nobody's tag can hide the player.
            before = len(canvas.ops)
            self._figure(frame, stage, dressing, hero, ground, zoom)
            self.hero = canvas.ops[before:][-1:]
            if hero.badges and not listed:
                # In a corner, lest they seem a foe's.
                badges.draw(frame, hero.badges, area.inset(2, 2))
        for figure in [figure for figure in seen if figure.signs]:
            spot = spots[figure.id]
            if _is_read(frame, figure, spot, player or spot, ground):
                own = self.sizes[figure.look][1] * zoom
                x, bottom = _for_signs(frame, figure, spot, player or spot, max(own, spot.height))
                signs.draw_above(frame, figure.signs, left + x, top + bottom, _SIGNS)
        return seen

    def _clear_of(self, frame: Frame, boss: Figure, player: Spot, zoom: int) -> Spot:
        spot, (wide, tall) = self._placing.spots[boss.id], self.sizes[boss.look]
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
            self.body(it, Box(0, 0, 0, 0), zoom).inset(_GRAZE, _GRAZE) for it in (player, *foes)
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

    def body(self, figure: Figure, ground: Box, zoom: int) -> Box:
        """What its tiles and its picture cover."""
        spot, (wide, tall) = self._placing.spots[figure.id], self.sizes[figure.look]
        across, tall = max(figure.size[0] * self._size, wide * zoom), max(spot.height, tall * zoom)
        return Box(ground.x + spot.x - across // 2, ground.y + spot.feet - tall, across, tall)

    def mark(self, frame: Frame, area: Box, ground: Box, zoom: int) -> None:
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

"""What cues leave on the stage: floating numbers, particles, sprites played once, and shaking."""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from fivegates.front.pixel import lettering, sprites
from fivegates.front.pixel.figures import Spot, Spots
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.timeline import Cue, subject
from fivegates.kernel.theme import Show
from fivegates.kernel.view import Figure

_MOST = 400
_SHAKE = 0.25


class Spray(NamedTuple):
    """Distances are in a sprite's pixels, over a particle's whole life."""

    colours: tuple[str, ...]
    """A particle passes through them as it ages."""
    motes: int
    reach: int
    drop: int
    """Negative rises."""
    seconds: float


_SPRAYS: dict[Show, Spray] = {
    "blow": Spray(("white", "lemon", "coral", "red"), 12, 16, 12, 0.4),
    "heal": Spray(("white", "lime", "green"), 14, 10, -22, 0.8),
    "fall": Spray(("white", "silver", "grey", "slate"), 24, 18, -10, 0.7),
    "sparkle": Spray(("white", "lemon", "gold"), 10, 12, -8, 0.5),
    "ice": Spray(("white", "ice", "sky", "blue"), 32, 22, 14, 0.7),
    "fire": Spray(("lemon", "gold", "orange", "red", "dusk"), 40, 13, -30, 0.8),
    "lightning": Spray(("white", "lemon", "ice"), 20, 24, 0, 0.35),
    "magic": Spray(("white", "pink", "violet"), 24, 16, -10, 0.6),
    "blast": Spray(("white", "lemon", "orange", "red", "dusk"), 60, 56, 6, 0.7),
    "rise": Spray(("white", "lemon", "gold", "orange"), 48, 16, -48, 1.2),
    "roar": Spray(("white", "coral", "red", "maroon"), 60, 52, -6, 0.9),
    "glare": Spray(("white", "white", "lemon", "gold", "orange"), 70, 60, 0, 1.0),
}
_SHAKING = ("blast", "roar", "glare")
_SPELLS = ("ice", "fire", "lightning", "magic", "glare")

_Paint = Callable[[Frame, float, int, int], None]
"""Takes how far through its life it is, and where the stage's origin is on the canvas."""


class Effects:
    def __init__(self) -> None:
        self._running: list[tuple[float, float, _Paint]] = []
        self._random = Random(0)
        self._shaken: float | None = None
        self._strength = 0
        self._floated: dict[str, tuple[float, int]] = {}

    def clear(self) -> None:
        self._running.clear()
        self._floated.clear()

    def shake(self, frame: Frame) -> tuple[int, int]:
        done = frame.timeline.progress(self._shaken, _SHAKE)
        if done is None:
            return 0, 0
        frame.wake()
        size = self._strength * (1 - done)
        return round(size * math.sin(done * 25)), round(size * math.cos(done * 19) / 2)

    def start(self, frame: Frame, cue: Cue, spots: Spots, at: Spot | None, scale: int) -> None:
        """`at` is where on a map the event says that it happened."""
        cue = _as_dealt(frame, cue)
        event, show, timeline = cue.event, cue.effect.show, frame.timeline
        who = subject(event)
        spot = (at or spots.get(who)) if show in ("blast", "swipe") else (spots.get(who) or at)
        if spot is None or not timeline.pace:
            return
        source = spots.get(event.actor)
        x, y = spot.x, spot.feet - spot.height // 2
        if cue.effect.sprite:
            facing = source.facing if source and show == "swipe" else "east"
            if show == "swipe" and source:
                x, y = _ahead(source, facing, scale)
            size = scale * (2 if show == "blast" else 1)
            self._add(frame, 0.45 if show == "blast" else 0.2, _played(cue, x, y, size, facing))
        if not timeline.calm:
            self._burst(frame, cue, source if source != spot else None, (x, y), scale)
        if text := _words(frame, cue):
            self._float(frame, cue, text, spot, scale)

    def _burst(
        self, frame: Frame, cue: Cue, source: Spot | None, at: tuple[int, int], scale: int
    ) -> None:
        event, show, (x, y) = cue.event, cue.effect.show, at
        fallen = _figure(frame, subject(event)) if event.kind == "defeated" else None
        if fallen and sprites.look(frame.canvas, fallen.look).boss:
            show, source = "glare", None
        if show in _SPRAYS:
            self._add(frame, _SPRAYS[show].seconds, self._sprayed(_SPRAYS[show], x, y, scale))
        if show == "lightning":
            self._add(
                frame, 0.25, self._bolt((x + 12 * scale, y - 90 * scale), (x, y), show, scale)
            )
        elif show in _SPELLS and source:
            hand = (source.x, source.feet - source.height // 2)
            size = 4 if show == "glare" else 1
            if show == "glare":
                jaws = int(math.copysign(source.height / 2, x - source.x))
                hand = (source.x + jaws, source.feet - source.height * 2 // 3)
            self._add(frame, 0.25 * size, self._bolt(hand, (x, y), show, scale * size))
        hurts_us = event.kind == "struck" and event.amount and _is_ally(frame, subject(event))
        if hurts_us or show in _SHAKING:
            self._shaken, self._strength = frame.timeline.now, 5 if show in _SHAKING else 3

    def draw(self, frame: Frame, left: int, top: int) -> None:
        now = frame.timeline.now
        self._running = [each for each in self._running[-_MOST:] if now < each[0] + each[1]]
        for start, seconds, paint in self._running:
            paint(frame, (now - start) / seconds, left, top)
            frame.wake()

    def _add(self, frame: Frame, seconds: float, paint: _Paint) -> None:
        self._running.append((frame.timeline.now, seconds * frame.timeline.pace, paint))

    def _float(self, frame: Frame, cue: Cue, text: str, spot: Spot, scale: int) -> None:
        now, who = frame.timeline.now, subject(cue.event)
        self._floated = {key: last for key, last in self._floated.items() if now - last[0] < 0.3}
        # Numbers that come together are stacked, so that each can be read.
        stacked = self._floated[who][1] + 1 if who in self._floated else 0
        self._floated[who] = (now, stacked)
        size = 2 if spot.height > 2 * sprites.TILE else 1
        # Over a large figure's head there may be notes, so its numbers start at the chest.
        start = spot.height * 2 // 3 if size == 2 else spot.height + 6
        y = spot.feet - start - stacked % 4 * 10 * size
        colour = cue.effect.colour or "white"
        if cue.event.kind == "struck":
            colour = "coral" if _is_ally(frame, who) else "lemon"

        def paint(frame: Frame, done: float, left: int, top: int) -> None:
            image = lettering.label(frame.canvas, text, colour, size)
            rise = round(9 * scale * (1 - (1 - done) ** 3))
            alpha = min(255, round(900 * (1 - done)))
            frame.canvas.draw(image, left + spot.x - image.w // 2, top + y - rise, alpha)

        self._add(frame, 0.9, paint)

    def _sprayed(self, spray: Spray, x: int, y: int, scale: int) -> _Paint:
        random = self._random.random
        throws = [(random() * math.tau, (0.3 + 0.7 * random())) for _ in range(spray.motes)]
        reach = spray.reach * scale
        motes = [
            (math.cos(angle) * far * reach, math.sin(angle) * far * reach, 0.6 + 0.4 * random())
            for angle, far in throws
        ]

        def paint(frame: Frame, done: float, left: int, top: int) -> None:
            for right, down, lasts in motes:
                if (age := done / lasts) < 1:
                    out, size = 1 - (1 - age) ** 2, scale * (2 if age < 0.55 else 1)
                    fallen = down * out + spray.drop * scale * age * age
                    box = (left + x + round(right * out), top + y + round(fallen), size, size)
                    frame.canvas.fill(box, spray.colours[int(age * len(spray.colours))])

        return paint

    def _bolt(self, start: tuple[int, int], end: tuple[int, int], show: Show, scale: int) -> _Paint:
        """A streak whose tail draws in towards its end. Lightning's is jagged."""
        steps = max(2, round(math.dist(start, end) / scale / 1.5))
        dots, stray, lean = [], 0.0, 0.0
        for step in range(steps):
            if show == "lightning" and step % 6 == 0:
                lean = self._random.uniform(-1.5, 1.5) * scale - stray / 6
            stray += lean
            along = step / steps
            x, y = (a + (b - a) * along for a, b in zip(start, end, strict=True))
            dots.append((round(x + stray), round(y)))
        colours = _SPRAYS[show].colours

        def paint(frame: Frame, done: float, left: int, top: int) -> None:
            for size, colour in ((3 * scale, colours[2]), (scale, colours[0])):
                for x, y in dots[int(done * done * steps) :]:
                    frame.canvas.fill(
                        (left + x - size // 2, top + y - size // 2, size, size), colour
                    )

        return paint


def _words(frame: Frame, cue: Cue) -> str:
    event, show = cue.event, cue.effect.show
    if show == "none":
        return ""
    if event.kind == "struck":
        return f"−{event.amount}" if event.amount else "0"
    if event.kind in ("healed", "gained"):
        return f"+{event.amount}" if event.amount > 0 else ""
    return {"miss": frame.screen.text("front.miss"), "alert": "!"}.get(show, "")


def _as_dealt(frame: Frame, cue: Cue) -> Cue:
    """A look may have its own way of showing a blow."""
    by = _figure(frame, cue.event.actor) if cue.event.kind == "struck" else None
    show = by and sprites.look(frame.canvas, by.look).blows.get(by.holds)
    return cue._replace(effect=replace(cue.effect, show=show)) if show else cue


def _figure(frame: Frame, who: str) -> Figure | None:
    return next((figure for figure in frame.screen.view.figures if figure.id == who), None)


def _is_ally(frame: Frame, who: str) -> bool:
    figure = _figure(frame, who)
    return figure is not None and figure.side == "ally"


def _ahead(spot: Spot, facing: str, scale: int) -> tuple[int, int]:
    right, down = {"north": (0, -1), "south": (0, 1), "west": (-1, 0)}.get(facing, (1, 0))
    return spot.x + right * 22 * scale, spot.feet - spot.height // 2 + down * 22 * scale


def _played(cue: Cue, x: int, y: int, scale: int, facing: str) -> _Paint:
    def paint(frame: Frame, done: float, left: int, top: int) -> None:
        index = int(done * len(sprites.frames(frame.canvas, cue.effect.sprite)))
        image = sprites.image(frame.canvas, cue.effect.sprite, "idle", index, scale, facing)
        frame.canvas.draw(image, left + x - image.w // 2, top + y - image.h // 2)

    return paint

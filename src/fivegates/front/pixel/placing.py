"""Where each figure of a map is drawn: it glides from tile to tile, and faces the way it goes."""

import math
from collections.abc import Iterable, Sequence

from msgspec import Struct

from fivegates.front.pixel.figures import Spot, Spots
from fivegates.front.pixel.frame import SMOOTH, Frame
from fivegates.front.pixel.sprites import TILE
from fivegates.front.pixel.timeline import LUNGE
from fivegates.kernel.view import Figure, Map

_STEP = 0.11
_LOOK_ROUND, _FAR = 0.1, 2 * TILE  # Seconds, and further than anything comes in that time.
_LEAP = 3 * TILE  # A longer move is not glided.


class Glide(Struct, gc=False):
    start: tuple[float, float]
    goal: tuple[int, int]
    since: float
    west: bool
    way: str = ""
    """How it last moved. Only `north` and `south` count."""


class Placing:
    def __init__(self) -> None:
        self.glides: dict[str, Glide] = {}
        self.spots: Spots = {}
        self.stepped = 0.0
        """A figure that has moved since this time is walking."""
        self.cast: Sequence[Figure] = ()
        self._distant: set[str] = set()
        """In real time, the figures far out of sight, which are looked at only now and then."""
        self._looked = 0.0

    def move(self, frame: Frame, stage: Map, size: int) -> None:
        """Over tiles of that size. A crowd passes through here at every frame, so it is spare."""
        timeline, view, now = frame.timeline, frame.screen.view, frame.timeline.now
        span = 1 / view.clock.rate if view.clock and view.clock.live else _STEP * timeline.pace
        if span < 1.5 * SMOOTH:
            span = 0
        before, glides, spots = self.glides, {}, {}
        since, unit = now - min(frame.seconds, SMOOTH), stage.unit
        if not (view.clock and view.clock.live) or view.menu or now >= self._looked + _LOOK_ROUND:
            self._distant, self._looked = set(), now
        distant = self._distant
        self.cast = [it for it in view.figures if it.id not in distant]
        for figure in self.cast:
            who, facing, (wide, tall) = figure.id, figure.facing, figure.size
            x, y = goal = (figure.x * TILE // unit, figure.y * TILE // unit)
            glide = glides[who] = before.get(who) or Glide(goal, goal, now - 1, False)
            if goal != glide.goal:
                if span:
                    start = _along(glide, since, span)
                    glide.start = goal if math.dist(goal, start) > _LEAP else start
                if x != glide.goal[0]:
                    glide.west = x < glide.goal[0]
                glide.way = facing or _way(glide, goal)
                glide.goal, glide.since = goal, since
            if facing == ("east" if glide.west else "west"):
                glide.west = not glide.west
            elif who in timeline.lunges and timeline.progress(timeline.lunges[who][0], LUNGE):
                foe = before.get(timeline.lunges[who][1], glide)
                if foe.goal[0] != x:
                    glide.west = foe.goal[0] < x
            if now - glide.since < span:
                x, y = (round(along * size / TILE) for along in _along(glide, now, span))
            else:
                glide.start, x, y = goal, x * size // TILE, y * size // TILE
            facing = facing or ("west" if glide.west else "east")
            spots[who] = Spot(x + wide * size // 2, y + tall * size, tall * size, facing)
        self.glides, self.spots, self.stepped = glides, spots, now - span - 0.05
        if any(glide.since > self.stepped for glide in reversed(glides.values())):
            frame.wake()

    def leave_alone(
        self, beyond: Iterable[tuple[int, Figure, int, int]], watched: set[str], zoom: int
    ) -> None:
        """Each of `beyond` begins with how far out of sight it is. Giants are never left."""
        self._distant |= {
            it.id for far, it, _, _ in beyond if far > _FAR * zoom and it.size == (1, 1)
        } - watched


def leaning(spot: Spot, across: int, art: tuple[int, int], player: Spot) -> tuple[int, int]:
    """How far to move art that is larger than its tiles, so that none lies on a player beside them.

    `across` is the width of its tiles.
    """
    aside, above = max(0, art[0] - across) // 2, max(0, art[1] - spot.height)
    right, gap = player.x - spot.x, spot.feet - spot.height - player.feet
    apart = abs(right) - (across + player.height) // 2
    if apart >= aside or gap >= above or player.feet - player.height >= spot.feet:
        return 0, 0
    if gap > apart:
        return 0, above - max(0, gap)
    return (aside - max(0, apart)) * (-1 if right > 0 else 1), 0


def _way(glide: Glide, goal: tuple[float, float]) -> str:
    if abs(goal[1] - glide.goal[1]) <= abs(goal[0] - glide.goal[0]):
        return ""
    return "north" if goal[1] < glide.goal[1] else "south"


def _along(glide: Glide, now: float, span: float) -> tuple[float, float]:
    if now - glide.since >= span:
        return glide.goal
    done = max(0.0, now - glide.since) / span if span else 1.0
    (x, y), (goal_x, goal_y) = glide.start, glide.goal
    return x + (goal_x - x) * done, y + (goal_y - y) * done

"""Draws one figure, wherever it stands, with whatever the timeline says is happening to it."""

import math
from functools import lru_cache

from msgspec import Struct

from fivegates.art.library import UNKNOWN, Library
from fivegates.front.pixel import sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.sprites import Tint
from fivegates.front.pixel.timeline import FALL, LUNGE
from fivegates.kernel.view import Figure

_BREATH = 0.5
_HURT = 0.36
_DODGE = 0.3
_STRIDE = 0.11
_SPIN = 0.125


class Spot(Struct, frozen=True, gc=False):
    """Where a figure stands, in the stage's pixels."""

    x: int
    feet: int
    height: int
    facing: str


Spots = dict[str, Spot]


def draw(
    frame: Frame,
    figure: Figure,
    key: str,
    x: int,
    feet: int,
    scale: int,
    west: bool,
    spots: Spots,
    walking: bool = False,
    way: str = "",
    rim: Tint = "",
) -> None:
    """`x` is its middle on the canvas. `spots` tells where those it attacks are.

    `way` counts for a sprite with poses such as `walk_north`; any other only turns `west` or not.
    """
    canvas, timeline, who = frame.canvas, frame.timeline, figure.id
    if scale == 3 and canvas.library.sprite(f"{key}_fine"):
        key, scale = f"{key}_fine", 2
    pose = "walk" if walking and figure.pose == "idle" else figure.pose
    tint: Tint = "hurt" if pose == "hurt" else rim
    alpha, lift, forward = 255, 0, -1 if west else 1
    if who in timeline.lunges and (done := timeline.progress(timeline.lunges[who][0], LUNGE)):
        frame.wake()
        pose = "attack"
        right, down = _lunge(spots.get(who), spots.get(timeline.lunges[who][1]), done)
        x, feet = x + right, feet + down
    if who in timeline.dodges and (done := timeline.progress(timeline.dodges[who], _DODGE)):
        frame.wake()
        x -= round(forward * 5 * scale * math.sin(math.pi * done))
    if (
        who in timeline.hurts
        and (hurt := timeline.progress(timeline.hurts[who], _HURT)) is not None
    ):
        frame.wake()
        tint = "flash" if hurt < 0.25 and not timeline.calm else "hurt"
        x -= 0 if timeline.calm else round(forward * 3 * scale * (1 - hurt))
    fallen = pose == "fallen"
    if who in timeline.falls:
        frame.wake()
        since = timeline.now - timeline.falls[who]
        fallen = fallen and since >= 0
        if since >= 0 and timeline.leaving(who):
            if (gone := timeline.progress(timeline.falls[who], FALL)) is None:
                return
            tint, alpha, lift = "hurt", round(255 * (1 - gone)), round(4 * scale * gone)
    if fallen:
        image = sprites.image(canvas, key, figure.holds or "idle", 0, scale, "north", "fallen")
        canvas.draw(image, x - image.w // 2, feet - image.h + 3 * scale, min(alpha, 200))
        return

    if figure.holds and (pose == "idle" or pose not in sprites.poses(canvas, key)):
        pose = figure.holds
    alive = figure.side != "thing" or "walk" in sprites.poses(canvas, key)
    # A crowd shares a few pictures, so each is looked up once a frame.
    way = way if way in ("north", "south") else ""
    wanted = (key, pose, scale, west, way, tint, alive, ord(who[-1:] or " ") % 2)
    if (posed := frame.poses.get(wanted)) is None:
        posed = frame.poses[wanted] = _posed(frame, *wanted)
    picture, left, top = posed
    canvas.ops.append(("draw", picture, x - left, feet - top - lift, alpha))


def _posed(
    frame: Frame,
    key: str,
    pose: str,
    scale: int,
    west: bool,
    way: str,
    tint: Tint,
    alive: bool,
    phase: int,
) -> tuple[int, int, int]:
    """The id of the figure's picture at this moment, and where in it the feet are.

    `phase` keeps neighbours out of step.
    """
    canvas = frame.canvas
    pose, west, count, period = _cycle(canvas.library, key, pose, way, west, alive)
    step = (frame.beat(period) + phase) % max(2, count) if count > 1 or alive else 0
    name = ("shaded", key, pose, scale, west, tint, step, count > 1)
    below = 3 * scale
    if (alive or count > 1) and (shaded := canvas.find(name)):
        return shaded.id, shaded.w // 2, shaded.h - below
    index, squat = (step, False) if count > 1 else (0, step == 1)
    image = sprites.image(canvas, key, pose, index, scale, "west" if west else "east", tint, squat)
    if not (alive or image.w > sprites.TILE * scale or count > 1):
        return image.id, image.w // 2, image.h

    def paint() -> None:
        under = sprites.shadow(canvas, image.w // scale, scale)
        canvas.draw(under, (image.w - under.w) // 2, image.h - under.h * 2 // 3)
        canvas.draw(image, 0, 0)

    return canvas.layer(name, image.w, image.h + below, paint).id, image.w // 2, image.h


@lru_cache(maxsize=256)
def _cycle(
    library: Library, key: str, pose: str, way: str, west: bool, alive: bool
) -> tuple[str, bool, int, float]:
    """The pose to draw, whether to mirror it, its frames and the seconds of each."""
    poses = library.sprite(key) or library.sprite(UNKNOWN) or {}
    standing = pose == "idle"
    pose, west = _facing(tuple(poses), pose, way, west)
    count = 1 if standing and pose.startswith("walk_") else len(poses.get(pose, ()))
    if count > 1 and not pose.startswith("idle"):
        return pose, west, count, _STRIDE
    return pose, west, count, _BREATH if alive or count < 3 else _SPIN


def _facing(poses: tuple[str, ...], pose: str, way: str, west: bool) -> tuple[str, bool]:
    """The nearest pose that a sprite has, and whether to mirror it."""
    ways = [way] * bool(way) + ["west"] * west + ["east"]
    for wanted in (pose, "idle"):
        for each in ways:
            # Many sheets have no standing poses, and stand on the first frame of a walk.
            for name in (wanted, "walk") if wanted == "idle" else (wanted,):
                if f"{name}_{each}" in poses:
                    return f"{name}_{each}", west and each == "east"
        if wanted in poses:
            return wanted, west
    return "idle", west


def _lunge(start: Spot | None, goal: Spot | None, done: float) -> tuple[int, int]:
    if not start or not goal or start == goal:
        return 0, 0
    right, down = goal.x - start.x, goal.feet - start.feet
    far = math.hypot(right, down) or 1
    reach = min(far * 0.45, start.height * 0.6) * (1 - abs(2 * done - 1)) ** 1.5
    return round(right / far * reach), round(down / far * reach)

"""Draws one figure, wherever it stands, with whatever the timeline says is happening to it."""

import math

from msgspec import Struct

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


class Spot(Struct, frozen=True):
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
) -> None:
    """`x` is its middle on the canvas. `spots` tells where those it attacks are."""
    canvas, timeline, who = frame.canvas, frame.timeline, figure.id
    pose = "walk" if walking and figure.pose == "idle" else figure.pose
    tint: Tint = "hurt" if pose == "hurt" else ""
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
        image = sprites.image(canvas, key, "idle", 0, scale, "north", "fallen")
        canvas.draw(image, x - image.w // 2, feet - image.h + 3 * scale, min(alpha, 200))
        return

    alive = figure.side != "thing"
    # A crowd shares a few pictures, so each is looked up once a frame.
    wanted = (key, pose, scale, west, tint, alive, ord(who[-1:] or " ") % 2)
    if (posed := frame.poses.get(wanted)) is None:
        posed = frame.poses[wanted] = _posed(frame, *wanted)
    picture, left, top = posed
    canvas.ops.append(("draw", picture, x - left, feet - top - lift, alpha))


def _posed(
    frame: Frame, key: str, pose: str, scale: int, west: bool, tint: Tint, alive: bool, phase: int
) -> tuple[int, int, int]:
    """The id of the figure's picture at this moment, and where in it the feet are.

    `phase` keeps neighbours out of step.
    """
    canvas = frame.canvas
    poses = sprites.poses(canvas, key)
    if pose not in poses:
        pose = "idle"
    count, index, squat = len(poses.get(pose, ())), 0, False
    if count > 1:
        period = _STRIDE if pose != "idle" else _BREATH if alive or count < 3 else _SPIN
        index = (frame.beat(period) + phase) % count
    elif alive:
        squat = (frame.beat(_BREATH) + phase) % 2 == 1
    image = sprites.image(canvas, key, pose, index, scale, "west" if west else "east", tint, squat)
    if not (alive or image.w > sprites.TILE * scale or count > 1):
        return image.id, image.w // 2, image.h

    def paint() -> None:
        under = sprites.shadow(canvas, image.w // scale, scale)
        canvas.draw(under, (image.w - under.w) // 2, image.h - under.h * 2 // 3)
        canvas.draw(image, 0, 0)

    shaded = canvas.layer(("shaded", image.id), image.w, image.h + 3 * scale, paint)
    return shaded.id, image.w // 2, image.h


def _lunge(start: Spot | None, goal: Spot | None, done: float) -> tuple[int, int]:
    if not start or not goal or start == goal:
        return 0, 0
    right, down = goal.x - start.x, goal.feet - start.feet
    far = math.hypot(right, down) or 1
    reach = min(far * 0.45, start.height * 0.6) * (1 - abs(2 * done - 1)) ** 1.5
    return round(right / far * reach), round(down / far * reach)

"""What every part of a picture is drawn with, and what it reports back."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

from fivegates.front.box import Box
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.timeline import Timeline
from fivegates.front.screen import Screen
from fivegates.kernel.view import Badge

SMOOTH = 1 / 60

Aim = (
    tuple[Literal["choice", "point"], int]
    | tuple[Literal["key", "figure"], str]
    | tuple[Literal["tile"], int, int]
)
"""`point` moves the cursor to a choice without picking it."""
Tiles = tuple[Literal["tiles"], int, int, int]
"""A grid of them: where it starts on the canvas, and the size of one."""


@dataclass(slots=True)
class Frame:
    canvas: Canvas
    screen: Screen
    timeline: Timeline
    seconds: float
    """Since the frame before."""
    pointer: tuple[int, int] | None
    recalled: dict[Hashable, float]
    """What the frame before put in `kept`."""
    kept: dict[Hashable, float] = field(default_factory=dict)
    aims: list[tuple[Box, Aim | Tiles | None]] = field(default_factory=list)
    """What a click would mean, the topmost last."""
    poses: dict[Hashable, tuple[int, int, int]] = field(default_factory=dict)
    pointed_badge: tuple[Badge, Box] | None = None
    wait: float | None = None
    """Seconds until the picture changes by itself."""
    bare: bool = False
    """Whether the host shows the words and choices itself, and only `part` of the canvas."""
    part: Box | None = None
    """Where the stage is, if there is one."""
    idle: float = 0.0
    """Seconds since the screen changed."""
    still: bool = False
    """Whether looping animations stand still, as they do under a dialog."""

    def wake(self, seconds: float = SMOOTH) -> None:
        if self.wait is None or seconds < self.wait:
            self.wait = seconds

    def beat(self, period: float) -> int:
        """Counts the periods of a looping animation."""
        if self.still:
            return 0
        count, into = divmod(self.timeline.now, period)
        self.wake(period - into)
        return int(count)

    def ease(self, key: Hashable, goal: float, seconds: float, near: float = 0.5) -> float:
        """A value that follows `goal`, covering most of the way in `seconds`."""
        value = self.recalled.get(key, goal)
        span = seconds * self.timeline.pace
        if abs(goal - value) <= near or not span:
            value = goal
        else:
            value += (goal - value) * (1 - 0.05 ** (min(self.seconds, 0.05) / span))
            self.wake()
        self.kept[key] = value
        return value

    def pointed(self, box: Box) -> bool:
        return self.pointer is not None and box.holds(*self.pointer)

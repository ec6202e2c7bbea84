"""Sparks that drift up a picture or a map."""

import math
from collections.abc import Sequence

from fivegates.front.box import Box
from fivegates.front.pixel.frame import Frame

_LAST = 12.0  # Seconds after the last change, so that an idle screen comes to rest.


def draw(frame: Frame, colours: Sequence[str], count: int, area: Box, origin: Box) -> None:
    """They move with `origin`, and come round at the edges of `area`."""
    if frame.timeline.calm or frame.idle >= _LAST or frame.screen.dialog or not colours:
        return
    now, strength = frame.beat(1 / 15) / 15, min(1.0, (_LAST - frame.idle) / 3)
    for index in range(count):
        age = (now / (7 + index % 5) + index * 0.618) % 1
        x = round(origin.x + index * 233 + 14 * math.sin(now * 0.7 + index)) % area.w
        y = round(origin.y - index * 53 - age * 120) % area.h
        alpha = round(230 * strength * math.sin(math.pi * age) ** 2)
        frame.canvas.fill((area.x + x, area.y + y, 2, 2), colours[index % len(colours)], alpha)

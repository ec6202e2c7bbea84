"""Pools of light, and darkness over a map: soft where sight ends, and deeper far from the torch."""

import math
from functools import partial

from fivegates.front.box import Box
from fivegates.front.pixel import sprites
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.masses import blend
from fivegates.front.pixel.sprites import TILE
from fivegates.front.pixel.terrain import around, is_veiled, patches
from fivegates.front.pixel.tiling import PATCH
from fivegates.kernel.view import LIT, UNKNOWN, Map

_REMEMBERED = "."
_DARKNESS = {LIT: 0, _REMEMBERED: 84, UNKNOWN: 255}
_VERGE = 128  # Where what has been seen meets what has not.
_GRAIN = 2  # Light is worked out in squares of this many of a tile's pixels.
_TORCH = 7 * TILE // _GRAIN
_DUSK = 32
_GLOW = 36


class Light:
    def __init__(self) -> None:
        self._source: object = None
        self._levels: list[str] = []

    def draw(self, frame: Frame, stage: Map, area: Box, left: int, top: int, zoom: int) -> None:
        canvas, side = frame.canvas, PATCH * TILE * zoom
        unseen = sprites.dressing(canvas, frame.screen.view, stage).unseen
        if (source := (stage.rows, stage.lit)) != self._source:
            self._source = source
            self._levels = [
                "".join(
                    UNKNOWN if mark == UNKNOWN else LIT if seen == LIT else _REMEMBERED
                    for mark, seen in zip(row, lit.ljust(len(row)), strict=False)
                )
                for row, lit in zip(stage.rows, stage.lit, strict=False)
            ]
        outside = UNKNOWN if is_veiled(stage) else _REMEMBERED
        for x, y, across, down in patches(area, left, top, zoom):
            levels = around(self._levels, x, y, outside)
            paint = partial(_paint, canvas, levels, zoom, unseen)
            canvas.draw(
                canvas.layer(("fog", levels, zoom, unseen), side, side, paint), across, down
            )


def glow(canvas: Canvas, box: Box, colour: str) -> None:
    """A round pool of light in the middle of a box."""
    reach = max(1, min(box.w, box.h) // 4)
    if not (image := canvas.find(key := ("glow", reach, colour))):
        span = range(-reach, reach)
        far = (math.hypot(x + 0.5, y + 0.5) / reach + (x + y) % 2 / 12 for y in span for x in span)
        pixels = b"".join(canvas.rgba(colour, 16 * max(0, int(5 - 4 * it))) for it in far)
        image = canvas.from_pixels(key, len(span), pixels, 2)
    canvas.draw(image, *box.centred(image.w, image.h)[:2])


def torch(canvas: Canvas, area: Box, x: int, y: int, zoom: int, colour: str) -> None:
    image = canvas.find(("torch", zoom, colour)) or _torch(canvas, zoom, colour)
    lit = Box(x - image.w // 2, y - image.h // 2, image.w, image.h)
    canvas.draw(image, lit.x, lit.y)
    for beyond in area.around(lit):
        canvas.fill(beyond, "ink", _DUSK)


def _torch(canvas: Canvas, zoom: int, colour: str) -> Image:
    rings = [canvas.rgba(colour, _GLOW * (8 - ring) // 8) for ring in range(8)]
    rings += [canvas.rgba("ink", _DUSK * ring // 8) for ring in range(9)]
    span = range(-_TORCH, _TORCH)
    pixels = b"".join(
        rings[min(16, int(math.hypot(x + 0.5, y + 0.5) * 16 / _TORCH + (x + y) % 2 / 2))]
        for y in span
        for x in span
    )
    return canvas.from_pixels(("torch", zoom, colour), len(span), pixels, _GRAIN * zoom)


def _paint(canvas: Canvas, levels: str, zoom: int, unseen: str) -> None:
    size, row = TILE * zoom, PATCH + 2
    for y in range(PATCH):
        for x in range(PATCH):
            near = [
                [_DARKNESS[mark] for mark in levels[start : start + 3]]
                for start in range(y * row + x, (y + 3) * row + x, row)
            ]
            corners = tuple(
                _corner(near[down][right : right + 2] + near[down + 1][right : right + 2])
                for down in (0, 1)
                for right in (0, 1)
            )
            if any(corners):
                canvas.draw(_shade(canvas, corners, near[1][1], zoom), x * size, y * size)
    if unseen:
        _cover(canvas, levels, zoom, unseen)


def _corner(touching: list[int]) -> int:
    """As dark as the darkest tile that touches it, but black only past all that has been seen."""
    return max(touching) if min(touching) == _DARKNESS[UNKNOWN] else min(_VERGE, max(touching))


def _cover(canvas: Canvas, levels: str, zoom: int, key: str) -> None:
    """The sprite may be wider than a tile, so those of the patch's border are drawn too."""
    size = TILE * zoom
    for at in (at for at, level in enumerate(levels) if level == UNKNOWN):
        y, x = (along - 1 for along in divmod(at, PATCH + 2))
        variant = sprites.scattered(x % PATCH + 1, y % PATCH + 1)
        image = sprites.image(canvas, key, "variants", variant, zoom)
        canvas.draw(image, x * size + (size - image.w) // 2, y * size + (size - image.h) // 2)


def _shade(canvas: Canvas, corners: tuple[int, ...], own: int, zoom: int) -> Image:
    """One tile of shade: its own in the middle, easing to that of each corner."""
    key = ("shade", corners, own, zoom)
    if found := canvas.find(key):
        return found
    steps = [(step + 0.5) * _GRAIN / TILE for step in range(TILE // _GRAIN)]
    pixels = bytearray()
    for y in steps:
        for x in steps:
            edge = blend(corners, x, y)
            if own < _DARKNESS[UNKNOWN]:
                edge = own + (edge - own) ** 2 / (max(corners) - own or 1)
            pixels += canvas.rgba("ink", round(edge))
    return canvas.from_pixels(key, len(steps), bytes(pixels), _GRAIN * zoom)

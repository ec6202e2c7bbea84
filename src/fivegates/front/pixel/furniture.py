"""What a dressing sets on a map: large pieces, and the dusk with its pools of light."""

import math
from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from fivegates.front.box import Box
from fivegates.front.pixel import sprites
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.sprites import FINE, TILE
from fivegates.kernel.theme import Dressing, Piece
from fivegates.kernel.view import Map, Spot

_FLICKER = 0.25
_GRAIN = 2  # Light is worked out in squares of this many of a tile's pixels.
_SHADES = 4  # From dusk to none, and as many again to the heart of a glow.
_GLOW = 48


class Furniture:
    def __init__(self) -> None:
        self._source: object = None
        self._rows: tuple[str, ...] = ()
        self._set: list[tuple[int, int, str, Piece]] = []
        """Each piece's foot and middle in a tile's pixels, and its sprite, back to front."""
        self._kinds: dict[str, Piece] = {}
        self._lamps: tuple[tuple[int, int, str, int], ...] = ()

    def arrange(self, canvas: Canvas, stage: Map, dressing: Dressing) -> Map:
        """Gives the map without the tiles that pieces stand in for."""
        if not dressing.pieces or stage.scenery in canvas.theme.scenery:
            return stage
        if (source := (stage.rows, stage.legend, dressing)) != self._source:
            self._source, self._set = source, []
            marks = {look: mark for mark, look in stage.legend.items()}
            rows = [list(row) for row in stage.rows]
            for piece in dressing.pieces:
                if sprites.sprite_of(canvas, piece.on) in canvas.theme.sprites:
                    continue  # A pack's own art is not hidden.
                for x, y, block in _blocks(stage, rows, piece):
                    for across, down in block if piece.under in marks else ():
                        rows[down][across] = marks[piece.under]
                    key = piece.sprites[sprites.scattered(x, y) % len(piece.sprites)]
                    wide, tall = piece.size
                    self._set.append(((y + tall) * TILE, (2 * x + wide) * TILE // 2, key, piece))
            self._set.sort(key=lambda it: (not it[3].flat, it[0]))
            self._rows = tuple(map("".join, rows))
            self._kinds = {key: piece for _, _, key, piece in self._set}
            self._lamps = tuple(
                (middle, foot - it.size[1] * TILE // 2, it.glow, it.reach * TILE)
                for foot, middle, _, it in self._set
                if it.glow
            )
        return replace(stage, rows=self._rows)

    def draw(self, frame: Frame, stage: Map, area: Box, ground: Box, zoom: int) -> None:
        canvas, images = frame.canvas, {}
        dressing = sprites.dressing(canvas, frame.screen.view, stage)
        for key, piece in self._kinds.items():
            count = len(sprites.frames(canvas, key))
            phase = frame.beat(_FLICKER) % count if count > 1 else 0
            images[key] = sprites.image(
                canvas,
                key,
                "idle",
                phase,
                zoom,
                tile=(FINE, FINE) if piece.fine else (TILE, TILE),
            )
        left, top, right, bottom = area.x, area.y, area.right, area.bottom
        longest = max((max(it.w, it.h) for it in images.values()), default=0)
        west, east = (left - longest - ground.x) // zoom, (right + longest - ground.x) // zoom
        north, south = (top - ground.y) // zoom, (bottom + longest - ground.y) // zoom
        for foot, middle, key, _ in self._set:
            if not (west <= middle <= east and north <= foot <= south):
                continue
            image = images[key]
            x, y = ground.x + middle * zoom - image.w // 2, ground.y + foot * zoom - image.h
            if top - image.h < y < bottom and left - image.w < x < right:
                canvas.draw(image, x, y)
        if dressing.dusk:
            dusk = _dusk(canvas, ground.w, ground.h, zoom, dressing.dusk, self._lamps)
            canvas.draw(dusk, ground.x, ground.y)


def _blocks(
    stage: Map, rows: list[list[str]], piece: Piece
) -> Iterator[tuple[int, int, list[Spot]]]:
    """Where a piece finds its tiles. A changed map just goes without those that do not fit."""
    wide, tall = piece.size
    free = {
        (x, y)
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if stage.legend.get(mark) == piece.on
    }
    for x, y in piece.at or sorted(free):
        block = list(product(range(x, x + wide), range(y, y + tall)))
        if free.issuperset(block) and sprites.scattered(y, x) % piece.every == 0:
            if piece.every > 1:
                # A scattered piece keeps its distance from the next.
                free.difference_update(
                    product(range(x - 2, x + wide + 2), range(y - 2, y + tall + 2))
                )
            free.difference_update(block)
            yield x, y, block


def _dusk(
    canvas: Canvas,
    w: int,
    h: int,
    zoom: int,
    dusk: int,
    lamps: tuple[tuple[int, int, str, int], ...],
) -> Image:
    key = ("dusk", w, h, zoom, dusk, lamps)
    if found := canvas.find(key):
        return found
    across, down = w // zoom // _GRAIN, h // zoom // _GRAIN
    dark = [canvas.rgba("ink", dusk * 255 // 100 * it // _SHADES) for it in range(_SHADES, 0, -1)]
    levels, pixels = [0] * (across * down), [dark[0]] * (across * down)
    for middle, centre, colour, reach in lamps:
        inks = dark + [canvas.rgba(colour, _GLOW * it // _SHADES) for it in range(_SHADES + 1)]
        columns = range(max(0, middle - reach) // _GRAIN, min(across, (middle + reach) // _GRAIN))
        lines = range(max(0, centre - reach) // _GRAIN, min(down, (centre + reach) // _GRAIN))
        for y, x in product(lines, columns):
            far = math.hypot((x + 0.5) * _GRAIN - middle, ((y + 0.5) * _GRAIN - centre) * 1.2)
            level = int(2 * _SHADES * (1 - far / reach) + 0.35 + (x + y) % 2 * 0.3)
            if level > levels[at := y * across + x]:
                levels[at], pixels[at] = level, inks[level]
    return canvas.from_pixels(key, across, b"".join(pixels), _GRAIN * zoom)

"""Turns what is visible in a Tiled map into scenery, placed as Tiled draws it."""

import math
import re
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

import pygame

from fivegates.art.scenery import MOST_CELLS, Bitmap, Placements, Scenery, Stamp
from fivegates.kernel.view import Spot
from fivegates.packs.tiled.allowance import Allowance
from fivegates.packs.tiled.marks import Marks
from fivegates.packs.tiled.model import WHITE, FlippedTile, Layer, MapObject, Rgba, TiledMap
from fivegates.packs.tiled.pictures import Pictures
from fivegates.packs.tiled.shapes import box_in_layer
from fivegates.packs.tiled.values import is_true

_OVER = re.compile(r"(?<![a-z])(over|overhead|above|foreground|roofs?)(?![a-z])")
# The window never shows a cell larger than the first; larger cells are stored at the second.
_LARGEST_CELL, _REDUCED_CELL = 48, 32
_SAMPLES = 2


class _Form(NamedTuple):
    """How a picture is drawn: flipped, at a size in the map's pixels, then turned clockwise."""

    size: Spot
    tint: Rgba = WHITE
    degrees: float = 0
    flips: tuple[bool, bool, bool] = (False, False, False)
    """Diagonally, across and down."""

    @property
    def bounds(self) -> Spot:
        width, height = self.size
        cos, sin = (abs(it(math.radians(self.degrees))) for it in (math.cos, math.sin))
        return round(width * cos + height * sin), round(width * sin + height * cos)


def scenery_of(
    tiled: TiledMap, marks: Marks, pictures: Pictures, count_pixels: Callable[[int], None]
) -> Scenery | None:
    """None if nothing in the map has a picture. `count_pixels` hears of each that is kept."""
    return _Painter(tiled, marks, pictures, count_pixels).paint()


class _Painter:
    def __init__(
        self, tiled: TiledMap, marks: Marks, pictures: Pictures, count: Callable[[int], None]
    ) -> None:
        self._tiled, self._marks, self._pictures, self._count = tiled, marks, pictures, count
        self._scenery = Scenery(tiled.size, tiled.cell)
        self._bitmaps: dict[Bitmap, int] = {}
        self._stamps: dict[Hashable, int | None] = {}
        self._allowance = Allowance(
            MOST_CELLS,
            f"its pictures cover more than the limit of {MOST_CELLS:,} cells in all.",
        )

    def paint(self) -> Scenery | None:
        scenery, tiled = self._scenery, self._tiled
        into = scenery.under
        # Counting first refuses a map that is plainly too large before any of it is drawn.
        if (tiles := sum(len(it.tiles) for it in tiled.layers if it.visible)) > MOST_CELLS:
            self._allowance.spend(tiles)
        if tiled.background:
            wash = pygame.Surface((1, 1), pygame.SRCALPHA)
            wash.fill(tiled.background)
            self._place(into, self._stamp([(wash, 0)], _Form(scenery.pixels)), 0, 0)
        backdrop = len(into.stamps)
        for layer in tiled.layers:
            # What lies over a layer that is over the figures is over them too.
            into = scenery.over if _is_over(layer) else into
            if layer.visible and layer.tint[3]:
                for place in (self._tiles, self._objects, self._image):
                    for stamp, x, y in place(layer):
                        self._place(into, stamp, x, y)
        scenery.bitmaps = list(self._bitmaps)
        return scenery if scenery.over.stamps or len(scenery.under.stamps) > backdrop else None

    def _place(self, into: Placements, stamp: int | None, x: float, y: float) -> None:
        if stamp is not None:
            left, top = math.floor(x + 0.5), math.floor(y + 0.5)
            columns, rows = self._scenery.cells_under(stamp, left, top)
            self._allowance.spend(len(columns) * len(rows) or 1)
            if columns and rows:
                into.add(stamp, left, top)

    def _tiles(self, layer: Layer) -> Iterator[tuple[int | None, float, float]]:
        (across, down), order = self._tiled.cell, self._tiled.render_order
        right, below = -1 if "left" in order else 1, -1 if "up" in order else 1
        known: dict[FlippedTile, tuple[int | None, float, float]] = {}
        for x, y in sorted(layer.tiles, key=lambda cell: (cell[1] * below, cell[0] * right)):
            if (placed := layer.tiles[x, y]) not in known:
                left, top, width, height = box_in_layer(placed, self._tiled.cell)
                form = _Form((round(width), round(height)), layer.tint)
                stamp = self._tile_stamp(placed, form, self._marks.of_tile(placed.tile, layer))
                known[placed] = (stamp, left + layer.offset[0], top + layer.offset[1])
            stamp, left, top = known[placed]
            yield stamp, left + x * across, top + y * down

    def _objects(self, layer: Layer) -> Iterator[tuple[int | None, float, float]]:
        def order(thing: MapObject) -> float:
            return thing.position[1] if layer.sorted_by_y else 0

        for thing in sorted(layer.objects, key=order):
            if thing.tile and thing.visible:
                first, second, third, _ = thing.outline.points
                size = (round(math.dist(first, second)), round(math.dist(second, third)))
                angle = math.atan2(second[1] - first[1], second[0] - first[0])
                form = _Form(size, layer.tint, round(math.degrees(angle), 2))
                x, y = (
                    (a + b - side) / 2 for a, b, side in zip(first, third, form.bounds, strict=True)
                )
                yield self._tile_stamp(thing.tile, form, self._marks.of_picture(thing, layer)), x, y

    def _image(self, layer: Layer) -> Iterator[tuple[int | None, float, float]]:
        if layer.image and (image := self._pictures.whole(layer.image)):
            stamp = self._stamp([(image, 0)], _Form(image.get_size(), layer.tint))
            axes = zip(layer.offset, image.size, self._scenery.pixels, layer.repeats, strict=True)
            xs, ys = (
                range(round(start) % -side, end, side) if repeats else [round(start)]
                for start, side, end, repeats in axes
            )
            yield from ((stamp, x, y) for y in ys for x in xs)

    def _tile_stamp(self, placed: FlippedTile, form: _Form, mark: str) -> int | None:
        if (key := (placed, form, mark)) not in self._stamps:
            tile, form = placed.tile, form._replace(flips=placed[1:])
            frames = [
                (picture, milliseconds)
                for number, milliseconds in tile.animation or [(tile.id, 0)]
                if (picture := self._pictures.of_tile(tile.tileset.tile(number)))
            ]
            self._stamps[key] = self._stamp(frames, form, mark)
        return self._stamps[key]

    def _stamp(
        self, frames: list[tuple[pygame.Surface, int]], form: _Form, mark: str = ""
    ) -> int | None:
        if not frames or not all(form.bounds) or not all(form.size):
            return None
        shown = [(self._bitmap(picture, form), milliseconds) for picture, milliseconds in frames]
        self._scenery.stamps.append(Stamp(form.bounds, shown, mark))
        return len(self._scenery.stamps) - 1

    def _bitmap(self, picture: pygame.Surface, form: _Form) -> int:
        cell = max(self._tiled.cell)
        scale = _REDUCED_CELL / cell if cell > _LARGEST_CELL else 1
        diagonal, across, down = form.flips
        size = [max(1, round(side * scale)) for side in form.size[:: -1 if diagonal else 1]]
        if form.degrees:
            self._count(math.prod(math.ceil(side * scale) for side in form.bounds))
        else:
            # The window does any enlarging.
            size = list(map(min, size, picture.size))
            self._count(math.prod(size))
        if scale < 1:
            # Averaging a few samples a pixel takes no longer for a larger file.
            sampled = pygame.transform.scale(picture, [_SAMPLES * side for side in size])
            picture = pygame.transform.smoothscale(sampled, size)
        picture = pygame.transform.scale(picture, size)
        if diagonal:
            picture = pygame.transform.flip(pygame.transform.rotate(picture, 90), False, True)
        picture = pygame.transform.flip(picture, across, down)
        picture = pygame.transform.rotate(picture, -form.degrees)
        if form.tint != WHITE:
            picture.fill(form.tint, special_flags=pygame.BLEND_RGBA_MULT)
        bitmap = Bitmap(picture.width, pygame.image.tobytes(picture, "RGBA"))
        return self._bitmaps.setdefault(bitmap, len(self._bitmaps))


def _is_over(layer: Layer) -> bool:
    for part in (layer, *reversed(layer.groups)):
        if "over" in part.properties:
            return is_true(part.properties["over"])
        if _OVER.search(part.name.lower()):
            return True
    return False

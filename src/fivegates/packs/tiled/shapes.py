"""Where an object's shape lies, and which cells it covers."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from fivegates.kernel.view import Spot
from fivegates.packs import limits
from fivegates.packs.tiled import formats
from fivegates.packs.tiled.allowance import Allowance
from fivegates.packs.tiled.model import FlippedTile, Outline, Point, Tile

_ELLIPSE_CORNERS = 64
_DIGITS = 6  # A quarter turn must leave a corner exactly on its line.


def outline_of(shape: formats.Object, origin: Point, tile: Tile | None = None) -> Outline:
    """Every shape is turned about its position. `origin` is where its layer starts."""
    width, height = shape.width, shape.height
    points: Sequence[Point]
    if tile:
        (across, down), tileset = tile.size, tile.tileset
        width, height = width or across, height or down
        left = tileset.offset[0] * width / (across or 1) - tileset.anchor[0] * width
        top = tileset.offset[1] * height / (down or 1) - tileset.anchor[1] * height
        points = _corners(left, top, width, height)
    elif shape.polygon or shape.polyline:
        points = [(point.x, point.y) for point in shape.polygon or shape.polyline]
    elif shape.point:
        points = [(0, 0)]
    elif shape.ellipse:
        angles = (math.tau * step / _ELLIPSE_CORNERS for step in range(_ELLIPSE_CORNERS))
        points = [(width * (1 + math.cos(a)) / 2, height * (1 + math.sin(a)) / 2) for a in angles]
    else:
        points = _corners(0, 0, width, height)
    cos, sin = math.cos(math.radians(shape.rotation)), math.sin(math.radians(shape.rotation))
    left, top = origin[0] + shape.x, origin[1] + shape.y
    turned = (
        (round(left + x * cos - y * sin, _DIGITS), round(top + x * sin + y * cos, _DIGITS))
        for x, y in points
    )
    return Outline(tuple(turned), closed=not shape.polyline)


def box_in_layer(placed: FlippedTile, cell: Spot) -> tuple[float, float, float, float]:
    """The left, top, width and height of a layer's tile, from the top left corner of its cell.

    A tile of another size than the cell stands on the cell's bottom left corner.
    """
    (across, down), tileset = placed.tile.size, placed.tile.tileset
    room = cell if tileset.fit else (across, down)
    wide, tall = room[0] / (across or 1), room[1] / (down or 1)
    if tileset.fit == "preserve-aspect-fit":
        wide = tall = min(wide, tall)
    width, height = across * wide, down * tall
    left = tileset.offset[0] * wide + (room[0] - width) / 2
    bottom = cell[1] + tileset.offset[1] * tall - (room[1] - height) / 2
    if placed.diagonal:
        width, height = height, width
    return left, bottom - height, width, height


def _corners(left: float, top: float, width: float, height: float) -> list[Point]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


class Coverage:
    """Lays shapes on the cells of one map."""

    def __init__(self, cell: Spot, size: Spot) -> None:
        self._cell, (self._width, self._height) = cell, size
        self.allowance = Allowance(
            limits.MAP_CELLS,
            f"its shapes cover more than the limit of {limits.MAP_CELLS:,} cells in all.",
        )

    def cells(self, outline: Outline) -> tuple[Spot, ...]:
        """Those whose middles a shape covers, or that a line runs through.

        A shape that misses every middle still counts: a small one has the cell under its own
        middle, and a thin one those along it.
        """
        points = [(x / self._cell[0], y / self._cell[1]) for x, y in outline.points]
        xs, ys = zip(*points, strict=True)
        columns, rows = _span(min(xs), max(xs)), _span(min(ys), max(ys))
        edges = list(pairwise([*points, points[0]] if outline.closed else points))
        upright = len(points) == 4 and all(a[0] == b[0] or a[1] == b[1] for a, b in edges)
        if not outline.closed:
            found = [cell for edge in edges for cell in self._along(*edge)]
        elif not upright and (inside := list(self._inside(edges))):
            found = inside
        elif upright or min(len(columns), len(rows)) == 1:
            found = [(x, y) for y in _within(rows, self._height) for x in self._run(columns)]
        else:
            found = [cell for edge in edges for cell in self._along(*edge)]
        return tuple(dict.fromkeys(found))

    def _run(self, columns: range) -> range:
        columns = _within(columns, self._width)
        self.allowance.spend(len(columns) or 1)
        return columns

    def _inside(self, edges: list[tuple[Point, Point]]) -> Iterator[Spot]:
        crossings = defaultdict(list)
        for (x, y), (to_x, to_y) in edges:
            for row in _within(_middles(min(y, to_y), max(y, to_y)), self._height):
                crossings[row].append(x + (to_x - x) * (row + 0.5 - y) / (to_y - y))
                self.allowance.spend(1)
        for row in sorted(crossings):
            xs = sorted(crossings[row])
            for start, end in zip(xs[::2], xs[1::2], strict=True):
                yield from ((x, row) for x in self._run(_middles(start, end)))

    def _along(self, start: Point, end: Point) -> Iterator[Spot]:
        """Between two crossings of the grid's lines, a line is in one cell."""
        shares = {0.0, 1.0}
        for a, b, side in zip(start, end, (self._width, self._height), strict=True):
            lines = _within(range(math.floor(min(a, b)) + 1, math.ceil(max(a, b))), side + 1)
            shares.update(round((line - a) / (b - a), 12) for line in lines)
        self.allowance.spend(len(shares))
        for before, after in pairwise(sorted(shares)):
            share = (before + after) / 2
            x, y = (math.floor(a + (b - a) * share) for a, b in zip(start, end, strict=True))
            if 0 <= x < self._width and 0 <= y < self._height:
                yield x, y


def _middles(start: float, end: float) -> range:
    return range(math.ceil(start - 0.5), math.ceil(end - 0.5))


def _span(start: float, end: float) -> range:
    middle = math.floor((start + end) / 2)
    return _middles(start, end) or range(middle, middle + 1)


def _within(cells: range, side: int) -> range:
    return range(max(0, cells.start), min(side, cells.stop))

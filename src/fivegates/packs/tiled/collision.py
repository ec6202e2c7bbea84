"""The cells of a Tiled map that block the way, by the conventions that authors commonly use."""

from functools import cache

from fivegates.kernel.view import Spot
from fivegates.packs.tiled.model import FlippedTile, Labelled, Outline, Point, TiledMap
from fivegates.packs.tiled.shapes import Coverage, box_in_layer
from fivegates.packs.tiled.values import is_true

_BLOCKING = (
    "solid", "collide", "collides", "collision", "collisions", "blocked",
    "wall", "walls", "obstacle", "obstacles",
)  # fmt: skip
_PASSABLE = ("walkable", "passable")


def blocked_cells(tiled: TiledMap) -> set[Spot]:
    """The most particular word counts: an object's, then its tile's, then its layer's."""
    coverage = Coverage(tiled.cell, tiled.size)
    blocked: set[Spot] = set()
    says = cache(_blocks)
    for layer in tiled.layers:
        whole = _blocks(layer, *reversed(layer.groups))
        for (x, y), placed in layer.tiles.items():
            verdict = whole if (own := says(placed.tile)) is None else own
            if verdict:
                blocked.add((x, y))
            elif verdict is None and placed.tile.shapes:
                left, top, width, height = box_in_layer(placed, tiled.cell)
                left += x * tiled.cell[0] + layer.offset[0]
                top += y * tiled.cell[1] + layer.offset[1]
                corners = (left, top), (left + width, top), (left, top + height)
                blocked.update(_under_shapes(placed, corners, coverage))
        for thing in layer.objects:
            own = _blocks(thing, *([thing.tile.tile] if thing.tile else []))
            verdict = whole if own is None else own
            if verdict:
                blocked.update(thing.cells)
            elif verdict is None and thing.tile:
                first, second, _, fourth = thing.outline.points
                blocked.update(_under_shapes(thing.tile, (first, second, fourth), coverage))
    return set(filter(tiled.holds, blocked))


def _blocks(*parts: Labelled) -> bool | None:
    """By the first part that says, or None."""
    for part in parts:
        for name, value in part.properties.items():
            if name in _BLOCKING or name in _PASSABLE:
                return is_true(value) == (name in _BLOCKING)
        if part.name.lower() in _BLOCKING or part.class_name.lower() in _BLOCKING:
            return True
    return None


def _under_shapes(
    placed: FlippedTile, corners: tuple[Point, Point, Point], coverage: Coverage
) -> list[Spot]:
    """`corners` are the top left, top right and bottom left of the tile as it is drawn."""
    (left, top), right, below = corners
    width, height = placed.tile.size

    def moved(point: Point) -> Point:
        x, y = point[0] / (width or 1), point[1] / (height or 1)
        x, y = (y, x) if placed.diagonal else (x, y)
        x, y = 1 - x if placed.across else x, 1 - y if placed.down else y
        return (
            left + (right[0] - left) * x + (below[0] - left) * y,
            top + (right[1] - top) * x + (below[1] - top) * y,
        )

    cells: list[Spot] = []
    for points, closed in placed.tile.shapes:
        coverage.allowance.spend(len(points))
        cells += coverage.cells(Outline(tuple(map(moved, points)), closed))
    return cells

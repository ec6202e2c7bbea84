"""Draws a Tiled map as a text grid, by the mark that each tile and object carries."""

import math
from collections.abc import Iterable, Iterator

from pytiled_parser import (
    Layer,
    LayerGroup,
    ObjectLayer,
    OrderedPair,
    Properties,
    TiledMap,
    TileLayer,
)
from pytiled_parser.tiled_object import Tile, TiledObject

from fivegates.kernel.content import LARGEST_SIDE
from fivegates.kernel.errors import BadFile
from fivegates.kernel.view import Spot
from fivegates.packs.shelf import Shelf
from fivegates.packs.tiled_files import parsed

_UNFLIPPED = 0x0FFF_FFFF  # The top four bits of a tile's number flip and turn it.


def drawing_of(shelf: Shelf, written: str) -> str:
    name = shelf.find(written)
    tiled = parsed(shelf, name)
    try:
        return _drawing(tiled)
    except BadFile as error:
        raise BadFile(f"{name}: {error}") from None
    except (TypeError, ValueError, ArithmeticError):
        raise BadFile(f"{name} holds an impossible size or position.") from None


def _drawing(tiled: TiledMap) -> str:
    if tiled.orientation != "orthogonal":
        raise BadFile(f"it is {tiled.orientation}, and only orthogonal maps can be played.")
    layers = list(_flat(tiled.layers))
    columns, rows = _extent(tiled, layers)
    if max(len(columns), len(rows)) > LARGEST_SIDE:
        raise BadFile(f"the map is over the limit of {LARGEST_SIDE} tiles a side.")
    marks: dict[Spot, str] = {}
    for layer in layers:
        for spot, number in _cells(layer):
            if mark := _tile_mark(tiled, number):
                marks[spot] = mark
    for layer in layers:
        for thing in layer.tiled_objects if isinstance(layer, ObjectLayer) else ():
            marks.update(_covered(tiled, thing, columns, rows))
    ground = _mark(tiled.properties, None, "the map")
    if not ground and (bare := [(x, y) for y in rows for x in columns if (x, y) not in marks]):
        raise BadFile(
            f"nothing at {bare[0][0]}, {bare[0][1]} has a mark ({len(bare)} such in all). "
            "Give its tile a custom property `mark`, or give the map one for all empty places."
        )
    return "\n".join("".join(marks.get((x, y), ground) for x in columns) for y in rows)


def _flat(layers: Iterable[Layer]) -> Iterator[Layer]:
    for layer in layers:
        yield from _flat(layer.layers or ()) if isinstance(layer, LayerGroup) else [layer]


def _extent(tiled: TiledMap, layers: list[Layer]) -> tuple[range, range]:
    """An infinite map is as large as what is painted on it."""
    if not tiled.infinite:
        return range(int(tiled.map_size.width)), range(int(tiled.map_size.height))
    spots = [spot for layer in layers for spot, _ in _cells(layer)] or [(0, 0)]
    xs, ys = zip(*spots, strict=True)
    return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)


def _cells(layer: Layer) -> Iterator[tuple[Spot, int]]:
    if isinstance(layer, TileLayer):
        blocks = [(chunk.coordinates, chunk.data) for chunk in layer.chunks or ()]
        for (left, top), grid in blocks or [(OrderedPair(0, 0), layer.data or [])]:
            for y, row in enumerate(grid, int(top)):
                yield from (((x, y), number) for x, number in enumerate(row, int(left)) if number)


def _tile_mark(tiled: TiledMap, number: int) -> str:
    number &= _UNFLIPPED
    first = max((first for first in tiled.tilesets if first <= number), default=None)
    if first is None:
        raise BadFile(f"no tileset has the tile {number}.")
    tileset = tiled.tilesets[first]
    tile = (tileset.tiles or {}).get(number - first)
    return _mark(tile.properties, tile.class_, f"tile {tile.id} of {tileset.name}") if tile else ""


def _covered(tiled: TiledMap, thing: TiledObject, columns: range, rows: range) -> dict[Spot, str]:
    """The tiles whose middles an object covers, or else the one under its own middle."""
    mark = _mark(thing.properties, thing.class_, f"object {thing.id}")
    (left, top), (width, height) = thing.coordinates, thing.size
    if isinstance(thing, Tile):
        # A tile object stands on its position, where a shape hangs from it.
        mark, top = mark or _tile_mark(tiled, thing.gid), top - height
    if not mark:
        return {}
    if thing.rotation % 360 and (width or height):
        raise BadFile(
            f"object {thing.id} is rotated, so its tiles are unclear. Set its angle to 0."
        )
    xs, ys = _span(left, width, tiled.tile_size.width), _span(top, height, tiled.tile_size.height)
    if not (xs[0] in columns and xs[-1] in columns and ys[0] in rows and ys[-1] in rows):
        raise BadFile(f"object {thing.id} lies outside the map. Move it in.")
    return {(x, y): mark for x in xs for y in ys}


def _span(start: float, length: float, tile: float) -> range:
    middle = math.floor((start + length / 2) / tile)
    covered = range(math.ceil(start / tile - 0.5), math.ceil((start + length) / tile - 0.5))
    return covered or range(middle, middle + 1)


def _mark(properties: Properties | None, class_name: str | None, owner: str) -> str:
    named = {key.strip().lower(): value for key, value in (properties or {}).items()}
    mark = str(named.get("mark", class_name or "")).strip()
    if len(mark) > 1:
        raise BadFile(
            f"{owner} is marked {mark!r}, but a mark is one character of the map's legend. "
            "Give it a custom property `mark`."
        )
    return mark

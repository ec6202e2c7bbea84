"""Reads a Tiled map, with the tilesets and templates that it names, from a pack."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from fivegates.kernel.content import LARGEST_SIDE
from fivegates.kernel.errors import BadFile
from fivegates.kernel.view import Spot
from fivegates.packs import limits
from fivegates.packs.storage import PackStorage, PackTooLarge
from fivegates.packs.tiled import formats
from fivegates.packs.tiled.allowance import Allowance
from fivegates.packs.tiled.layer_data import painted
from fivegates.packs.tiled.model import (
    WHITE,
    Labelled,
    Layer,
    MapObject,
    Point,
    TiledMap,
    Tileset,
)
from fivegates.packs.tiled.shapes import Coverage, outline_of
from fivegates.packs.tiled.tilesets import Numbering, tileset_of
from fivegates.packs.tiled.values import colour, image_file, labels


def read_map(storage: PackStorage, name: str) -> TiledMap:
    with faults_in(name):
        return _MapFile(storage, name).read()


@contextmanager
def faults_in(name: str) -> Iterator[None]:
    """Puts a file's name before whatever is found wrong."""
    try:
        yield
    except PackTooLarge:
        raise
    except BadFile as error:
        raise BadFile(f"{name}: {error}") from None


class _MapFile:
    def __init__(self, storage: PackStorage, name: str) -> None:
        self._storage, self._name = storage, name
        self._given = given = formats.parsed(storage.read(name), formats.Map)
        if given.orientation != "orthogonal":
            raise BadFile(f"it is {given.orientation}, and only orthogonal maps can be played.")
        self._cell = (given.tilewidth, given.tileheight)
        self._tilesets: dict[str, Tileset] = {}
        self._templates: dict[str, tuple[dict[str, Any], Numbering]] = {}
        self._numbering = self._numbered(given.tilesets, name)
        self._unpacked = Allowance(
            limits.MAP_CELLS, f"it is over the limit of {limits.LAYERS} layers of the largest map."
        )

    def read(self) -> TiledMap:
        given = self._given
        corner, size = (0, 0), (given.width, given.height)
        if not given.infinite:
            _check_size(size)
        found = [
            (part, self._with_tiles(layer, part))
            for part, layer in self._flat(given.layers, Layer(), ())
        ]
        if given.infinite and (cells := [cell for _, layer in found for cell in layer.tiles]):
            xs, ys = zip(*cells, strict=True)
            corner, size = (min(xs), min(ys)), (max(xs) + 1 - min(xs), max(ys) + 1 - min(ys))
        _check_size(size)
        coverage = Coverage(self._cell, size)
        return TiledMap(
            **labels(given),
            size=size,
            cell=self._cell,
            layers=tuple(self._placed(layer, part, corner, coverage) for part, layer in found),
            render_order=given.renderorder,
            background=colour(given.backgroundcolor),
        )

    def _flat(
        self, parts: Iterable[formats.Layer], outer: Layer, groups: tuple[Labelled, ...]
    ) -> Iterator[tuple[formats.Layer, Layer]]:
        """Each layer that is no group, still empty, with what its groups hand down."""
        if len(groups) > limits.NESTING:
            raise BadFile(f"its groups nest deeper than the limit of {limits.NESTING}.")
        for part in parts:
            own = colour(part.tintcolor) or WHITE
            red, green, blue, alpha = (a * b // 255 for a, b in zip(outer.tint, own, strict=True))
            # Old versions moved a layer by `x` and `y`: tiles in cells, and an image in pixels.
            step = {"tilelayer": self._cell, "imagelayer": (1, 1)}.get(part.type, (0, 0))
            layer = Layer(
                **labels(part),
                groups=groups,
                visible=outer.visible and part.visible,
                tint=(red, green, blue, round(alpha * max(0, min(1, part.opacity)))),
                offset=(
                    outer.offset[0] + part.offsetx + part.x * step[0],
                    outer.offset[1] + part.offsety + part.y * step[1],
                ),
                sorted_by_y=part.draworder != "index",
                image=image_file(part, self._name),
                repeats=(part.repeatx, part.repeaty),
            )
            if part.type == "group":
                yield from self._flat(part.layers, layer, (*groups, layer))
            else:
                yield part, layer

    def _with_tiles(self, layer: Layer, part: formats.Layer) -> Layer:
        if part.type != "tilelayer":
            return layer
        (x, y), (across, down) = layer.offset, self._cell
        right, below = _nearest(x / across), _nearest(y / down)
        tiles = {
            (column + right, row + below): self._numbering.tile(number)
            for (column, row), number in painted(part, self._unpacked)
        }
        return replace(layer, tiles=tiles, offset=(x - right * across, y - below * down))

    def _placed(self, layer: Layer, part: formats.Layer, corner: Spot, coverage: Coverage) -> Layer:
        """The layer with its objects, and with all counted from the cell `corner`."""
        left, top = corner
        if part.type == "tilelayer":
            tiles = {(x - left, y - top): tile for (x, y), tile in layer.tiles.items()}
            return replace(layer, tiles=tiles)
        origin = (layer.offset[0] - left * self._cell[0], layer.offset[1] - top * self._cell[1])
        objects = tuple(self._object(fields, origin, coverage) for fields in part.objects)
        return replace(layer, offset=origin, objects=objects)

    def _object(self, fields: dict[str, Any], origin: Point, coverage: Coverage) -> MapObject:
        inherited, numbering = self._template(str(fields.get("template", "")))
        if "gid" in fields:
            numbering = self._numbering
        model = labels(formats.typed(inherited, formats.Object))
        own = labels(formats.typed(fields, formats.Object))
        given = formats.typed(inherited | fields, formats.Object)
        tile = numbering.tile(given.gid) if given.gid else None
        outline = outline_of(given, origin, tile.tile if tile else None)
        return MapObject(
            name=own["name"] or model["name"],
            class_name=own["class_name"] or model["class_name"],
            properties=model["properties"] | own["properties"],
            id=given.id,
            position=(origin[0] + given.x, origin[1] + given.y),
            outline=outline,
            cells=coverage.cells(outline),
            tile=tile,
            visible=given.visible,
        )

    def _template(self, written: str) -> tuple[dict[str, Any], Numbering]:
        if not written:
            return {}, self._numbering
        name = self._storage.find(written, self._name)
        if name not in self._templates:
            with faults_in(name):
                given = formats.parsed(self._storage.read(name), formats.Template)
                tilesets = [given.tileset] if given.tileset else []
                self._templates[name] = (given.object, self._numbered(tilesets, name))
        return self._templates[name]

    def _numbered(self, tilesets: Iterable[formats.Tileset], file: str) -> Numbering:
        return Numbering({given.firstgid: self._tileset(given, file) for given in tilesets})

    def _tileset(self, given: formats.Tileset, file: str) -> Tileset:
        if not given.source:
            return tileset_of(given, file)
        name = self._storage.find(given.source, file)
        if name not in self._tilesets:
            with faults_in(name):
                given = formats.parsed(self._storage.read(name), formats.Tileset)
                self._tilesets[name] = tileset_of(given, name)
        return self._tilesets[name]


def _check_size(size: Spot) -> None:
    if max(size) > LARGEST_SIDE:
        raise BadFile(f"the map is over the limit of {LARGEST_SIDE} tiles a side.")


def _nearest(cells: float) -> int:
    """A layer that is moved by just half a cell stays in its own."""
    return int(math.copysign(math.ceil(abs(cells) - 0.5), cells))

"""Turns a Tiled map into the text grid that scenes play on: one mark for each cell."""

from collections.abc import Iterator
from functools import cache

from fivegates.kernel.errors import BadFile, suggestion
from fivegates.kernel.view import Spot
from fivegates.packs.tiled.collision import blocked_cells
from fivegates.packs.tiled.legend import Legend
from fivegates.packs.tiled.model import Labelled, Layer, MapObject, Tile, TiledMap


class Marks:
    def __init__(self, tiled: TiledMap, legend: Legend) -> None:
        self._tiled, self._legend = tiled, legend
        self._named = {name.strip().lower(): mark for name, mark in legend.marks.items()}
        self.of_tile = cache(self._of_tile)

    def grid(self) -> str:
        tiled, legend = self._tiled, self._legend
        self._check_legend()
        marks: dict[Spot, str] = {}
        for layer in tiled.layers:
            for cell, placed in layer.tiles.items():
                if mark := self.of_tile(placed.tile, layer):
                    marks[cell] = mark
        if legend.wall:
            marks |= dict.fromkeys(blocked_cells(tiled), legend.wall)
        for layer in tiled.layers:
            for thing in layer.objects:
                if mark := self.of_object(thing, layer):
                    marks |= dict.fromkeys(thing.cells, mark)
        marks |= {cell: mark for mark, cell in legend.at.items()}
        floor = legend.floor or _own(tiled, "the map")
        columns, rows = map(range, tiled.size)
        bare = [(x, y) for y in rows for x in columns if (x, y) not in marks]
        if bare and not floor:
            raise BadFile(
                f"nothing at {bare[0][0]}, {bare[0][1]} has a mark ({len(bare)} such in all). "
                "Give its tile a custom property `mark`, or name a mark for all such places: "
                f'{{ tiled = "{legend.tiled}", floor = "." }}.'
            )
        return "\n".join("".join(marks.get((x, y), floor) for x in columns) for y in rows)

    def of_object(self, thing: MapObject, layer: Layer) -> str:
        own = _own(thing, f"object {thing.id}")
        if not thing.cells and (own or (thing.tile and _own_of_tile(thing.tile.tile))):
            raise BadFile(f"object {thing.id} lies outside the map. Move it in.")
        if mark := self._given(thing) or own:
            return mark
        return self.of_tile(thing.tile.tile, layer) if thing.tile else self._of_layer(layer)

    def of_picture(self, thing: MapObject, layer: Layer) -> str:
        return self.of_object(thing, layer)

    def _of_tile(self, tile: Tile, layer: Layer) -> str:
        return self._given(tile) or _own_of_tile(tile) or self._of_layer(layer)

    def _of_layer(self, layer: Layer) -> str:
        return self._given(layer, *reversed(layer.groups))

    def _given(self, *parts: Labelled) -> str:
        words = (word.lower() for part in parts for word in (part.name, part.class_name) if word)
        return next((self._named[word] for word in words if word in self._named), "")

    def _check_legend(self) -> None:
        for mark, (x, y) in self._legend.at.items():
            if not self._tiled.holds((x, y)):
                size = "{}×{}".format(*self._tiled.size)
                raise BadFile(f"{mark!r} at {x}, {y} lies outside the map, which is {size}.")
        if self._named:
            words = {word.lower() for it in self._parts() for word in (it.name, it.class_name)}
            if strange := [name for name in self._named if name not in words]:
                others = suggestion(strange[0], sorted(filter(None, words)))
                raise BadFile(f"nothing in it has the name or class {strange[0]!r}. {others}")

    def _parts(self) -> Iterator[Labelled]:
        for layer in self._tiled.layers:
            yield from (layer, *layer.groups, *layer.objects)
            used = {*layer.tiles.values(), *(thing.tile for thing in layer.objects)}
            for tileset in {placed.tile.tileset for placed in used if placed}:
                yield from tileset.tiles.values()


def _own_of_tile(tile: Tile) -> str:
    return _own(tile, f"tile {tile.id} of {tile.tileset.name}")


def _own(part: Labelled, owner: str) -> str:
    """A class that is a word belongs to the author's own scheme, and is no mark."""
    if "mark" not in part.properties:
        is_mark = len(part.class_name) == 1 and not isinstance(part, TiledMap)
        return part.class_name if is_mark else ""
    mark = str(part.properties["mark"]).strip()
    if len(mark) > 1:
        raise BadFile(f"{owner} is marked {mark!r}, but a mark is one character of the legend.")
    return mark

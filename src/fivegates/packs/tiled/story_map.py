"""A Tiled map for a tale: walls and floor by its collision, and its objects by their names."""

from msgspec.structs import replace

from fivegates.packs.tiled.collision import blocked_cells
from fivegates.packs.tiled.legend import Legend
from fivegates.packs.tiled.marks import Marks
from fivegates.packs.tiled.model import Labelled, Layer, MapObject, Tile, TiledMap
from fivegates.packs.tree import Tree

NAMED = "="
"""Begins the mark of a named object's picture, which a view can hide."""


class StoryMarks(Marks):
    """Only the property `mark` is one, so that nothing in a stranger's map is misread."""

    def __init__(self, tiled: TiledMap, file: str) -> None:
        super().__init__(tiled, Legend(file, floor=".", wall="#"))

    def of_object(self, thing: MapObject, layer: Layer) -> str:
        return _mark(thing) if thing.cells else ""

    def of_picture(self, thing: MapObject, layer: Layer) -> str:
        return NAMED + _name(thing) if _name(thing) else self.of_object(thing, layer)

    def _of_tile(self, tile: Tile, layer: Layer) -> str:
        return _mark(tile)

    def objects(self) -> Tree:
        """A single cell is opened whatever lies there, as for a door in a wall."""
        tiled, found = self._tiled, dict[str, Tree]()
        unnamed = (
            replace(layer, objects=tuple(it for it in layer.objects if not _name(it)))
            for layer in tiled.layers
        )
        walls = blocked_cells(replace(tiled, layers=tuple(unnamed)))
        for layer in tiled.layers:
            for thing in layer.objects:
                if _name(thing) and (cells := thing.cells):
                    entry = found.setdefault(_name(thing), {"cells": [], "opens": []})
                    entry["cells"] += map(list, cells)
                    entry["opens"] += (
                        list(it) for it in cells if len(cells) == 1 or it not in walls
                    )
                    if thing.tile and thing.visible and layer.visible:
                        entry["pictured"] = True
        return found


def _name(thing: MapObject) -> str:
    return "_".join(thing.name.lower().split())


def _mark(part: Labelled) -> str:
    mark = str(part.properties.get("mark", "")).strip()
    return mark if len(mark) == 1 else ""

"""Tilesets, and the tile that a number in a map stands for."""

from bisect import bisect_right
from collections.abc import Mapping

from fivegates.kernel.errors import BadFile
from fivegates.packs.tiled import formats
from fivegates.packs.tiled.model import FlippedTile, Tile, Tileset
from fivegates.packs.tiled.shapes import outline_of
from fivegates.packs.tiled.values import image_file, labels

_ACROSS, _DOWN, _DIAGONAL = 1 << 31, 1 << 30, 1 << 29
_UNFLIPPED = 0x0FFF_FFFF
_ANCHORS = {
    "topleft": (0, 0), "top": (0.5, 0), "topright": (1, 0),
    "left": (0, 0.5), "center": (0.5, 0.5), "right": (1, 0.5),
    "bottomleft": (0, 1), "bottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip


class Numbering:
    """A map, and each template, numbers the tiles of its tilesets in one series."""

    def __init__(self, tilesets: Mapping[int, Tileset]) -> None:
        self._tilesets, self._firsts = tilesets, sorted(tilesets)
        self._known: dict[int, FlippedTile] = {}

    def tile(self, number: int) -> FlippedTile:
        if number not in self._known:
            plain = number & _UNFLIPPED
            if not (place := bisect_right(self._firsts, plain)):
                raise BadFile(f"no tileset has the tile {plain}.")
            first = self._firsts[place - 1]
            flips = (bool(number & bit) for bit in (_DIAGONAL, _ACROSS, _DOWN))
            self._known[number] = FlippedTile(self._tilesets[first].tile(plain - first), *flips)
        return self._known[number]


def tileset_of(given: formats.Tileset, file: str) -> Tileset:
    tileset = Tileset(
        **labels(given),
        tile_size=(given.tilewidth, given.tileheight),
        image=image_file(given, file),
        margin=given.margin,
        spacing=given.spacing,
        offset=(given.tileoffset.x, given.tileoffset.y),
        anchor=_ANCHORS.get(given.objectalignment, _ANCHORS["bottomleft"]),
        fit=given.fillmode if given.tilerendersize == "grid" else "",
    )
    tiles = given.tiles if isinstance(given.tiles, dict) else {it.id: it for it in given.tiles}
    for number, properties in given.tileproperties.items():
        tiles.setdefault(number, formats.Tile()).properties = properties
    for number, tile in tiles.items():
        shapes = tile.objectgroup.objects if tile.objectgroup else ()
        tileset.tiles[number] = Tile(
            **labels(tile),
            tileset=tileset,
            id=number,
            size=(
                tile.width or tile.imagewidth or given.tilewidth,
                tile.height or tile.imageheight or given.tileheight,
            ),
            image=image_file(tile, file),
            corner=(tile.x, tile.y),
            shapes=tuple(outline_of(formats.typed(it, formats.Object), (0, 0)) for it in shapes),
            animation=tuple((frame.tileid, frame.duration) for frame in tile.animation),
        )
    return tileset

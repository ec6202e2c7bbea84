"""A Tiled map as Tiled shows it, with its tilesets, templates and groups resolved.

Cells and pixels count from the map's top left corner. An infinite map starts at its first painted
column and row.
"""

from typing import Any, NamedTuple

from msgspec import Struct, field

from fivegates.kernel.view import Spot

Point = tuple[float, float]
Rgba = tuple[int, int, int, int]

WHITE = (255, 255, 255, 255)


class Labelled(Struct, frozen=True, kw_only=True, eq=False):
    """What an author can say about a map, a layer, a tile or an object."""

    name: str = ""
    class_name: str = ""
    properties: dict[str, Any] = field(default_factory=dict)
    """By their names in small letters."""


class ImageFile(NamedTuple):
    path: str
    """As written. The file is not looked for until it is drawn."""
    beside: str
    """The file that names it."""
    clear: Rgba | None = None
    """A colour that stands for no colour."""


class Outline(NamedTuple):
    """Any shape, as its corners in pixels."""

    points: tuple[Point, ...]
    closed: bool = True


class Tileset(Labelled, frozen=True, kw_only=True, eq=False):
    tile_size: Spot
    image: ImageFile | None
    """None for a collection, whose tiles each have their own."""
    margin: int
    spacing: int
    offset: Point
    """By which its tiles are moved when they are drawn."""
    anchor: Point
    """The place on a tile object that its position names, from (0, 0) to (1, 1)."""
    fit: str
    """How a tile is brought to the size of a cell: `stretch`, `preserve-aspect-fit`, or not."""
    tiles: dict[int, "Tile"] = field(default_factory=dict)

    def tile(self, number: int) -> "Tile":
        return self.tiles.get(number) or Tile(tileset=self, id=number, size=self.tile_size)


class Tile(Labelled, frozen=True, kw_only=True, eq=False):
    tileset: Tileset
    id: int
    size: Spot
    image: ImageFile | None = None
    corner: Spot = (0, 0)
    """Where it starts in its own image."""
    shapes: tuple[Outline, ...] = ()
    """Those of the collision editor, from the tile's top left corner."""
    animation: tuple[tuple[int, int], ...] = ()
    """Tiles of the same tileset, each with its milliseconds."""


class FlippedTile(NamedTuple):
    """A tile as it is placed. The diagonal flip comes first."""

    tile: Tile
    diagonal: bool = False
    across: bool = False
    down: bool = False


class MapObject(Labelled, frozen=True, kw_only=True, eq=False):
    """Its labels are its own and its template's. Those of its tile are the tile's."""

    id: int
    position: Point
    outline: Outline
    """A tile object's starts at the picture's top left corner, and runs clockwise."""
    cells: tuple[Spot, ...] = ()
    """The cells of the map that it covers; none if it lies outside."""
    tile: FlippedTile | None = None
    visible: bool = True


class Layer(Labelled, frozen=True, kw_only=True, eq=False):
    """Holds tiles, objects or an image. Its look includes that of its groups."""

    groups: tuple[Labelled, ...] = ()
    """From the outermost in."""
    visible: bool = True
    tint: Rgba = WHITE
    """Multiplies its colours. The alpha includes the layer's opacity."""
    offset: Point = (0, 0)
    """In pixels: where its image starts, or how far its tiles are drawn from their cells."""
    tiles: dict[Spot, FlippedTile] = field(default_factory=dict)
    """By the nearest cell to where each is drawn, which an offset may put outside the map."""
    objects: tuple[MapObject, ...] = ()
    """In the order of the file."""
    sorted_by_y: bool = True
    """Whether objects are drawn from the north, rather than in order."""
    image: ImageFile | None = None
    repeats: tuple[bool, bool] = (False, False)
    """Whether the image is repeated across, and down."""


class TiledMap(Labelled, frozen=True, kw_only=True, eq=False):
    size: Spot
    """In cells."""
    cell: Spot
    """The size of one, in pixels."""
    layers: tuple[Layer, ...]
    """From the bottom up, hidden ones too."""
    render_order: str = "right-down"
    background: Rgba | None = None

    def holds(self, cell: Spot) -> bool:
        return 0 <= cell[0] < self.size[0] and 0 <= cell[1] < self.size[1]

"""The fields of Tiled's files that are read, under the names that its JSON gives them.

Whatever Tiled opens without has a default here, and all other fields are passed over.
"""

import json
from typing import Annotated, Any, TypeVar
from xml.etree import ElementTree

import msgspec
from msgspec import Meta, Struct, field

from fivegates.kernel.errors import BadFile
from fivegates.packs.decoding import clean_text
from fivegates.packs.tiled.xml_form import as_json

T = TypeVar("T")

_FAR = 10**9
Pixels = Annotated[float, Meta(ge=-_FAR, le=_FAR)]
Whole = Annotated[int, Meta(ge=-_FAR, le=_FAR)]
Size = Annotated[int, Meta(ge=0, le=_FAR)]
Side = Annotated[int, Meta(ge=1, le=100_000)]


class Property(Struct):
    name: str = ""
    value: Any = ""


class Labels(Struct, kw_only=True):
    name: str = ""
    type: str = ""
    class_name: str = field(default="", name="class")
    """Tiled 1.9 wrote this for an object's or a tile's `type`."""
    properties: list[Property] | dict[str, Any] = field(default_factory=dict)


class Offset(Struct):
    x: Pixels = 0
    y: Pixels = 0


class Object(Labels):
    id: int = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: int = 0
    visible: bool = True
    point: bool = False
    ellipse: bool = False
    polygon: list[Offset] = field(default_factory=list)
    polyline: list[Offset] = field(default_factory=list)


class Chunk(Struct):
    x: Whole = 0
    y: Whole = 0
    width: Size = 0
    height: Size = 0
    data: list[int] | str = ""


class Layer(Labels):
    x: Whole = 0
    y: Whole = 0
    width: Size = 0
    height: Size = 0
    offsetx: Pixels = 0
    offsety: Pixels = 0
    visible: bool = True
    opacity: Pixels = 1
    tintcolor: str = ""
    data: list[int] | str = ""
    chunks: list[Chunk] = field(default_factory=list)
    encoding: str = "base64"
    compression: str = ""
    objects: list[dict[str, Any]] = field(default_factory=list)
    """Left as they are, since each is laid over its template."""
    draworder: str = "topdown"
    image: str = ""
    transparentcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False
    layers: list["Layer"] = field(default_factory=list)


class AnimationFrame(Struct):
    tileid: Size = 0
    duration: Size = 0


class Tile(Labels):
    id: int = 0
    image: str = ""
    transparentcolor: str = ""
    imagewidth: Size = 0
    imageheight: Size = 0
    x: Size = 0
    y: Size = 0
    width: Size = 0
    height: Size = 0
    objectgroup: Layer | None = None
    animation: list[AnimationFrame] = field(default_factory=list)


class Tileset(Labels):
    firstgid: int = 1
    source: str = ""
    tilewidth: Size = 0
    tileheight: Size = 0
    margin: Size = 0
    spacing: Size = 0
    image: str = ""
    transparentcolor: str = ""
    tileoffset: Offset = field(default_factory=Offset)
    objectalignment: str = ""
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[Tile] | dict[int, Tile] = field(default_factory=list)
    tileproperties: dict[int, dict[str, Any]] = field(default_factory=dict)
    """Before Tiled 1.2, these stood apart, and `tiles` went by their ids."""


class Template(Struct):
    object: dict[str, Any]
    tileset: Tileset | None = None


class Map(Labels, kw_only=True):
    tilewidth: Side
    tileheight: Side
    width: Size = 0
    height: Size = 0
    orientation: str = "orthogonal"
    infinite: bool = False
    renderorder: str = "right-down"
    backgroundcolor: str = ""
    tilesets: list[Tileset] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)


def parsed(data: bytes, kind: type[T]) -> T:
    """A file in either of Tiled's forms, whatever its name ends in."""
    text = clean_text(data).lstrip()
    if "<!ENTITY" in text and text.startswith("<"):
        raise BadFile("it declares XML entities, which Tiled never writes.")
    try:
        if text.startswith("<"):
            return typed(as_json(ElementTree.fromstring(text)), kind)
        return typed(json.loads(text, object_hook=_without_nulls), kind)
    except (ElementTree.ParseError, ValueError) as error:
        raise _unsound(kind, str(error)) from None
    except RecursionError:
        raise _unsound(kind, "it nests too deeply") from None


def typed(fields: object, kind: type[T]) -> T:
    try:
        # XML holds numbers as text.
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        raise _unsound(kind, str(error)) from None


def _without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


def _unsound(kind: type, cause: str) -> BadFile:
    return BadFile(f"this is not a sound Tiled {kind.__name__.lower()} ({cause}).")

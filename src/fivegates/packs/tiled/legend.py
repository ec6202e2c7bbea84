"""How content names a Tiled map, and says what its parts mean without touching the file."""

from typing import Annotated

from msgspec import Meta, field

from fivegates.kernel.content import Count, Record

Mark = Annotated[str, Meta(pattern=r"^\S\Z")]


class Legend(Record, frozen=True):
    """A Tiled map, with marks for what has none of its own."""

    tiled: str
    """The file, from the top of the pack."""
    floor: Mark | None = None
    """The mark of cells that have no other."""
    wall: Mark | None = None
    """The mark of cells that the map's collision shapes, properties and layers block."""
    marks: dict[str, Mark] = field(default_factory=dict)
    """By the name or class of an object, a tile or a layer."""
    at: dict[Mark, tuple[Count, Count]] = field(default_factory=dict)
    """Marks to put over all else, each at a column and a row, counted from 0."""

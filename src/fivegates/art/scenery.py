"""The pictures of one map, which the window draws over the theme's tiles.

Each is packed into one asset. Positions and sizes are in the pixels of the map as it was
drawn, whatever the size of its cells.
"""

import zlib
from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from fivegates.kernel.content import LARGEST_SIDE
from fivegates.kernel.errors import BadFile

MOST_CELLS = 1_000_000
"""That the placed pictures of a map cover, added up."""
_MOST_BYTES = 96 * 1024 * 1024

_Length = Annotated[int, Meta(ge=1)]
_Count = Annotated[int, Meta(ge=0)]
_Side = Annotated[int, Meta(ge=1, le=LARGEST_SIDE)]


class Bitmap(Struct, frozen=True, array_like=True):
    width: _Length
    rgba: Annotated[bytes, Meta(min_length=4)]


class Stamp(Struct, array_like=True):
    """A picture that can be placed many times."""

    size: tuple[_Length, _Length]
    """To which its bitmaps are stretched."""
    frames: Annotated[list[tuple[_Count, _Count]], Meta(min_length=1)]
    """Each a bitmap's index and its milliseconds."""
    mark: str = ""
    """What it stands for. It is left out if the scene shows that as a figure."""


class Placements(Struct):
    """From the bottom up. Three lists pack far smaller than a list of threes."""

    stamps: list[_Count] = field(default_factory=list)
    xs: list[int] = field(default_factory=list)
    ys: list[int] = field(default_factory=list)

    def add(self, stamp: int, x: int, y: int) -> None:
        self.stamps.append(stamp)
        self.xs.append(x)
        self.ys.append(y)

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        return zip(self.stamps, self.xs, self.ys, strict=True)


class Scenery(Struct):
    size: tuple[_Side, _Side]
    """In cells."""
    cell: tuple[_Length, _Length]
    bitmaps: list[Bitmap] = field(default_factory=list)
    stamps: list[Stamp] = field(default_factory=list)
    under: Placements = field(default_factory=Placements)
    """Beneath the figures."""
    over: Placements = field(default_factory=Placements)

    @property
    def pixels(self) -> tuple[int, int]:
        return self.size[0] * self.cell[0], self.size[1] * self.cell[1]

    def cells_under(self, stamp: int, x: int, y: int) -> tuple[range, range]:
        """The columns and rows of the map that a placed stamp touches."""
        (width, height), (across, down) = self.stamps[stamp].size, self.cell
        return (
            range(max(0, x // across), min(self.size[0], (x + width - 1) // across + 1)),
            range(max(0, y // down), min(self.size[1], (y + height - 1) // down + 1)),
        )


def packed(scenery: Scenery) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(scenery), 1)


def unpacked(asset: bytes) -> Scenery:
    """It may come from anyone's pack, so all that drawing relies on is checked."""
    try:
        data = zlib.decompressobj().decompress(asset, _MOST_BYTES)
        scenery = msgspec.msgpack.decode(data, type=Scenery)
        if _is_sound(scenery):
            return scenery
    except (ValueError, IndexError, zlib.error, msgspec.DecodeError):
        pass
    raise BadFile("is damaged. Name the Tiled map again, in place of its grid")


def _is_sound(scenery: Scenery) -> bool:
    left = MOST_CELLS
    for placements in (scenery.under, scenery.over):
        for placed in placements:
            columns, rows = scenery.cells_under(*placed)
            if (left := left - (len(columns) * len(rows) or 1)) < 0:
                return False
    return all(len(it.rgba) % (4 * it.width) == 0 for it in scenery.bitmaps) and all(
        bitmap < len(scenery.bitmaps) for stamp in scenery.stamps for bitmap, _ in stamp.frames
    )

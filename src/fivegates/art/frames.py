"""The frames of a pose as pixels: packed into an asset, or turned into grids of marks."""

import string
import struct
import zlib
from itertools import chain
from typing import NamedTuple

from fivegates.kernel.errors import BadFile

CLEAR = "."
LARGEST = (320, 180)
MOST_BYTES = 64 * 1024 * 1024

_MOST_COLOURS = 4096
_HALF_CLEAR = 128
_LETTERS_WITHOUT_SPACES = range(0x4E00, 0x4E00 + _MOST_COLOURS)
_HEAD = struct.Struct(">HH")

Rgb = tuple[int, int, int]


class Frames(NamedTuple):
    width: int
    height: int
    rgba: bytes
    """The rows of each frame in turn."""

    def packed(self) -> bytes:
        return _HEAD.pack(self.width, self.height) + zlib.compress(self.rgba, 1)

    def grids(self) -> list[str]:
        """Each begins with the colours that its marks stand for."""
        size = 4 * self.width * self.height
        starts = range(0, len(self.rgba), size)
        return [_grid(self.rgba[at : at + size], self.width) for at in starts]


def size_of(data: bytes) -> tuple[int, int]:
    width, height = _HEAD.unpack_from(data)
    return width, height


def unpacked(data: bytes) -> Frames:
    try:
        width, height = size_of(data)
        rgba = zlib.decompressobj().decompress(data[_HEAD.size :], MOST_BYTES)
        fits = 0 < width <= LARGEST[0] and 0 < height <= LARGEST[1]
        if fits and rgba and len(rgba) % (4 * width * height) == 0:
            return Frames(width, height, rgba)
    except (struct.error, zlib.error):
        pass
    raise BadFile("is damaged. Name the PNG file again, in its place")


def coarse(colour: Rgb) -> Rgb:
    """The nearest of 4,096 colours."""
    return colour[0] // 16 * 17, colour[1] // 16 * 17, colour[2] // 16 * 17


def _colour(pixel: int) -> Rgb | None:
    red, green, blue, alpha = struct.pack("I", pixel)
    return (red, green, blue) if alpha >= _HALF_CLEAR else None


def _grid(rgba: bytes, width: int) -> str:
    # A picture has few colours, so each is worked out once, by its four bytes as one number.
    pixels = memoryview(rgba).cast("I").tolist()
    colours = {pixel: _colour(pixel) for pixel in dict.fromkeys(pixels)}
    if len(set(colours.values())) > _MOST_COLOURS:
        colours = {pixel: it and coarse(it) for pixel, it in colours.items()}
    unused = chain(string.ascii_letters, string.digits, map(chr, _LETTERS_WITHOUT_SPACES))
    marks = {colour: next(unused) for colour in dict.fromkeys(colours.values()) if colour}
    drawn = {pixel: marks[colour] if colour else CLEAR for pixel, colour in colours.items()}
    grid = "".join([drawn[pixel] for pixel in pixels])
    key = " ".join(f"{mark}=#{bytes(colour).hex()}" for colour, mark in marks.items())
    return "\n".join([key, *(grid[at : at + width] for at in range(0, len(grid), width))])

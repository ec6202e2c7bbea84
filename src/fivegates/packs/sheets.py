"""Cuts a PNG into frames: grids of marks, each with the colours that its marks stand for."""

import io
import os
import string
import struct
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Annotated

from msgspec import Meta

from fivegates.art.library import CLEAR
from fivegates.kernel.content import Count, Positive, Record
from fivegates.kernel.errors import BadFile
from fivegates.packs import limits

_HEAD = struct.Struct(">8s8xII")
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_MOST_COLOURS = 4096
_HALF_CLEAR = 128
_LETTERS_WITHOUT_SPACES = range(0x4E00, 0x4E00 + _MOST_COLOURS)

Colour = tuple[int, int, int]


class Sheet(Record, frozen=True):
    """A pose cut from a PNG file."""

    sheet: str
    """The file, from the top of the pack."""
    size: tuple[Positive, Positive] | None = None
    """The width and height of a frame; by default, those of the file."""
    frames: Annotated[tuple[Count, ...], Meta(max_length=64)] = ()
    """Counted from 0, along each row in turn; by default, all."""


def frames_of(sheet: Sheet, data: bytes) -> Iterator[tuple[str, int]]:
    """Each frame, and how many pixels it has."""
    name = sheet.sheet
    if len(data) < _HEAD.size or not data.startswith(_SIGNATURE):
        raise BadFile(f"{name} is not a PNG file. Export it as PNG; renaming is not enough.")
    _, width, height = _HEAD.unpack_from(data)
    if not 0 < min(width, height) <= max(width, height) <= limits.SHEET_SIDE:
        raise BadFile(
            f"{name} is {width}×{height}; the limit is {limits.SHEET_SIDE} pixels a side."
        )
    across, down = sheet.size or (width, height)
    if across > limits.FRAME[0] or down > limits.FRAME[1]:
        raise BadFile(
            f"{name} has frames of {across}×{down}; the limit is {limits.FRAME[0]}×"
            f"{limits.FRAME[1]}. Scale it down, or give the `size` of a frame."
        )
    if width % across or height % down:
        raise BadFile(f"{name} is {width}×{height}, which frames of {across}×{down} do not fill.")
    columns, count = width // across, width // across * (height // down)
    if max(sheet.frames, default=0) >= count:
        raise BadFile(f"{name} has frames 0 to {count - 1}, so none is {max(sheet.frames)}.")
    rgba = _decoded(name, data)
    for index in sheet.frames or range(count):
        first = index // columns * down * width + index % columns * across
        starts = (4 * (first + row * width) for row in range(down))
        yield _frame(b"".join(rgba[at : at + 4 * across] for at in starts), across), across * down


@lru_cache(maxsize=2)
def _decoded(name: str, data: bytes) -> bytes:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    try:
        return pygame.image.tobytes(pygame.image.load(io.BytesIO(data), "png"), "RGBA")
    except pygame.error:
        raise BadFile(f"{name} is damaged. Export it again.") from None


def _frame(rgba: bytes, width: int) -> str:
    pixels: list[Colour | None] = [
        (red, green, blue) if alpha >= _HALF_CLEAR else None
        for red, green, blue, alpha in struct.iter_unpack("4B", rgba)
    ]
    if len(set(pixels)) > _MOST_COLOURS:
        # A photograph: sixteen levels a channel always fit.
        pixels = [it and (it[0] // 16 * 17, it[1] // 16 * 17, it[2] // 16 * 17) for it in pixels]
    unused = chain(string.ascii_letters, string.digits, map(chr, _LETTERS_WITHOUT_SPACES))
    marks = {colour: next(unused) for colour in dict.fromkeys(pixels) if colour}
    grid = "".join(marks[colour] if colour else CLEAR for colour in pixels)
    key = " ".join(f"{mark}=#{bytes(colour).hex()}" for colour, mark in marks.items())
    return "\n".join([key, *(grid[at : at + width] for at in range(0, len(grid), width))])

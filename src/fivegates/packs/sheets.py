"""Cuts a PNG into frames."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from fivegates.art.frames import Frames
from fivegates.kernel.content import Count, Positive, Record
from fivegates.kernel.errors import BadFile
from fivegates.packs import limits, png

_decoded = lru_cache(maxsize=2)(png.pixels_of)


class Sheet(Record, frozen=True):
    """A pose cut from a PNG file."""

    sheet: str
    """The file, from the top of the pack."""
    size: tuple[Positive, Positive] | None = None
    """The width and height of a frame; by default, those of the file within its margin."""
    frames: Annotated[tuple[Count, ...], Meta(max_length=64)] = ()
    """Counted from 0, along each row in turn; by default, all."""
    margin: Count = 0
    """Pixels around the sheet's edge."""
    spacing: Count = 0
    """Pixels between frames."""


def frames_of(sheet: Sheet, data: bytes, count_pixels: Callable[[int], None]) -> Frames:
    name = sheet.sheet
    width, height = sheet_size(name, data)
    across, down = sheet.size or (max(1, side - 2 * sheet.margin) for side in (width, height))
    check_frame(name, across, down)
    columns = _fitting(width, across, sheet)
    if not (count := columns * _fitting(height, down, sheet)):
        raise BadFile(
            f"{name} is {width}×{height}, which frames of {across}×{down} do not fill. "
            "Check `size`, and any `margin` and `spacing`."
        )
    if max(sheet.frames, default=0) >= count:
        raise BadFile(f"{name} has frames 0 to {count - 1}, so none is {max(sheet.frames)}.")
    count_pixels(len(sheet.frames or range(count)) * across * down)
    rows: list[bytes] = []
    for index in sheet.frames or range(count):
        left = sheet.margin + index % columns * (across + sheet.spacing)
        top = sheet.margin + index // columns * (down + sheet.spacing)
        rows += rows_in(name, data, (left, top, across, down))
    return Frames(across, down, b"".join(rows))


def sheet_size(name: str, data: bytes) -> tuple[int, int]:
    width, height = png.size_of(name, data)
    if not 0 < min(width, height) <= max(width, height) <= limits.SHEET_SIDE:
        raise BadFile(
            f"{name} is {width}×{height}; the limit is {limits.SHEET_SIDE} pixels a side."
        )
    return width, height


def check_frame(name: str, across: int, down: int) -> None:
    if across > limits.FRAME[0] or down > limits.FRAME[1]:
        raise BadFile(
            f"{name} has frames of {across}×{down}; the limit is {limits.FRAME[0]}×"
            f"{limits.FRAME[1]}. Scale it down, or give the `size` of a frame."
        )


def rows_in(name: str, data: bytes, box: tuple[int, int, int, int]) -> list[bytes]:
    """The RGBA rows of a part of a PNG file, by its left, top, width and height."""
    left, top, across, down = box
    rgba, width = _decoded(name, data), png.size_of(name, data)[0]
    starts = (4 * (left + row * width) for row in range(top, top + down))
    return [rgba[at : at + 4 * across] for at in starts]


def _fitting(length: int, frame: int, sheet: Sheet) -> int:
    """How many frames lie along a side; 0 if they leave more than the margin and one gap over."""
    count, over = divmod(length - sheet.margin + sheet.spacing, frame + sheet.spacing)
    return max(0, count) if over <= sheet.margin + sheet.spacing else 0

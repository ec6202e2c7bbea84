"""Reads a sprite from the sheet and the JSON that Aseprite exports. Each tag is a pose."""

import re
from collections.abc import Callable
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from fivegates.art.frames import Frames
from fivegates.kernel.errors import BadFile
from fivegates.packs import decoding, limits, sheets
from fivegates.packs.storage import PackStorage

_WAYS = {
    "up": "north", "back": "north", "down": "south", "front": "south",
    "left": "west", "right": "east",
}  # fmt: skip
_STANDING = ("idle", "variants", "top")

_Count = Annotated[int, Meta(ge=0)]
_Length = Annotated[int, Meta(ge=1)]


class _Box(Struct):
    w: _Length
    h: _Length
    x: _Count = 0
    y: _Count = 0


class _Frame(Struct, rename="camel"):
    frame: _Box
    """Where it lies on the sheet."""
    sprite_source_size: _Box
    """Where that lay before its clear edges were trimmed."""
    source_size: _Box
    rotated: bool = False


class _Tag(Struct):
    name: str
    first: _Count = field(name="from")
    to: _Count
    direction: str = "forward"

    def order(self) -> list[int]:
        order = list(range(self.first, self.to + 1))[:: -1 if "reverse" in self.direction else 1]
        return order + order[-2:0:-1] if "pingpong" in self.direction else order


class _About(Struct, rename="camel"):
    image: str
    frame_tags: list[_Tag] = field(default_factory=list)


class _Export(Struct):
    frames: dict[str, _Frame] | list[_Frame]
    meta: _About


def poses_of(
    storage: PackStorage, name: str, count_pixels: Callable[[int], None]
) -> dict[str, Frames]:
    try:
        text = decoding.clean_text(storage.read(name, limits.TEXT_FILE))
        export = msgspec.json.decode(text, type=_Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadFile(f"{name} is not the JSON of an Aseprite sprite sheet ({error}).") from None
    frames = list(export.frames.values() if isinstance(export.frames, dict) else export.frames)
    if len(sizes := {(it.source_size.w, it.source_size.h) for it in frames}) != 1:
        raise BadFile(f"{name} needs frames, all of one size.")
    width, height = sizes.pop()
    sheets.check_frame(name, width, height)
    # Older versions wrote the image's whole path on the artist's computer.
    written = export.meta.image.replace("\\", "/")
    image = storage.find(written.rpartition("/")[2] if _is_absolute(written) else written, name)
    data, poses = storage.read(image), {}
    for tag in export.meta.frame_tags or [_Tag("idle", 0, len(frames) - 1)]:
        if not tag.first <= tag.to < len(frames):
            raise BadFile(f"{name} has no frames {tag.first} to {tag.to} for the tag {tag.name!r}.")
        count_pixels(len(tag.order()) * width * height)
        rgba = b"".join(_untrimmed(frames[index], image, data) for index in tag.order())
        poses[_pose_name(tag.name)] = Frames(width, height, rgba)
    if poses.keys().isdisjoint(_STANDING):
        first = Frames(width, height, _untrimmed(frames[0], image, data))
        poses["idle"] = poses.get("idle_east") or poses.get("idle_south") or first
    return poses


def _is_absolute(path: str) -> bool:
    return bool(re.match(r"/|[A-Za-z]:", path))


def _pose_name(tag: str) -> str:
    """`Walk Up`, `walkUp` and `walk-north` are all `walk_north`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tag).lower()
    *words, last = re.findall(r"[^\W_]+", spaced) or ["idle"]
    last = _WAYS.get(last, last)
    return "_".join([*(words or ["walk"] * (last in _WAYS.values())), last])


def _untrimmed(frame: _Frame, image: str, data: bytes) -> bytes:
    cut, place, whole = frame.frame, frame.sprite_source_size, frame.source_size
    width, height = sheets.sheet_size(image, data)
    right, below = whole.w - place.x - cut.w, whole.h - place.y - cut.h
    if frame.rotated or min(right, below, width - cut.x - cut.w, height - cut.y - cut.h) < 0:
        raise BadFile(
            f"the frame at {cut.x}, {cut.y} does not fit {image}. "
            "Export both files again, with no rotation and no inner padding."
        )
    rows = sheets.rows_in(image, data, (cut.x, cut.y, cut.w, cut.h))
    padded = b"".join(bytes(4 * place.x) + row + bytes(4 * right) for row in rows)
    return bytes(4 * whole.w * place.y) + padded + bytes(4 * whole.w * below)

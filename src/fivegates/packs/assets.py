"""Puts the maps and pictures that content names in their place, as text that a save can carry."""

from hashlib import blake2b
from typing import Any

from fivegates.kernel.content import Fault
from fivegates.kernel.errors import BadFile
from fivegates.packs import limits
from fivegates.packs.convert import converted
from fivegates.packs.reader import Reader
from fivegates.packs.sheets import Sheet, frames_of
from fivegates.packs.shelf import PackTooLarge
from fivegates.packs.tree import Tree, join, nodes, replaced

_MAPS = (".tmx", ".tmj", ".json")


def with_assets(tree: Tree, reader: Reader, faults: list[Fault]) -> Tree:
    for parts, value in nodes(tree):
        try:
            match parts:
                case ("theme", "sprites", _, _):
                    tree = replaced(tree, parts, _pose(value, join(*parts), reader, faults))
                case ("theme", *_, "sprite" | "picture") if _ends(value, ".png"):
                    frames = _frames(Sheet(value), reader)
                    # Stacked packs may each have a file of this name.
                    key = f"{value}#{blake2b(frames[0].encode(), digest_size=4).hexdigest()}"
                    tree = replaced(tree, ("theme", "sprites", key), {"idle": frames})
                    tree = replaced(tree, parts, key)
                case (top, *_) if top not in ("theme", "text", "about") and _ends(value, *_MAPS):
                    from fivegates.packs.tiled import drawing_of

                    tree = replaced(tree, parts, drawing_of(reader.shelf, value))
        except PackTooLarge:
            raise
        except BadFile as error:
            faults.append(Fault(join(*parts), str(error)))
    return tree


def _ends(value: Any, *suffixes: str) -> bool:
    return isinstance(value, str) and "\n" not in value and value.lower().endswith(suffixes)


def _pose(value: Any, path: str, reader: Reader, faults: list[Fault]) -> Any:
    if isinstance(value, dict):
        sheet = converted(value, Sheet, path, faults)
        return _frames(sheet, reader) if sheet else []
    if _ends(value, ".png"):
        value = [value]
    if not isinstance(value, list):
        return value
    return [_frames(Sheet(frame), reader)[0] if _ends(frame, ".png") else frame for frame in value]


def _frames(sheet: Sheet, reader: Reader) -> list[str]:
    frames = []
    for frame, pixels in frames_of(sheet, reader.shelf.read(reader.shelf.find(sheet.sheet))):
        reader.pixels += pixels
        if reader.pixels > limits.PIXELS:
            raise PackTooLarge(
                f"{reader.shelf.path} is over the limit of {limits.PIXELS:,} pixels of art."
            )
        frames.append(frame)
    return frames

"""Finds sprites and colours by name, reading each sheet only when it is first needed.

A sprite's key is `sheet/name`: the table `[name]` of `sprites/sheet.toml`. Each field of the table
is a pose, and holds that pose's frames as text grids. `pictures/name` is the file
`pictures/name.txt`, one large grid.

In a theme's own frames, a word such as `1=#ff8800` gives a mark a colour outside the palette, as
those read from PNG files do. Such colours join `Library.marks` under marks that are not ASCII.
A frame may also be the name of an asset, which stands for all the frames in it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

import tomli

from fivegates.art.frames import CLEAR as CLEAR
from fivegates.art.frames import Rgb as Rgb
from fivegates.art.frames import coarse, unpacked
from fivegates.kernel.assets import FRAMES, ReadAsset, kind_of, no_assets

Grid = tuple[str, ...]
Sprite = dict[str, tuple[Grid, ...]]

UNKNOWN = "ui/unknown"
_OWN_COLOUR = re.compile(r"(?<!\S)(\S)=(#[0-9a-fA-F]{6})(?!\S)")
_FIRST_OWN_MARK = 0x10000  # No character from here on counts as a space.
_MOST_EXACT_COLOURS = 16_384  # Many photographs would otherwise use up the marks.
_FOLDER = Path(__file__).parent


class Library:
    """The built-in art, under a theme's own colours and sprites."""

    def __init__(
        self,
        palette: Mapping[str, str] | None = None,
        sprites: Mapping[str, Mapping[str, Sequence[str]]] | None = None,
        read_asset: ReadAsset = no_assets,
    ) -> None:
        entries = _read_toml("palette.toml")
        self.colours: dict[str, Rgb] = {
            name: _rgb((palette or {}).get(name, entry["rgb"])) for name, entry in entries.items()
        }
        self.marks: dict[str, Rgb] = {
            entry["mark"]: self.colours[name] for name, entry in entries.items()
        }
        self._own_marks: dict[Rgb, str] = {}
        self._own, self._read_asset = sprites or {}, read_asset
        self._found: dict[str, Sprite | None] = {}

    def sprite(self, key: str) -> Sprite | None:
        if key not in self._found:
            poses = self._own_sprite(key) or _built_in(key)
            self._found[key] = (
                {pose: tuple(tuple(frame.split()) for frame in poses[pose]) for pose in poses}
                if poses
                else None
            )
        return self._found[key]

    def keys(self) -> Iterator[str]:
        yield from self._own
        for sheet in _names("sprites"):
            yield from (f"{sheet}/{name}" for name in _read_toml(f"sprites/{sheet}.toml"))
        yield from (f"pictures/{name}" for name in _names("pictures"))

    def _own_sprite(self, key: str) -> Mapping[str, Sequence[str]] | None:
        poses: dict[str, list[str]] = {}
        for pose, frames in self._own.get(key, {}).items():
            poses[pose] = []
            for frame in frames:
                if kind_of(frame) != FRAMES:
                    poses[pose].append(self._remarked(frame))
                elif data := self._read_asset(frame):
                    poses[pose] += map(self._remarked, unpacked(data).grids())
                else:
                    return _built_in(key) or _built_in(UNKNOWN)
        return poses

    def _remarked(self, frame: str) -> str:
        """The frame with a mark for each colour of its own that no other colour has."""
        table = {}
        for given, code in _OWN_COLOUR.findall(frame):
            colour = _rgb(code)
            if colour not in self._own_marks and len(self._own_marks) >= _MOST_EXACT_COLOURS:
                colour = coarse(colour)
            mark = self._own_marks.setdefault(colour, chr(_FIRST_OWN_MARK + len(self._own_marks)))
            self.marks[mark] = colour
            table[ord(given)] = mark
        return _OWN_COLOUR.sub("", frame).translate(table)


def palette_marks() -> dict[str, str]:
    """By a colour's name, its character in a grid."""
    return {name: entry["mark"] for name, entry in _read_toml("palette.toml").items()}


def _built_in(key: str) -> Mapping[str, Sequence[str]] | None:
    # Keys come from packs, so they are matched against the listing, never joined into a path.
    sheet, _, name = key.partition("/")
    if sheet == "pictures" and name in _names("pictures"):
        return {"idle": [(_FOLDER / f"pictures/{name}.txt").read_text(encoding="utf-8")]}
    if sheet in _names("sprites"):
        return _read_toml(f"sprites/{sheet}.toml").get(name)
    return None


@cache
def _names(folder: str) -> list[str]:
    return sorted(path.stem for path in (_FOLDER / folder).iterdir())


@cache
def _read_toml(name: str) -> dict[str, dict[str, str]]:
    return tomli.loads((_FOLDER / name).read_text(encoding="utf-8"))


def _rgb(code: str) -> Rgb:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue

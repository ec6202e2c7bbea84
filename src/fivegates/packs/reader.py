"""Reads the content files of a game or a pack."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath

from fivegates.kernel.content import Fault
from fivegates.kernel.errors import BadFile
from fivegates.packs import decoding, limits
from fivegates.packs.shelf import MANIFEST, Folder, PackTooLarge, Shelf
from fivegates.packs.source import Source

BASE = Path(__file__).parent / "base"

_PROSE = re.compile(r"read.?me|licen[cs]e|copying|credits|notes|changelog|todo", re.IGNORECASE)
_NAMES_A_FILE = re.compile(r"""\.(png|tmx|tmj|json)["']|sheet\s*=""", re.IGNORECASE)


class Reader:
    def __init__(self, shelf: Shelf, shipped: bool = False) -> None:
        self.shelf = shelf
        self._tables = decoding.shipped_tables if shipped else decoding.tables
        self.pixels = 0

    def sources(self) -> tuple[Source, ...]:
        return tuple(map(self.source, content_names(self.shelf)))

    def source(self, name: str) -> Source:
        """`theme.toml` holds the table `theme`, and `names.txt` the list `lists.names`."""
        try:
            return self._read(name)
        except PackTooLarge:
            raise
        except BadFile as error:
            if not isinstance(error, decoding.BadLine):
                error = decoding.BadLine(1, str(error))
            return Source(self.shelf.shown(name), "", {}, unreadable=error)

    def _read(self, name: str) -> Source:
        shown, file = self.shelf.shown(name), PurePosixPath(name.lower())
        text = decoding.clean_text(self.shelf.read(name, limits.TEXT_FILE))
        if file.stem.endswith((".toml", ".txt")):
            raise BadFile(f"its name has two endings. Rename it to {file.stem}.")
        if file.suffix == ".txt":
            names = [name for _, name in decoding.numbered_names(text)]
            return Source(shown, text, {"lists": {file.stem: names}}, f"lists.{file.stem}")
        tree, under = self._tables(text), ""
        if file.name == "theme.toml" and list(tree) != ["theme"]:
            tree, under = {"theme": tree}, "theme"
        faults: list[Fault] = []
        if _NAMES_A_FILE.search(text):
            from fivegates.packs.assets import with_assets

            tree = with_assets(tree, self, faults)
        return Source(shown, text, tree, under, tuple(faults))


def content_names(shelf: Shelf) -> Iterator[str]:
    """The TOML files and name lists in `content/`, then those at the top."""
    for place in ("content", ""):
        for name in shelf.names:
            folder, _, file = name.lower().rpartition("/")
            stem, _, suffix = file.rpartition(".")
            is_list = suffix == "txt" and not _PROSE.fullmatch(stem)
            if folder == place and (is_list or (suffix == "toml" and file != MANIFEST)):
                yield name
            elif name.lower() == place and place:
                # Only a link is listed by a folder's name. Reading it says why it is refused.
                yield name


@cache
def built_in(path: Path) -> tuple[Source, ...]:
    """The sources in a file or folder that ships with a game, which cannot change under us."""
    shelf = Folder(path) if path.is_dir() else Folder(path.parent, iter([path.name]))
    return Reader(shelf, shipped=True).sources()

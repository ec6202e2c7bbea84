"""Reads the files of a game or a pack."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fivegates.kernel import files
from fivegates.kernel.errors import BadFile
from fivegates.packs.tree import Tree

MANIFEST = "pack.toml"
BASE = Path(__file__).parent / "base"


class Source(NamedTuple):
    """One file, and the content that it holds."""

    file: str
    text: str
    tree: Tree
    under: str = ""
    """The path at which the file's own top level stands in `tree`."""


def read_file(file: Path) -> Source:
    """`theme.toml` holds the table `theme`, and `names.txt` the list `lists.names`."""
    try:
        text = files.read(file).decode("utf-8-sig")
        if file.suffix == ".txt":
            names = [line.strip() for line in text.splitlines() if line.strip()]
            return Source(str(file), text, {"lists": {file.stem: names}}, f"lists.{file.stem}")
        tree = tomllib.loads(text)
    except (UnicodeError, tomllib.TOMLDecodeError) as error:
        raise BadFile(f"{file}: {error}") from None
    if file.name == "theme.toml":
        return Source(str(file), text, {"theme": tree}, "theme")
    return Source(str(file), text, tree)


def content_files(folder: Path) -> Iterable[Path]:
    for place in (folder / "content", folder):
        for file in sorted([*place.glob("*.toml"), *place.glob("*.txt")]):
            if file.name != MANIFEST and not file.name.startswith("."):
                yield file


@cache
def built_in(path: Path) -> tuple[Source, ...]:
    """The sources in a file or folder that ships with a game, which cannot change under us."""
    return tuple(map(read_file, content_files(path) if path.is_dir() else [path]))

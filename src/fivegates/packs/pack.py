"""A pack: a folder with `pack.toml`, and content files to lay over a game's."""

from os import PathLike
from pathlib import Path
from typing import NamedTuple

from fivegates.kernel.content import Fault, Id, Positive, Record
from fivegates.kernel.errors import BadFile
from fivegates.packs.convert import converted
from fivegates.packs.faults import ContentFaults
from fivegates.packs.sources import MANIFEST, Source, content_files, read_file

FORMAT = 1


class Manifest(Record, frozen=True):
    format: Positive
    id: Id
    game: Id


class PackFiles(NamedTuple):
    manifest: Manifest
    sources: tuple[Source, ...]


def read_pack(path: str | PathLike[str]) -> PackFiles:
    folder = Path(path)
    if not (folder / MANIFEST).is_file():
        raise BadFile(f"{path} is not a pack: a pack is a folder that holds {MANIFEST}.")
    head = read_file(folder / MANIFEST)
    faults: list[Fault] = []
    manifest = converted(head.tree, Manifest, "", faults)
    if manifest is None:
        raise ContentFaults(faults, [head])
    if manifest.format > FORMAT:
        raise BadFile(
            f"{path} has pack format {manifest.format}, and this Fivegates reads up to {FORMAT}. "
            "Upgrade Fivegates to open it."
        )
    return PackFiles(manifest, tuple(map(read_file, content_files(folder))))

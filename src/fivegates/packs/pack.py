"""A pack: a folder or a zip with `pack.toml`, and content files to lay over a game's."""

from os import PathLike
from pathlib import Path
from typing import NamedTuple

import msgspec

from fivegates.kernel.content import Fault, Id, Positive, Record
from fivegates.kernel.errors import BadFile
from fivegates.packs import limits
from fivegates.packs.convert import converted
from fivegates.packs.faults import ContentFaults
from fivegates.packs.reader import Reader
from fivegates.packs.shelf import MANIFEST, Shelf, shelf_at
from fivegates.packs.source import Source
from fivegates.packs.tree import REMOVE, Tree, join

FORMAT = 1


class Manifest(Record, frozen=True):
    """The file `pack.toml`."""

    format: Positive
    """The version of the pack format: 1."""
    id: Id
    """The pack's own name."""
    game: Id
    """The game that it is laid over."""


class PackFiles(NamedTuple):
    manifest: Manifest
    head: Source
    sources: tuple[Source, ...]

    def refusal(self, field: str, message: str) -> ContentFaults:
        return ContentFaults([Fault(field, message)], [self.head])

    def gathered(self, faults: list[Fault]) -> Tree:
        """The files as one tree, with their `remove` lists kept for when it is laid."""
        whole: Tree = {}
        for source in self.sources:
            _gather(whole, source.tree, "", faults)
        if len(msgspec.json.encode(whole, enc_hook=str)) > limits.CONTENT:
            raise BadFile(
                f"The pack {self.manifest.id!r} holds more than the limit of "
                f"{limits.CONTENT // limits.MIB} MiB of content."
            )
        return whole


def read_pack(path: str | PathLike[str]) -> PackFiles:
    reader = Reader(shelf_at(Path(path)))
    head = reader.source(_manifest_name(reader.shelf))
    faults: list[Fault] = []
    given = head.tree.get("format")
    if isinstance(given, int) and given > FORMAT:
        newer = f"this Fivegates reads pack formats up to {FORMAT}. Upgrade Fivegates to open it."
        raise ContentFaults([Fault("format", newer)], [head])
    if isinstance(game := head.tree.get("game"), str):
        head.tree["game"] = game.strip().lower()
    manifest = None if head.unreadable else converted(head.tree, Manifest, "", faults)
    if manifest is None:
        raise ContentFaults(faults, [head])
    return PackFiles(manifest, head, reader.sources())


def _manifest_name(shelf: Shelf) -> str:
    for name in shelf.names:
        if name.lower() == MANIFEST:
            return name
    near = [name for name in shelf.names if name.lower().rpartition("/")[2].startswith(MANIFEST)]
    mend = "`fivegates new DIR --from GAME` starts one."
    if near:
        folder = near[0].rpartition("/")[0]
        mend = f"Did you mean {shelf.path / folder}?" if folder else f"Rename {near[0]} to that."
    raise BadFile(f"{shelf.path} is not a pack: it holds no {MANIFEST}. {mend}")


def _gather(into: Tree, tree: Tree, path: str, faults: list[Fault]) -> Tree:
    for key, value in tree.items():
        held, here = into.get(key), join(path, key)
        if isinstance(value, dict) and isinstance(held, dict | None):
            value = _gather(held or {}, value, here, faults)
        elif key == REMOVE and isinstance(held, list) and isinstance(value, list):
            value = held + value
        elif held is not None and held != value:
            faults.append(Fault(here, "another file of the pack sets this too. Keep one of them."))
        into[key] = value
    return into

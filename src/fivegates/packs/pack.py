"""A pack: a folder or a zip with `pack.toml`, and content files to lay over a game's."""

from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from fivegates.kernel.content import Fault, Id, Positive, Record
from fivegates.kernel.conversion import converted
from fivegates.kernel.errors import BadFile
from fivegates.packs import limits
from fivegates.packs.faults import ContentFaults
from fivegates.packs.reader import Reader
from fivegates.packs.source import Source
from fivegates.packs.storage import MANIFEST, PackStorage, storage_at
from fivegates.packs.tree import REMOVE, Tree, join

FORMAT = 2


class Manifest(Record, frozen=True):
    """The file `pack.toml`."""

    format: Positive
    """The version of the pack format: 2. One of format 1 still loads."""
    id: Id
    """The pack's own name."""
    game: Id
    """The game that it is laid over."""
    edition: Literal[0, 1] = 0
    """With 1, it is laid over the game's content as release 0.1.0 had it; 0 is the newest."""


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
    reader = Reader(storage_at(Path(path)))
    head = reader.source(_manifest_name(reader.storage))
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
    reader.collector.makes_assets = manifest.format > 1 and not manifest.edition
    # In format 1, `locale/` meant nothing and may hold anything.
    return PackFiles(manifest, head, reader.sources(translations=manifest.format > 1))


def _manifest_name(storage: PackStorage) -> str:
    for name in storage.names:
        if name.lower() == MANIFEST:
            return name
    near = [name for name in storage.names if name.lower().rpartition("/")[2].startswith(MANIFEST)]
    mend = "`fivegates new DIR --from GAME` starts one."
    if near:
        folder = near[0].rpartition("/")[0]
        mend = f"Did you mean {storage.path / folder}?" if folder else f"Rename {near[0]} to that."
    raise BadFile(f"{storage.path} is not a pack: it holds no {MANIFEST}. {mend}")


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

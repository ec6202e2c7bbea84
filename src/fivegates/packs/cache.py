"""Keeps what was read from a game's own files for its next start, as Python keeps bytecode.

Only files that are installed with a game are kept. A pack is read and checked every time.
"""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path

import msgspec

from fivegates.packs.source import Source
from fivegates.packs.storage import Folder
from fivegates.packs.tree import Tree

_PACKAGE = Path(__file__).parents[1]
_READERS = ("packs", "packs/tiled", "art", "kernel")
"""The folders of all code that has a say in what a file is read as."""
_SEAL = 16
_Entry = list[tuple[str, str, Tree, str, dict[str, bytes]]]

_folder: Path | None = None


@contextmanager
def kept_in(folder: Path) -> Iterator[None]:
    """Outside of this, nothing is kept and nothing that was kept is used."""
    global _folder
    before, _folder = _folder, folder
    try:
        yield
    finally:
        _folder = before


def cached(key: str, files: Folder, read: Callable[[], tuple[Source, ...]]) -> tuple[Source, ...]:
    """What `read` gives, or gave while the files and the code were as they are now."""
    if _folder is None:
        return read()
    entry = _folder / f"{zlib.crc32(os.fsencode(key)):08x}"
    stamp = os.fsencode(key) + _code_stamp() + _stamp(map(files.shown, files.names))
    with suppress(OSError):
        data = memoryview(entry.read_bytes())
        if data[:_SEAL] == _seal(stamp, data[_SEAL:]):
            return _unpacked(data[_SEAL:])
    sources = read()
    with suppress(OSError, ValueError, OverflowError):
        packed = msgspec.msgpack.encode([(*it[:4], dict(it.assets)) for it in sources])
        # Faults are not packed, and nor is every value that TOML can hold.
        if _unpacked(packed) == sources:
            _folder.mkdir(parents=True, exist_ok=True)
            entry.write_bytes(_seal(stamp, packed) + packed)
    return sources


def _unpacked(data: bytes | memoryview) -> tuple[Source, ...]:
    held = msgspec.msgpack.decode(data, type=_Entry)
    return tuple(Source(*it[:4], assets=it[4]) for it in held)


def _seal(stamp: bytes, data: bytes | memoryview) -> bytes:
    """Fits no entry that is out of date, damaged or half written, so writing needs no lock."""
    return blake2b(stamp + zlib.crc32(data).to_bytes(4), digest_size=_SEAL).digest()


@cache
def _code_stamp() -> bytes:
    found = (it.path for name in _READERS for it in os.scandir(_PACKAGE / name))
    return _stamp(sorted(path for path in found if path.endswith(".py")))


def _stamp(paths: Iterable[str]) -> bytes:
    """Installers may give every file one time of writing, but cannot set that of its change."""
    facts = []
    for path in paths:
        with suppress(OSError):
            stat = os.stat(path)  # noqa: PTH116 (making a Path costs more than the call)
            facts.append((path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
    return ascii(facts).encode()

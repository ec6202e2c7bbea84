"""The store in a browser's local storage, the only kind that can be written as a tab closes."""

import binascii
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import count
from typing import Protocol

from fivegates.front.home import saves
from fivegates.kernel.errors import BadFile

# An entry can only be replaced whole, so a file that grows goes on in entries `NAME#1`, `NAME#2`.
_PIECE = "#"
# An autosave packs the last one anew, so they are small.
_PIECE_BYTES = 1024


class Storage(Protocol):
    """What `page/storage.js` gives."""

    def read(self, key: str) -> str | None: ...

    def write(self, key: str, text: str) -> bool:
        """False, with nothing changed, if there is no room."""

    def remove(self, key: str) -> None: ...

    def listed(self) -> Iterable[str]: ...


class BrowserStore:
    lasts = True

    def __init__(self, storage: Storage, site: str) -> None:
        self._storage = storage
        self._prefix = f"fivegates/{site}/"
        self._last_piece: dict[str, tuple[int, int]] = {}
        """For each file that this tab wrote: the piece's number, and the bytes before it."""

    def read(self, name: str) -> bytes | None:
        pieces = [self._unpacked(name, text) for _, text in self._entries(name)]
        return b"".join(pieces) if pieces else None

    def write(self, name: str, data: bytes) -> None:
        later_pieces = dict(self._entries(name, first=1))
        if not self._put(name, 0, data, later_pieces):
            raise BadFile("The browser's storage is full. Download and delete some saves.")
        self._last_piece[name] = (0, 0)

    def append(self, name: str, size: int, data: bytes) -> bool:
        number, start = self._last_piece.get(name, (0, 0))
        entries = [text for _, text in self._entries(name, first=number)]
        try:
            piece = self._unpacked(name, entries[0]) if len(entries) == 1 else None
        except BadFile:
            return False
        if piece is None or start + len(piece) != size:
            return False
        if len(piece) >= _PIECE_BYTES:
            number, start, piece = number + 1, size, b""
        if written := self._put(name, number, piece + data, {}):
            self._last_piece[name] = (number, start)
        return written

    def delete(self, name: str) -> None:
        for key in dict(self._entries(name)):
            self._storage.remove(key)

    def names(self, folder: str) -> list[str]:
        start = f"{self._prefix}{folder}/"
        keys = (key for key in self._storage.listed() if key.startswith(start))
        names = (key.removeprefix(self._prefix) for key in keys)
        return sorted(name for name in names if _PIECE not in name)

    def where(self, name: str) -> str:
        return f"{name} in this browser"

    def locked(self) -> AbstractContextManager[object]:
        # A browser's locks cannot be waited for in mid-call. Only one tab has the player's input.
        return nullcontext()

    def _key(self, name: str, piece: int) -> str:
        return f"{self._prefix}{name}{_PIECE}{piece}" if piece else self._prefix + name

    def _entries(self, name: str, first: int = 0) -> Iterator[tuple[str, str]]:
        for piece in count(first):
            key = self._key(name, piece)
            if (text := self._storage.read(key)) is None:
                return
            yield key, text

    def _unpacked(self, name: str, text: str) -> bytes:
        try:
            return zlib.decompress(binascii.a2b_base64(text))
        except (ValueError, zlib.error):
            raise BadFile(f"{self.where(name)} is damaged") from None

    def _put(self, name: str, piece: int, data: bytes, replaced: dict[str, str]) -> bool:
        """Makes room as far as it must. If that is not enough, all is put back."""
        # A site has about 5 MB, and each save holds its packs whole.
        text = binascii.b2a_base64(zlib.compress(data, 1), newline=False).decode()
        removed: dict[str, str] = {}
        spare = self._spare_for(name)
        while True:
            for key in replaced:
                self._storage.remove(key)
            removed |= replaced
            if self._storage.write(self._key(name, piece), text):
                return True
            if (given_up := next(spare, None)) is None:
                break
            replaced = dict(self._entries(given_up))
        for key, kept in removed.items():
            self._storage.write(key, kept)
        return False

    def _spare_for(self, name: str) -> Iterator[str]:
        """The recordings of ended runs, oldest first. A name ends in a date, a time and a tag."""
        if not name.endswith(saves.BACKUP):
            going = {name, *map(saves.recording_name, [name, *self.names("saves")])}
            ended = (each for each in self.names("recordings") if each not in going)
            yield from sorted(ended, key=lambda each: each.split("-")[-3:])

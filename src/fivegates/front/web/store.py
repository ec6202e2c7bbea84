"""The store in a browser's local storage, the only kind that can be written as a tab closes."""

import binascii
import zlib
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

from fivegates.kernel.errors import BadFile


class Storage(Protocol):
    """What `page/storage.js` gives."""

    def read(self, key: str) -> str | None: ...

    def write(self, key: str, text: str) -> bool:
        """False, with nothing changed, if there is no room."""

    def remove(self, key: str) -> None: ...

    def listed(self) -> Iterable[str]: ...


class BrowserStore:
    def __init__(self, storage: Storage, site: str) -> None:
        self._storage = storage
        self._prefix = f"fivegates/{site}/"

    def read(self, name: str) -> bytes | None:
        text = self._storage.read(self._prefix + name)
        try:
            return None if text is None else zlib.decompress(binascii.a2b_base64(text))
        except (ValueError, zlib.error):
            raise BadFile(f"{self.where(name)} is damaged") from None

    def write(self, name: str, data: bytes) -> None:
        # A site has about 5 MB, and each save holds its packs whole.
        text = binascii.b2a_base64(zlib.compress(data, 1), newline=False).decode()
        while not self._storage.write(self._prefix + name, text):
            spare = [each for each in self._ended_recordings() if each != name]
            if not spare:
                raise BadFile("The browser's storage is full. Download and delete some saves.")
            self.delete(spare[0])

    def delete(self, name: str) -> None:
        self._storage.remove(self._prefix + name)

    def names(self, folder: str) -> list[str]:
        start = f"{self._prefix}{folder}/"
        keys = (key for key in self._storage.listed() if key.startswith(start))
        return sorted(key.removeprefix(self._prefix) for key in keys)

    def where(self, name: str) -> str:
        return f"{name} in this browser"

    def locked(self) -> AbstractContextManager[object]:
        # A browser's locks cannot be waited for in mid-call. Only one tab has the player's input.
        return nullcontext()

    def _ended_recordings(self) -> list[str]:
        """Those with no save beside them, oldest first. A name ends in a date, a time and a tag."""
        going = {name.replace("saves/", "recordings/", 1) for name in self.names("saves")}
        ended = (name for name in self.names("recordings") if name not in going)
        return sorted(ended, key=lambda name: name.split("-")[-3:])

"""Where a player's files live. The controller is handed a store: a folder, or a browser's."""

from contextlib import AbstractContextManager, nullcontext
from typing import Protocol


class Store(Protocol):
    """Named files, such as `saves/castle.json`. Every failure is a `BadFile`."""

    lasts: bool
    """False if the files end with the program, so that nothing may be called saved."""

    def read(self, name: str) -> bytes | None:
        """None if there is no such file."""

    def write(self, name: str, data: bytes) -> None:
        """All or nothing."""

    def append(self, name: str, size: int, data: bytes) -> bool:
        """Adds to a file of `size` bytes. If False, the file may end in a part of the data."""

    def delete(self, name: str) -> None: ...

    def names(self, folder: str) -> list[str]: ...

    def where(self, name: str) -> str:
        """How to tell a player where the file is."""

    def locked(self) -> AbstractContextManager[object]:
        """Keeps other games out between a read and the write that depends on it."""


class MemoryStore:
    def __init__(self, lasts: bool = True) -> None:
        self.lasts = lasts
        self.files: dict[str, bytes] = {}

    def read(self, name: str) -> bytes | None:
        return self.files.get(name)

    def write(self, name: str, data: bytes) -> None:
        self.files[name] = data

    def append(self, name: str, size: int, data: bytes) -> bool:
        if fits := name in self.files and len(self.files[name]) == size:
            self.files[name] += data
        return fits

    def delete(self, name: str) -> None:
        self.files.pop(name, None)

    def names(self, folder: str) -> list[str]:
        return sorted(name for name in self.files if name.startswith(f"{folder}/"))

    def where(self, name: str) -> str:
        return name

    def locked(self) -> AbstractContextManager[object]:
        return nullcontext()

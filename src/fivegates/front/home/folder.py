"""The store on disk."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from fivegates.kernel import files
from fivegates.kernel.errors import BadFile

_LOCK_SECONDS = 5


def home_folder() -> Path:
    if chosen := os.environ.get("FIVEGATES_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("fivegates", appauthor=False)


def user_cache() -> Path:
    if home := os.environ.get("FIVEGATES_HOME"):
        return Path(home, "cache")
    from platformdirs import user_cache_path

    return user_cache_path("fivegates", appauthor=False)


class FolderStore:
    lasts = True

    def __init__(self, root: Path) -> None:
        self.root = root
        self._tidied = False

    def read(self, name: str) -> bytes | None:
        path = self.root / name
        return files.read(path) if os.path.lexists(path) else None

    def write(self, name: str, data: bytes) -> None:
        path = self.root / name
        with _reporting("write to", path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
        files.write(path, data)

    def append(self, name: str, size: int, data: bytes) -> bool:
        return files.append(self.root / name, size, data)

    def delete(self, name: str) -> None:
        with _reporting("delete", self.root / name):
            (self.root / name).unlink(missing_ok=True)

    def names(self, folder: str) -> list[str]:
        with suppress(OSError):
            found = (path.name for path in (self.root / folder).iterdir())
            return sorted(f"{folder}/{name}" for name in found if not name.startswith("."))
        return []

    def newest(self, folder: str) -> Path | None:
        """The JSON file that was written last."""
        written = {}
        for name in self.names(folder):
            with suppress(OSError):
                if name.endswith(".json"):
                    written[self.root / name] = (self.root / name).stat().st_mtime_ns
        return max(written, key=written.__getitem__, default=None)

    def where(self, name: str) -> str:
        return str(self.root / name)

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock

        with ExitStack() as held:
            with _reporting("write to", self.root):
                self.root.mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(self.root / ".lock", timeout=_LOCK_SECONDS))
            if not self._tidied:
                self._tidied = True
                for folder in ("", "saves", "recordings", "scores", "crashes", "assets"):
                    files.clear_drafts(self.root / folder, ".*.tmp")
            yield


@contextmanager
def _reporting(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadFile(f"Cannot {verb} {path}: {error.strerror or error}.") from None

"""Reads within limits, and writes so that a crash leaves either the old file or the new one."""

import os
import sys
import time
from contextlib import suppress
from functools import cache
from os import PathLike
from pathlib import Path

from fivegates.kernel import arguments
from fivegates.kernel.errors import BadFile

LARGEST_FILE = 64 * 1024 * 1024
_RENAME_WAITS = (0.01, 0.05, 0.1, 0.3)
_DRAFT = ".fivegates-{}.tmp"
# A younger draft may be another process's write that is under way.
_DRAFT_SECONDS = 600


def read(path: str | PathLike[str], limit: int = LARGEST_FILE) -> bytes:
    file = arguments.path(path, "The file to read")
    try:
        size = file.stat().st_size
        if size <= limit:
            with file.open("rb") as stream:
                # A pipe or a device reports no size, so the read is bounded as well.
                data = stream.read(size + 1 if file.is_file() else limit + 1)
            size = len(data)
    except (OSError, ValueError) as error:
        raise BadFile(f"Cannot read {path}: {_cause(error)}.") from None
    if size > limit:
        raise BadFile(f"{path} is over the size limit of {limit // 1024**2} MiB.")
    return data


def write(path: str | PathLike[str], data: bytes) -> None:
    try:
        _replace(arguments.path(path, "The file to write").resolve(), data)
    except (OSError, ValueError, RuntimeError) as error:
        raise BadFile(f"Cannot write {path}: {_cause(error)}.") from None


def append(path: Path, size: int, data: bytes) -> bool:
    """Adds to a file of `size` bytes. If False, the file may end in a part of the data."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size == size:
            with path.open("ab") as stream:
                stream.write(data)
                stream.flush()
                _flush_to_disk(stream.fileno())
            return True
    return False


def clear_drafts(folder: Path, pattern: str) -> None:
    """Deletes what writes that were killed half way have left."""
    with suppress(OSError):
        for draft in folder.glob(pattern):
            with suppress(OSError):
                if draft.stat().st_mtime < time.time() - _DRAFT_SECONDS:
                    draft.unlink()


@cache
def _clear_own_drafts_once(folder: Path) -> None:
    clear_drafts(folder, _DRAFT.format("*"))


def _flush_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There `fsync` stops at the drive's cache. Network volumes offer nothing better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _cause(error: Exception) -> str:
    """A `ValueError` is a name that the system cannot hold; a `RuntimeError`, a loop of links."""
    return getattr(error, "strerror", None) or str(error)


def _replace(target: Path, data: bytes) -> None:
    if target.exists() and not target.is_file():
        # Renaming over a pipe or a device would destroy it.
        target.write_bytes(data)
        return
    _clear_own_drafts_once(target.parent)
    draft = target.parent / _DRAFT.format(os.urandom(6).hex())
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            _flush_to_disk(stream.fileno())
        _rename(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()
    # The rename lasts only once its folder is flushed. Windows cannot open folders, nor needs to.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _flush_to_disk(folder)
        finally:
            os.close(folder)


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while anyone has either file open, as a virus scanner briefly does."""
    for seconds in _RENAME_WAITS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(seconds)
    draft.replace(target)

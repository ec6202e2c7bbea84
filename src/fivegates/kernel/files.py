"""Reads within limits, and writes so that a crash leaves either the old file or the new one."""

import os
import sys
import time
from contextlib import suppress
from os import PathLike
from pathlib import Path

from fivegates.kernel.errors import BadFile

LARGEST_FILE = 64 * 1024 * 1024
_RENAME_WAITS = (0.01, 0.05, 0.1, 0.3)


def read(path: str | PathLike[str], limit: int = LARGEST_FILE) -> bytes:
    file = Path(path)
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
        _replace(Path(path).resolve(), data)
    except (OSError, ValueError) as error:
        raise BadFile(f"Cannot write {path}: {_cause(error)}.") from None


def _cause(error: OSError | ValueError) -> str:
    """A `ValueError` is a name that the system cannot hold."""
    return getattr(error, "strerror", None) or str(error)


def _replace(target: Path, data: bytes) -> None:
    if target.exists() and not target.is_file():
        # Renaming over a pipe or a device would destroy it.
        target.write_bytes(data)
        return
    draft = target.parent / f".{os.urandom(6).hex()}.tmp"
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _rename(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()
    # The rename lasts only once its folder is flushed. Windows cannot open folders, nor needs to.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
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

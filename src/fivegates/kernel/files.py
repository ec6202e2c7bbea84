"""Reads within limits, and writes so that a crash leaves either the old file or the new one."""

import os
from contextlib import suppress
from os import PathLike
from pathlib import Path

from fivegates.kernel.errors import BadFile

LARGEST_FILE = 64 * 1024 * 1024


def read(path: str | PathLike[str], limit: int = LARGEST_FILE) -> bytes:
    file = Path(path)
    try:
        size = file.stat().st_size
        if size <= limit:
            with file.open("rb") as stream:
                # A pipe or a device reports no size, so the read is bounded as well.
                data = stream.read(size + 1 if file.is_file() else limit + 1)
            size = len(data)
    except OSError as error:
        raise BadFile(f"Cannot read {path}: {error.strerror}.") from None
    if size > limit:
        raise BadFile(f"{path} is over the size limit of {limit // 1024**2} MiB.")
    return data


def write(path: str | PathLike[str], data: bytes) -> None:
    try:
        _replace(Path(path).resolve(), data)
    except OSError as error:
        raise BadFile(f"Cannot write {path}: {error.strerror}.") from None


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
        draft.replace(target)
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

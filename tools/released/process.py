"""Unpacks the release from the history, and calls functions on it in a process of its own."""

import gzip
import hashlib
import io
import os
import subprocess
import sys
import zipfile
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock
from platformdirs import user_cache_path

COMMIT = "86d40fa46f5bbae709dbc91cf7d186368a03405e"
HERE = Path(__file__).resolve().parent
CACHE = user_cache_path("fivegates-development") / COMMIT[:7]


def source() -> Path:
    """The folder that holds the release's `fivegates` package."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):
        if not (CACHE / "src").exists():
            command = ["git", "-C", HERE.parents[1], "archive", "--format=zip", COMMIT, "src"]
            archive = subprocess.run(command, capture_output=True)
            if archive.returncode:
                raise LookupError(
                    f"The release, commit {COMMIT[:7]}, must be in this clone's history. In a "
                    f"shallow clone, run `git fetch --unshallow`. {archive.stderr.decode()}"
                )
            zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(CACHE / "draft")
            (CACHE / "draft" / "src").rename(CACHE / "src")
    return CACHE / "src"


def environment() -> dict[str, str]:
    """For a Python process that is to import the release, and this package."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (source(), HERE.parent)))}


def results(function: str, arguments: Sequence[Any], shape: Any = Any) -> Iterator[Any]:
    """What `module:function` of `inside/` gives for each argument. Results are kept on disk."""
    files = [_file(function, argument) for argument in arguments]
    calls = [(function, it, str(file)) for it, file in zip(arguments, files, strict=True)]
    if missing := [call for call in calls if not Path(call[-1]).exists()]:
        command = [sys.executable, "-m", "released.inside", str(source())]
        subprocess.run(command, input=msgspec.json.encode(missing), env=environment(), check=True)
    for file in files:
        yield msgspec.json.decode(gzip.decompress(file.read_bytes()), type=shape)


def result(function: str, argument: Any, shape: Any = Any) -> Any:
    return next(results(function, [argument], shape))


def _file(function: str, argument: Any) -> Path:
    folder = CACHE / "results" / _code_hash(function.partition(":")[0])
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{_hash(msgspec.json.encode((function, argument)))}.json.gz"


@cache
def _code_hash(module: str) -> str:
    """Results are made anew when the code that makes them changes."""
    files = (f"inside/{module}.py", "inside/causes.py", "facts.py", "played.py")
    return _hash(b"".join((HERE / name).read_bytes() for name in files))


def _hash(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()

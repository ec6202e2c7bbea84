"""Gets the files that run Python in a browser. None is used unless its hash is the pinned one."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from fivegates.front.home.folder import user_cache
from fivegates.kernel import files
from fivegates.kernel.errors import BadFile

PYODIDE = "314.0.8"
PYTHON = "3.14"
ABI = "2026_0"
MSGSPEC = "0.23.0"
WHEEL = f"msgspec-{MSGSPEC}-cp314-cp314-pyemscripten_{ABI}_wasm32.whl"
RELEASE = (
    f"https://github.com/pyodide/pyodide/releases/download/{PYODIDE}/pyodide-core-{PYODIDE}.tar.bz2"
)
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    WHEEL: "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
}

_PIP_ARGUMENTS = (
    "download", "--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}",
    f"--platform=pyemscripten_{ABI}_wasm32", f"msgspec=={MSGSPEC}",
)  # fmt: skip
_ARCHIVES = (".tgz", ".tar.gz", ".tar.bz2")
_TOOL_SECONDS = 600
_SILENT_SECONDS = 30

Runtime = dict[str, bytes]


def cache_folder() -> Path:
    return user_cache() / f"pyodide-{PYODIDE}"


def obtain(local: Path | None, tell: Callable[[str], None]) -> Runtime:
    """The pinned files by name: from `local` or the cache, or else downloaded."""
    cache = cache_folder()
    found = {name: data for name, data in _held_in(cache) if _is_pinned(name, data)}
    cached = set(found)
    try:
        if local:
            found |= _local_copy(local)
        if set(SHA256) - {WHEEL} - set(found):
            tell(f"Fetching Pyodide {PYODIDE}; this happens once.")
            found |= _downloaded(set(SHA256) - {WHEEL}, {"npm": _by_npm, RELEASE: _from_release})
        if WHEEL not in found:
            tell(f"Fetching msgspec {MSGSPEC} for the browser; this happens once.")
            found |= _downloaded({WHEEL}, {"pip": _by_pip})
    finally:
        # Without a cache an export is only slower.
        with suppress(OSError, BadFile):
            for name in found.keys() - cached:
                cache.mkdir(parents=True, exist_ok=True)
                files.write(cache / name, found[name])
    return found


def _local_copy(folder: Path) -> Runtime:
    if not folder.is_dir():
        raise BadFile(f"--runtime takes a folder, and there is none at {folder}.")
    try:
        held = dict(_held_in(folder))
        # The wheel is not part of Pyodide's own downloads, so pip may still bring it.
        return _checked(held, set(SHA256) - ({WHEEL} - set(held)))
    except BadFile as error:
        raise BadFile(f"Cannot use {folder}: {error}\nIt must hold Pyodide {PYODIDE}.") from None


def _downloaded(wanted: set[str], ways: dict[str, Callable[[Path], None]]) -> Runtime:
    failures = []
    for way, fetch in ways.items():
        with TemporaryDirectory() as scratch:
            try:
                fetch(Path(scratch))
                return _checked(dict(_held_in(Path(scratch))), wanted)
            except (BadFile, OSError, HTTPException, subprocess.TimeoutExpired) as error:
                failures.append(f"  {way}: {error}")
    lines = (
        "Cannot fetch what runs the game in a browser.",
        *failures,
        "Check the connection and try again. Or put these in a folder, and add --runtime FOLDER:",
        f"  the download {RELEASE}",
        f"  the wheel from: pip {' '.join(_PIP_ARGUMENTS)}",
    )
    raise BadFile("\n".join(lines))


def _by_npm(into: Path) -> None:
    _run(["npm", "pack", f"pyodide@{PYODIDE}", "--ignore-scripts", "--loglevel=error"], into)


def _from_release(into: Path) -> None:
    with urlopen(RELEASE, timeout=_SILENT_SECONDS) as response:
        (into / "release.tar.bz2").write_bytes(response.read(files.LARGEST_FILE))


def _by_pip(into: Path) -> None:
    # Some installers make environments that have no pip of their own.
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else ["pip3"]
    _run([*pip, *_PIP_ARGUMENTS, "--disable-pip-version-check"], into)


def _run(command: list[str], folder: Path) -> None:
    program = shutil.which(command[0])
    if program is None:
        raise BadFile("it is not installed.")
    done = subprocess.run(
        [program, *command[1:]],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=_TOOL_SECONDS,
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()
        errors = [line for line in said if "error" in line.lower()] or said
        raise BadFile(errors[0][:200] if errors else f"it ended with status {done.returncode}.")


def _held_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    """Files with a pinned name, loose or in an archive. No archive is unpacked to disk."""
    for path in sorted(folder.glob("*")):
        if path.name in SHA256:
            yield path.name, files.read(path)
        elif path.name.endswith(_ARCHIVES) and path.name.startswith(("pyodide", "release")):
            try:
                with tarfile.open(path) as archive:
                    for member in archive:
                        name = PurePosixPath(member.name).name
                        if name in SHA256 and member.isfile():
                            stream = archive.extractfile(member)
                            yield name, stream.read(files.LARGEST_FILE) if stream else b""
            except (tarfile.TarError, EOFError, OSError, zlib.error):
                raise BadFile(f"{path.name} is damaged or cut short.") from None


def _checked(held: Runtime, wanted: set[str]) -> Runtime:
    for name in sorted(wanted):
        if name not in held:
            raise BadFile(f"{name} is missing.")
        if not _is_pinned(name, held[name]):
            raise BadFile(f"{name} does not have the pinned SHA-256 hash.")
    return {name: held[name] for name in wanted}


def _is_pinned(name: str, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == SHA256[name]

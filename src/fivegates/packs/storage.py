"""A pack's files, in a folder or a zip. Every read goes through here, and stays inside the pack."""

import os
import posixpath
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PureWindowsPath

from fivegates.kernel import files
from fivegates.kernel.errors import BadFile, nearest
from fivegates.packs import limits

MANIFEST = "pack.toml"


class PackStorage(ABC):
    """Names are relative, with `/` between their parts, whatever the system."""

    def __init__(self, path: Path, stored: Iterator[str]) -> None:
        self.path = path
        listed = list(islice(stored, limits.FILES + 1))
        if len(listed) > limits.FILES:
            raise BadFile(f"{path} holds more than the limit of {limits.FILES} files.")
        self._stored = {_tidy(name): name for name in listed}
        self.names = sorted(self._stored, key=str.casefold)
        self._sizes: dict[str, int] = {}

    @abstractmethod
    def _fetch(self, stored: str, limit: int) -> bytes:
        """The file's bytes, or at least `limit + 1` of them."""

    def shown(self, name: str) -> str:
        return str(self.path / self._stored[name])

    def find(self, written: str, beside: str = "") -> str:
        """The name of the file that content points at, from the top or from the file `beside`."""
        name = posixpath.normpath(posixpath.join(posixpath.dirname(beside), _tidy(written)))
        if PureWindowsPath(written).anchor or name.partition("/")[0] == "..":
            raise BadFile(f"{written!r} lies outside the pack. Move the file into the pack.")
        if name in self._stored:
            return name
        # A pack made where letter case does not count must work where it does.
        alike = [each for each in self.names if each.casefold() == name.casefold()]
        if len(alike) != 1:
            close = nearest(name, self.names)
            guess = f" Did you mean {close!r}?" if close else ""
            raise BadFile(f"the pack has no file {name!r}.{guess}")
        return alike[0]

    def read(self, name: str, limit: int = limits.OTHER_FILE) -> bytes:
        data = self._fetch(self._stored[name], limit)
        if len(data) > limit:
            raise BadFile(f"{name} is over the size limit of {limit // limits.MIB} MiB.")
        self._sizes[name] = len(data)
        if sum(self._sizes.values()) > limits.ALL_FILES:
            raise PackTooLarge(
                f"{self.path} is over the size limit of {limits.ALL_FILES // limits.MIB} MiB."
            )
        return data


class PackTooLarge(BadFile):
    """Ends the reading of a pack, where other faults let it go on."""


class Folder(PackStorage):
    def __init__(self, path: Path, stored: Iterator[str] | None = None) -> None:
        super().__init__(path, files_under(path) if stored is None else stored)
        self._real = os.path.realpath(path)

    def _fetch(self, stored: str, limit: int) -> bytes:
        file = Path(os.path.realpath(self.path / stored))
        if not file.is_relative_to(self._real):
            raise BadFile(f"{stored} is a link that leads outside the pack. Copy the file in.")
        try:
            if not file.is_file():
                raise BadFile(f"{stored} is not an ordinary file.")
            with file.open("rb") as stream:
                return stream.read(min(file.stat().st_size, limit) + 1)
        except OSError as error:
            raise BadFile(f"{stored} cannot be read: {error.strerror}.") from None


class Zip(PackStorage):
    """The pack may lie in a folder of the zip, as it does when a folder is compressed."""

    def __init__(self, path: Path) -> None:
        import io
        import zipfile

        data = files.read(path, limits.ALL_FILES)
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise BadFile(
                f"{path} is not a pack: a pack is a folder or a sound .zip that holds {MANIFEST}."
            ) from None
        named = {
            _zip_name(entry.filename, entry.flag_bits): entry for entry in self._archive.infolist()
        }
        kept = [name for name in named if not any(map(_is_litter, name.split("/")))]
        heads = [name for name in kept if posixpath.basename(name).lower() == MANIFEST]
        tops = sorted((name[: -len(MANIFEST)] for name in heads), key=len) or [""]
        if not all(other.startswith(tops[0]) for other in tops):
            raise BadFile(f"{path} holds several packs ({', '.join(tops)}). Zip each by itself.")
        self._entries = {
            name.removeprefix(tops[0]): named[name] for name in kept if name.startswith(tops[0])
        }
        super().__init__(path, iter(self._entries))

    def _fetch(self, stored: str, limit: int) -> bytes:
        import zipfile
        import zlib

        entry = self._entries[stored]
        if entry.flag_bits & _ENCRYPTED:
            raise BadFile(f"{stored} is locked with a password. Zip the pack without one.")
        # Only deflate can be unpacked a limited amount at a time.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadFile(f"{stored} is compressed by an unusual method. Zip it with Deflate.")
        try:
            with self._archive.open(entry) as stream:
                return stream.read(limit + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
            raise BadFile(f"{stored} is damaged. Zip or download the pack again.") from None


_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def storage_at(path: Path) -> PackStorage:
    if path.name.lower() == MANIFEST and path.is_file():
        path = path.parent
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        raise BadFile(f"There is no pack at {path}. `fivegates new DIR --from GAME` starts one.")
    return Folder(path) if path.is_dir() else Zip(path)


def files_under(folder: Path, prefix: str = "", depth: int = limits.NESTING) -> Iterator[str]:
    """Links are listed as files and never followed."""
    try:
        with os.scandir(folder) as listing:
            found = [entry for entry in listing if not _is_litter(entry.name)]
    except OSError as error:
        raise BadFile(f"Cannot read {folder}: {error.strerror}.") from None
    for entry in found:
        if not entry.is_dir(follow_symlinks=False):
            yield prefix + entry.name
        elif depth:
            yield from files_under(Path(entry), f"{prefix}{entry.name}/", depth - 1)


def _is_litter(part: str) -> bool:
    """Hidden files, and what archivers and editors leave behind."""
    return not part or part.startswith((".", "~$")) or part in ("__MACOSX", "__pycache__")


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _zip_name(name: str, flags: int) -> str:
    name = name.replace("\\", "/").removeprefix("./")
    try:
        # macOS writes names in UTF-8 without saying so.
        return name if flags & _UTF8_NAME else name.encode("cp437").decode()
    except UnicodeError:
        return name

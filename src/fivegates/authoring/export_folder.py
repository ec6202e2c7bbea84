"""Writes a site to a folder or a zip, and only ever replaces what an export wrote before."""

import io
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from fivegates.kernel import files
from fivegates.kernel.errors import BadFile

MARK = "fivegates-export.txt"
"""Lists the files that the export wrote. Any others, such as a host's settings, are the user's."""

Contents = Mapping[str, bytes]


def check_folder(folder: Path) -> None:
    try:
        if folder.exists() and not folder.is_dir():
            raise BadFile(f"{folder} is a file. Name a new or empty folder for the site.")
        if folder.is_dir() and not (folder / MARK).is_file() and _visible(folder):
            raise BadFile(
                f"{folder} holds files that no export made, and is left as it is. "
                "Name a new or empty folder."
            )
    except OSError as error:
        raise BadFile(f"Cannot write to {folder}: {error.strerror}.") from None


def zip_beside(folder: Path) -> Path:
    path = Path(f"{folder.resolve()}.zip")
    if not path.exists():
        return path
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        if MARK in archive.namelist():
            return path
    raise BadFile(f"{path} is not from an export, and is left as it is. Move it, or rename DIR.")


def write_folder(folder: Path, site: Contents) -> None:
    check_folder(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Only names that are really in the folder count, whatever the list has been edited to say.
        earlier = _listed(folder) & {path.name for path in folder.iterdir() if path.is_file()}
        if foreign := [name for name in site if name not in earlier and (folder / name).exists()]:
            raise BadFile(f"{folder / foreign[0]} is not from an export. Move it, and try again.")
        # Marked first, so that an export which is cut short can be run again.
        files.write(folder / MARK, _listing({*earlier, *site}))
        for name, data in site.items():
            files.write(folder / name, data)
        for name in earlier - site.keys():
            (folder / name).unlink()
        files.write(folder / MARK, _listing(set(site)))
    except OSError as error:
        raise BadFile(f"Cannot write to {folder}: {error.strerror}.") from None


def write_zip(path: Path, site: Contents) -> None:
    files.write(path, zipped({**site, MARK: _listing(set(site))}))


def zipped(contents: Contents) -> bytes:
    """The same contents give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(contents):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, contents[name], zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _visible(folder: Path) -> bool:
    """A fresh clone for a host's pages holds `.git`, and counts as empty."""
    return any(path.name not in (".git", ".DS_Store") for path in folder.iterdir())


def _listed(folder: Path) -> set[str]:
    mark = folder / MARK
    return set(files.read(mark).decode(errors="replace").splitlines()) if mark.exists() else set()


def _listing(names: set[str]) -> bytes:
    return "".join(f"{name}\n" for name in sorted(names)).encode()

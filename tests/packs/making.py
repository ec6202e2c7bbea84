"""Small packs for tests."""

import os
import zipfile

import pytest

import fivegates


def write_pack(folder, files, game="castle", version=2):
    manifest = f'format = {version}\nid = "mine"\ngame = "{game}"\n'
    for name, data in {"pack.toml": manifest, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


def zipped(folder, top="", extra=()):
    archive = folder.with_name(f"{folder.name}.zip")
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for file in sorted(folder.rglob("*")):
            packed.write(file, top + file.relative_to(folder).as_posix())
        for name in extra:
            packed.writestr(name, b"\x00\x05\x16\x07")
    return archive


def faults_of(pack, **keywords):
    """The lines of the refusal, with files named from the top of the pack."""
    with pytest.raises(fivegates.BadFile) as refusal:
        fivegates.load(pack, **keywords)
    return str(refusal.value).replace(f"{pack}{os.sep}", "").splitlines()

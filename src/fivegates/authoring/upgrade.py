"""Upgrades a pack in place, once a trial copy has been seen to give the same game."""

import json
import shutil
import tempfile
from itertools import count
from pathlib import Path
from typing import NamedTuple

from fivegates import catalog
from fivegates.authoring.schema import schemas
from fivegates.kernel import files
from fivegates.kernel.errors import BadFile
from fivegates.kernel.game import Game
from fivegates.packs.pack import FORMAT, PackFiles, read_pack
from fivegates.packs.reader import content_names
from fivegates.packs.resolve import first_edition
from fivegates.packs.storage import MANIFEST, Folder
from fivegates.upgrades import editions, pack_files


class Upgrade(NamedTuple):
    copy: Path
    changed: list[str]


def upgrade_pack(folder: Path) -> Upgrade | None:
    """None if the pack has today's format already."""
    pack = read_pack(folder)
    if pack.manifest.format == FORMAT:
        return None
    if not folder.is_dir():
        raise BadFile(f"Cannot rewrite {folder}: unpack it into a folder first.")
    game = catalog.load(folder)
    texts = _rewritten(folder, pack, game)
    folder = folder.resolve()
    names = (f"{folder.name}.format-1{f'-{number}' * (number > 1)}" for number in count(1))
    copy = next(path for path in map(folder.with_name, names) if not path.exists())
    try:
        with tempfile.TemporaryDirectory() as scratch:
            trial = shutil.copytree(folder, Path(scratch, folder.name), symlinks=True)
            _write(trial, texts)
            _demand_the_same(game, trial)
        shutil.copytree(folder, copy, symlinks=True)
    except OSError as error:
        raise BadFile(f"Cannot copy {folder}, so it is unchanged: {error}") from None
    _write(folder, texts)
    return Upgrade(copy, [name for name in texts if not name.startswith("schemas/")])


def _rewritten(folder: Path, pack: PackFiles, game: Game) -> dict[str, str]:
    storage, texts = Folder(folder), {}
    if editions.has_first_edition(game.id):
        sources = zip(content_names(storage), pack.sources, strict=True)
        content = {name: it.text for name, it in sources if not it.under}
        base = first_edition(game.blueprint, [], {}, [])
        wanted = first_edition(game.blueprint, game.changes.packs, {}, [])
        texts = pack_files.rewritten(game.id, content, pack.gathered([]), base, wanted)
    for name, schema in schemas(game.blueprint).items():
        if f"schemas/{name}.json" in storage.names:
            texts[f"schemas/{name}.json"] = json.dumps(schema, indent=1)
    # Written last, so that the pack is never called format 2 before it is.
    manifest = next(name for name in storage.names if name.lower() == MANIFEST)
    return texts | {manifest: pack_files.manifest(pack.head.text, FORMAT)}


def _write(folder: Path, texts: dict[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        files.write(folder / name, text.encode())


def _demand_the_same(game: Game, trial: Path) -> None:
    unchanged = "The pack is unchanged, and still loads as it is."
    try:
        upgraded = catalog.load(trial)
    except BadFile as error:
        raise BadFile(f"The upgraded pack would not load. {unchanged}\n{error}") from None
    if (upgraded.content, upgraded.effects) != (game.content, game.effects):
        raise BadFile(f"The upgraded pack would not play the same. {unchanged}")

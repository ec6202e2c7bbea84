"""Starts a pack: a game's starter or a copy of all its content, with schemas for editors."""

import json
import re
import shutil
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from fivegates.authoring.difference import as_toml
from fivegates.authoring.schema import schemas
from fivegates.authoring.translate import joined
from fivegates.kernel.assets import CATALOG, kind_of
from fivegates.kernel.errors import BadFile
from fivegates.kernel.game import Game
from fivegates.kernel.save import Changes
from fivegates.packs import catalogs, encoding
from fivegates.packs.decoding import clean_text
from fivegates.packs.pack import FORMAT
from fivegates.packs.reader import BASE, built_in
from fivegates.packs.resolve import from_changes, laid, own_sources
from fivegates.packs.storage import MANIFEST, Folder, PackStorage, files_under, storage_at
from fivegates.packs.tree import flattened, leaves
from fivegates.packs.tweaks import as_tree

STARTER = "starter"
"""The folder of a game that holds the files of a new pack."""

_CHANGES = "content/changes.toml"
_SAMPLE_NUMBERS = 12
_MANIFEST = """\
# Every .toml file here or in content/ is laid over the game's own content.
# Tables merge by id, lists replace, and remove = ["an_id"] deletes entries of a table.
#
#   fivegates play . --watch    plays this pack, and takes up each change that you save
#   fivegates check .           lists its faults
#   fivegates show .            lists every value that you can change

format = {format}
id = "{id}"
game = "{game}"
{edition}"""


def start_pack(
    folder: Path, game: Game, *, full: bool = False, model: Path | None = None
) -> list[str]:
    """Writes the pack, and returns the files for its author to edit.

    It is a copy of any `model`, or else holds whatever has been laid over the game.
    """
    # A copy stays in its model's format.
    version = game.changes.packs[0].format if model else FORMAT
    edition = "edition = 1\n" * (game.changes.edition == 1 and version > 1)
    manifest = _MANIFEST.format(format=version, id=_id_for(folder), game=game.id, edition=edition)
    if model:
        content = _copied(storage_at(model))
    elif game.changes != Changes():
        original = from_changes(game.blueprint, Changes(edition=game.changes.edition))
        theme = replace(game.theme, translations=original.theme.translations)
        untranslated = replace(game, theme=theme)
        content = {
            _CHANGES: as_toml(original, untranslated).encode(),
            **_asset_files(game, original),
        }
    else:
        content = _everything(game) if full else _starter(game)
    own = {MANIFEST: manifest.encode(), **content}
    files = {name: _with_schema(name, data) for name, data in own.items()}
    for name, schema in schemas(game.blueprint).items():
        files[f"schemas/{name}.json"] = json.dumps(schema, indent=1).encode()
    _write(folder, files)
    return [name for name in own if name not in game.assets]


def _asset_files(game: Game, original: Game) -> dict[str, bytes]:
    files = {name: data for name, data in game.assets.items() if kind_of(name) != CATALOG}
    added = {
        k: it for k, it in game.theme.translations.items() if k not in original.theme.translations
    }
    for code in dict.fromkeys(added.values()):
        layers = [game.assets[name] for name, it in added.items() if it == code]
        files[f"{catalogs.FOLDER}/{code}.po"] = joined(layers)
    return files


def _id_for(folder: Path) -> str:
    plain = unicodedata.normalize("NFKD", folder.absolute().name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower()))[:40] or "my-pack"


def _with_schema(name: str, data: bytes) -> bytes:
    if not name.endswith(".toml"):
        return data
    schema = {MANIFEST: "pack", "theme.toml": "theme"}.get(name, "content")
    text = re.sub(r"\A#:schema .*\n+", "", clean_text(data))
    return f"#:schema {'../' * name.count('/') or './'}schemas/{schema}.json\n\n{text}".encode()


def _copied(storage: PackStorage) -> dict[str, bytes]:
    return {
        name: storage.read(storage.find(name))
        for name in storage.names
        if name.lower() != MANIFEST and not name.startswith("schemas/")
    }


def _starter(game: Game) -> dict[str, bytes]:
    if (folder := game.blueprint.folder / STARTER).is_dir():
        return _copied(Folder(folder))
    numbers = [
        f"# {path} = {value}"
        for path, value in leaves(as_tree(game))
        if type(value) is int and re.fullmatch(r"(?!theme\.)([a-z_][\w-]*\.?)++", path)
    ]
    lines = [
        "# Take the # from the start of a line, and change its number.",
        *numbers[:_SAMPLE_NUMBERS],
        "\n[about]",
        encoding.line(["title"], f"{game.about.title[:32]}, my way") + "\n",
    ]
    return {_CHANGES: "\n".join(lines).encode()}


def _everything(game: Game) -> dict[str, bytes]:
    storage = Folder(game.blueprint.folder)
    files = {
        name: storage.read(name)
        for name in storage.names
        if not name.startswith(f"{STARTER}/") and not name.endswith((".py", ".typed"))
    }
    return {**files, "content/scene_text.toml": "\n".join(_scene_text(game)).encode()}


def _scene_text(game: Game) -> Iterator[str]:
    """The wording that the game takes from its scenes as it is."""
    elsewhere = flattened(laid([*built_in(BASE), *built_in(game.blueprint.folder)])["text"])
    yield "# A line may use the {placeholders} that it has here, and no others.\n\n[text]"
    for key, line in flattened(laid(own_sources(game.blueprint))["text"]).items():
        if key not in elsewhere:
            yield encoding.line(key.split("."), line)
    yield ""


def _write(folder: Path, files: dict[str, bytes]) -> None:
    is_new = False
    try:
        if folder.exists() and (not folder.is_dir() or next(files_under(folder), None)):
            raise BadFile(f"{folder} exists and is not an empty folder. Choose another name.")
        is_new = not folder.exists()
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as stream:
                stream.write(data)
    except OSError as error:
        if is_new:
            shutil.rmtree(folder, ignore_errors=True)
        raise BadFile(f"Cannot write {folder}: {error.strerror}.") from None

"""Finds games by id, ours and other packages', and loads them with their packs and tweaks."""

import copyreg
import os
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from fivegates.kernel import arguments, documents, files, save
from fivegates.kernel.errors import BadFile, BadUsage, suggestion
from fivegates.kernel.game import Blueprint, Game, Poster
from fivegates.kernel.run import Run
from fivegates.packs import resolve
from fivegates.packs.pack import read_pack
from fivegates.packs.poster import poster_of
from fivegates.packs.source import Source

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

BUILT_IN = ("campaign", "castle", "party", "dragon", "caves", "cat", "ferry")
BASES = ("tale",)
"""Packs are laid on these, which are no games by themselves."""
_LAID_ON = {"ferry": "tale"}
"""The games that have no code: each is a pack's folder, on a base."""
ENTRY_POINTS = "fivegates.games"
VERB_POINTS = "fivegates.verbs"


def _from_format_1(document: dict[str, Any]) -> None:
    # Only an old file needs it, and every start would pay for the import.
    from fivegates.upgrades.saves import from_format_1

    from_format_1(document)


documents.MIGRATIONS.append(_from_format_1)


def game_ids() -> list[str]:
    """The ids of all installed games."""
    return list(dict.fromkeys([*BUILT_IN, *_added()]))


def load(
    game: str | PathLike[str],
    packs: Iterable[str | PathLike[str]] = (),
    tweaks: Mapping[str, Any] | None = None,
) -> Game:
    """A game by its id or by a pack's path, under further packs and then single values."""
    return load_edition(0, game, packs, tweaks)


def load_edition(
    edition: int,
    game: str | PathLike[str],
    packs: Iterable[str | PathLike[str]] = (),
    tweaks: Mapping[str, Any] | None = None,
) -> Game:
    if not isinstance(game, str | PathLike):
        raise arguments.wrong("The game", "an id or a pack's path", game)
    values = {
        path: arguments.content(value, f"The tweak {path!r}")
        for path, value in arguments.named(tweaks, "tweaks").items()
    }
    laid = [read_pack(path) for path in pack_paths(game, packs)]
    if _is_pack(game):
        game = laid[0].manifest.game
        if not _is_id(game):
            raise laid[0].refusal("game", f"unknown game {game!r}. {suggestion(game, game_ids())}")
    if laid:
        _add_verbs()
    loaded = resolve.from_files(blueprint(str(game)), laid, values, edition)
    return _with_assets(loaded, (source for pack in laid for source in pack.sources))


def poster(game_id: str) -> Poster:
    """What the launcher shows of a game, which is far quicker to read than all of it."""
    return poster_of(blueprint(game_id))


def pack_paths(game: str | PathLike[str], packs: Iterable[str | PathLike[str]]) -> list[Path]:
    """The packs that `load` reads, from the lowest up."""
    return arguments.paths(game if _is_pack(game) else (), "A pack") + arguments.paths(
        packs, "A pack"
    )


def resume(path: str | PathLike[str]) -> Run:
    """The run in a save."""
    data = files.read(path)
    try:
        return save.restore(save.parse(data), load_changed)
    except BadFile as error:
        raise BadFile(f"Cannot resume {path}: {str(error).rstrip('.')}.") from None


def load_changed(game_id: str, changes: save.Changes) -> Game:
    """The game that a save or a recording names."""
    if not _is_id(game_id):
        raise BadFile(f"it is for the game {game_id[:40]!r}, which is not installed")
    if changes.packs:
        _add_verbs()
    try:
        return _with_assets(resolve.from_changes(blueprint(game_id), changes))
    except (BadUsage, BadFile) as error:
        raise BadFile(f"its packs or tweaks do not fit the game: {error}") from None


def blueprint(game_id: str) -> Blueprint:
    name = game_id.strip().lower()
    if not _is_id(name):
        raise BadUsage(f"Unknown game {game_id!r}. {suggestion(name, game_ids())}")
    if name in _LAID_ON:
        base = blueprint(_LAID_ON[name])
        folder = base.folder.with_name(name)
        return replace(base, id=name, folder=folder, bases=(*base.bases, base.folder))
    if name in (*BUILT_IN, *BASES):
        found = import_module(f"fivegates.games.{name}.game").GAME
    else:
        try:
            found = _added()[name].load()
        except Exception as error:
            raise BadFile(f"The package that adds {name!r} failed to load: {error!r}") from error
    if not isinstance(found, Blueprint):
        raise BadFile(f"The entry point of {name!r} must name a fivegates.kit.Blueprint.")
    return found


def _with_assets(game: Game, sources: Iterable[Source] = ()) -> Game:
    every = (*resolve.own_sources(game.blueprint), *sources)
    read = {name: data for source in every for name, data in source.assets.items()}
    used = {name: read[name] for name in game.theme.asset_names() if name in read}
    return replace(game, assets=used) if used else game


def _is_id(game: str) -> bool:
    name = game.strip().lower()
    return name in (*BUILT_IN, *BASES) or name in _added()


def _is_pack(game: str | PathLike[str]) -> bool:
    if not isinstance(game, str):
        return True
    if not game or _is_id(game):
        return False
    return Path(game).name != game or game.lower().endswith(".zip") or os.path.lexists(game)


def _added() -> dict[str, "EntryPoint"]:
    return _points(ENTRY_POINTS)


def _add_verbs() -> None:
    """Those of other packages, which only a pack can use."""
    for name, point in _points(VERB_POINTS).items():
        try:
            import_module("fivegates.kit").add_verb(point.load())
        except Exception as error:
            raise BadFile(f"The package that adds the verb {name!r} failed: {error!r}") from error


@cache
def _points(group: str) -> dict[str, "EntryPoint"]:
    # Scanning packages takes tens of milliseconds, which starting a built-in game need not pay.
    from importlib.metadata import entry_points

    return {point.name.lower(): point for point in entry_points(group=group)}


@lru_cache(16)
def _unpickled(game_id: str, changes: bytes) -> Game:
    return load_changed(game_id, msgspec.json.decode(changes, type=save.Changes))


# A game is pickled as a save names it, so the process that takes it needs none of its packs' files.
copyreg.pickle(Game, lambda game: (_unpickled, (game.id, msgspec.json.encode(game.changes))))

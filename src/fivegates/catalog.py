"""Finds games by id, ours and other packages', and loads them with their packs and tweaks."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fivegates.kernel import files, save
from fivegates.kernel.errors import BadFile, BadUsage, suggestion
from fivegates.kernel.game import Blueprint, Game
from fivegates.kernel.run import Run
from fivegates.packs import resolve
from fivegates.packs.pack import read_pack

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

BUILT_IN = ("castle", "party", "dragon", "caves", "cat")
ENTRY_POINTS = "fivegates.games"


def game_ids() -> list[str]:
    """The ids of all installed games."""
    return list(dict.fromkeys([*BUILT_IN, *_added()]))


def load(
    game: str | PathLike[str],
    packs: Iterable[str | PathLike[str]] = (),
    tweaks: Mapping[str, Any] | None = None,
) -> Game:
    """A game by its id or by a pack's path, under further packs and then single values."""
    if isinstance(packs, str | PathLike):
        packs = [packs]
    laid = [read_pack(path) for path in packs]
    if isinstance(game, str) and (_is_id(game) or not _looks_like_path(game)):
        game_id = game
    else:
        laid.insert(0, read_pack(game))
        game_id = laid[0].manifest.game
    return resolve.from_files(blueprint(game_id), laid, tweaks or {})


def resume(path: str | PathLike[str]) -> Run:
    """The run in a save."""
    data = files.read(path)
    try:
        return save.restore(save.parse(data), load_changed)
    except BadFile as error:
        raise BadFile(f"Cannot resume {path}: {error}.") from None


def load_changed(game_id: str, changes: save.Changes) -> Game:
    """The game that a save or a recording names."""
    if not _is_id(game_id):
        raise BadFile(f"it is for the game {game_id[:40]!r}, which is not installed")
    try:
        return resolve.from_changes(blueprint(game_id), changes)
    except (BadUsage, BadFile) as error:
        raise BadFile(f"its packs or tweaks do not fit the game: {error}") from None


def blueprint(game_id: str) -> Blueprint:
    name = game_id.strip().lower()
    if not _is_id(name):
        raise BadUsage(f"Unknown game {game_id!r}. {suggestion(name, game_ids())}")
    if name in BUILT_IN:
        found = import_module(f"fivegates.games.{name}.game").GAME
    else:
        try:
            found = _added()[name].load()
        except Exception as error:
            raise BadFile(f"The package that adds {name!r} failed to load: {error!r}") from error
    if not isinstance(found, Blueprint):
        raise BadFile(f"The entry point of {name!r} must name a fivegates.kit.Blueprint.")
    return found


def _is_id(game: str) -> bool:
    name = game.strip().lower()
    return name in BUILT_IN or name in _added()


def _looks_like_path(game: str) -> bool:
    return bool(game) and (Path(game).name != game or game.endswith(".zip") or Path(game).is_dir())


@cache
def _added() -> dict[str, "EntryPoint"]:
    # Scanning packages takes tens of milliseconds, which starting a built-in game need not pay.
    from importlib.metadata import entry_points

    return {point.name.lower(): point for point in entry_points(group=ENTRY_POINTS)}

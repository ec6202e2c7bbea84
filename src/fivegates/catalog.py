"""Finds games by id, ours and other packages', and loads them with their packs and tweaks."""

import os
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

BUILT_IN = ("campaign", "castle", "party", "dragon", "caves", "cat")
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
    laid = [read_pack(path) for path in pack_paths(game, packs)]
    if _is_pack(game):
        game = laid[0].manifest.game
        if not _is_id(game):
            raise laid[0].refusal("game", f"unknown game {game!r}. {suggestion(game, game_ids())}")
    return resolve.from_files(blueprint(str(game)), laid, tweaks or {})


def pack_paths(game: str | PathLike[str], packs: Iterable[str | PathLike[str]]) -> list[Path]:
    """The packs that `load` reads, from the lowest up."""
    return [Path(path) for path in ([game, *packs] if _is_pack(game) else packs)]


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


def _is_pack(game: str | PathLike[str]) -> bool:
    if not isinstance(game, str):
        return True
    if not game or _is_id(game):
        return False
    return Path(game).name != game or game.lower().endswith(".zip") or os.access(game, os.F_OK)


@cache
def _added() -> dict[str, "EntryPoint"]:
    # Scanning packages takes tens of milliseconds, which starting a built-in game need not pay.
    from importlib.metadata import entry_points

    return {point.name.lower(): point for point in entry_points(group=ENTRY_POINTS)}

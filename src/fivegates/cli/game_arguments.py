"""GAME, --set, --pack and --tweak, which every command that takes a game shares."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from fivegates import catalog
from fivegates.kernel.errors import BadUsage
from fivegates.kernel.game import Game
from fivegates.kernel.options import Setting, settle


class Chosen(NamedTuple):
    game: Game
    options: dict[str, Setting]
    """Only those that were given."""
    reload: Callable[[], Game]
    """Reads the same packs again."""
    packs: Sequence[Path] = ()


def game_flags(command: Callable[..., None]) -> Callable[..., None]:
    for flag, name, metavar, meaning in (
        ("--tweak", "tweaks", "PATH=VALUE", "A content value."),
        ("--pack", "packs", "DIR", "A pack to lay on top."),
        ("--set", "sets", "OPTION=VALUE", "A game option."),
    ):
        command = click.option(flag, name, multiple=True, metavar=metavar, help=meaning)(command)
    return command


def takes_game(command: Callable[..., None]) -> Callable[..., None]:
    """Hands the command a `Chosen` as its first argument."""

    @click.argument("game")
    @game_flags
    @wraps(command)
    def with_game(
        game: str, sets: Sequence[str], packs: Sequence[str], tweaks: Sequence[str], **rest: Any
    ) -> None:
        command(choose(game, sets, packs, tweaks), **rest)

    return with_game


def starts_anywhere(command: Callable[..., None]) -> Callable[..., None]:
    """Goes under `takes_game`. Its flags stand for a tale's options."""

    @click.option("--at", metavar="MAP[:THING]", help="Starts a tale there, unranked.")
    @click.option("--var", multiple=True, metavar="NAME=VALUE", help="A tale's variable.")
    @click.option("--give", multiple=True, metavar="ITEM", help="An item to start a tale with.")
    @click.option("--level", metavar="N", help="The level to start a tale at.")
    @wraps(command)
    def started(
        chosen: Chosen, at: str, var: Sequence[str], give: Sequence[str], level: str, **rest: Any
    ) -> None:
        flags = {"at": at, "vars": ",".join(var), "give": ",".join(give), "level": level}
        if given := {name: value for name, value in flags.items() if value}:
            game = chosen.game
            if "at" not in (option.name for option in game.options):
                raise BadUsage(f"--at, --var, --give and --level are for tales, unlike {game.id}.")
            settled = settle(game.options, given)
            chosen = chosen._replace(options=chosen.options | {it: settled[it] for it in given})
            # A mistyped place is better told now than after a window has opened.
            game.start(0, **chosen.options)
        command(chosen, **rest)

    return started


def choose(
    name: str | Path, sets: Sequence[str], packs: Sequence[str], tweaks: Sequence[str]
) -> Chosen:
    def load() -> Game:
        return catalog.load(name, packs, _pairs("--tweak", "PATH", tweaks))

    game, given = load(), _pairs("--set", "OPTION", sets)
    settled = settle(game.options, given)
    return Chosen(
        game, {option: settled[option] for option in given}, load, catalog.pack_paths(name, packs)
    )


def _pairs(flag: str, left: str, given: Sequence[str]) -> dict[str, str]:
    pairs = {}
    for pair in given:
        name, equals, value = pair.partition("=")
        if not equals:
            raise BadUsage(f"{flag} takes {left}=VALUE, but {pair!r} has no '='.")
        pairs[name.strip().lower()] = value.strip()
    return pairs

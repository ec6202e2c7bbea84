"""Finds a bot by name: one of a game's own, or a user's as `module:name`."""

import inspect
import random
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from fivegates.kernel.bots import Bot
from fivegates.kernel.dice import Dice
from fivegates.kernel.errors import BadFile, BadUsage, suggestion
from fivegates.kernel.game import Game
from fivegates.kernel.run import Run


class _UsersBot(Bot):
    def __init__(self, choose: Callable[[Run], str], seed: int | str) -> None:
        super().__init__({}, Dice.seeded(f"bot/{seed}"))
        self._choose = choose

    def choose(self, run: Run) -> str:
        return self._choose(run)


def bot_named(game: Game, name: str, seed: int | str) -> Bot:
    """A bot for one run. Given that run's seed, it plays as it does in a simulation."""
    if ":" not in name:
        return game.bot(name, seed)
    found, asks_for = _find(name.strip())
    # A bot that leans on the random module then plays a seed alike in every process.
    random.seed(f"bot/{seed}")
    if inspect.isclass(found) or asks_for:
        offered = {"game": game, "seed": seed}
        try:
            found = found(**{key: offered[key] for key in asks_for})
        except Exception as error:
            raise BadFile(f"The bot {name} could not be made: {error!r}") from error
    choose = getattr(found, "choose", found)
    if not callable(choose):
        raise BadUsage(
            f"{name} is no bot. Name a function that takes a run and returns a command, "
            "or a class with such a method called choose."
        )
    return _UsersBot(choose, seed)


@cache
def _find(name: str) -> tuple[Any, list[str]]:
    """The named object, and which of `game` and `seed` it wants to be called with."""
    module_name, _, attribute = name.partition(":")
    if not all(part.isidentifier() for part in (*module_name.split("."), attribute)):
        raise BadUsage(f"{name!r} is not module:name. For `greedy` in mine.py, write mine:greedy.")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        module = import_module(module_name)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
            f"{error.name}."
        ):
            raise BadUsage(
                f"There is no module {module_name!r}. Put it in this folder or on PYTHONPATH."
            ) from None
        raise BadFile(f"The module {module_name!r} failed to load: {error!r}") from error
    if not hasattr(module, attribute):
        public = [each for each in vars(module) if not each.startswith("_")]
        raise BadUsage(f"{module_name} has no {attribute!r}. {suggestion(attribute, public)}")
    found = getattr(module, attribute)
    try:
        parameters = list(inspect.signature(found).parameters)
    except (TypeError, ValueError):
        parameters = []
    asks_for = [key for key in parameters if key in ("game", "seed")]
    return found, asks_for if inspect.isclass(found) or asks_for == parameters else []

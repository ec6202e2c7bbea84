"""Fivegates: an RPG engine and its games. All that is not named here, or in `kit`, is internal."""

from fivegates.catalog import game_ids, load, resume
from fivegates.kernel.bots import Bot
from fivegates.kernel.errors import BadFile, BadUsage, Error, Refused
from fivegates.kernel.events import Event
from fivegates.kernel.game import Game
from fivegates.kernel.run import Run
from fivegates.kernel.view import View

__all__ = [
    "BadFile",
    "BadUsage",
    "Bot",
    "Error",
    "Event",
    "Game",
    "Refused",
    "Run",
    "View",
    "game_ids",
    "load",
    "resume",
]

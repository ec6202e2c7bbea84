"""What the author of a new game or scene needs. Every game inherits the suite `check_game`."""

from fivegates.kernel.content import Count, Fault, Id, Name, Percent, Positive, Record, dangling
from fivegates.kernel.dice import Dice
from fivegates.kernel.ending import Ending
from fivegates.kernel.game import Blueprint
from fivegates.kernel.options import Option, Pick
from fivegates.kernel.scene import Next, Outcome, Scene, SceneType, require
from fivegates.kernel.text import Text
from fivegates.kernel.view import (
    Card,
    Choice,
    Clock,
    Control,
    Counter,
    Figure,
    Lineup,
    Map,
    Menu,
    Meter,
    Slot,
    Slots,
)
from fivegates.kit.suite import CheckFailed, check_game
from fivegates.rules.actor import Actor, World, actors, enlist
from fivegates.rules.blows import heal, strike

__all__ = [
    "Actor",
    "Blueprint",
    "Card",
    "CheckFailed",
    "Choice",
    "Clock",
    "Control",
    "Count",
    "Counter",
    "Dice",
    "Ending",
    "Fault",
    "Figure",
    "Id",
    "Lineup",
    "Map",
    "Menu",
    "Meter",
    "Name",
    "Next",
    "Option",
    "Outcome",
    "Percent",
    "Pick",
    "Positive",
    "Record",
    "Scene",
    "SceneType",
    "Slot",
    "Slots",
    "Text",
    "World",
    "actors",
    "check_game",
    "dangling",
    "enlist",
    "heal",
    "require",
    "strike",
]

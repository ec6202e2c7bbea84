"""What the author of a new game or scene needs. Every game inherits the suite `check_game`."""

from typing import TYPE_CHECKING, Any

from fivegates.kernel.content import Count, Fault, Id, Name, Percent, Positive, Record, dangling
from fivegates.kernel.dice import Dice
from fivegates.kernel.ending import Ending
from fivegates.kernel.game import Blueprint
from fivegates.kernel.observer import SceneProbes
from fivegates.kernel.options import Option, Pick
from fivegates.kernel.scene import Next, Outcome, Scene, SceneType, require
from fivegates.kernel.text import Text
from fivegates.kernel.view import (
    Badge,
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
    Question,
    Sign,
    Slot,
    Slots,
)
from fivegates.kit.suite import CheckFailed, check_game
from fivegates.rules.actor import Actor, actors, enlist
from fivegates.rules.blows import heal, strike
from fivegates.rules.world import World

if TYPE_CHECKING:
    from fivegates.kit.stock import (
        BELONGINGS,
        DEEP_SCENES,
        DIALOGUE,
        FIELD_SCENES,
        KEEP_SCENES,
        MARKET,
        ROAD_SCENES,
        VAULT_SCENES,
        Belongings,
        Deep,
        DeepRules,
        Dialogue,
        Effects,
        Field,
        FieldRules,
        Fight,
        Items,
        Keep,
        KeepRules,
        Market,
        MarketRules,
        Road,
        RoadRules,
        Script,
        Step,
        StepContext,
        Vault,
        VaultRules,
        Verb,
        add_verb,
        take_life,
    )

__all__ = [
    "BELONGINGS",
    "DEEP_SCENES",
    "DIALOGUE",
    "FIELD_SCENES",
    "KEEP_SCENES",
    "MARKET",
    "ROAD_SCENES",
    "VAULT_SCENES",
    "Actor",
    "Badge",
    "Belongings",
    "Blueprint",
    "Card",
    "CheckFailed",
    "Choice",
    "Clock",
    "Control",
    "Count",
    "Counter",
    "Deep",
    "DeepRules",
    "Dialogue",
    "Dice",
    "Effects",
    "Ending",
    "Fault",
    "Field",
    "FieldRules",
    "Fight",
    "Figure",
    "Id",
    "Items",
    "Keep",
    "KeepRules",
    "Lineup",
    "Map",
    "Market",
    "MarketRules",
    "Menu",
    "Meter",
    "Name",
    "Next",
    "Option",
    "Outcome",
    "Percent",
    "Pick",
    "Positive",
    "Question",
    "Record",
    "Road",
    "RoadRules",
    "Scene",
    "SceneProbes",
    "SceneType",
    "Script",
    "Sign",
    "Slot",
    "Slots",
    "Step",
    "StepContext",
    "Text",
    "Vault",
    "VaultRules",
    "Verb",
    "World",
    "actors",
    "add_verb",
    "check_game",
    "dangling",
    "enlist",
    "heal",
    "require",
    "strike",
    "take_life",
]


def __getattr__(name: str) -> Any:
    """The stock scenes are imported on first use, so that a game without them starts sooner."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from fivegates.kit import stock

    return getattr(stock, name)

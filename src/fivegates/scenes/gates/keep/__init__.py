"""A generated castle whose doors show the exact odds of the fights behind them."""

from pathlib import Path

from fivegates.kernel.scene import SceneType
from fivegates.scenes.gates.keep.bots import careless, skilled
from fivegates.scenes.gates.keep.content import KeepRules
from fivegates.scenes.gates.keep.scene import Keep
from fivegates.scenes.gates.keep.view import MOST_CHOICES, SHAPE, observe, view
from fivegates.scenes.swings import SWINGS
from fivegates.scenes.swings.scene import Swings

__all__ = ["KEEP_SCENES", "Keep", "KeepRules"]

KEEP = SceneType(
    state=Keep,
    opens=(Swings,),
    view=view,
    bots={"careless": careless, "skilled": skilled},
    actions=tuple(f"#{index}" for index in range(MOST_CHOICES)),
    shape=SHAPE,
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
)

KEEP_SCENES = (KEEP, SWINGS)

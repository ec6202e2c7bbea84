"""A fight that plays itself, a swing at a time."""

from pathlib import Path

from fivegates.kernel.scene import SceneType
from fivegates.scenes.swings.scene import Swings
from fivegates.scenes.swings.view import observe, view

SWINGS = SceneType(
    state=Swings,
    opens=(),
    view=view,
    actions=("wait",),
    shape=(7,),
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
)

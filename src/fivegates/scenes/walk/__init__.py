"""A row of rooms walked in real time, where meeting an enemy starts a duel."""

from pathlib import Path

from fivegates.kernel.scene import SceneType
from fivegates.scenes.dialogue.scene import Dialogue
from fivegates.scenes.duel.scene import Duel
from fivegates.scenes.walk.bots import careless, skilled
from fivegates.scenes.walk.scene import COMMANDS, Walk
from fivegates.scenes.walk.view import SHAPE, observe, view

WALK = SceneType(
    state=Walk,
    opens=(Dialogue, Duel),
    view=view,
    bots={"careless": careless, "skilled": skilled},
    actions=COMMANDS,
    shape=SHAPE,
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
    encounters=Walk.encounters,
)

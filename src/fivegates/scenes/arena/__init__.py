"""Real time: gather loot among monsters, unlock a boss, and leave by the exit."""

from pathlib import Path

from fivegates.kernel.scene import SceneType
from fivegates.scenes.arena.bots import careless, skilled
from fivegates.scenes.arena.ground import HEADINGS
from fivegates.scenes.arena.observation import SHAPE, observe
from fivegates.scenes.arena.scene import Arena
from fivegates.scenes.arena.view import view

ARENA = SceneType(
    state=Arena,
    opens=(),
    view=view,
    bots={"careless": careless, "skilled": skilled},
    actions=("wait", *HEADINGS, "attack", "brace", "bomb"),
    shape=SHAPE,
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
    encounters=Arena.encounters,
)

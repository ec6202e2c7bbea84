"""A castle of rooms, each with a fight and a treasure."""

from pathlib import Path

from fivegates.kernel.scene import SceneType
from fivegates.rules.ways import WAYS
from fivegates.scenes.rooms.bots import careless, skilled
from fivegates.scenes.rooms.scene import Rooms
from fivegates.scenes.rooms.view import observe, view

ROOMS = SceneType(
    state=Rooms,
    view=view,
    bots={"careless": careless, "skilled": skilled},
    actions=("wander", *WAYS),
    shape=(6,),
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
)

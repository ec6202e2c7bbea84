"""A castle of rooms, each with a fight and a treasure."""

from pathlib import Path

from fivegates.kernel.observer import SceneProbes
from fivegates.kernel.scene import SceneType
from fivegates.kernel.view import WAYS
from fivegates.scenes.rooms.bots import careless, skilled
from fivegates.scenes.rooms.scene import Rooms
from fivegates.scenes.rooms.view import observe, view
from fivegates.scenes.swings.scene import Swings

ROOMS = SceneType(
    state=Rooms,
    opens=(Swings,),
    view=view,
    bots={"careless": careless, "skilled": skilled},
    actions=("wander", *WAYS),
    shape=(6,),
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
    encounters=Rooms.encounters,
    shows=SceneProbes(place=lambda it, run: it.castle(run).rooms[it.room].name),
)

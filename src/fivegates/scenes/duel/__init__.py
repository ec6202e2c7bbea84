"""A battle of two, in which both choose at once."""

from pathlib import Path

from msgspec.structs import replace

from fivegates.kernel.observer import SceneProbes
from fivegates.kernel.scene import SceneType
from fivegates.scenes.duel.bots import careless, skilled
from fivegates.scenes.duel.content import MOVES
from fivegates.scenes.duel.scene import CONTINUE, Duel
from fivegates.scenes.duel.view import observe, observe_with_tells, view

DUEL = SceneType(
    state=Duel,
    view=view,
    bots={"careless": careless, "skilled": skilled},
    actions=(*MOVES, CONTINUE),
    shape=(8,),
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
    shows=SceneProbes(place=lambda it, run: it.place),
)

DUEL_WITH_TELLS = replace(DUEL, shape=(14,), observe=observe_with_tells)

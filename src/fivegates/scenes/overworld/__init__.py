"""A team on a grid of squares, which leads to markets and battles."""

from pathlib import Path

from fivegates.kernel.observer import SceneProbes
from fivegates.kernel.scene import SceneType
from fivegates.scenes.battle.scene import Battle
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.market.scene import Market
from fivegates.scenes.muster.scene import Muster
from fivegates.scenes.overworld import bots
from fivegates.scenes.overworld.scene import MOVES, Overworld
from fivegates.scenes.overworld.view import SHAPE, observe, view

OVERWORLD = SceneType(
    state=Overworld,
    opens=(Battle, Belongings, Market, Muster),
    view=view,
    bots={"careless": bots.careless, "skilled": bots.skilled},
    actions=(*MOVES, "market", "team", "retire", "back"),
    shape=SHAPE,
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
    encounters=Overworld.encounters,
    shows=SceneProbes(party=lambda it, run: it.team.heroes),
)

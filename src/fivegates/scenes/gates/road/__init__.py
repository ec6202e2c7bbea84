"""The Road: the leader alone, against duellists whose tells can be learned."""

from pathlib import Path

from fivegates.kernel.scene import SceneType
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.duel import DUEL_WITH_TELLS
from fivegates.scenes.gates.road.bots import careless, skilled
from fivegates.scenes.gates.road.content import OFFERED, RoadRules
from fivegates.scenes.gates.road.scene import Road
from fivegates.scenes.gates.road.view import view
from fivegates.scenes.walk import WALK

__all__ = ["ROAD_SCENES", "Road", "RoadRules"]

ROAD = SceneType(
    state=Road,
    opens=(WALK.state, DUEL_WITH_TELLS.state, Belongings),
    view=view,
    bots={"careless": careless, "skilled": skilled},
    actions=(*(f"#{index}" for index in range(OFFERED)), "pack"),
    defaults=Path(__file__).with_name("defaults.toml"),
)

ROAD_SCENES = (ROAD, WALK, DUEL_WITH_TELLS)

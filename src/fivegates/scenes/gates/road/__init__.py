"""The Road: the leader alone, against duellists whose tells can be learned."""

from fivegates.scenes.duel import DUEL_WITH_TELLS
from fivegates.scenes.gates.gate import passing
from fivegates.scenes.gates.road.scene import Road, RoadRules
from fivegates.scenes.walk import WALK

__all__ = ["ROAD_SCENES", "Road", "RoadRules"]

ROAD_SCENES = (passing(Road), WALK, DUEL_WITH_TELLS)

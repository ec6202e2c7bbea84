from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next
from fivegates.scenes.gates.gate import Encounter, Gate, passing


class RoadRules(Encounter, frozen=True):
    pass


class Road(Gate):
    def enter(self, run: Run) -> Next:
        self.leader(run).hp = max(self.leader(run).hp - self.scaled(run, 20), 1)
        return self.won()


ROAD_SCENES = (passing(Road),)

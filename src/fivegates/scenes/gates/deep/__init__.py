from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next
from fivegates.scenes.gates.gate import Encounter, Gate, passing


class DeepRules(Encounter, frozen=True):
    pass


class Deep(Gate):
    def enter(self, run: Run) -> Next:
        self.leader(run).hp = max(self.leader(run).hp - self.scaled(run, 20), 1)
        return self.won()


DEEP_SCENES = (passing(Deep),)

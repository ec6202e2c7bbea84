"""What every kind of encounter has in common."""

from typing import Annotated, Literal

from msgspec import Meta

from fivegates.kernel.content import LARGEST, Name, Positive, Record
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, Scene, SceneType, require
from fivegates.kernel.view import View
from fivegates.rules.actor import Actor, actors
from fivegates.rules.fighters import scaled
from fivegates.rules.gear import attack_with, check_fighters
from fivegates.rules.items import items_of
from fivegates.scenes.outcomes import Fought, fought, lost, won

Tempo = Literal["real", "slow", "step"]


class Encounter(Record, frozen=True, kw_only=True):
    name: Name
    threat: Annotated[int, Meta(ge=1, le=1000)] = 100
    """Scales its enemies' life and damage, in percent, on top of the journey's own."""


class Gate(Scene):
    """Its `table` is the path of an `Encounter`. It ends by `won` or `lost`, never by retreat."""

    party: list[str]
    """The leader, who holds the gold and the relics, and then the companions."""
    threat: Positive = 100
    """In percent."""
    tempo: Tempo = "real"
    """How real-time scenes run."""

    def leader(self, run: Run) -> Actor:
        return actors(run)[self.party[0]]

    def attack(self, run: Run) -> int:
        """The damage of the leader's plain blow: strength and weapons."""
        return max(attack_with(items_of(run), self.leader(run), self.leader(run).gear), 1)

    def full_threat(self, run: Run) -> int:
        """The percent by which enemies' life and damage are scaled."""
        return min(max(self.threat * run.rules(self.table, Encounter).threat // 100, 1), LARGEST)

    def scaled(self, run: Run, figure: int) -> int:
        return scaled(figure, self.full_threat(run))

    def lost(self, run: Run, cause: str) -> Fought:
        return lost(cause, run.rules(self.table, Encounter).name)

    def resume(self, run: Run, outcome: Outcome) -> Next:
        """By default a gate ends as its one child does."""
        ended = fought(outcome)
        return self.lost(run, ended.cause) if ended.result == "lost" else won(ended.prize)

    def check(self, run: Run) -> None:
        run.rules(self.table, Encounter)
        check_fighters(run, self.party)
        require(self.leader(run).hp or len(self.party) > 1, "the leader has fallen")


def unseen(scene: Gate, run: Run) -> View:
    """The view of a gate that always has another scene on top of it."""
    raise LookupError("a gate is on top of the stack, with nothing to play")


def passing(gate: type[Gate], *opens: type[Scene]) -> SceneType:
    return SceneType(state=gate, view=unseen, opens=opens)

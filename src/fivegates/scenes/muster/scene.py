from collections.abc import Sequence

from msgspec import field

from fivegates.kernel.content import Count, Positive
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Scene, require
from fivegates.rules.actor import actors
from fivegates.rules.gear import check_fighters
from fivegates.rules.items import numbered
from fivegates.scenes.outcomes import Mustered


class Muster(Scene):
    """Asks how many, then which. Ends with `Mustered`."""

    offered: dict[str, str]
    """The name of each hero's class, by actor id."""
    most: Positive
    remarks: dict[str, str] = field(default_factory=dict)
    """A line about each."""
    size: Count = 0
    """0 until the player has said."""
    taken: list[str] = field(default_factory=list)

    @property
    def sizes(self) -> list[str]:
        return [str(size + 1) for size in range(min(self.most, len(self.offered)))]

    def commands(self, run: Run) -> Sequence[str]:
        if not self.size:
            return self.sizes
        return [*(f"take {key}" for key in self.offered if key not in self.taken), "back"]

    def apply(self, run: Run, command: str) -> Next:
        if not self.size:
            if command not in self.sizes:
                raise run.refusal("muster.how_many_first", most=len(self.sizes))
            self.size = int(command)
        elif command == "back" and self.taken:
            run.tell("said", "muster.dropped", name=actors(run)[self.taken.pop()].name)
        elif command == "back":
            self.size = 0
        else:
            ids = list(self.offered)
            hero = actors(run)[ids[numbered(run, command.removeprefix("take "), ids)]]
            if hero.id in self.taken:
                raise run.refusal("muster.twice", name=hero.name)
            self.taken.append(hero.id)
            run.tell("gained", "muster.joined", hero.id, name=hero.name, kind=self.offered[hero.id])
            if len(self.taken) == self.size:
                return Mustered("chosen", team=self.taken)
        return None

    def check(self, run: Run) -> None:
        check_fighters(run, list(self.offered))
        require(len(self.taken) < max(self.size, 1) <= len(self.sizes), "the team has no room")
        require(len({*self.taken} & {*self.offered}) == len(self.taken), "the team is impossible")

from collections.abc import Iterator

from fivegates.kernel.content import Fault
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, require
from fivegates.scenes.crawl.content import OUT, Caves
from fivegates.scenes.crawl.scene import Crawl
from fivegates.scenes.gates.gate import Encounter, Gate


class DeepRules(Encounter, frozen=True, kw_only=True):
    caves: Caves
    """The leader takes the class of their own kind's id, or else the first."""

    def faults(self) -> Iterator[Fault]:
        caves, passed = self.caves, []
        if caves.loot.potions or caves.loot.gear or caves.potions:
            yield Fault("caves.loot", "must be left out, with `potions`: the party brings its own")
        for key in (key for key, it in caves.classes.items() if it.has_effects):
            yield Fault(f"caves.classes.{key}", "can have no effects: give them to the hero")
        for key, room in caves.rooms.items():
            passed.append(key)
            if any(to != OUT and to in passed for to in room.exits):
                yield Fault(f"caves.rooms.{key}.exits", "must lead onward, or loot is endless")


class Deep(Gate):
    def enter(self, run: Run) -> Next:
        leader, classes = self.leader(run), run.rules(self.table, DeepRules).caves.classes
        return Crawl(
            leader.id,
            leader.kind if leader.kind in classes else next(iter(classes)),
            guest=True,
            threat=self.full_threat(run),
            table=f"{self.table}.caves",
        )

    def check(self, run: Run) -> None:
        super().check(run)
        crawl = run.stack[-1]
        ours = isinstance(crawl, Crawl) and crawl.hero == self.party[0] and crawl.guest
        require(ours, "the leader is not in the caves")

from collections.abc import Iterator

from fivegates.kernel.content import LARGEST, Count, Fault, Id, Name, Percent, Record
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, require
from fivegates.rules.actor import actors, enlist
from fivegates.rules.gear import check_fighters
from fivegates.scenes.duel.content import Multipliers, Opponent
from fivegates.scenes.duel.scene import HEALS, Duel
from fivegates.scenes.gates.gate import Encounter, Gate
from fivegates.scenes.walk.content import Road as Route
from fivegates.scenes.walk.scene import Walk


class SingleDuel(Record, frozen=True):
    kind: Id
    """What the foe's tells are remembered under."""
    card: Name
    multipliers: Multipliers
    foe: Opponent
    """Who is fought. The threat and the road's `might` scale its life and damage."""


class RoadRules(Encounter, frozen=True, kw_only=True):
    heals: Count = 0
    """How many times the leader can heal, over all of its duels."""
    heal: Percent = 0
    """Of the leader's full life."""
    magic_edge: Percent = 0
    """The share of the leader's full magic that adds to attack, as no spell is cast here."""
    walk: Route | None = None
    """Rooms to cross, with a duel for each enemy met. Give this or `duel`, not both."""
    duel: SingleDuel | None = None
    """One fight with no walking, in place of `walk`."""

    def faults(self) -> Iterator[Fault]:
        if (self.walk is None) == (self.duel is None):
            yield Fault("walk", "a road needs either a `walk` or a `duel`")


class Road(Gate):
    def enter(self, run: Run) -> Next:
        rules, leader = run.rules(self.table, RoadRules), self.leader(run)
        heal = leader.max_hp * rules.heal // 100
        edge = leader.stats.get("max_mana", 0) * rules.magic_edge // 100
        leader.stats |= {"damage": self.attack(run) + edge, "heal": heal, HEALS: rules.heals}
        menace, armour = min(max(self.might(run), 1), LARGEST), min(self.defence(run), LARGEST)
        if (duel := rules.duel) is None:
            table = f"{self.table}.walk"
            return Walk(leader.id, live=False, menace=menace, armour=armour, table=table)
        foe = enlist(run, duel.foe.rival(f"{duel.kind}#1", duel.kind, menace, armour))
        script = f"{self.table}.duel.foe" if duel.foe.tells else ""
        table = f"{self.table}.duel.multipliers"
        return Duel(leader.id, foe.id, rules.name, duel.card, script=script, table=table)

    def resume(self, run: Run, outcome: Outcome) -> Next:
        duel = run.rules(self.table, RoadRules).duel
        for stat in ("damage", "heal", HEALS):
            self.leader(run).stats.pop(stat, 0)
        if duel:
            actors(run).pop(f"{duel.kind}#1", None)
        if outcome.result == "won":
            return self.won(prize=bool(outcome.values.get("prize")))
        return self.lost(run, duel.foe.name if duel else str(outcome.values["cause"]))

    def check(self, run: Run) -> None:
        # Unlike other gates, this one still shows its last page after the leader has fallen.
        check_fighters(run, self.party)
        pushed = run.stack[run.stack.index(self) + 1]
        wanted = Duel if run.rules(self.table, RoadRules).duel else Walk
        fits = isinstance(pushed, Duel | Walk) and pushed.hero == self.party[0]
        require(fits and type(pushed) is wanted, "the leader is not on the road")

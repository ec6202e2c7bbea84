from fivegates.kernel.content import LARGEST, Percent
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, require
from fivegates.scenes.arena.content import ArenaRules, Thing
from fivegates.scenes.arena.scene import Arena
from fivegates.scenes.gates.gate import Encounter, Gate


class VaultRules(Encounter, frozen=True, kw_only=True):
    cat: Thing
    """Whose name and look the leader goes by."""
    opening: str
    """A line told as the encounter begins."""
    arena: ArenaRules
    """Its maps and rules. The leader's attack adds to the damage of claws and bombs."""
    boss_only: bool = False
    """Whether it starts in the lair, and is won when the boss falls."""
    magic_edge: Percent = 0
    """The share of the leader's full magic that adds to attack, as no spell is cast here."""


class Vault(Gate):
    name: str = ""
    look: str = ""
    """The leader's own, to be put back."""

    def enter(self, run: Run) -> Next:
        rules, leader = run.rules(self.table, VaultRules), self.leader(run)
        self.name, self.look = leader.name, leader.look
        leader.name, leader.look = rules.cat.name, rules.cat.look
        run.tell("said", "vault.opening", leader.id, opening=rules.opening)
        edge = leader.stats.get("max_mana", 0) * rules.magic_edge // 100
        return Arena(
            table=f"{self.table}.arena",
            hero=leader.id,
            mode="live" if self.tempo == "real" else self.tempo,
            power=min(self.attack(run) + edge, LARGEST),
            armour=min(self.defence(run), LARGEST),
            menace=min(max(self.might(run), 1), LARGEST),
            boss_only=rules.boss_only,
        )

    def resume(self, run: Run, outcome: Outcome) -> Next:
        leader = self.leader(run)
        leader.name, leader.look = self.name, self.look
        if outcome.result == "lost":
            return self.lost(run, str(outcome.values["cause"]))
        return self.won(prize=bool(outcome.values["prize"]))

    def check(self, run: Run) -> None:
        super().check(run)
        run.rules(self.table, VaultRules)
        require(self.look in run.game.theme.looks, f"there is no look {self.look!r}")
        arena = run.scene
        require(isinstance(arena, Arena) and arena.hero == self.party[0], "the cat is missing")

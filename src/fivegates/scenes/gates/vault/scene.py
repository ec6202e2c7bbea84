from fivegates.kernel.content import LARGEST, Percent
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, require
from fivegates.rules.gear import attack_with
from fivegates.rules.items import items_of
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.scene import Arena
from fivegates.scenes.gates.gate import Encounter, Gate


class VaultRules(Encounter, frozen=True, kw_only=True):
    look: str
    """How the leader is drawn here."""
    opening: str
    """A line told as the encounter begins."""
    arena: ArenaRules
    """Its maps and rules. The leader's attack adds to the damage of claws and bombs."""
    boss_only: bool = False
    """Whether it starts in the lair, and is won when the boss falls."""
    magic_edge: Percent = 0
    """The share of the leader's full magic that adds to attack."""


class Vault(Gate):
    def enter(self, run: Run) -> Next:
        rules, leader = run.rules(self.table, VaultRules), self.leader(run)
        run.tell("said", "vault.opening", leader.id, opening=rules.opening)
        edge = leader.stats.get("max_mana", 0) * rules.magic_edge // 100
        # Even a leader with no strength and no weapon has an attack of 1.
        edge += not attack_with(items_of(run), leader, leader.gear)
        return Arena(
            table=f"{self.table}.arena",
            hero=leader.id,
            mode="live" if self.tempo == "real" else self.tempo,
            power=min(edge, LARGEST),
            look=rules.look,
            threat=self.full_threat(run),
            boss_only=rules.boss_only,
        )

    def check(self, run: Run) -> None:
        super().check(run)
        run.rules(self.table, VaultRules)
        arena = run.scene
        require(isinstance(arena, Arena) and arena.hero == self.party[0], "the cat is missing")

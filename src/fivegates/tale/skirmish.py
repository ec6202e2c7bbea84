"""One party battle against the monsters that a script lists."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fivegates.kernel.content import Count, Name
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, require
from fivegates.rules.actor import Actor, actors, enlist
from fivegates.scenes.battle.content import BattleRules
from fivegates.scenes.battle.scene import Battle
from fivegates.scenes.gates.field.content import FieldEnemy
from fivegates.scenes.gates.gate import Encounter, Gate
from fivegates.scenes.outcomes import fought, won

if TYPE_CHECKING:
    from fivegates.tale.content import TaleRules


class SkirmishEnemy(FieldEnemy, frozen=True, kw_only=True):
    gold: Count = 0
    """What beating it brings."""
    experience: Count = 0
    """What beating it brings to each member of the party."""


class Skirmishes(Encounter, frozen=True, kw_only=True):
    card: Name
    battle: BattleRules
    """The rules of the battle."""


class Skirmish(Gate, kw_only=True):
    monsters: list[str]
    card: str

    def enemy(self, run: Run, actor_id: str, kind: str) -> Actor | None:
        tale: TaleRules = run.game.content
        if (it := tale.monsters.get(kind)) is None:
            return None
        stats = {"damage": self.scaled(run, it.damage), "defence": it.defence, "rating": it.dodge}
        return it.actor(run, actor_id, kind, self.scaled(run, it.life), **stats)

    def _foes(self) -> list[str]:
        # No content id holds a dot, so these cannot be a hero's.
        return [f"foe.{number}" for number in range(1, len(self.monsters) + 1)]

    def enter(self, run: Run) -> Next:
        tale: TaleRules = run.game.content
        made = (self.enemy(run, *it) for it in zip(self._foes(), self.monsters, strict=True))
        foes = [enlist(run, foe) for foe in made if foe]
        return Battle(
            self.party.copy(),
            self._foes(),
            ", ".join(dict.fromkeys(foe.name for foe in foes)),
            self.card,
            remarks={foe.id: tale.monsters[foe.kind].about for foe in foes},
            table=f"{self.table}.battle",
        )

    def resume(self, run: Run, outcome: Outcome) -> Next:
        first, *_ = (actors(run).pop(key) for key in self._foes())
        if outcome.result == "won":
            return won()
        return self.lost(run, (outcome.result == "lost" and fought(outcome).cause) or first.name)

    def check(self, run: Run) -> None:
        super().check(run)
        battle = run.stack[run.stack.index(self) + 1]
        require(isinstance(battle, Battle) and self.monsters, "the fight has no battle")
        require(actors(run).keys() >= set(self._foes()), "a monster is missing")
        require(set(self.monsters) <= set(run.game.content.monsters), "a monster is unknown")

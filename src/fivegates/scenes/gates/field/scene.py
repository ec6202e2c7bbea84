"""Battles in a row. At each halt the party picks the next, or turns aside for the danger."""

from collections.abc import Sequence

from msgspec import field

from fivegates.kernel.content import Count
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, require
from fivegates.rules.actor import Actor, actors, add_gold, add_mana, enlist, missing_mana
from fivegates.rules.blows import heal
from fivegates.rules.effects import rewards, turns, wording
from fivegates.rules.effects.fight import Fight
from fivegates.rules.effects.rulebook import rulebook
from fivegates.scenes.battle.scene import Battle
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.gates.field.content import OFFERED, PLAIN, FieldRules, Troop
from fivegates.scenes.gates.gate import Gate
from fivegates.scenes.outcomes import fought, won


class Field(Gate, Fight):
    stage: Count = 0
    """How many battles are won, the danger aside."""
    offers: list[str] = field(default_factory=list)
    danger: str = ""
    """Its troop, until that is beaten."""
    prize: bool = False
    fighting: str = ""

    def rules(self, run: Run) -> FieldRules:
        return run.rules(self.table, FieldRules)

    def members(self, run: Run) -> list[Actor]:
        return [actors(run)[key] for key in self.party]

    def sides(self, run: Run) -> tuple[list[Actor], list[Actor]]:
        """At a halt, so that a reward's steps can reach the companions."""
        return self.members(run), []

    def choices(self) -> list[str]:
        return [*self.offers, self.danger] if self.danger else self.offers

    def before_last(self, run: Run) -> bool:
        return self.stage + 1 == len(self.rules(run).stages)

    def is_danger(self, key: str) -> bool:
        return key == self.danger and key not in self.offers

    def muster(self, run: Run, key: str) -> list[Actor]:
        """A troop's monsters, as they would be met now."""
        rules = self.rules(run)
        growth = 100 + rules.danger_growth * (self.stage - 1) * self.is_danger(key)
        kinds = enumerate(rules.troops[key].monsters, 1)
        # No content id holds a dot, so these cannot be a hero's.
        return [self._monster(run, f"foe.{number}", kind, growth) for number, kind in kinds]

    def enemy(self, run: Run, actor_id: str, kind: str) -> Actor | None:
        return self._monster(run, actor_id, kind) if kind in self.rules(run).monsters else None

    def _monster(self, run: Run, actor_id: str, kind: str, growth: int = 100) -> Actor:
        rules = self.rules(run)
        it = rules.monsters[kind]
        life = max(it.life * growth * self._by_size(rules.party_life) // 10_000, 1)
        damage = self.scaled(run, (it.damage * growth + 50) // 100)
        stats = {"damage": damage, "defence": it.defence, "rating": it.dodge}
        return it.actor(run, actor_id, kind, self.scaled(run, life), **stats)

    def _by_size(self, percents: tuple[int, ...]) -> int:
        return percents[: len(self.party)][-1]

    def enter(self, run: Run) -> Next:
        rules = self.rules(run)
        self.danger = run.dice.pick(rules.dangers) if rules.dangers else ""
        self.offers = [run.dice.pick(rules.stages[0])]
        return self._fight(run, self.offers[0])

    def commands(self, run: Run) -> Sequence[str]:
        return [*(f"fight {key}" for key in self.choices()), "pack"]

    def apply(self, run: Run, command: str) -> Next:
        if command == "pack":
            return Belongings(self.party.copy())
        if command not in self.commands(run):
            raise run.unknown(command)
        return self._fight(run, command.removeprefix("fight "))

    def _fight(self, run: Run, key: str) -> Battle:
        rules, self.fighting = self.rules(run), key
        foes = [enlist(run, foe) for foe in self.muster(run, key)]
        for kind, foe in {foe.kind: foe for foe in foes}.items():
            run.count(f"met {kind}")
            about = wording.about(run, rules.monsters[kind])
            run.tell("noticed", "field.met", foe.id, name=foe.name, about=about)
        return Battle(
            self.party.copy(),
            [foe.id for foe in foes],
            run.text("field.battle", place=rules.name, troop=rules.troops[key].name),
            rules.card,
            damage_percent=self._by_size(rules.party_damage),
            remarks={foe.id: rules.monsters[foe.kind].about for foe in foes},
            table=self._battle_table(run),
        )

    def _battle_table(self, run: Run) -> str:
        book = rulebook(run)
        fields = (self.rules(run), *book.all_of(FieldRules))
        own = next((it for it in fields if it.battle != PLAIN), fields[0])
        return f"{book.path_of(own)}.battle"

    def resume(self, run: Run, outcome: Outcome) -> Next:
        if not self.fighting:
            return None
        rules, key, self.fighting = self.rules(run), self.fighting, ""
        for number in range(len(rules.troops[key].monsters)):
            actors(run).pop(f"foe.{number + 1}", None)
        turns.end_encounter(run, self.members(run))
        if outcome.result != "won":
            cause = fought(outcome).cause if outcome.result == "lost" else ""
            return self.lost(run, cause or rules.troops[key].name)
        self._loot(run, rules.troops[key])
        if self.is_danger(key):
            self.danger, self.prize = "", True
            run.count("field dangers")
            run.tell("gained", "field.prize", self.party[0])
        else:
            self.stage += 1
            if self.stage == len(rules.stages):
                return won(self.prize)
            troops = run.dice.shuffled(list(dict.fromkeys(rules.stages[self.stage])))
            self.offers = troops[: 1 if self.before_last(run) else OFFERED]
        for each in self.members(run):
            if not each.hp:
                heal(run, each, 1, "field.up")
        return None

    def _loot(self, run: Run, troop: Troop) -> None:
        if troop.gold:
            add_gold(run, self.leader(run), troop.gold)
            run.tell("gained", "field.gold", self.party[0], amount=troop.gold)
        for each in self.members(run):
            if troop.life and each.hp < each.max_hp:
                heal(run, each, each.max_hp * troop.life // 100, "field.healed")
            if gain := min(each.stats.get("max_mana", 0) * troop.magic // 100, missing_mana(each)):
                add_mana(each, gain)
                run.tell("gained", "field.magic", each.id, amount=gain, name=each.name)
        rewards.give(run, troop, self.leader(run))

    def check(self, run: Run) -> None:
        super().check(run)
        rules = self.rules(run)
        require(self.stage < len(rules.stages), "the field has no such battle")
        offered = self.offers and set(self.offers) <= set(rules.stages[self.stage])
        require(offered and len(self.offers) <= OFFERED, "the troops on offer are not this stage's")
        require(self.danger in ("", *rules.dangers), "the danger is unknown")
        require(self.fighting in ("", *self.choices()), "the troop fought was not on offer")
        require(self.stage or self.fighting, "the field has not begun")
        require(any(it is self for it in run.stack[-2:]), "the field lies under another's scenes")
        in_battle = isinstance(run.scene, Battle)
        require(in_battle == bool(self.fighting), "the battle has no troop, or the troop no battle")
        require(
            in_battle or all(it.hp for it in self.members(run)), "a hero lies fainted at a halt"
        )

"""Heroes act in turn, then monsters strike. Rewards and recovery are the parent's to give.

A hero's stats are `strength`, `dexterity`, `agility`, `mana` and `max_mana`; a monster's are
`damage`, `defence` and `rating`. Any that is missing counts as 0.
"""

from collections.abc import Sequence

from msgspec import Struct, field

from fivegates.kernel.content import Count, Positive
from fivegates.kernel.events import Value
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, Scene, require
from fivegates.rules.actor import Actor, actors
from fivegates.rules.blows import fire, strike
from fivegates.rules.gear import attack_with, check_fighters, defence_with, equip, withdraw
from fivegates.rules.items import Weakness, carried, demand_level, drink, items_of, named, numbered
from fivegates.scenes.battle.content import BattleRules
from fivegates.scenes.belongings.scene import TURNS, uses


class Hex(Struct, forbid_unknown_fields=True):
    """What a spell leaves on its target."""

    target: str
    spell: str
    rounds: Positive
    """How many are left, this one included."""


class Battle(Scene):
    """Ends with `won`, `lost` or `draw`, and the values `rounds`, `cause` and `place`."""

    heroes: list[str]
    foes: list[str]
    place: str
    card: str
    might: Count = 100
    """The percent of a monster's damage, after armour, that is dealt."""
    sparring: bool = False
    """Whether the foes are heroes too, whom the player commands."""
    remarks: dict[str, str] = field(default_factory=dict)
    """What inspecting a fighter tells besides its figures, by id."""
    round: Positive = 1
    turn: int = -1
    """Whose it is, as an index into `commanded`."""
    aim: Count = 0
    """The foe that a command with no target means."""
    hexes: list[Hex] = field(default_factory=list)
    fainted: list[str] = field(default_factory=list)
    """Those who have left the fight, in order."""
    cause: str = ""
    """The name of the last foe to strike."""

    def rules(self, run: Run) -> BattleRules:
        return run.rules(self.table, BattleRules)

    @property
    def commanded(self) -> list[str]:
        return self.heroes + self.foes if self.sparring else self.heroes

    @property
    def opponents(self) -> list[str]:
        """Of the hero whose turn it is."""
        return self.foes if self.turn < len(self.heroes) else self.heroes

    def hero(self, run: Run) -> Actor:
        return actors(run)[self.commanded[self.turn]]

    def targets(self, run: Run) -> dict[int, Actor]:
        """The standing opponents, by their number less one."""
        everyone = map(actors(run).__getitem__, self.opponents)
        return {index: each for index, each in enumerate(everyone) if each.hp}

    def lowered(self, run: Run, actor: Actor, stat: Weakness, figure: int) -> int:
        for each in self.hexes:
            if each.target == actor.id:
                spell = items_of(run).spells[each.spell]
                figure -= spell.reduction if spell.lowers == stat else 0
        return max(figure, 0)

    def attack(self, run: Run, actor: Actor) -> int:
        return self.lowered(run, actor, "damage", attack_with(items_of(run), actor, actor.gear))

    def defence(self, run: Run, actor: Actor) -> int:
        return self.lowered(run, actor, "defence", defence_with(items_of(run), actor, actor.gear))

    def dodge(self, run: Run, actor: Actor) -> int:
        """The cap comes first, so that lightning tells on even the nimblest."""
        skill = actor.stats.get("agility", 0) + actor.stats.get("rating", 0)
        return self.lowered(run, actor, "rating", min(skill, self.rules(run).dodge_cap))

    def harm(self, run: Run, attacker: Actor, target: Actor, force: int | None = None) -> int:
        """What a blow deals if it lands, before abilities. A spell gives its own `force`."""
        force = self.attack(run, attacker) if force is None else force
        dealt = max(force - self.defence(run, target), 0)
        return dealt if attacker.id in self.commanded else dealt * self.might // 100

    def enter(self, run: Run) -> Next:
        for each in _standing(run, self.heroes + self.foes):
            fire(run, "start", each)
        return self._advance(run)

    def commands(self, run: Run) -> Sequence[str]:
        hero, items = self.hero(run), items_of(run)
        numbers = [index + 1 for index in self.targets(run)]
        listed = [f"attack {number}" for number in numbers]
        for key, spell in carried(hero, items.spells).items():
            if spell.level <= hero.level and spell.cost <= hero.stats.get("mana", 0):
                listed += (f"cast {key} {number}" for number in numbers)
        listed += uses(items, hero)
        return [*listed, *TURNS] if len(numbers) > 1 else listed

    def apply(self, run: Run, command: str) -> Next:
        verb, _, rest = command.partition(" ")
        hero = self.hero(run)
        if command in TURNS:
            order = list(self.targets(run))
            self.aim = order[(order.index(self.aim) + TURNS[command]) % len(order)]
            return None
        if verb == "attack":
            self._swing(run, hero, self._take_aim(run, rest), "battle.hit")
        elif verb == "cast":
            self._cast(run, hero, rest)
        elif verb == "drink":
            drink(run, hero, rest)
        elif verb == "equip":
            equip(run, hero, rest)
        else:
            raise run.unknown(command)
        fire(run, "turn_end", hero)
        return self._advance(run)

    def _take_aim(self, run: Run, typed: str) -> Actor:
        index = numbered(run, typed, self.opponents) if typed else self.aim
        target = actors(run)[self.opponents[index]]
        if not target.hp:
            raise run.refusal("battle.already_down", name=target.name)
        self.aim = index
        return target

    def _swing(self, run: Run, attacker: Actor, target: Actor, line: str) -> None:
        if not self._dodged(run, attacker, target, "battle.dodged"):
            strike(run, attacker, target, self.harm(run, attacker, target), line)

    def _dodged(self, run: Run, attacker: Actor, target: Actor, line: str, **values: Value) -> bool:
        dodged = run.dice.chance(self.dodge(run, target))
        if dodged:
            values.update(name=attacker.name, foe=target.name)
            run.tell("missed", line, attacker.id, target.id, 0, None, **values)
        return dodged

    def _cast(self, run: Run, hero: Actor, typed: str) -> None:
        spells = items_of(run).spells
        known = carried(hero, spells)
        start, _, last = typed.rpartition(" ")
        whole = any(typed == spell.name.lower() for spell in known.values())
        typed, aimed = (start, last) if start and last.isdigit() and not whole else (typed, "")
        key = named(run, typed, known, "battle.no_spell")
        spell, mana = spells[key], hero.stats.get("mana", 0)
        demand_level(run, hero, spell)
        if mana < spell.cost:
            raise run.refusal(
                "battle.no_mana", spell=spell.name, cost=spell.cost, name=hero.name, mana=mana
            )
        target = self._take_aim(run, aimed)
        hero.stats["mana"] = mana - spell.cost
        if self._dodged(run, hero, target, "battle.spell_dodged", spell=spell.name):
            return
        hero.abilities += spell.abilities
        harm = self.harm(run, hero, target, spell.damage(hero))
        strike(run, hero, target, harm, f"battle.{spell.element}", spell=spell.name)
        withdraw(hero, spell)
        if target.hp and spell.reduction:
            self.hexes.append(Hex(target.id, key, spell.rounds))
            run.tell(
                "said", f"battle.lowered_{spell.lowers}", target.id,
                name=target.name, by=spell.reduction, rounds=spell.rounds,
            )  # fmt: skip

    def _advance(self, run: Run) -> Next:
        """Plays on until a hero is to act, or the battle is over."""
        while not (ended := self._ending(run)):
            self.turn += 1
            if self.turn == len(self.commanded):
                if ended := self._monsters_strike(run) or self._end_round(run):
                    break
            elif self.hero(run).hp:
                targets = self.targets(run)
                self.aim = self.aim if self.aim in targets else min(targets)
                break
        return ended

    def _monsters_strike(self, run: Run) -> Outcome | None:
        for monster in () if self.sparring else _standing(run, self.foes):
            self._swing(run, monster, run.dice.pick(_standing(run, self.heroes)), "battle.hurt")
            self.cause = monster.name
            fire(run, "turn_end", monster)
            if ended := self._ending(run):
                return ended
        return None

    def _end_round(self, run: Run) -> Outcome | None:
        rules = self.rules(run)
        for each in _standing(run, self.heroes + self.foes):
            is_hero = each.id in self.commanded
            life = rules.hero_life if is_hero else rules.monster_life
            each.hp = min(each.hp + life, each.max_hp)
            if is_hero:
                mana = each.stats.get("mana", 0) + rules.hero_mana
                each.stats["mana"] = min(mana, each.stats.get("max_mana", 0))
        for spent in (each for each in self.hexes if each.rounds == 1):
            spell, name = items_of(run).spells[spent.spell], actors(run)[spent.target].name
            run.tell("said", "battle.wore_off", spent.target, spell=spell.name, name=name)
        self.hexes = [Hex(it.target, it.spell, it.rounds - 1) for it in self.hexes if it.rounds > 1]
        if self.round >= rules.rounds:
            run.tell("said", "battle.draw", rounds=self.round)
            return self._outcome("draw")
        self.round += 1
        self.turn = -1
        return None

    def _ending(self, run: Run) -> Outcome | None:
        """Takes the fainted out of the fight, and ends it if a side is empty."""
        for key in self.heroes + self.foes:
            each = actors(run)[key]
            if not each.hp and key not in self.fainted:
                self.fainted.append(key)
                self.hexes = [other for other in self.hexes if other.target != key]
                run.tell("defeated", "battle.fainted", key, name=each.name)
        if not _standing(run, self.heroes):
            return self._outcome("lost")
        return None if _standing(run, self.foes) else self._outcome("won")

    def _outcome(self, result: str) -> Outcome:
        return Outcome(result, {"rounds": self.round, "cause": self.cause, "place": self.place})

    def check(self, run: Run) -> None:
        everyone = self.heroes + self.foes
        check_fighters(run, everyone)
        require(self.card in run.game.theme.cards, f"there is no card {self.card!r}")
        require(self.round <= self.rules(run).rounds, "the battle has run past its last round")
        require(self.turn >= 0 and self.hero(run).hp, "it is the turn of nobody who stands")
        require(self.aim in self.targets(run), "the target is nobody who stands")
        for each in self.hexes:
            spell = items_of(run).spells[each.spell]
            require(each.target in everyone, "a spell lies on nobody")
            require(each.rounds <= spell.rounds, "a spell lasts longer than it can")


def _standing(run: Run, ids: list[str]) -> list[Actor]:
    return [each for each in map(actors(run).__getitem__, ids) if each.hp]

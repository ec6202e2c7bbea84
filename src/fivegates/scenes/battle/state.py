"""Who is in a battle, and their figures as they stand.

A hero's stats are `strength`, `dexterity`, `agility`, `mana` and `max_mana`; a monster's are
`damage`, `defence` and `rating`. Any that is missing counts as 0.
"""

from collections.abc import Mapping

from msgspec import Struct, field

from fivegates.kernel.content import Count, Positive
from fivegates.kernel.events import Value
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Scene
from fivegates.rules.actor import Actor, actors
from fivegates.rules.blows import strike
from fivegates.rules.gear import attack_with, defence_with
from fivegates.rules.items import Weakness, items_of
from fivegates.scenes.battle.content import BattleRules, Habit, Move


class Hex(Struct, forbid_unknown_fields=True):
    """What a spell leaves on its target."""

    target: str
    spell: str
    rounds: Positive
    """How many are left, this one included."""


class Intent(Struct, forbid_unknown_fields=True):
    """Where a monster is in its habit."""

    step: Count
    target: str = ""
    desperate: bool = False
    stopped: bool = False
    """Whether it has lost this round's move."""


class BattleState(Scene):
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
    bestiary: str = ""
    """The content path of a table of habits to use in place of the rules' own."""
    intents: dict[str, Intent] = field(default_factory=dict)
    braced: list[str] = field(default_factory=list)
    guardians: dict[str, str] = field(default_factory=dict)
    """Who has stepped in for each hero this round."""
    trippers: list[str] = field(default_factory=list)
    """A hero's id for each trip used."""
    spent: list[str] = field(default_factory=list)
    """Monsters that cannot be raised: they have been already, or they fled or burst."""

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
        if attacker.id not in self.commanded:
            return dealt * self.might * (100 + self.fury(run)) // 10_000
        move = self.move(run, target)
        return dealt * move.takes // 100 if move else dealt

    def can_brace(self, run: Run) -> bool:
        """Only monsters' blows can be braced against."""
        return bool(self.rules(run).brace) and not self.sparring

    def fury(self, run: Run) -> int:
        rules = self.rules(run)
        return rules.fury * max(self.round - rules.patience, 0)

    def habits(self, run: Run) -> Mapping[str, Habit]:
        return run.rules(self.bestiary, dict) if self.bestiary else self.rules(run).habits

    def routine(self, run: Run, monster: Actor) -> tuple[Move, ...]:
        habit = self.habits(run)[monster.kind]
        return habit.desperate if self.intents[monster.id].desperate else habit.moves

    def move(self, run: Run, monster: Actor) -> Move | None:
        """What it has announced for this round, unless that was stopped."""
        intent = self.intents.get(monster.id)
        return None if not intent or intent.stopped else self.routine(run, monster)[intent.step]

    def swing(self, run: Run, attacker: Actor, target: Actor, harm: int, line: str) -> bool:
        """Strikes, unless the target dodges."""
        if self.dodged(run, attacker, target, "battle.dodged"):
            return False
        strike(run, attacker, target, harm, line)
        return True

    def dodged(self, run: Run, attacker: Actor, target: Actor, line: str, **values: Value) -> bool:
        dodged = run.dice.chance(self.dodge(run, target))
        if dodged:
            values.update(name=attacker.name, foe=target.name)
            run.tell("missed", line, attacker.id, target.id, 0, None, **values)
        return dodged


def standing(run: Run, ids: list[str]) -> list[Actor]:
    return [each for each in map(actors(run).__getitem__, ids) if each.hp]

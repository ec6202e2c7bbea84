"""Who is in a battle, and their stats as they stand.

A hero's stats are `strength`, `dexterity`, `agility`, `mana` and `max_mana`; a monster's are
`damage`, `defence` and `rating`. Any that is missing counts as 0.
"""

from msgspec import field

from fivegates.kernel.content import Count, Positive
from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects import skills
from fivegates.rules.effects.fight import Fight
from fivegates.rules.effects.rulebook import Effect
from fivegates.rules.effects.triggers import stat_of
from fivegates.rules.effects.turns import is_held
from fivegates.scenes.battle.content import BattleRules, Move

_PLAIN = Move(name="plain")


class BattleState(Fight):
    heroes: list[str]
    foes: list[str]
    place: str
    card: str
    damage_percent: Count = field(default=100, name="threat")
    """The percent of a monster's damage, after defence, that is dealt. Saves call it `threat`."""
    sparring: bool = False
    """Whether the foes are heroes too, whom the player commands."""
    remarks: dict[str, str] = field(default_factory=dict)
    """What inspecting a fighter tells besides its stats, by id."""
    round: Positive = 1
    turn: int = -1
    """Whose turn it is, as an index into `commanded`."""
    aim: Count = 0
    """The foe that a command with no target means."""
    fainted: list[str] = field(default_factory=list)
    """Those who have left the fight, in order."""
    braced: list[str] = field(default_factory=list)
    guardians: dict[str, str] = field(default_factory=dict)
    """Who has stepped in for each hero this round."""
    trippers: list[str] = field(default_factory=list)
    """A hero's id for each trip used."""
    spent: list[str] = field(default_factory=list)
    """Monsters that cannot be raised: they have been already, or they fled or burst."""
    summoned: list[str] = field(default_factory=list)
    """Those who came in during the battle, and go when it ends."""

    def rules(self, run: Run) -> BattleRules:
        return run.rules(self.table, BattleRules)

    @property
    def commanded(self) -> list[str]:
        return self.heroes + self.foes if self.sparring else self.heroes

    @property
    def facing(self) -> list[str]:
        """The opponents of the hero whose turn it is."""
        return self.foes if self.turn < len(self.heroes) else self.heroes

    def hero(self, run: Run) -> Actor:
        return actors(run)[self.commanded[self.turn]]

    def targets(self, run: Run) -> dict[int, Actor]:
        """The standing opponents, by their number less one."""
        everyone = map(actors(run).__getitem__, self.facing)
        return {index: each for index, each in enumerate(everyone) if each.hp}

    def sides(self, run: Run) -> tuple[list[Actor], list[Actor]]:
        everyone = actors(run)
        return [everyone[key] for key in self.heroes], [everyone[key] for key in self.foes]

    def base_figure(self, run: Run, actor: Actor, figure: str) -> int:
        """The base stat. Dodge is capped before changes, so that lowering it always counts."""
        if figure != "dodge":
            return super().base_figure(run, actor, figure)
        skill = actor.stats.get("agility", 0) + actor.stats.get("rating", 0)
        return min(skill, self.rules(run).dodge_cap)

    def spell_growth(self, run: Run) -> int:
        return self.rules(run).spell_growth

    def harm(self, run: Run, attacker: Actor, target: Actor, force: int | None = None) -> int:
        """What a blow deals if it lands, before triggers. A step gives its own `force`."""
        force = stat_of(run, attacker, "attack") if force is None else force
        dealt = max(force - stat_of(run, target, "defence"), 0)
        if attacker.id not in self.commanded:
            return dealt * self.damage_percent * (100 + self.fury(run)) // 10_000
        return dealt * stance(move(run, target)).takes // 100

    def harm_terms(self, run: Run, attacker: Actor, target: Actor, force: int) -> dict[str, int]:
        """The numbers that `harm` works from, for a `struck` event to show."""
        by_a_hero = attacker.id in self.commanded
        return {
            "force": force,
            "defence": stat_of(run, target, "defence"),
            "percent": stance(move(run, target)).takes if by_a_hero else self.damage_percent,
            "fury": 0 if by_a_hero else self.fury(run),
        }

    def can_brace(self, run: Run) -> bool:
        """Only monsters' blows can be braced against."""
        return bool(self.rules(run).brace) and not self.sparring

    def fury(self, run: Run) -> int:
        rules = self.rules(run)
        return rules.fury * max(self.round - rules.patience, 0)

    def is_announced(self, run: Run) -> bool:
        """Whether any monster shows its moves."""
        return any(actors(run)[key].intent for key in self.foes)


def move(run: Run, monster: Actor) -> Effect | None:
    """The monster's announced move; None if it has none, or will lose this turn."""
    return skills.announced(run, monster) if monster.intent and not is_held(run, monster) else None


def stance(means: Effect | None) -> Move:
    """The move, for its battle fields such as `takes`; their defaults for any other skill."""
    return means.record if means and isinstance(means.record, Move) else _PLAIN


def standing(run: Run, ids: list[str]) -> list[Actor]:
    return [each for each in map(actors(run).__getitem__, ids) if each.hp]

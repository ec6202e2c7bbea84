"""Heroes and monsters at any level, and the experience that raises a hero's."""

from typing import Annotated, Literal

from msgspec import Meta, field

from fivegates.kernel.content import LARGEST, Count, Id, Name, Positive, Record, Signed
from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor
from fivegates.rules.fighters import Enemy, Fighter, scaled

Level = Annotated[int, Meta(ge=1, le=999)]


class Curve(Record, frozen=True):
    base: Count
    """The figure at level 1."""
    per_level: Count = 0
    """Added at each further level."""

    def at(self, level: int, lean: int = 0) -> int:
        return min(max(self.base + self.per_level * (level - 1) + lean, 0), LARGEST)


class HeroClass(Record, frozen=True):
    name: Name
    life: Curve
    """Full life, by level."""
    mana: Curve
    """The most mana for spells, by level."""
    strength: Curve
    """The damage of a blow before weapons are added, by level."""
    dexterity: Curve
    """Moves a spell's damage from its `least` toward its `most`, by level."""
    agility: Curve
    """The percent chance to dodge in a battle, up to its `dodge_cap`, by level."""
    gold: Count = 0
    """What its heroes start with."""


class MonsterKind(Record, frozen=True):
    name: Name
    life: Curve
    """Full life by level, before `encounters.threat` scales it."""
    damage: Curve
    """What its blow deals before the hero's defence, by level."""
    defence: Curve
    """Points taken off each blow or spell at it, by level."""
    rating: Curve
    """The attack rating: its percent chance to dodge."""


class Hero(Fighter, frozen=True, kw_only=True):
    name: Name | Positive  # type: ignore[assignment]
    """A name, or the number of a line of `names.txt`."""
    kind: Id
    """The id of its class."""
    lean: dict[Literal["life", "mana", "strength", "dexterity", "agility", "gold"], Signed] = field(
        default_factory=dict
    )
    """Added to the figures of the class."""

    def at_level(self, run: Run, key: str, name: str, hero_class: HeroClass, level: int) -> Actor:
        lean = self.lean.get
        life = max(hero_class.life.at(level, lean("life", 0)), 1)
        mana = hero_class.mana.at(level, lean("mana", 0))
        stats = {
            "mana": mana,
            "max_mana": mana,
            "strength": hero_class.strength.at(level, lean("strength", 0)),
            "dexterity": hero_class.dexterity.at(level, lean("dexterity", 0)),
            "agility": hero_class.agility.at(level, lean("agility", 0)),
            "gold": max(hero_class.gold + lean("gold", 0), 0),
            "experience": 0,
        }
        return Actor(
            key, name, self.look, life, life, key, level, stats, abilities=self.abilities(run)
        )


class LevelledEnemy(Enemy, frozen=True, kw_only=True):
    name: Name | Positive  # type: ignore[assignment]
    """A name, or the number of a line of `names.txt`."""
    kind: Id
    """The id of its kind."""
    lean: dict[Literal["life", "damage", "defence", "rating"], Signed] = field(default_factory=dict)
    """Added to the figures of the kind."""

    def at_level(
        self, run: Run, key: str, name: str, kind: MonsterKind, level: int, threat: int
    ) -> Actor:
        """`threat` is the percent of its life that it comes with."""
        lean = self.lean.get
        life = max(scaled(kind.life.at(level, lean("life", 0)), threat, down=True), 1)
        stats = {
            "damage": kind.damage.at(level, lean("damage", 0)),
            "defence": kind.defence.at(level, lean("defence", 0)),
            "rating": kind.rating.at(level, lean("rating", 0)),
        }
        return Actor(
            key, name, self.look, life, life, self.kind, level, stats, abilities=self.abilities(run)
        )


class Levels(Record, frozen=True):
    experience: Positive
    """The next level spends this, times the present level."""
    highest: Level
    """No hero rises beyond it."""

    def needed(self, hero: Actor) -> int:
        return self.experience * hero.level


def gain_experience(
    run: Run, hero: Actor, amount: int, hero_class: HeroClass, levels: Levels
) -> int:
    """Raises a hero as far as their experience pays for; returns by how many levels."""
    stats, before = hero.stats, hero.level
    stats["experience"] = stats.get("experience", 0) + amount
    while hero.level < levels.highest and stats["experience"] >= levels.needed(hero):
        stats["experience"] -= levels.needed(hero)
        hero.level += 1
    risen = hero.level - before
    if risen:
        life = min(hero_class.life.per_level * risen, LARGEST - hero.max_hp)
        hero.max_hp += life
        hero.hp += life
        gains = {
            stat: getattr(hero_class, stat).per_level * risen
            for stat in ("mana", "strength", "dexterity", "agility")
        }
        for stat, gain in (*gains.items(), ("max_mana", gains["mana"])):
            stats[stat] = stats.get(stat, 0) + gain
        risings = {"life": life, **gains}.items()
        told = ", ".join(f"{run.text(f'stat.{stat}')} +{gain}" for stat, gain in risings if gain)
        told = told or run.text("item.nothing")
        run.tell("gained", "hero.levelled", hero.id, name=hero.name, level=hero.level, gains=told)
    return risen


def restore(hero: Actor) -> None:
    hero.hp = hero.max_hp
    hero.stats["mana"] = hero.stats.get("max_mana", 0)

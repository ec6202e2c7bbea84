"""The game's content, whose table of items is worked out from curves and lists of names."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from fivegates.kernel.content import Fault, Id, Name, Percent, Positive, Record
from fivegates.rules.items import Item, Items
from fivegates.rules.levels import Curve, Level
from fivegates.scenes.overworld.content import Lists, Names, Realm, nth_name


class Shape(Record, frozen=True):
    """The look of the items whose names hold one of these words."""

    look: Name
    words: tuple[Name, ...] = ()
    """Each may match any part of a name, in any letter case."""


class Range(Record, frozen=True):
    levels: Level
    """Items are made for each level up to this."""
    price: Curve
    """In gold, by the item's level."""


class GearRange(Range, frozen=True):
    shapes: Annotated[tuple[Shape, ...], Meta(min_length=1)]
    """The first that fits; the last fits all."""

    def look(self, name: str) -> str:
        name = name.lower()
        fitting = (it for it in self.shapes if any(word.lower() in name for word in it.words))
        return next(fitting, self.shapes[-1]).look


class Weapons(GearRange, frozen=True):
    damage: Curve
    """What a two-handed weapon adds to a blow, by its level."""
    one_handed: Percent
    """The damage and price of a level's one-handed weapon, against its two-handed one."""

    def made(self, names: Names) -> Iterator[Item]:
        grips: tuple[tuple[Literal[1, 2], int], ...] = ((1, self.one_handed), (2, 100))
        for level in range(1, self.levels + 1):
            for hands, share in grips:
                name = nth_name(names, 2 * (level - 1) + hands - 1)
                yield Item(
                    name=name,
                    look=self.look(name),
                    level=level,
                    price=self.price.at(level) * share // 100,
                    damage=self.damage.at(level) * share // 100,
                    hands=hands,
                )


class Armors(GearRange, frozen=True):
    defence: Curve
    """The points that an armour takes off each blow, by its level."""

    def made(self, names: Names) -> Iterator[Item]:
        for level in range(1, self.levels + 1):
            name = nth_name(names, level - 1)
            price, defence = self.price.at(level), self.defence.at(level)
            yield Item(name=name, look=self.look(name), level=level, price=price, defence=defence)


class School(Record, frozen=True):
    look: Name
    inflict: Id
    """The status that its spells leave."""
    reduction: Curve
    """That status's amount, by the spell's level."""
    rounds: Positive
    """How long that lasts."""


class Spells(Range, frozen=True):
    cost: Curve
    """In mana."""
    least: Curve
    """The damage ranges from this to `most`."""
    most: Curve
    """The damage that a spell nears as the caster's dexterity grows, by its level."""
    mastery: Curve
    """The dexterity at which a spell deals the middle of its range."""
    schools: Annotated[dict[Id, School], Meta(min_length=1)]
    """By element. They take turns, a level each."""

    def made(self, names: Names) -> Iterator[Item]:
        schools = list(self.schools.items())
        for level in range(1, self.levels + 1):
            element, school = schools[(level - 1) % len(schools)]
            least, spread = self.least.at(level), self.most.at(level) - self.least.at(level)
            mastery, amount = max(self.mastery.at(level), 1), school.reduction.at(level)
            bolt = {
                "strike": f"{least} + {spread} * self.dexterity // (self.dexterity + {mastery})"
            }
            left = {"inflict": school.inflict, "amount": amount, "turns": school.rounds}
            yield Item(
                name=nth_name(names, level - 1),
                look=school.look,
                level=level,
                price=self.price.at(level),
                element=element,
                cost={"mana": self.cost.at(level)},
                do=(bolt, left) if amount else (bolt,),
            )

    def faults(self) -> Iterator[Fault]:
        if any(self.most.at(level) < self.least.at(level) for level in (1, self.levels)):
            yield Fault("most", "must be at least `least` at every level")


class ItemLists(Lists, frozen=True):
    weapons: Names
    """From `weapons.txt`; the other lists likewise."""
    armors: Names
    """From `armors.txt`: a name for each level, lowest first."""
    spells: Names
    """From `spells.txt`: a name for each level, lowest first."""


class Party(Realm, frozen=True):
    lists: ItemLists
    weapons: Weapons
    """Makes a one-handed and a two-handed weapon for each level."""
    armors: Armors
    """Makes an armour for each level."""
    spells: Spells
    """Makes a spell for each level."""
    potions: dict[Id, Item]
    """Sold at every market, just as they are written here."""
    goal: Level
    """The level from which the team may retire."""

    @cached_property
    def items(self) -> Items:
        lists = self.lists
        return Items(
            {f"weapon{n}": it for n, it in enumerate(self.weapons.made(lists.weapons), 1)},
            {f"armor{n}": it for n, it in enumerate(self.armors.made(lists.armors), 1)},
            self.potions,
            {f"spell{n}": it for n, it in enumerate(self.spells.made(lists.spells), 1)},
        )

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if self.goal > self.levels.highest:
            yield Fault("goal", f"is above the highest level, {self.levels.highest}")
        for key, potion in self.potions.items():
            for name, why in potion.unread("price", "level", "do"):
                yield Fault(f"potions.{key}.{name}", why)
            if key.rstrip("0123456789") in ("weapon", "armor", "spell"):
                yield Fault(f"potions.{key}", "the catalogue keeps this id for another item")

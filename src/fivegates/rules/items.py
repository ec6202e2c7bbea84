"""Weapons, armours, potions and spells, in one table by id at the content path `items`.

An actor's `items` hold what it carries and the spells that it knows. Ids that the table lacks
belong to other scenes, and are left alone.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, TypeVar, get_args

from msgspec import field

from fivegates.kernel.content import LARGEST, Count, Fault, Id, Name, Percent, Positive, Record
from fivegates.kernel.errors import nearest
from fivegates.kernel.run import Run
from fivegates.rules.actor import Ability, Actor, actors
from fivegates.rules.blows import heal

Category = Literal["weapons", "armors", "potions", "spells"]
CATEGORIES: tuple[Category, ...] = get_args(Category)
Weakness = Literal["damage", "defence", "rating"]


class Item(Record, frozen=True, kw_only=True):
    name: Name
    look: Name
    price: Count
    """In gold, at a market."""
    level: Positive = 1
    """The lowest level that may buy or use it."""
    about: str = ""
    abilities: tuple[Ability, ...] = ()
    """Gear lends them while it is worn, a spell while it is cast; a potion gives them for good."""

    def faults(self) -> Iterator[Fault]:
        for index, ability in enumerate(self.abilities):
            if ability.effect == "revive" and not isinstance(self, Potion):
                yield Fault(f"abilities.{index}.effect", "works once, so only a potion can give it")


class Weapon(Item, frozen=True, kw_only=True):
    damage: Count
    """Added to the holder's strength in each blow."""
    hands: Literal[1, 2] = 1
    """A hero holds one weapon of 2, or two of 1 whose damage adds up."""


class Armor(Item, frozen=True, kw_only=True):
    defence: Count
    """Points taken off each blow at the wearer."""


class Potion(Item, frozen=True, kw_only=True):
    stat: Literal["life", "mana", "strength", "dexterity", "agility"]
    """Life and mana are restored; the others rise for good."""
    amount: Count = 0
    """The points of `stat` that it gives."""
    percent: Percent = 0
    """Of the drinker's full life or mana, on top of `amount`."""

    def gain(self, drinker: Actor) -> int:
        if self.stat == "life":
            now, most = drinker.hp, drinker.max_hp
        elif self.stat == "mana":
            now, most = drinker.stats.get("mana", 0), drinker.stats.get("max_mana", 0)
        else:
            return self.amount
        return min(self.amount + most * self.percent // 100, most - now)


class Spell(Item, frozen=True, kw_only=True):
    element: Literal["ice", "fire", "lightning"]
    """Decides which of the battle's `combos` it begins and sets off."""
    cost: Count
    """The mana that a casting takes, even if it is dodged."""
    least: Count
    """Its damage at a dexterity of 0, before the target's defence."""
    most: Count
    """The damage that it nears as the caster's dexterity grows."""
    mastery: Positive
    """The dexterity at which it deals the middle of its range."""
    lowers: Weakness
    """The target's figure that `reduction` is taken off; `rating` is its chance to dodge."""
    reduction: Count
    """Points taken off the figure that it `lowers`. At 0 it leaves nothing for a combo to use."""
    rounds: Positive
    """How many rounds it lies on the target, that of the casting included."""

    def damage(self, caster: Actor) -> int:
        dexterity = caster.stats.get("dexterity", 0)
        return self.least + (self.most - self.least) * dexterity // (dexterity + self.mastery)

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if self.most < self.least:
            yield Fault("most", f"must be at least `least`, {self.least}")


ItemT = TypeVar("ItemT", bound=Item)


class Items(Record, frozen=True, dict=True):
    weapons: dict[Id, Weapon] = field(default_factory=dict)
    """Held to add to a hero's blows. An id must be unique across all four tables."""
    armors: dict[Id, Armor] = field(default_factory=dict)
    """Worn one at a time, to lessen blows."""
    potions: dict[Id, Potion] = field(default_factory=dict)
    """Used up when drunk."""
    spells: dict[Id, Spell] = field(default_factory=dict)
    """Learned once, and cast for mana in party battles."""

    @cached_property
    def by_id(self) -> dict[str, Item]:
        return {**self.weapons, **self.armors, **self.potions, **self.spells}

    def shelf(self, category: Category) -> dict[str, Item]:
        found: dict[str, Item] = getattr(self, category)
        return found

    def faults(self) -> Iterator[Fault]:
        for category in CATEGORIES:
            for key, item in self.shelf(category).items():
                if self.by_id[key] is not item:
                    yield Fault(f"{category}.{key}", "another kind of item has this id")


def items_of(run: Run) -> Items:
    return run.rules("items", Items)


def carried(hero: Actor, shelf: dict[str, ItemT]) -> dict[str, ItemT]:
    """What a hero has from one shelf, other than what is worn: each once, the highest first."""
    keys = [key for key in hero.items if key in shelf]
    return {key: shelf[key] for key in sorted(keys, key=lambda key: -shelf[key].level)}


def named(run: Run, typed: str, among: Iterable[str], otherwise: str) -> str:
    """The id among these that a player means by an id or a name; else the line `otherwise`."""
    table = items_of(run).by_id
    keys = [key for key in among if key in table]
    if typed in keys:
        return typed
    names = {" ".join(table[key].name.lower().split()): key for key in keys}
    if typed in names:
        return names[typed]
    if not typed:
        raise run.refusal("item.unnamed")
    shown = table[typed].name if typed in table else typed[:40]
    close = None if typed in table else nearest(typed[:40], names)
    guess = run.text("item.guess", close=table[names[close]].name) if close else ""
    raise run.refusal(otherwise, item=shown, guess=guess)


def numbered(run: Run, typed: str, ids: list[str]) -> int:
    """The index of the actor that a player means by a number from 1, an id or a name."""
    for index, key in enumerate(ids):
        if typed in (str(index + 1), key, actors(run)[key].name.lower()):
            return index
    raise run.refusal("item.nobody", typed=repr(typed[:40]), count=len(ids))


def demand_level(run: Run, hero: Actor, item: Item) -> None:
    if hero.level < item.level:
        raise run.refusal(
            "item.too_high", item=item.name, needed=item.level, name=hero.name, level=hero.level
        )


def drinkable(hero: Actor, potion: Potion) -> bool:
    return hero.level >= potion.level and bool(potion.gain(hero) or potion.abilities)


def drink(run: Run, hero: Actor, typed: str) -> None:
    potions = items_of(run).potions
    key = named(run, typed, carried(hero, potions), "item.no_potion")
    potion = potions[key]
    demand_level(run, hero, potion)
    if not drinkable(hero, potion):
        raise run.refusal("item.wasted", name=hero.name, item=potion.name)
    hero.items.remove(key)
    hero.abilities += potion.abilities
    gain, line = potion.gain(hero), f"item.drank_{potion.stat}"
    if potion.stat == "life":
        heal(run, hero, gain, line, item=potion.name)
    else:
        hero.stats[potion.stat] = min(hero.stats.get(potion.stat, 0) + gain, LARGEST)
        run.tell("gained", line, hero.id, amount=gain, name=hero.name, item=potion.name)

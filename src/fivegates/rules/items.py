"""The one record of an item, and the game's table of them by id at the content path `items`.

An actor's `items` hold what it carries and the spells that it knows. Ids that the table lacks
belong to other scenes, and are left alone.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from fivegates.kernel.content import Count, Fault, Id, Positive, Record
from fivegates.kernel.errors import nearest
from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects.records import Source, Usable

Category = Literal["weapons", "armors", "potions", "spells"]
CATEGORIES: tuple[Category, ...] = get_args(Category)

_USE = ("do", "target", "cost", "cooldown", "condition", "element", "range", "shape")


class Item(Usable, frozen=True, kw_only=True):
    """Gear and relics act while they are worn or held; potions and spells when they are used."""

    price: Count = 0
    """In gold, at a market."""
    level: Positive = 1
    """The lowest level that may buy or use it."""
    damage: Count = 0
    """What a weapon adds to its holder's strength in each blow."""
    hands: Literal[1, 2] = 1
    """A hero holds one weapon of 2, or two of 1 whose damage adds up."""
    defence: Count = 0
    """The points that an armour takes off each blow at its wearer."""

    def unread(self, *read: str) -> Iterator[Fault]:
        """The fields that are set although its kind of item reads only these. `do` means all
        that go with using it."""
        read += _USE if "do" in read else ()
        blank = Item(name=self.name)
        for name in (*_USE, "price", "level", "damage", "hands", "defence"):
            if name not in read and getattr(self, name) != getattr(blank, name):
                key = "if" if name == "condition" else name
                yield Fault(key, "is never read for this kind of item")


class Casting(Record, frozen=True, kw_only=True):
    spell_growth: Annotated[int, Meta(ge=0, le=1000)] = 0
    """The percent that each level after the first adds to a spell's damage. Outside party
    battles, the first that a game sets holds."""


class Items(Record, frozen=True, dict=True):
    weapons: dict[Id, Item] = field(default_factory=dict)
    """Held to add to a hero's blows. An id must be unique across all four tables."""
    armors: dict[Id, Item] = field(default_factory=dict)
    """Worn one at a time, to lessen blows."""
    potions: dict[Id, Item] = field(default_factory=dict)
    """Used up as they take their steps."""
    spells: dict[Id, Item] = field(default_factory=dict)
    """Learned once, and then used as skills are."""
    spells_anywhere: bool = True
    """Whether spells can be cast in every kind of fight, and not in party battles alone."""

    @cached_property
    def by_id(self) -> dict[str, Item]:
        return {**self.weapons, **self.armors, **self.potions, **self.spells}

    @cached_property
    def spell_records(self) -> frozenset[int]:
        return frozenset(map(id, self.spells.values()))

    def shelf(self, category: Category) -> dict[str, Item]:
        found: dict[str, Item] = getattr(self, category)
        return found

    def faults(self) -> Iterator[Fault]:
        read = {"weapons": ("damage", "hands"), "armors": ("defence",)}
        for category in CATEGORIES:
            for key, item in self.shelf(category).items():
                if self.by_id[key] is not item:
                    yield Fault(f"{category}.{key}", "another kind of item has this id")
                for name, why in item.unread("price", "level", *read.get(category, ("do",))):
                    yield Fault(f"{category}.{key}.{name}", why)


_NO_ITEMS = Items()


def is_spell(run: Run, record: Source) -> bool:
    return isinstance(record, Item) and id(record) in items_of(run).spell_records


def items_of(run: Run) -> Items:
    """Empty for a game that has no such table."""
    items = getattr(run.game.content, "items", None)
    return items if isinstance(items, Items) else _NO_ITEMS


def carried(hero: Actor, shelf: dict[str, Item]) -> dict[str, Item]:
    """What a hero has from one shelf, other than what is worn: each once, the highest first."""
    keys = [key for key in hero.items if key in shelf]
    if len(keys) > 1:
        keys.sort(key=lambda key: -shelf[key].level)
    return {key: shelf[key] for key in keys} if keys else {}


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

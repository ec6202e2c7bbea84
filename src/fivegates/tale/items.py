"""A tale lists all its items in one table. What each is follows from its fields."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import field

from fivegates.kernel.content import Fault, Name
from fivegates.rules.items import CATEGORIES, Item, Items

_READ = {"weapons": ("damage", "hands"), "armors": ("defence",), "goods": ()}


class TaleItem(Item, frozen=True, kw_only=True):
    """With `damage` it is a weapon, with `defence` armour, and with `do` it is used up.

    Any other, such as a key, is for scripts alone, and cannot be sold or lost.
    """

    look: Name = "bag"
    spell: bool = False
    """Whether it is learned and cast, rather than used up."""

    @property
    def shelf(self) -> str:
        if self.do:
            return "spells" if self.spell else "potions"
        return "weapons" if self.damage else "armors" if self.defence else "goods"

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self.unread("price", "level", *_READ.get(self.shelf, ("do",)))
        if self.spell and not self.do:
            yield Fault("spell", "needs steps under `do`")
        if self.shelf == "goods" and self.has_effects:
            yield Fault("", "is never worn, so its effects would not act. Put it under [relics]")


class Shelves(Items, frozen=True, dict=True):
    goods: dict[str, Item] = field(default_factory=dict)

    @cached_property
    def by_id(self) -> dict[str, Item]:
        return {**self.weapons, **self.armors, **self.potions, **self.spells, **self.goods}


def shelved(items: dict[str, TaleItem]) -> Shelves:
    shelves: dict[str, dict[str, Item]] = {name: {} for name in (*CATEGORIES, "goods")}
    for key, item in items.items():
        shelves[item.shelf][key] = item
    return Shelves(**shelves, spells_anywhere=True)

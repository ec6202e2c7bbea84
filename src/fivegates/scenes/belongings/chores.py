"""What a bot opens the pack for."""

from collections.abc import Sequence

from fivegates.kernel.run import Run
from fivegates.rules import gear, potions
from fivegates.rules.actor import Actor
from fivegates.rules.items import carried, items_of


def chore_for(run: Run, heroes: Sequence[Actor], mending: bool = False) -> tuple[int, str] | None:
    """Who has something to put on or to drink for good, and the command.

    With `mending`, whoever is under half of their life drinks a cure too.
    """
    items = items_of(run)
    for index, hero in enumerate(heroes):
        for key, item in gear.spare_gear(items, hero).items():
            gain = gear.benefit(items, hero, gear.wearing(items, hero.gear, key))
            if gain > 0 and item.level <= hero.level:
                return index, f"equip {key}"
        is_hurt = mending and hero.hp * 2 < hero.max_hp
        for key, potion in carried(hero, items.potions).items():
            due = potions.is_lasting(run, potion) or (is_hurt and potions.heals(run, potion))
            if due and potions.drinkable(run, hero, potion):
                return index, f"drink {key}"
    return None

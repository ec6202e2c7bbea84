"""Drinking a potion: an item that is used up as it takes its steps."""

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor
from fivegates.rules.effects import forecast, skills
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.effects.steps import flattened
from fivegates.rules.items import Item, carried, demand_level, items_of, named


def drinkable(run: Run, hero: Actor, potion: Item) -> bool:
    effect = rulebook(run).of(potion)
    return not skills.obstacle(run, hero, effect) and skills.is_wanted(run, hero, effect)


def drink(run: Run, hero: Actor, typed: str, aimed: Actor | None = None) -> None:
    potions = items_of(run).potions
    key = named(run, typed, carried(hero, potions), "item.no_potion")
    potion, effect = potions[key], rulebook(run).of(potions[key])
    demand_level(run, hero, potion)
    if not drinkable(run, hero, potion):
        raise run.refusal("item.wasted", name=hero.name, item=potion.name)
    hero.items.remove(key)
    skills.use(run, hero, effect, aimed, "item.drank")


def after(run: Run, hero: Actor, potion: Item) -> Actor:
    """The hero as they would most likely be once they had drunk it."""
    reached = forecast.futures(run, [forecast.using(hero, rulebook(run).of(potion), None)])
    return forecast.find(max(reached, key=lambda it: it.chance).run, hero)


def healing(run: Run, hero: Actor, potion: Item) -> int:
    """The life that it would restore now; 0 if it cannot be drunk."""
    usable = heals(run, potion) and drinkable(run, hero, potion)
    return after(run, hero, potion).hp - hero.hp if usable else 0


def heals(run: Run, potion: Item) -> bool:
    return "heal" in rulebook(run).of(potion).verbs


def is_lasting(run: Run, potion: Item) -> bool:
    """Whether it changes the drinker for good, so that nothing is gained by keeping it."""
    book = rulebook(run)
    return any(
        step.verb.name in ("grow", "strength", "dexterity", "agility")
        or (step.verb.name == "inflict" and book.status(step.value).record.lasts == "run")
        for step in flattened(book.of(potion).do)
    )

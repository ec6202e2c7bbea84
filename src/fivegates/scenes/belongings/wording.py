"""Heroes and items in words, for every screen that shows them."""

from collections.abc import Iterable

from fivegates.kernel.run import Run
from fivegates.kernel.view import Meter
from fivegates.rules import potions
from fivegates.rules.actor import Actor, gold_of
from fivegates.rules.effects import skills, wording
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.gear import Gear, attack_with, defence_with, displaced, worn
from fivegates.rules.items import Item, is_spell, items_of

_STATS = ("mana", "max_mana", "strength", "dexterity", "agility", "experience")


def meters(run: Run, actor: Actor) -> tuple[Meter, ...]:
    life = Meter(run.text("hero.life"), actor.hp, actor.max_hp)
    if most := actor.stats.get("max_mana"):
        return life, Meter(run.text("hero.mana"), actor.stats.get("mana", 0), most, "magic")
    return (life,)


def about_hero(run: Run, hero: Actor, line: str) -> str:
    """Fills a line with all of a hero's figures."""
    items = items_of(run)
    return run.text(
        line,
        name=hero.name,
        level=hero.level,
        life=hero.hp,
        max_life=hero.max_hp,
        attack=attack_with(items, hero, hero.gear),
        defence=defence_with(items, hero, hero.gear),
        gold=gold_of(run, hero),
        gear=listed(run, worn(hero.gear)),
        **{stat: hero.stats.get(stat, 0) for stat in _STATS},
    )


def listed(run: Run, keys: list[str]) -> str:
    return ", ".join(items_of(run).by_id[key].name for key in keys) or run.text("item.nothing")


def figures(run: Run, hero: Actor, item: Item) -> str:
    """What an item is, short enough for a column."""
    if _among(item, items_of(run).weapons):
        return run.text("item.weapon", damage=item.damage, hands=item.hands)
    if _among(item, items_of(run).armors):
        return run.text("item.armor", defence=item.defence)
    if item.element:
        element = rulebook(run).tables.elements[item.element].name
        return run.text("item.spell_of", element=element) if is_spell(run, item) else element
    return wording.summary(run, rulebook(run).of(item), hero)


def _among(item: Item, shelf: dict[str, Item]) -> bool:
    return any(item is each for each in shelf.values())


def change(run: Run, hero: Actor, item: Item, gear: Gear) -> str:
    """What using an item would do to this hero's figures; `gear` is what they would then wear."""
    items = items_of(run)
    if is_spell(run, item):
        effect = rulebook(run).of(item)
        if damage := skills.force(run, hero, effect):
            return run.text("item.casts", damage=damage, cost=item.cost.get("mana", 0))
        return wording.price(run, effect)
    if _among(item, items.potions):
        return _drunk(run, hero, item)
    armor = _among(item, items.armors)
    measure = defence_with if armor else attack_with
    now, then = (measure(items, hero, each) for each in (hero.gear, gear))
    return _shift(run, "defence" if armor else "attack", now, then)


def _gain(run: Run, hero: Actor, potion: Item) -> str:
    after = potions.after(run, hero, potion)
    for stat in ("life", "mana", "strength", "dexterity", "agility"):
        now, then = (it.hp if stat == "life" else it.stats.get(stat, 0) for it in (hero, after))
        if now != then:
            return _shift(run, stat, now, then)
    return ""


def _drunk(run: Run, hero: Actor, potion: Item) -> str:
    if gain := _gain(run, hero, potion):
        return gain
    first = next((step.verb.name for step in rulebook(run).of(potion).do), "")
    if first in ("heal", "mana"):
        return run.text("item.full", stat=run.text("stat.life" if first == "heal" else "stat.mana"))
    return ""


def _shift(run: Run, stat: str, now: int, then: int) -> str:
    word = run.text(f"stat.{stat}")
    return run.text("item.change", stat=word, then=then, difference=f"{then - now:+}")


def row(run: Run, hero: Actor, item: Item, gear: Gear, in_use: bool = False) -> tuple[str, str]:
    """An item's figures and effect. With `in_use`, a potion tells why it would do nothing now."""
    if not _among(item, items_of(run).potions):
        return figures(run, hero, item), change(run, hero, item, gear)
    shift = _drunk(run, hero, item) if in_use else _gain(run, hero, item)
    return shift, wording.summary(run, rulebook(run).of(item), hero)


def beyond(columns: Iterable[str], words: str) -> str:
    """An item's detail, unless a column says just the same."""
    return "" if words.rstrip(".").lower() in map(str.lower, columns) else words


def detail(run: Run, hero: Actor, item: Item, gear: Gear) -> str:
    """All else about an item: its effects, and what it would replace."""
    bolt = is_spell(run, item) and skills.force(run, hero, effect := rulebook(run).of(item))
    parts = [wording.describe_rest(run, effect, hero) if bolt else wording.about(run, item, hero)]
    if gone := displaced(hero.gear, gear):
        parts.append(run.text("item.replaces", items=listed(run, gone)))
    return " ".join(filter(None, parts))

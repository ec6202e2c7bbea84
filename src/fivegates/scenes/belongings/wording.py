"""Heroes and items in words, for every screen that shows them."""

from fivegates.kernel.run import Run
from fivegates.kernel.view import Meter
from fivegates.rules.actor import Actor
from fivegates.rules.gear import Gear, attack_with, defence_with, displaced, worn
from fivegates.rules.items import Armor, Item, Potion, Spell, Weapon, items_of

_STATS = ("mana", "max_mana", "strength", "dexterity", "agility", "gold", "experience")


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
        gear=listed(run, worn(hero.gear)),
        **{stat: hero.stats.get(stat, 0) for stat in _STATS},
    )


def listed(run: Run, keys: list[str]) -> str:
    return ", ".join(items_of(run).by_id[key].name for key in keys) or run.text("item.nothing")


def figures(run: Run, item: Item) -> str:
    """What an item is, short enough for a column."""
    match item:
        case Weapon():
            return run.text("item.weapon", damage=item.damage, hands=item.hands)
        case Armor():
            return run.text("item.armor", defence=item.defence)
        case Spell():
            element = run.text(f"item.{item.element}")
            return run.text("item.spell", element=element, least=item.least, most=item.most)
    assert isinstance(item, Potion)
    parts = [str(item.amount)] * bool(item.amount) + [f"{item.percent}%"] * bool(item.percent)
    return run.text("item.potion", size=" + ".join(parts) or 0, stat=run.text(f"stat.{item.stat}"))


def change(run: Run, hero: Actor, item: Item, gear: Gear) -> str:
    """What using an item would do for this hero; `gear` is what they would then wear."""
    if isinstance(item, Spell):
        return run.text("item.casts", damage=item.damage(hero), cost=item.cost)
    if isinstance(item, Potion):
        stat = run.text(f"stat.{item.stat}")
        now = hero.hp if item.stat == "life" else hero.stats.get(item.stat, 0)
        if not item.gain(hero):
            return run.text("item.full", stat=stat)
        then = now + item.gain(hero)
    else:
        armor = isinstance(item, Armor)
        stat = run.text("stat.defence" if armor else "stat.attack")
        measure = defence_with if armor else attack_with
        now, then = (measure(items_of(run), hero, each) for each in (hero.gear, gear))
    return run.text("item.change", stat=stat, then=then, difference=f"{then - now:+}")


def detail(run: Run, hero: Actor, item: Item, gear: Gear) -> str:
    """All else about an item: its effects and abilities, and what it would replace."""
    parts = [item.about]
    if isinstance(item, Spell):
        stat = run.text(f"stat.{item.lowers}")
        parts.append(run.text("item.lowers", stat=stat, by=item.reduction, rounds=item.rounds))
    if item.abilities and not item.about:
        names = ", ".join(ability.name for ability in item.abilities)
        parts.append(run.text("item.gives", abilities=names))
    if gone := displaced(hero.gear, gear):
        parts.append(run.text("item.replaces", items=listed(run, gone)))
    return " ".join(filter(None, parts))

from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.rules import gear
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects import skills
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.items import CATEGORIES, Category, carried, items_of
from fivegates.rules.potions import heals
from fivegates.scenes.market.scene import Market, outgrown

_POTIONS_KEPT = 2


def careless(scene: Market, run: Run, bot: Bot) -> str:
    return _shop(scene, run, ("weapons",))


def skilled(scene: Market, run: Run, bot: Bot) -> str:
    return _shop(scene, run, CATEGORIES)


def _shop(scene: Market, run: Run, interests: tuple[Category, ...]) -> str:
    for index, hero in enumerate(map(actors(run).__getitem__, scene.heroes)):
        wish, spares = wanted(scene, run, hero), outgrown(items_of(run), hero)
        if wish and wish[0] not in interests:
            wish = None
        if not wish and not spares:
            continue
        if scene.page == "hero" or scene.shown != index:
            return f"hero {index + 1}"
        if not wish or spares:
            return "tidy"
        category, key = wish
        if scene.page != "shelf" or scene.category != category:
            return category
        return "buy" if scene.selling else f"buy {key}"
    return "leave"


def wanted(scene: Market, run: Run, hero: Actor) -> tuple[Category, str] | None:
    """A hero's next purchase: better gear, then a stronger spell, then potions of life."""
    items = items_of(run)

    def gain(key: str) -> int:
        return gear.benefit(items, hero, gear.wearing_bought(items, hero, key))

    shelves: tuple[Category, ...] = ("weapons", "armors")
    for category in shelves:
        # One that is carried but not worn would be left in the pack again.
        keys = [key for key in scene.within_reach(run, hero, category) if key not in hero.items]
        if keys and gain(best := max(keys, key=gain)) > 0:
            return category, best

    def force(key: str) -> int:
        return skills.force(run, hero, rulebook(run).of(items.spells[key]))

    # One that strikes no blow does something that no stronger spell replaces.
    strongest = max(map(force, carried(hero, items.spells)), default=-1)
    spells = {
        key: force(key)
        for key in scene.within_reach(run, hero, "spells")
        if (force(key) > strongest or not force(key))
        and items.spells[key].cost.get("mana", 0) <= hero.stats.get("max_mana", 0)
    }
    if spells:
        return "spells", max(spells, key=spells.__getitem__)
    cures = [key for key, potion in items.potions.items() if heals(run, potion)]
    for key in reversed(scene.within_reach(run, hero, "potions")):
        if key in cures and sum(map(hero.items.count, cures)) < _POTIONS_KEPT:
            return "potions", key
    return None

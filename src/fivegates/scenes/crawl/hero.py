"""How the caves' own hero grows. Levels and gear add to the figures in the actor's `stats`."""

from fivegates.scenes.crawl.state import Visit


def improve(here: Visit, power: int = 0, defence: int = 0, hp: int = 0, mp: int = 0) -> None:
    hero = here.hero
    for stat, amount in (("strength", power), ("defence", defence), ("max_mana", mp)):
        hero.stats[stat] = max(hero.stats.get(stat, 0) + amount, 0)
    hero.max_hp = max(hero.max_hp + hp, 1)
    hero.hp = min(hero.hp, hero.max_hp)
    restore_mana(here, 0)


def restore_mana(here: Visit, amount: int) -> int:
    """Adds mana up to the maximum; returns how much."""
    gained = min(amount, here.pool["max_mana"] - here.pool["mana"])
    here.pool["mana"] += gained
    return gained


def earn(here: Visit, xp: int) -> None:
    hero, levels, stats = here.hero, here.hero_class.levels, here.hero.stats
    stats["xp"] += xp
    while hero.level < len(levels) and stats["xp"] >= levels[hero.level].xp:
        old, new = levels[hero.level - 1 : hero.level + 1]
        improve(here, new.power - old.power, 0, new.hp - old.hp, new.mp - old.mp)
        hero.level += 1
        hero.hp, stats["mana"] = hero.max_hp, stats["max_mana"]
        here.run.count("levels")
        here.run.tell(
            "gained", "crawl.level", hero.id,
            level=hero.level, hp=hero.hp, power=here.power(), stat=here.hero_class.power_name,
        )  # fmt: skip

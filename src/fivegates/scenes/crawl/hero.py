"""The hero's figures. All that the hero gains is kept on the actor, so it outlasts the crawl.

`stats` holds `xp` and `mp`, `items` the potions' ids, and `gear` a `Gear.code` for each hand.
Whatever else is there belongs to other scenes and is left alone.
"""

from functools import lru_cache
from typing import NamedTuple

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor
from fivegates.scenes.crawl.content import Calling, Caves, Hand, Level

SLOTS: dict[Hand, str] = {"weapon": "crawl_weapon", "shield": "crawl_shield"}


class Gear(NamedTuple):
    kind: str
    power: int
    secondary: str
    amount: int

    @property
    def code(self) -> str:
        return " ".join(map(str, self))

    def gives(self, stat: str) -> int:
        return self.power if stat == "power" else self.amount if stat == self.secondary else 0


@lru_cache(maxsize=256)
def gear_of(code: str) -> Gear:
    kind, power, secondary, amount = code.split()
    return Gear(kind, int(power), secondary, int(amount))


def held(hero: Actor, hand: Hand) -> Gear | None:
    code = hero.gear.get(SLOTS[hand])
    return gear_of(code) if code else None


def bonus(hero: Actor, stat: str) -> int:
    total = 0
    for slot in SLOTS.values():
        if slot in hero.gear:
            total += gear_of(hero.gear[slot]).gives(stat)
    return total


def level_of(hero: Actor, calling: Calling) -> Level:
    levels = calling.levels
    return levels[hero.level - 1] if hero.level < len(levels) else levels[-1]


def power(hero: Actor, calling: Calling) -> int:
    return level_of(hero, calling).power + (bonus(hero, "power") if hero.gear else 0)


def max_mp(hero: Actor, calling: Calling) -> int:
    return level_of(hero, calling).mp + bonus(hero, "mp")


def restore_mp(hero: Actor, calling: Calling, amount: int) -> int:
    """Adds mana up to the maximum; returns how much."""
    gained = min(amount, max_mp(hero, calling) - hero.stats["mp"])
    hero.stats["mp"] += gained
    return gained


def potions_of(hero: Actor, rules: Caves) -> list[str]:
    return [item for item in hero.items if item in rules.potions]


def earn(run: Run, hero: Actor, calling: Calling, xp: int) -> None:
    hero.stats["xp"] += xp
    levels = calling.levels
    while hero.level < len(levels) and hero.stats["xp"] >= levels[hero.level].xp:
        hero.max_hp += levels[hero.level].hp - levels[hero.level - 1].hp
        hero.level += 1
        hero.hp, hero.stats["mp"] = hero.max_hp, max_mp(hero, calling)
        run.count("levels")
        run.tell(
            "gained", "crawl.level", hero.id,
            level=hero.level, hp=hero.hp, power=power(hero, calling), stat=calling.power_name,
        )  # fmt: skip

"""Both bots go by the tiles that they have seen. Only the skilled one knows how the rooms join."""

from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.rules.paths import toward_nearest
from fivegates.scenes.crawl import fighting, loot, walking
from fivegates.scenes.crawl.content import OUT
from fivegates.scenes.crawl.hero import Gear, bonus, gear_of, held, level_of, max_mp, potions_of
from fivegates.scenes.crawl.state import Delve, Here
from fivegates.scenes.crawl.wilds import bots as wild_bots
from fivegates.scenes.crawl.wilds.habits import keeper

_WORTH = {"power": 3, "defence": 5, "hp": 2, "mp": 1}
_DETOUR = 30
"""The most steps that better equipment is worth."""


def careless(scene: Delve, run: Run, bot: Bot) -> str:
    """Attacks what it can, never heals or arms itself, and takes any exit to somewhere new."""
    here = scene.here(run)
    if scene.wild and here.rules.rooms[scene.room].layouts:
        return wild_bots.careless(here)
    if fighting.target(here):
        return "attack" if fighting.can_pay(here) else "rest"
    exits = here.known_exits()
    wanted = [tile for tile, to in exits if to == OUT or not scene.caves[to].exits]
    if not wanted and len(exits) == len(here.cave.exits):
        wanted = [exits[run.stats.get("caves", 0) // 2 % len(exits)][0]]
    return _leave_by(here, wanted)


def skilled(scene: Delve, run: Run, bot: Bot) -> str:
    """Takes the shortest chain of caves and better gear, heals in time, and strikes first."""
    here = scene.here(run)
    if scene.wild and here.rules.rooms[scene.room].layouts:
        return wild_bots.skilled(here)
    to_go = here.rules.caves_to_go()
    wanted = [tile for tile, to in here.known_exits() if to_go[to] < to_go[scene.room]]
    if scene.tile in wanted and _may_leave(here):
        return "exit"
    return _fight(here) or _recover(here) or _equip(here) or _leave_by(here, wanted)


def _fight(here: Here) -> str | None:
    hero, beside = here.hero, here.lit.beside(here.scene.tile)
    kinds = [here.rules.enemies[foe.kind] for foe in here.scene.foes if foe.tile in beside]
    defence = bonus(hero, "defence")
    worst = sum(max(it.dice * it.sides + it.bonus - defence, 0) for it in kinds)
    if fighting.target(here):
        if hero.hp <= worst and (drink := _drink(here, "hp")):
            return drink
        return "attack" if fighting.can_pay(here) else _drink(here, "mp") or "rest"
    return "rest" if walking.foe_is_closing(here) else None


def _drink(here: Here, stat: str) -> str | None:
    gains = [getattr(here.rules.potions[key], stat) for key in potions_of(here.hero, here.rules)]
    if not any(gains):
        return None
    return "use" if gains[here.scene.cursor] == max(gains) else "next"


def _recover(here: Here) -> str | None:
    hero, rest = here.hero, here.rules.rest
    hurt = rest.hp and hero.hp * 10 < hero.max_hp * 7
    enough = min(max_mp(hero, here.calling) * 6 // 10, level_of(hero, here.calling).cost * 8)
    return "rest" if hurt or (rest.mp and hero.stats["mp"] < enough) else None


def _worth(gear: Gear | None) -> int:
    return sum(gear.gives(stat) * worth for stat, worth in _WORTH.items()) if gear else 0


def _equip(here: Here) -> str | None:
    better = []
    for tile, code in here.known(here.scene.gear):
        gear = gear_of(code)
        if _worth(gear) > _worth(held(here.hero, here.rules.gear[gear.kind].hand)):
            better.append(tile)
    if here.scene.tile in better:
        return loot.hand_underfoot(here)
    found = _toward(here, better)
    return walking.way_to(here, found[0]) if found and found[1] <= _DETOUR else None


def _toward(here: Here, tiles: list[int]) -> tuple[int, int] | None:
    return toward_nearest(walking.known_floor(here), here.scene.tile, here.lit.only(tiles))


def _may_leave(here: Here) -> bool:
    return not (here.scene.wild and keeper(here))


def _leave_by(here: Here, exits: list[int]) -> str:
    if here.scene.tile in exits:
        return "exit" if _may_leave(here) else "rest"
    found = _toward(here, exits)
    return walking.way_to(here, found[0]) if found else "explore"

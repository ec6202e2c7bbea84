"""Both bots go by the tiles that they have seen. Only the skilled one knows how the rooms join."""

from typing import cast

from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.rules.effects import aiming, forecast, turns
from fivegates.rules.space.paths import toward_nearest
from fivegates.scenes.crawl import casting, fighting, loot, walking
from fivegates.scenes.crawl.content import OUT
from fivegates.scenes.crawl.state import CrawlState, Piece, Visit
from fivegates.scenes.crawl.turn import keeper
from fivegates.scenes.crawl.wilds import bots as wild_bots

_WORTH = {"power": 3, "defence": 5, "hp": 2, "mp": 1}
_LIFE, _MANA = range(2)
_DETOUR = 30
"""The most steps that better equipment is worth."""


def careless(scene: CrawlState, run: Run, bot: Bot) -> str:
    """Attacks what it can, never heals or arms itself, and takes any exit to somewhere new."""
    here = scene.here(run)
    if turns.is_held(run, here.hero):
        return "rest"
    if scene.wild and here.rules.rooms[scene.room].layouts:
        return wild_bots.careless(here)
    if fighting.target(here):
        return "attack" if fighting.can_pay(here) else "rest"
    exits = here.known_exits()
    wanted = [tile for tile, to in exits if to == OUT or not scene.caves[to].exits]
    if not wanted and len(exits) == len(here.cave.exits):
        wanted = [exits[run.stats.get("caves", 0) // 2 % len(exits)][0]]
    return _leave_by(here, wanted)


def skilled(scene: CrawlState, run: Run, bot: Bot) -> str:
    """Takes the shortest chain of caves and better gear, heals in time, and strikes first."""
    here = scene.here(run)
    if turns.is_held(run, here.hero):
        return "rest"
    if scene.wild and here.rules.rooms[scene.room].layouts:
        return wild_bots.skilled(here, _skill(here))
    to_go = here.rules.caves_to_go
    wanted = [tile for tile, to in here.known_exits() if to_go[to] < to_go[scene.room]]
    if scene.tile in wanted and _may_leave(here):
        return "exit"
    chosen = _skill(here) or _fight(here) or _recover(here) or _equip(here)
    return chosen or _leave_by(here, wanted)


def _skill(here: Visit) -> str | None:
    """One that is worth more than a plain attack, with an enemy awake in sight or life low."""
    run, hero, known = here.run, here.hero, casting.known(here)
    if not known or (hero.hp * 2 > hero.max_hp and all(it.asleep for it in here.foes_in_sight())):
        return None
    best, foe = forecast.best_skill(run, hero, known.values()), fighting.target(here)

    def attack(trial: Run) -> None:
        there = cast(CrawlState, trial.scene).here(trial)
        fighting.attack(there, fighting.target(there))

    plain = forecast.worth(run, hero, attack) if foe and fighting.can_pay(here) else 0
    return aiming.command(*best[1:]) if best and best[0] > plain else None


def _fight(here: Visit) -> str | None:
    if not fighting.target(here):
        return "rest" if walking.foe_is_closing(here) else None
    near = (foe for foe in here.scene.foes if here.gap(foe.tile) == 1)
    defence = here.stat_of(here.hero, "defence")
    worst = sum(max(here.rolls(foe)[1] - defence, 0) for foe in near)
    if here.hero.hp <= worst and (drink := _drink(here, _LIFE)):
        return drink
    return "attack" if fighting.can_pay(here) else _drink(here, _MANA) or "rest"


def _drink(here: Visit, stat: int) -> str | None:
    gains = [loot.restores(here, key)[stat] for key in here.carried()]
    if not any(gains):
        return None
    return "use" if gains[here.scene.cursor] == max(gains) else "next"


def _recover(here: Visit) -> str | None:
    hero, rest = here.hero, here.rules.rest
    hurt = rest.hp and hero.hp * 10 < hero.max_hp * 7
    enough = min(here.pool["max_mana"] * 6 // 10, here.level().cost * 8)
    return "rest" if hurt or (rest.mp and here.pool["mana"] < enough) else None


def _worth(gear: Piece | None) -> int:
    return sum(gear.gives(stat) * worth for stat, worth in _WORTH.items()) if gear else 0


def _equip(here: Visit) -> str | None:
    held, kinds = here.scene.held, here.rules.gear
    better = [
        tile for tile, it in here.known_gear() if _worth(it) > _worth(held.get(kinds[it.kind].hand))
    ]
    if here.scene.tile in better:
        return loot.hand_underfoot(here)
    found = _toward(here, better)
    return walking.way_to(here, found[0]) if found and found[1] <= _DETOUR else None


def _toward(here: Visit, tiles: list[int]) -> tuple[int, int] | None:
    return toward_nearest(walking.known_floor(here), here.scene.tile, here.lit.only(tiles))


def _may_leave(here: Visit) -> bool:
    return not (here.scene.wild and keeper(here))


def _leave_by(here: Visit, exits: list[int]) -> str:
    if here.scene.tile in exits:
        return "exit" if _may_leave(here) else "rest"
    found = _toward(here, exits)
    return walking.way_to(here, found[0]) if found else "explore"

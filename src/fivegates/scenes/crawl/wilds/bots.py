"""Bots for drawn caves, whose floor is known. They go by the enemies that the view shows."""

from collections.abc import Iterable

from fivegates.rules.space.board import Board
from fivegates.rules.space.paths import toward_nearest
from fivegates.scenes.crawl import fighting, loot, turn, walking
from fivegates.scenes.crawl.state import Foe, Visit
from fivegates.scenes.crawl.wilds import blasts, burning, embers
from fivegates.scenes.crawl.wilds.view import lairs, shown_foes

_BOLD = 60
"""The share of life, in percent, with which the skilled bot takes on an optional danger."""


def careless(here: Visit) -> str:
    """Makes for the exit around any lair, and hits whatever is beside it or keeps that shut."""
    if fighting.target(here) and fighting.can_pay(here):
        return "attack"
    foe = turn.keeper(here)
    if foe is None and here.scene.tile in here.cave.exits:
        return "exit"
    hunters = [it.tile for it in here.scene.foes if not (it.asleep or it.loot)]
    goals = hunters or ([foe.tile] if foe else here.cave.exits)
    floor = here.cave.floor
    return _toward(here, floor - lairs(here), goals) or _toward(here, floor, goals) or "rest"


def skilled(here: Visit, skill: str | None) -> str:
    """Dodges, burns crowds, lets enemies come, gathers all, and dares the prize when healthy."""
    hero, foes = here.hero, shown_foes(here)
    heat = burning.flames(here)
    if heat:
        heat |= burning.catching(here)
    danger = heat | blasts.zones(here)
    free = here.cave.floor - here.lit.only(foe.tile for foe in foes)
    if here.scene.tile in danger and (way := _escape(here, free, heat, danger)):
        return way
    if hero.hp * 3 < hero.max_hp and loot.remedy(here) and turn.at_stake(here) * 2 >= hero.hp:
        return "use"
    safe = free - danger
    if burning.alight(hero) > 1 and (way := _toward(here, safe, here.wild.water & safe, 1)):
        return way
    return _burn(here, foes) or skill or _fight(here, foes, safe) or _move_on(here, foes)


def _toward(here: Visit, ground: Board, goals: Iterable[int], within: int = 999) -> str | None:
    wanted = goals if isinstance(goals, Board) else ground.only(goals)
    found = toward_nearest(ground, here.scene.tile, wanted)
    return walking.way_to(here, found[0]) if found and found[1] <= within else None


def _escape(here: Visit, free: Board, heat: Board, danger: Board) -> str | None:
    tile = here.scene.tile
    fuses = [foe.fuse for foe in here.scene.foes if tile in blasts.zone(here, foe)]
    turns, safe = min(fuses, default=2), free - danger
    return (
        _toward(here, free - heat, safe & here.wild.water, 1)
        or _toward(here, free - heat, safe, turns)
        or _toward(here, free, safe, turns)
    )


def _burn(here: Visit, foes: list[Foe]) -> str | None:
    if not (here.scene.embers or embers.from_mana(here)):
        return None
    fuel = [it for it in foes if not here.habits(it).fireproof]
    for foe in fuel:
        if burning.alight(foe) or here.wild.flames or not embers.can_reach(here, foe.tile):
            continue
        patch = embers.patch(here, foe.tile)
        its = here.habits(foe)
        crowd = sum(other.tile in patch for other in fuel) > 1
        awkward = (
            its.splits > foe.halved or its.shoots or ((its.prize or its.guards) and not foe.asleep)
        )
        sound = foe.hp * 2 > foe.max_hp
        if here.scene.tile not in patch and (crowd or (awkward and sound)):
            return "throw {} {}".format(*patch.spot(foe.tile))
    return None


def _fight(here: Visit, foes: list[Foe], safe: Board) -> str | None:
    awake = [foe for foe in foes if not foe.asleep]
    near = [foe for foe in foes if here.gap(foe.tile) == 1 and not (awake and foe.asleep)]
    if near and fighting.can_pay(here):
        return walking.way_to(here, min(near, key=lambda foe: foe.hp).tile)
    if (far := fighting.target(here)) and fighting.can_pay(here) and not (awake and far.asleep):
        return "attack"
    if not awake:
        return None
    shy = [foe for foe in awake if foe.loot or here.habits(foe).shoots]
    if any(here.gap(foe.tile) == 2 and foe not in shy for foe in awake):
        return "rest"
    return _toward(here, safe - lairs(here), [foe.tile for foe in shy]) or "rest"


def _move_on(here: Visit, foes: list[Foe]) -> str:
    hero, wild = here.hero, here.wild
    if wild.flames:
        return "rest"
    bold = hero.hp * 100 >= hero.max_hp * _BOLD
    prizes = [foe.tile for foe in foes if bold and here.habits(foe).prize]
    guards = [foe.tile for foe in foes if here.habits(foe).guards]
    lair, floor = lairs(here), here.cave.floor
    loose = [tile for tile in (*wild.embers, *wild.gold) if tile not in lair]
    way = (
        _toward(here, floor - lair, loose)
        or _toward(here, floor, prizes)
        or _toward(here, floor, guards)
    )
    if not way and here.scene.tile in here.cave.exits:
        return "exit"
    exits = here.cave.exits
    return way or _toward(here, floor - lair, exits) or _toward(here, floor, exits) or "rest"

"""Throwing an ember, which sets one tile alight."""

from fivegates.rules.board import Board
from fivegates.scenes.crawl.state import Here
from fivegates.scenes.crawl.wilds import burning


def from_mana(here: Here) -> int:
    """How many more the hero's magic could make."""
    cost = here.wilds.ember_mana
    return here.hero.stats.get("mana", 0) // cost if cost else 0


def can_reach(here: Here, tile: int) -> bool:
    return (
        0 < here.gap(tile) <= here.wilds.throw
        and tile in here.lit
        and tile in here.cave.floor
        and tile not in here.wild.water
    )


def patch(here: Here, tile: int) -> Board:
    """All that an ember on the tile would burn in the end."""
    lit = here.lit.only((tile,))
    return (here.wild.grass | lit).flooded(tile)


def targets(here: Here) -> list[int]:
    """The tiles that are offered: enemies that can burn, nearest first, and then some grass."""
    if not (here.scene.embers or from_mana(here)):
        return []
    foes = [foe.tile for foe in here.scene.foes if not here.habits(foe).fireproof]
    found = sorted((tile for tile in foes if can_reach(here, tile)), key=here.gap)
    taken = here.lit.only(foe.tile for foe in here.scene.foes)
    grass = [tile for tile in (here.wild.grass & here.lit) - taken if can_reach(here, tile)]
    return found + sorted(grass, key=here.gap)[-1:]


def _demand_one(here: Here) -> None:
    if not (here.scene.embers or from_mana(here)):
        raise here.run.refusal("wilds.no_ember")


def aim(here: Here) -> None:
    _demand_one(here)
    if not targets(here):
        raise here.run.refusal("wilds.nothing_burns", steps=here.wilds.throw)
    here.scene.doing, here.scene.route = "aiming", []


def throw(here: Here, tile: int) -> None:
    scene, run = here.scene, here.run
    _demand_one(here)
    if not can_reach(here, tile):
        raise run.refusal("wilds.out_of_reach", steps=here.wilds.throw)
    cost = 0 if scene.embers else here.wilds.ember_mana
    if cost:
        here.hero.stats["mana"] -= cost
    else:
        scene.embers -= 1
    run.count("embers")
    line = "wilds.conjured" if cost else "wilds.thrown"
    run.tell("said", line, amount=cost, at=here.lit.spot(tile))
    burning.kindle(here, here.lit.only((tile,)))
    # The turn of the throw must not use up any of the flame.
    here.wild.flames[tile] += 1

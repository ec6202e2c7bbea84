"""Throwing an ember, which sets one tile alight."""

from functools import lru_cache

from fivegates.rules.space.board import Board
from fivegates.rules.space.paths import apart
from fivegates.scenes.crawl.state import Visit
from fivegates.scenes.crawl.wilds import burning


def from_mana(here: Visit) -> int:
    """How many more the hero's magic could make."""
    cost = here.wilds.ember_mana
    return here.hero.stats.get("mana", 0) // cost if cost else 0


def can_reach(here: Visit, tile: int) -> bool:
    return (
        0 < here.gap(tile) <= here.wilds.throw
        and tile in here.lit
        and tile in here.cave.floor
        and tile not in here.wild.water
    )


def patch(here: Visit, tile: int) -> Board:
    """All that an ember on the tile would burn in the end."""
    lit = here.lit.only((tile,))
    return (here.wild.grass | lit).flooded(tile)


def targets(here: Visit) -> list[int]:
    """The tiles that are offered: enemies that can burn, nearest first, and then some grass."""
    if not (here.scene.embers or from_mana(here)):
        return []
    wild, found = here.wild, []
    grass = wild.grass.bits & here.lit.bits & here.cave.floor.bits & ~wild.water.bits
    for foe in here.foes_in_sight():
        grass &= ~(1 << foe.tile)
        if not here.habits(foe).fireproof and can_reach(here, foe.tile):
            found.append(foe.tile)
    found.sort(key=here.gap)
    return found + _farthest(grass, here.scene.tile, here.wilds.throw, here.lit.stride)


@lru_cache(256)
def _farthest(bits: int, eye: int, reach: int, stride: int) -> list[int]:
    """The last of the tiles that are farthest within reach; none if there is none."""
    board = Board(stride - 1, 0, bits)
    gaps = [(gap, tile) for tile in board if 0 < (gap := apart(board, eye, tile)) <= reach]
    return [max(gaps)[1]] if gaps else []


def _demand_one(here: Visit) -> None:
    if not (here.scene.embers or from_mana(here)):
        raise here.run.refusal("wilds.no_ember")


def aim(here: Visit) -> None:
    _demand_one(here)
    if not targets(here):
        raise here.run.refusal("wilds.nothing_burns", steps=here.wilds.throw)
    here.scene.doing, here.scene.route = "aiming", []


def throw(here: Visit, tile: int) -> None:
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

"""Fire: it runs through grass, clings to whoever it touches, and ends in water."""

from fivegates.rules.actor import ActiveStatus, Actor
from fivegates.rules.blows import resisting, strike
from fivegates.rules.effects import statuses, turns
from fivegates.rules.space.board import Board, spread
from fivegates.scenes.crawl import fighting
from fivegates.scenes.crawl.state import Foe, Visit
from fivegates.scenes.crawl.wilds.content import ALIGHT


def flames(here: Visit) -> Board:
    return here.lit.only(here.wild.flames)


def catching(here: Visit) -> Board:
    """The grass that will be burning after this turn."""
    grass = here.wild.grass
    return grass.holding(spread(flames(here).bits, grass.stride) & grass.bits)


def kindle(here: Visit, tiles: Board) -> None:
    wild = here.wild
    wild.flames |= dict.fromkeys(tiles - wild.water, here.wilds.flame_turns)
    wild.grass -= tiles


def advance(here: Visit) -> None:
    wild = here.wild
    if wild.flames:
        caught = catching(here)
        wild.flames = {tile: left - 1 for tile, left in wild.flames.items() if left > 1}
        if caught:
            here.run.count("grass burnt", len(caught))
            kindle(here, caught)


def alight(actor: Actor) -> int:
    """For how many more turns."""
    return sum(it.turns or 1 for it in actor.statuses if it.id == ALIGHT) if actor.statuses else 0


def fears_fire(here: Visit, foe: Foe) -> bool:
    return not (alight(foe) or here.habits(foe).fireproof)


def scorch(here: Visit) -> None:
    """Burns all who are alight. The hero has the credit for enemies, so relics act on it."""
    run, hero, flames = here.run, here.hero, here.wild.flames
    for foe in here.creatures():
        if not (foe.statuses or foe.tile in flames):
            continue
        if hero.hp and foe.hp and not here.habits(foe).fireproof and _burns(here, foe, foe.tile):
            strike(run, hero, foe, here.scaled(here.wilds.burn), "wilds.burns")
            foe.asleep = False
            fighting.settle(here)
        if foe.hp:
            turns.end_round(run, foe)
    if hero.hp and _burns(here, hero, here.scene.tile):
        # It has no life, so nothing can strike back at it.
        fire, singe = Actor("", run.text("wilds.fire"), "", 0, 1), here.scaled(here.wilds.singe)
        run.count("damage", strike(run, fire, hero, singe, "wilds.you_burn"))
        fighting.settle(here)
    if hero.hp:
        turns.end_round(run, hero)


def _burns(here: Visit, who: Actor, tile: int) -> bool:
    wild = here.wild
    if tile in wild.flames and resisting(here.run, who, ALIGHT, 100) > 0:
        statuses.put(here.run, who, ActiveStatus(ALIGHT, here.wilds.alight_turns))
    elif alight(who) and tile in wild.water:
        who.statuses = [it for it in who.statuses if it.id != ALIGHT]
        here.run.count("doused")
        here.run.tell("said", "wilds.doused", who.id, name=who.name)
    elif alight(who) and tile in wild.grass:
        kindle(here, wild.grass.only((tile,)))
    return alight(who) > 0

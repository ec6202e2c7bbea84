"""Fire: it runs through grass, clings to whoever it touches, and ends in water."""

from fivegates.rules.actor import Actor
from fivegates.rules.blows import strike
from fivegates.rules.board import Board, spread
from fivegates.scenes.crawl import fighting
from fivegates.scenes.crawl.state import Foe, Here


def flames(here: Here) -> Board:
    return here.lit.only(here.wild.flames)


def catching(here: Here) -> Board:
    """The grass that will be burning after this turn."""
    grass = here.wild.grass
    return grass.holding(spread(flames(here).bits, grass.stride) & grass.bits)


def kindle(here: Here, tiles: Board) -> None:
    wild = here.wild
    wild.flames |= dict.fromkeys(tiles - wild.water, here.wilds.flame_turns)
    wild.grass -= tiles


def advance(here: Here) -> None:
    wild = here.wild
    if wild.flames:
        caught = catching(here)
        wild.flames = {tile: left - 1 for tile, left in wild.flames.items() if left > 1}
        if caught:
            here.run.count("grass burnt", len(caught))
            kindle(here, caught)


def the_fire(here: Here) -> Actor:
    """What strikes a burning hero. It has no life, so nothing can strike back at it."""
    return Actor("", here.run.text("wilds.fire"), "", 0, 1)


def scorch(here: Here) -> None:
    """Burns all who are alight. The hero has the credit for enemies, so relics act on it."""
    scene, run, hero = here.scene, here.run, here.hero
    burn = here.scaled(here.wilds.burn)
    for foe in scene.foes.copy():
        if (foe.alight or here.wild.flames) and not here.habits(foe).fireproof and hero.hp:
            foe.alight = _turns_alight(here, foe, foe.tile, foe.alight)
            if foe.alight:
                foe.alight -= 1
                strike(run, hero, foe, burn, "wilds.burns")
                wounded(here, foe)
    scene.alight = _turns_alight(here, hero, scene.tile, scene.alight) if hero.hp else 0
    if scene.alight:
        scene.alight -= 1
        source, singe = the_fire(here), here.scaled(here.wilds.singe)
        run.count("damage", strike(run, source, hero, singe, "wilds.you_burn"))
        fighting.settle_hero(here, source.name)


def wounded(here: Here, foe: Foe) -> None:
    foe.asleep = False
    fighting.settle(here, foe)


def _turns_alight(here: Here, who: Actor, tile: int, left: int) -> int:
    wild = here.wild
    if tile in wild.flames:
        return here.wilds.alight_turns
    if left and tile in wild.water:
        here.run.count("doused")
        here.run.tell("said", "wilds.doused", who.id, name=who.name)
        return 0
    if left and tile in wild.grass:
        kindle(here, wild.grass.only((tile,)))
    return left

"""The most life that the next turn can take from a hero who strikes or waits."""

from collections.abc import Iterator

from msgspec.structs import replace

from fivegates.rules.abilities import WARD, worst
from fivegates.rules.actor import Actor
from fivegates.scenes.crawl.state import Here
from fivegates.scenes.crawl.wilds import blasts, burning
from fivegates.scenes.crawl.wilds.habits import hidden, in_view


def at_stake(here: Here) -> int:
    hero = here.hero
    unwarded = replace(hero, stats={**hero.stats, WARD: 0})
    # A condition can lapse in the middle of a turn, and a cap rises with full life.
    grows = any(it.effect == "grow" for it in hero.abilities)
    sure = [
        it for it in hero.abilities if it.when == "always" and not (grows and it.effect == "cap")
    ]
    heroes = (unwarded, replace(unwarded, abilities=sure))
    total = sum(max(worst(who, it, amount) for it in heroes) for who, amount in _blows(here))
    return max(total - hero.stats.get(WARD, 0), 0)


def _blows(here: Here) -> Iterator[tuple[Actor, int]]:
    scene, wild = here.scene, here.wild
    catches = scene.tile in burning.catching(here)
    burns = catches or wild.flames.get(scene.tile, 0) > 1
    for foe in scene.foes:
        habits = here.habits(foe)
        if habits.blast and foe.fuse:
            # An earlier blast of the same turn may have boiled the hero's water away.
            rivals = any(other.fuse == 1 and other is not foe for other in scene.foes)
            tiles = blasts.around(here, foe.aim, habits.blast.radius)
            if foe.fuse == 1 and scene.tile in (tiles if rivals else blasts.zone(here, foe)):
                burns = burns or habits.blast.fiery
                yield foe, here.scaled(habits.blast.damage) - here.defence()
        elif not (foe.stalled or foe.loot or (habits.shoots and foe.pause)):
            # A blast can wake a sleeper, or burn the hero's cover, before that enemy's turn.
            blasting = any(other.fuse == 1 for other in scene.foes)
            covered = hidden(here) and not (catches or blasting)
            reach = 1 if covered else max(habits.shoots, 1)
            begins = habits.blast and not foe.pause and in_view(here, foe, habits.blast.reach)
            if in_view(here, foe, reach) and not begins and (blasting or not foe.asleep):
                yield foe, here.blows_of(foe)[1]
    if burns or (scene.alight and scene.tile not in wild.water):
        yield burning.the_fire(here), here.scaled(here.wilds.singe)

"""The most that the announced moves can cost a hero this round."""

from msgspec.structs import replace

from fivegates.kernel.run import Run
from fivegates.rules.abilities import WARD, worst
from fivegates.rules.actor import Actor
from fivegates.scenes.battle import monsters
from fivegates.scenes.battle.content import Move
from fivegates.scenes.battle.state import BattleState, standing


def _unlucky(hero: Actor) -> Actor:
    """The hero with no ward, and no trust in an ability whose terms could change in the round."""
    grows = any(each.effect == "grow" for each in hero.abilities)
    abilities = [
        replace(each, when="always", chance=min(each.chance, 99))
        if each.when != "always" or (grows and each.effect == "cap")
        else each
        for each in hero.abilities
        if each.role == "taking"
    ]
    return replace(hero, abilities=abilities, stats={})


def per_hit(
    battle: BattleState, run: Run, monster: Actor, hero: Actor, move: Move, braced: bool
) -> int:
    harm = monsters.blow(battle, run, monster, hero, move.force)
    saved = monsters.blocked(battle, run, move, harm) if braced else 0
    return worst(monster, _unlucky(hero), harm - saved)


def answer(battle: BattleState, run: Run, monster: Actor, hero: Actor) -> int:
    """What the monster would strike back with, if hit with a weapon."""
    move = battle.move(run, monster)
    if not (move and move.counter):
        return 0
    return worst(monster, _unlucky(hero), monsters.blow(battle, run, monster, hero, move.counter))


def at_risk(
    battle: BattleState, run: Run, hero: Actor, bracing: bool = False, friend: str = ""
) -> int:
    """As things stand; or if the hero braces now, perhaps in front of a friend."""
    foes, total = standing(run, battle.foes), 0
    braced = bracing or hero.id in battle.braced
    for foe in foes:
        if move := battle.move(run, foe):
            struck = monsters.victims(battle, run, foe, move)
            if hero in struck or (struck and battle.intents[foe.id].target == friend):
                total += move.hits * per_hit(battle, run, foe, hero, move, braced)
    if not braced and battle.commanded.index(hero.id) >= battle.turn:
        total += max((answer(battle, run, foe, hero) for foe in foes), default=0)
    return max(total - hero.stats.get(WARD, 0), 0)

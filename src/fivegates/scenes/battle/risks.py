"""The most that this round can cost each hero, found by playing it on a copy of the battle."""

from functools import partial

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects import forecast, skills, turns
from fivegates.rules.effects.targets import at_foes
from fivegates.rules.effects.triggers import profile_of
from fivegates.scenes.battle import monsters, striking
from fivegates.scenes.battle.state import BattleState, move, stance, standing


def losses(
    battle: BattleState, run: Run, bracing: bool = False, friend: str = "", attacked: str = ""
) -> dict[str, int]:
    """By hero, if nobody dodges. The hero whose turn it is may brace, in front of a friend or
    not; or all who have yet to act may attack one foe."""

    def heroes_act(trial: Run) -> None:
        copy = battle.copy_in(trial)
        copy.braced += [battle.hero(run).id] * bracing
        copy.guardians |= {friend: battle.hero(run).id} if friend else {}
        for each in forecast.fighters(trial):
            each.stats |= {"agility": 0, "rating": 0}
        for each in standing(trial, battle.heroes[battle.turn :]):
            if attacked and actors(trial)[attacked].hp:
                striking.attack(copy, trial, each, actors(trial)[attacked])
            turns.end_turn(trial, each, in_rounds=True)

    def monster_acts(key: str, trial: Run) -> None:
        monsters.take_turn(battle.copy_in(trial), trial, actors(trial)[key])

    acts: list[forecast.Act] = [heroes_act, *(partial(monster_acts, key) for key in battle.foes)]
    acts.append(lambda trial: monsters.finish_moves(battle.copy_in(trial), trial))
    reached = [each.run for each in forecast.futures(run, acts)]
    heroes = standing(run, battle.heroes)
    return {it.id: max(forecast.taken(each, it) for each in reached) for it in heroes}


def is_left_alone(battle: BattleState, run: Run, hero: Actor) -> bool:
    """Whether nothing can reach a hero who stands by, so that the round need not be played."""
    if "turn_end" in profile_of(run, hero).hooks:
        return False
    for foe in standing(run, battle.foes):
        chosen = skills.announced(run, foe)
        word = skills.aim_of(run, chosen) if chosen else "foe"
        if not foe.intent or hero.id in monsters.aimed_at(battle, foe.intent, word):
            return False
        # Whoever is raised or summoned has announced nothing.
        if word == "fallen_ally" or any(
            at_foes(it.to) or it.to == "fallen_ally" or it.verb.name == "summon"
            for it in (chosen.steps if chosen else ())
        ):
            return False
    return not any(profile_of(run, it).spreads for it in forecast.fighters(run) if it is not hero)


def at_risk(battle: BattleState, run: Run) -> dict[str, int]:
    """Whether those who have yet to act stand by or attack."""
    foes = ["", *(each.id for each in standing(run, battle.foes))]
    cases = [losses(battle, run, attacked=key) for key in foes]
    return {key: max(each[key] for each in cases) for key in cases[0]}


def answer(battle: BattleState, run: Run, monster: Actor, hero: Actor) -> int:
    """What the monster would strike back with, if hit with a weapon."""
    if not stance(move(run, monster)).counter:
        return 0
    harm = battle.harm(run, monster, hero, striking.counter_force(battle, run, monster))
    return forecast.worst(run, monster, hero, harm, warded=False)

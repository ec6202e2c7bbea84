"""The monsters' side of a round: announcing moves, striking, and then the steps that waited.

A blow at a fallen hero is lost, so that nothing makes a round worse than it was shown.
"""

from collections.abc import Iterator

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, Intent, actors, add_gold
from fivegates.rules.effects import skills, turns
from fivegates.rules.effects.rulebook import Effect
from fivegates.rules.effects.steps import flattened
from fivegates.rules.effects.targets import at_foes
from fivegates.rules.effects.triggers import StepContext, stat_of
from fivegates.rules.effects.verbs import force_of
from fivegates.scenes.battle import striking
from fivegates.scenes.battle.content import Move
from fivegates.scenes.battle.state import BattleState, move, standing


def announce(battle: BattleState, run: Run) -> None:
    heroes = standing(run, battle.heroes)
    if battle.fury(run) and battle.round == battle.rules(run).patience + 1:
        run.tell("noticed", "battle.fury", percent=battle.fury(run))
    for monster in standing(run, battle.foes) if heroes and not battle.sparring else ():
        skills.announce(run, monster)
        if intent := monster.intent:
            chosen = skills.announced(run, monster)
            picky = chosen and chosen.record.target == "weakest_foe"
            intent.target = (
                min(heroes, key=lambda it: it.hp) if picky else run.dice.pick(heroes)
            ).id


def aim(run: Run, monster: Actor) -> str:
    """The word for the targets of what it has announced; empty if it is to do nothing."""
    if not monster.intent or monster.intent.stopped or turns.is_held(run, monster):
        return ""
    chosen = move(run, monster)
    return skills.aim_of(run, chosen) if chosen else "foe"


def aimed_at(battle: BattleState, intent: Intent, word: str) -> list[str]:
    """The ids of the heroes whom that word for targets means, standing or not."""
    if word == "foes":
        return battle.heroes
    aimed = battle.heroes[0] if word == "first_foe" else intent.target
    return [battle.guardians.get(aimed, aimed)] if at_foes(word) else []


def victims(battle: BattleState, run: Run, monster: Actor) -> list[Actor]:
    intent = monster.intent
    return standing(run, aimed_at(battle, intent, aim(run, monster))) if intent else []


def forces(run: Run, monster: Actor, means: Effect | None) -> Iterator[int]:
    """Of each blow that a move, or a plain attack, strikes at one victim."""
    if means is None:
        yield stat_of(run, monster, "attack")
        return
    context = StepContext(run, monster, means, monster)
    for step in flattened(means.do):
        if step.verb.strikes:
            yield from [force_of(context, step)] * context.times(step)


def deeds(means: Effect | None) -> Iterator[tuple[str, str]]:
    """The verb and the `to` of each step of a move that is no blow. `heal self` is told apart."""
    for step in flattened([*means.do, *means.then] if means else []):
        if not step.verb.strikes:
            drains = step.verb.name == "heal" and step.to in ("", "self")
            yield "heal self" if drains else step.verb.name, step.to


def take_turn(battle: BattleState, run: Run, monster: Actor) -> None:
    if not monster.hp:
        return
    if not turns.loses_turn(run, monster):
        _act(battle, run, monster)
    elif monster.intent:
        monster.intent.stopped = True
    turns.end_turn(run, monster, in_rounds=True)


def _act(battle: BattleState, run: Run, monster: Actor) -> None:
    struck = victims(battle, run, monster)
    if chosen := move(run, monster):
        run.count(f"{monster.kind} {chosen.name}")
        line = "" if isinstance(chosen.record, Move) else "skill.used"
        skills.use(run, monster, chosen, None, line, struck if at_foes(aim(run, monster)) else None)
        return
    if not monster.intent and (heroes := standing(run, battle.heroes)):
        hero = run.dice.pick(heroes)
        struck = standing(run, [battle.guardians.get(hero.id, hero.id)])
    for hero in struck:
        striking.land(battle, run, monster, hero, stat_of(run, monster, "attack"), None)


def finish_moves(battle: BattleState, run: Run) -> None:
    for monster in standing(run, battle.foes):
        if (chosen := skills.announced(run, monster)) and chosen.then:
            skills.take_steps(run, monster, chosen, chosen.then, [monster])


def drop_gold(battle: BattleState, run: Run, fallen: Actor) -> None:
    if fallen.id not in battle.commanded and (gold := fallen.stats.pop("gold", 0)):
        add_gold(run, actors(run)[battle.heroes[0]], gold)
        run.tell("gained", "battle.dropped", fallen.id, amount=gold, name=fallen.name)

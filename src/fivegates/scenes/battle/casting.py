"""Heroes' spells and skills in a battle: their commands, and what can be read off their steps."""

from collections.abc import Iterator
from typing import NamedTuple

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor
from fivegates.rules.effects import skills
from fivegates.rules.effects.rulebook import Effect, rulebook
from fivegates.rules.effects.targets import at_foes
from fivegates.rules.effects.triggers import StepContext, stat_of
from fivegates.rules.effects.verbs import status_from
from fivegates.rules.items import numbered
from fivegates.scenes.battle.content import WEAPON
from fivegates.scenes.battle.state import BattleState
from fivegates.scenes.battle.striking import combined, combo


class Weakening(NamedTuple):
    figure: str = ""
    amount: int = 0
    rounds: int = 0


def castable(run: Run, hero: Actor) -> dict[str, Effect]:
    known = skills.known(run, hero, in_battle=True)
    return {key: it for key, it in known.items() if not skills.obstacle(run, hero, it)}


def bolts(run: Run, hero: Actor) -> dict[str, Effect]:
    return {key: it for key, it in castable(run, hero).items() if is_bolt(run, it)}


def command(battle: BattleState, key: str, aimed: Actor | None) -> str:
    if aimed is None:
        return f"cast {key}"
    side = battle.heroes if aimed.id in battle.heroes else battle.foes
    return f"cast {key} {side.index(aimed.id) + 1}"


def commands(battle: BattleState, run: Run, hero: Actor) -> Iterator[str]:
    for key, skill in castable(run, hero).items():
        yield from (command(battle, key, each) for each in skills.choices(run, hero, skill))


def cast(battle: BattleState, run: Run, hero: Actor, typed: str) -> None:
    known = skills.known(run, hero, in_battle=True)
    start, _, last = typed.rpartition(" ")
    whole = any(typed == each.name.lower() for each in known.values())
    typed, number = (start, last) if start and last.isdigit() and not whole else (typed, "")
    skill = skills.named(run, hero, typed, known)
    hostile, choices = at_foes(skills.aim_of(run, skill)), skills.choices(run, hero, skill)
    side = battle.opponents(run, hero) if hostile else battle.allies(run, hero)
    aimed = side[battle.aim] if hostile else choices[0]
    if number:
        aimed = side[numbered(run, number, [each.id for each in side])]
    if choices[0] is None:
        aimed = None
    elif aimed and not any(aimed is each for each in choices):
        line = "battle.already_down" if hostile else "battle.no_use_on"
        raise run.refusal(line, name=aimed.name, skill=skill.name)
    elif aimed and hostile:
        battle.aim = battle.facing.index(aimed.id)
    skills.use(run, hero, skill, aimed, "" if is_bolt(run, skill) else "skill.used")


def is_bolt(run: Run, skill: Effect) -> bool:
    """Whether it is one sure blow at one foe, with at most a weakening to follow."""
    if not skill.do:
        return False
    first, *rest = skill.do
    if not (first.verb.name == "strike" and skills.aim_of(run, skill) == "foe"):
        return False
    if any(it.to or it.chance or it.condition or "times" in it.values for it in skill.do):
        return False
    left = [rulebook(run).status(it.value) if it.verb.name == "inflict" else None for it in rest]
    return len(left) < 2 and all(it and not (it.on or it.record.skips) for it in left)


def element(skill: Effect | None) -> str:
    """Of its first blow. A status that it leaves has the skill's own."""
    if skill is None:
        return WEAPON
    return skill.element_of(skill.do[0]) if skill.do else skill.record.element


def harm(battle: BattleState, run: Run, hero: Actor, foe: Actor, bolt: Effect | None) -> int:
    """What a bolt or a weapon deals with its combination, before triggers."""
    force = skills.force(run, hero, bolt) if bolt else stat_of(run, hero, "attack")
    return battle.harm(run, hero, foe, combined(force, combo(battle, run, foe, element(bolt))))


def weakening(run: Run, hero: Actor, foe: Actor, bolt: Effect) -> Weakening:
    for step in bolt.do[1:]:
        if status := status_from(StepContext(run, hero, bolt, foe, other=foe), step, foe):
            effect = rulebook(run).status(status.id)
            for name, change in effect.changes.items():
                amount = -change.read(StepContext(run, foe, effect, foe, "changes", status))
                return Weakening(name, amount, status.turns)
    return Weakening()

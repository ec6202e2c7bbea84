"""What a bot would pay for something that it keeps, from a rough reading of its steps."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from fivegates.kernel.run import Run
from fivegates.rules.actor import ActiveStatus, Actor
from fivegates.rules.effects import skills
from fivegates.rules.effects.rulebook import Effect, rulebook
from fivegates.rules.effects.statuses import CHARGE, WARD
from fivegates.rules.effects.steps import Step
from fivegates.rules.effects.targets import at_foes
from fivegates.rules.effects.triggers import Blow, StepContext

# Worths are in gold pieces, for each point of a step's number.
_PER_POINT = {
    "revive": 1.6, "heal": 7.0, "damage": 8.0, "strike": 6.0, "attack": 0.6, "add": 9.0,
    "soak": 9.0, "finish": 1.2, "grow": 20.0, "gold": 2.0, "steal": 2.0, "mana": 2.0,
    "strength": 30.0, "push": 5.0, WARD: 3.0, CHARGE: 4.0,
}  # fmt: skip
_PER_FIGURE = {"attack": 9.0, "defence": 9.0, "dodge": 2.0}
_ANY_OTHER_STEP = 25.0
_A_SKILL = 35.0
_A_PAIRING = 15.0
_A_USUAL_BLOW = 25
_ASKED = re.compile(r"\b(?:has|stacks|gained)\.(\w+)")


def lasting_worth(run: Run, effect: Effect, owner: Actor) -> float:
    blow = Blow(owner, owner, _A_USUAL_BLOW)
    context = StepContext(
        run, owner, effect, owner, status=ActiveStatus(""), blow=blow, other=owner
    )
    worth = _A_SKILL * len(effect.record.skills) + sum(effect.record.resists.values()) / 5
    worth += sum(it.read(context) * _PER_FIGURE[name] for name, it in effect.changes.items())
    for trigger, steps in effect.on.items():
        for step in steps:
            chance = step.chance.read(context) if step.chance else 100
            worth += _step_worth(context, trigger, step) * chance / (200 if step.condition else 100)
    return worth


def skill_worth(run: Run, skill: Effect, user: Actor) -> float:
    """A skill's worth over a plain attack, discounted for its cooldown and mana."""
    context = StepContext(run, user, skill, user, blow=Blow(user, user, _A_USUAL_BLOW), other=user)
    aim, worth = skills.aim_of(run, skill), -100 * _PER_POINT["attack"]
    for step in skill.do:
        aimed = replace(step, to=step.to or ("other" if at_foes(aim) else "self"))
        crowd = 1.5 if (step.to or aim) == "foes" or skill.record.shape != "single" else 1
        worth += (
            _step_worth(context, "do", aimed)
            * crowd
            * context.times(step)
            / (1 + bool(step.condition))
        )
    worth += lasting_worth(run, skill, user) / 2
    wait: float = skill.record.cooldown + skill.record.cost.get("mana", 0) / 3
    return worth * 3 / (2 + wait)


def fit(new: Effect, held: Iterable[Effect]) -> float:
    """A bonus for each held effect that inflicts a status that `new` reads, or the reverse."""
    makes, wants = _statuses_of(new)
    theirs = [_statuses_of(it) for it in held]
    return _A_PAIRING * sum(bool(wants & it[0]) + bool(makes & it[1]) for it in theirs)


@lru_cache(512)
def _statuses_of(effect: Effect) -> tuple[set[str], set[str]]:
    """The statuses that the effect inflicts, and the others that its expressions read."""
    makes = {step.value for step in effect.steps if step.verb.name == "inflict"}
    return makes, set(_ASKED.findall(repr(effect.record))) - makes


def _step_worth(context: StepContext, trigger: str, step: Step) -> float:
    verb, sign = step.verb.name, -1 if trigger == "before_taken" else 1
    at_a_foe = step.to == "other" or at_foes(step.to)
    # A harm that comes only as a fight opens is paid once, and a gain with each blow.
    toll = -0.3 if trigger == "fight_start" else -1
    if verb == "scale":
        return (context.amount(step) - 100) * sign * 2.0
    if verb == "cap":
        return (55 - context.amount(step)) * -sign * 2.0
    if verb == "inflict" and step.value == WARD and trigger == "do":
        # A skill's ward is raised when a blow is due, so it saves as much life as a cure gives.
        return context.amount(step, "amount", 1) * _PER_POINT["heal"]
    if verb == "inflict" and step.value in _PER_POINT:
        return context.amount(step, "amount", 1) * _PER_POINT[step.value]
    if verb == "inflict":
        book = rulebook(context.run)
        harmful = skills.is_harmful(book, book.status(step.value))
        size = context.amount(step, "amount", 1) + context.amount(step, "turns", 1) - 2
        return (2 * _ANY_OTHER_STEP + 5 * min(size, 10)) * (1 if harmful == at_a_foe else toll)
    if verb not in _PER_POINT:
        return -_ANY_OTHER_STEP if step.verb.harms and not at_a_foe else _ANY_OTHER_STEP
    worth = context.amount(step) * _PER_POINT[verb]
    if verb == "damage" and not at_a_foe:
        return worth * toll
    return worth * (sign if verb == "add" else 1)

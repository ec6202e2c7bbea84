"""What a bot would pay for something that it keeps: a rough reading of its steps in a usual fight.

Worths are in gold pieces.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from fivegates.kernel.run import Run
from fivegates.rules.actor import ActiveStatus, Actor
from fivegates.rules.effects import skills
from fivegates.rules.effects.rulebook import Effect, rulebook
from fivegates.rules.effects.steps import Step
from fivegates.rules.effects.targets import at_foes
from fivegates.rules.effects.triggers import Blow, StepContext

# A usual fight: its turns, its blows, and how often each trigger acts in it if not once.
_TURNS, _BLOW_DEALT, _BLOW_TAKEN = 5, 20, 8
_TIMES = {
    "before_dealt": _TURNS, "dealt": _TURNS, "turn_end": _TURNS, "before_taken": 4, "taken": 4,
    "skill_used": 2.5, "kill": 1.5, "fall": 0.25,
}  # fmt: skip
# Techniques leave the other turns to guarding, healing and moving.
_TURNS_FOR_SKILLS = 3.5
_CROWD = 1.4

# Life is carried from fight to fight, so a point saved is worth several dealt.
_HARM, _LIFE = 2.0, 6.0
_PER_POINT = {
    "revive": _LIFE, "heal": _LIFE, "soak": _LIFE, "strike": _HARM,
    "attack": _HARM * _BLOW_DEALT / 100, "finish": _HARM / 7, "grow": 50.0, "gold": 3.0,
    "steal": 3.0, "mana": 1.0, "strength": 30.0, "push": 1.0,
}  # fmt: skip
_PER_TURN = {"attack": _HARM, "defence": _LIFE, "dodge": _LIFE * _BLOW_TAKEN / 100}
_ANY_OTHER_STEP = 15.0
_A_SKILL = 15.0
_A_PAIRING = 8.0
_ASKED = re.compile(r"\b(?:has|stacks|gained)\.(\w+)")


def lasting_worth(run: Run, effect: Effect, owner: Actor) -> float:
    worth = _A_SKILL * len(effect.record.skills) + sum(effect.record.resists.values()) / 8
    return worth + _over(_context(run, effect, owner), _TURNS)


def kit_worth(run: Run, kit: Iterable[Effect], user: Actor) -> float:
    """Of skills that share a fight's turns: the best is used whenever it is ready, and so on."""
    left, worth = _TURNS_FOR_SKILLS, 0.0
    gains = ((_gain(run, it, user), it.record.cooldown + it.mana_cost / 2) for it in kit)
    for gain, wait in sorted(gains, reverse=True):
        uses = min((_TURNS + 1) / (1 + wait), left)
        left, worth = left - uses, worth + uses * max(gain, 0)
    return worth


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


def _context(run: Run, effect: Effect, owner: Actor) -> StepContext:
    blow = Blow(owner, owner, _BLOW_DEALT)
    return StepContext(run, owner, effect, owner, status=ActiveStatus(""), blow=blow, other=owner)


def _gain(run: Run, skill: Effect, user: Actor) -> float:
    """What one use gains over a plain attack."""
    context, aim = _context(run, skill, user), skills.aim_of(run, skill)
    worth = _over(context, 1) - _HARM * _BLOW_DEALT - _LIFE * skill.record.cost.get("life", 0)
    for step in skill.do:
        aimed = replace(step, to=step.to or ("other" if at_foes(aim) else "self"))
        crowd = _CROWD if (step.to or aim) == "foes" or skill.record.shape != "single" else 1
        worth += _step_worth(context, "do", aimed, False) * crowd * _odds(context, step)
    return float(worth)


def _over(context: StepContext, turns: float, on_a_foe: bool = False) -> float:
    """What the effect's changes and triggers gain the hero, over some turns of its bearer's."""
    effect = context.effect
    worth = 0.0
    for name, change in effect.changes.items():
        mirrored = {"attack": "defence", "defence": "attack"}.get(name, name)
        each = -_PER_TURN[mirrored] if on_a_foe else _PER_TURN[name]
        worth += change.read(context) * each * turns
    for trigger, steps in effect.on.items():
        times = _TIMES.get(trigger, 1) * turns / _TURNS
        for step in steps:
            acts = min(times, 1) if step.once or step.verb.name == "soak" else times
            worth += _step_worth(context, trigger, step, on_a_foe) * acts * _odds(context, step)
    return worth


def _odds(context: StepContext, step: Step) -> float:
    """How often it acts when it is reached. A status that it asks for is counted by `fit`."""
    odds = context.times(step) * (step.chance.read(context) / 100 if step.chance else 1)
    if step.condition:
        odds *= 0.15 if _ASKED.search(step.condition.text) else 0.4
    return float(odds)


def _step_worth(context: StepContext, trigger: str, step: Step, on_a_foe: bool) -> float:
    """To the hero, of one act of a step that the hero owns, or that lies `on_a_foe`."""
    verb = step.verb.name
    at_a_foe = (step.to == "other" or at_foes(step.to)) != on_a_foe
    if verb in ("add", "scale", "cap"):
        heros = (trigger == "before_dealt") != on_a_foe
        blow, each = (_BLOW_DEALT, _HARM) if heros else (_BLOW_TAKEN, -_LIFE)
        amount = context.amount(step)
        # Few blows reach a cap.
        added = {"add": amount, "scale": blow * (amount - 100) / 100, "cap": -blow / 16}
        return added[verb] * each
    if verb == "inflict":
        return _status_worth(context, step, at_a_foe)
    if verb == "damage":
        return context.amount(step) * (_HARM if at_a_foe else -_LIFE)
    if verb in _PER_POINT:
        return context.amount(step) * _PER_POINT[verb]
    return -_ANY_OTHER_STEP if step.verb.harms and not at_a_foe else _ANY_OTHER_STEP


def _status_worth(context: StepContext, step: Step, on_a_foe: bool) -> float:
    status = rulebook(context.run).status(step.value)
    if context.status and context.status.id:
        # One status that lays on another is read no deeper, since they may go in a ring.
        harmful = skills.is_harmful(rulebook(context.run), status)
        return _LIFE * (1 if harmful == on_a_foe else -1)
    turns = context.amount(step, "turns", status.record.turns) or _TURNS
    amount = context.amount(step, "amount", status.record.amount)
    lying = replace(context, effect=status, status=ActiveStatus(step.value, turns, amount))
    # The fight often ends before the status does.
    span = min(turns, (1 + turns) / 2)
    lost = span * status.record.skips * (_LIFE * _BLOW_TAKEN if on_a_foe else -_HARM * _BLOW_DEALT)
    return float(lost + _over(lying, span, on_a_foe))

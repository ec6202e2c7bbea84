"""Blows, lost life and healing, with the triggers that act on them in any scene.

A trigger can fell either side, or bring one back, so scenes look at life after each call.
"""

from fivegates.kernel.events import Value
from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor
from fivegates.rules.effects.rulebook import Effect, Profile, has_effects
from fivegates.rules.effects.statuses import clear
from fivegates.rules.effects.steps import LATE
from fivegates.rules.effects.triggers import Blow, chain_of, fire, profile_of, stat_of

_DEALT_LATE, _TAKEN_LATE = "before_dealt" + LATE, "before_taken" + LATE


def strike(
    run: Run, attacker: Actor, target: Actor, amount: int, line: str, **values: Value
) -> int:
    """Lands a blow and returns its damage. `line` gets `name`, `foe`, `amount` and `left`."""
    if run.chain is None and not (has_effects(run, attacker) or has_effects(run, target)):
        return _take_life(run, attacker, target, max(amount, 0), line, values)
    attacker_stood, target_stood = attacker.hp, target.hp
    with chain_of(run) as chain:
        chain.engaged += (attacker, target)
        dealer, taker = profile_of(run, attacker), profile_of(run, target)
        blow = apply_modifiers(run, attacker, target, amount, dealer, taker)
        if blow.changes:
            run.tell("said", "ability.changed", attacker.id, changes=", ".join(blow.changes))
        if blow.soaked:
            run.tell("said", "ability.soaked", target.id, amount=blow.soaked, name=target.name)
        blow.amount = _take_life(run, attacker, target, max(blow.amount, 0), line, values)
        chain.dealt += blow.amount * (len(chain.engaged) == chain.striking + 2)
        fire(run, "dealt", attacker, blow, target)
        fire(run, "taken", target, blow, attacker)
        del chain.engaged[-2:]
        if target_stood:
            _answer_fall(run, blow)
        if attacker_stood:
            _answer_fall(run, Blow(target, attacker, 0))
        chain.element = blow.element
    return blow.amount


def apply_modifiers(
    run: Run, attacker: Actor, target: Actor, amount: int, dealer: Profile, taker: Profile
) -> Blow:
    """The blow after resistance and both sides' `before_` triggers. A chain must be open.

    `dealer` and `taker` are the profiles of the two as it begins.
    """
    blow = Blow(attacker, target, amount, run.chain.element)
    # What this blow sets off is not of its element.
    run.chain.element = ""
    # Only a step that does more than arithmetic can give either of them further triggers.
    may_change = not (dealer.deals_plainly and taker.takes_plainly)
    if may_change or "before_dealt" in dealer.hooks:
        fire(run, "before_dealt", attacker, blow, target)
    if blow.element and (left := resisting(run, target, blow.element, blow.amount)) != blow.amount:
        alter(blow, run.text("ability.resists" if left < blow.amount else "ability.weak"), left)
    if may_change or taker.shapes_taken:
        fire(run, "before_taken", target, blow, attacker)
    if may_change or _DEALT_LATE in dealer.hooks:
        fire(run, "before_dealt", attacker, blow, target, late=True)
    if may_change or _TAKEN_LATE in taker.hooks:
        fire(run, "before_taken", target, blow, attacker, late=True)
    return blow


def dodges(run: Run, target: Actor) -> bool:
    """One who cannot dodge rolls no dice."""
    chance = stat_of(run, target, "dodge")
    return chance > 0 and run.dice.chance(chance)


def land(run: Run, attacker: Actor, target: Actor, harm: int, means: Effect) -> bool:
    """A step's blow, for a scene that has no wording of its own for one. False if dodged."""
    skill = means.name_for(attacker)
    if dodges(run, target):
        names = {"name": attacker.name, "foe": target.name, "skill": skill}
        run.tell("missed", "skill.dodged", attacker.id, target.id, 0, None, **names)
        return False
    strike(run, attacker, target, harm, "skill.hit", skill=skill)
    return True


def wound(run: Run, by: Actor, target: Actor, amount: int, cause: str) -> None:
    """Takes life with no blow, so neither defence nor a blow's triggers act on it."""
    amount = min(amount, target.hp)
    target.hp -= amount
    run.tell(
        "struck", "ability.wounded", by.id, target.id, amount,
        ability=cause, name=target.name, left=target.hp,
    )  # fmt: skip
    if not target.hp:
        target.felled_by = cause if by is target else by.name
        with chain_of(run) as chain:
            if not any(each is target for each in chain.engaged):
                _answer_fall(run, Blow(by, target, amount))


def heal(run: Run, actor: Actor, amount: int, line: str, **values: Value) -> int:
    """Restores life up to the maximum; returns how much. `line` gets `name`, `amount`, `left`."""
    gained = min(amount, actor.max_hp - actor.hp)
    actor.hp += gained
    run.tell("healed", line, actor.id, "", gained, None, name=actor.name, left=actor.hp, **values)
    return gained


def resisting(run: Run, target: Actor, element: str, amount: int) -> int:
    """What is left of damage of that element."""
    if not element:
        return amount
    return amount * (100 - profile_of(run, target).resists.get(element, 0)) // 100


def alter(blow: Blow, name: str, amount: int) -> bool:
    if amount == blow.amount:
        return False
    blow.changes += (f"{name} {max(amount, 0) - max(blow.amount, 0):+}",)
    blow.amount = amount
    return True


def _take_life(
    run: Run, attacker: Actor, target: Actor, amount: int, line: str, values: dict[str, Value]
) -> int:
    if amount >= target.hp > 0:
        target.felled_by = attacker.name
    target.hp = max(target.hp - amount, 0)
    run.tell(
        "struck", line, attacker.id, target.id, amount, None,
        name=attacker.name, foe=target.name, left=target.hp, **values,
    )  # fmt: skip
    return amount


def _answer_fall(run: Run, blow: Blow) -> None:
    victim, by, chain = blow.target, blow.attacker, run.chain
    if victim.hp or any(each is victim for each in chain.fallen):
        return
    chain.fallen.append(victim)
    if by is not victim:
        fire(run, "kill", by, blow, victim)
    fire(run, "fall", victim, blow, None if by is victim else by)
    if victim.hp:
        chain.fallen = [each for each in chain.fallen if each is not victim]
    else:
        clear(run, victim, "fight")

"""Blows and healing, and the triggers that let abilities act on them in any scene.

An ability can fell either side, or bring one back, so scenes look at life after each call.
"""

from collections.abc import Callable

from msgspec import Struct

from fivegates.kernel.events import Value
from fivegates.kernel.run import Run
from fivegates.rules.actor import Ability, Actor, EffectName, Trigger


class Blow(Struct):
    attacker: Actor
    target: Actor
    amount: int


def strike(
    run: Run, attacker: Actor, target: Actor, amount: int, line: str, **values: Value
) -> int:
    """Lands a blow and returns its damage. `line` gets `name`, `foe`, `amount` and `left`."""
    blow = Blow(attacker, target, amount)
    attacker_stood, target_stood = attacker.hp, target.hp
    _fire_both(run, "before_blow", blow)
    blow.amount = dealt = max(blow.amount, 0)
    target.hp = max(target.hp - dealt, 0)
    run.tell(
        "struck", line, attacker.id, target.id, dealt, None,
        name=attacker.name, foe=target.name, left=target.hp, **values,
    )  # fmt: skip
    _fire_both(run, "after_blow", blow)
    if target_stood and not target.hp:
        _fire_both(run, "defeated", blow)
    if attacker_stood and not attacker.hp:
        _fire_both(run, "defeated", Blow(target, attacker, 0))
    return dealt


def heal(run: Run, actor: Actor, amount: int, line: str, **values: Value) -> int:
    """Restores life up to the maximum; returns how much. `line` gets `name`, `amount`, `left`."""
    gained = min(amount, actor.max_hp - actor.hp)
    actor.hp += gained
    run.tell("healed", line, actor.id, "", gained, None, name=actor.name, left=actor.hp, **values)
    return gained


def fire(run: Run, trigger: Trigger, owner: Actor, blow: Blow | None = None) -> None:
    """Scenes call this for `start` and `turn_end`; `strike` fires the rest."""
    for ability in owner.abilities.copy():
        if ability.trigger != trigger:
            continue
        if blow and (ability.role == "dealing") != (blow.attacker is owner):
            continue
        if ability.chance == 100 or run.dice.chance(ability.chance):
            _EFFECTS[ability.effect](run, owner, ability, blow)


def _fire_both(run: Run, trigger: Trigger, blow: Blow) -> None:
    if blow.attacker.abilities or blow.target.abilities:
        fire(run, trigger, blow.attacker, blow)
        fire(run, trigger, blow.target, blow)


def _add(run: Run, owner: Actor, ability: Ability, blow: Blow | None) -> None:
    if blow:
        blow.amount += ability.amount


def _scale(run: Run, owner: Actor, ability: Ability, blow: Blow | None) -> None:
    if blow:
        blow.amount = blow.amount * ability.amount // 100


def _heal(run: Run, owner: Actor, ability: Ability, blow: Blow | None) -> None:
    if 0 < owner.hp < owner.max_hp and ability.amount > 0:
        heal(run, owner, ability.amount, "ability.healed", ability=ability.name)


def _wound(run: Run, owner: Actor, ability: Ability, blow: Blow | None) -> None:
    """Hurts the other end of the blow. It is no blow itself, so abilities cannot chain for ever."""
    if blow is None:
        return
    other = blow.target if blow.attacker is owner else blow.attacker
    amount = min(ability.amount, other.hp)
    if amount > 0:
        other.hp -= amount
        run.tell(
            "struck", "ability.wounded", owner.id, other.id, amount,
            ability=ability.name, name=other.name, left=other.hp,
        )  # fmt: skip


def _revive(run: Run, owner: Actor, ability: Ability, blow: Blow | None) -> None:
    """Works once, and is then spent."""
    if owner.hp == 0 and ability.amount > 0:
        owner.abilities.remove(ability)
        heal(run, owner, ability.amount, "ability.revived", ability=ability.name)


_EFFECTS: dict[EffectName, Callable[[Run, Actor, Ability, Blow | None], None]] = {
    "add": _add,
    "scale": _scale,
    "heal": _heal,
    "wound": _wound,
    "revive": _revive,
}

"""Blows and healing, and the triggers that let abilities act on them in any scene.

An ability can fell either side, or bring one back, so scenes look at life after each call.
"""

from collections.abc import Callable

from msgspec import Struct

from fivegates.kernel.content import LARGEST
from fivegates.kernel.events import Value
from fivegates.kernel.run import Run
from fivegates.rules.abilities import CHARGE, WARD, applies, modified
from fivegates.rules.actor import MODIFIERS, Ability, Actor, EffectName, Trigger


class Blow(Struct):
    attacker: Actor
    target: Actor
    amount: int
    changes: tuple[str, ...] = ()
    """What each ability has added to it, as `Owl's Eye +6`."""

    def other(self, end: Actor) -> Actor:
        return self.target if end is self.attacker else self.attacker


def strike(
    run: Run, attacker: Actor, target: Actor, amount: int, line: str, **values: Value
) -> int:
    """Lands a blow and returns its damage. `line` gets `name`, `foe`, `amount` and `left`."""
    blow = Blow(attacker, target, amount + attacker.stats.pop(CHARGE, 0))
    attacker_stood, target_stood = attacker.hp, target.hp
    _fire_both(run, "before_blow", blow)
    if blow.changes:
        run.tell("said", "ability.changed", attacker.id, changes=", ".join(blow.changes))
    blow.amount = max(blow.amount, 0)
    if soaked := min(target.stats.get(WARD, 0), blow.amount):
        target.stats[WARD] -= soaked
        blow.amount -= soaked
        run.tell("said", "ability.soaked", target.id, amount=soaked, name=target.name)
    dealt = blow.amount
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
    other = blow.other(owner) if blow else None
    for ability in owner.abilities.copy():
        if ability.trigger != trigger or not applies(ability, owner, other):
            continue
        if blow and (ability.role == "dealing") != (blow.attacker is owner):
            continue
        if ability.chance < 100 and not run.dice.chance(ability.chance):
            continue
        effect = _modify if ability.effect in MODIFIERS else _EFFECTS[ability.effect]
        if effect(run, owner, ability, blow):
            run.count(f"used {ability.name}")


def _fire_both(run: Run, trigger: Trigger, blow: Blow) -> None:
    if blow.attacker.abilities or blow.target.abilities:
        fire(run, trigger, blow.attacker, blow)
        fire(run, trigger, blow.target, blow)


# Each effect returns whether it changed anything. None strikes a blow, so none can set off another.


def _modify(run: Run, owner: Actor, ability: Ability, blow: Blow | None) -> bool:
    if blow is None or (amount := modified(blow.amount, ability, blow.target)) == blow.amount:
        return False
    blow.changes += (f"{ability.name} {max(amount, 0) - max(blow.amount, 0):+}",)
    blow.amount = amount
    return True


def _heal(run: Run, owner: Actor, ability: Ability, blow: Blow | None) -> bool:
    amount = ability.amount
    if ability.effect == "leech":
        amount = -(-amount * blow.amount // 100) if blow else 0
    wanted = 0 < owner.hp < owner.max_hp and amount > 0
    return wanted and heal(run, owner, amount, "ability.healed", ability=ability.name) > 0


def _wound(run: Run, owner: Actor, ability: Ability, blow: Blow | None) -> bool:
    other = blow.other(owner) if blow else owner
    # With no blow it is a price that the owner pays, which never kills.
    amount = min(ability.amount, other.hp if blow else other.hp - 1)
    if amount > 0:
        other.hp -= amount
        run.tell(
            "struck", "ability.wounded", owner.id, other.id, amount,
            ability=ability.name, name=other.name, left=other.hp,
        )  # fmt: skip
    return amount > 0


def _raise_to(run: Run, owner: Actor, ability: Ability, blow: Blow | None) -> bool:
    """Wards and charges do not stack, so waiting gains nothing."""
    if owner.stats.get(ability.effect, 0) >= ability.amount:
        return False
    owner.stats[ability.effect] = ability.amount
    _tell(run, f"ability.{ability.effect}", owner, ability, ability.amount)
    return True


def _plunder(run: Run, owner: Actor, ability: Ability, blow: Blow | None) -> bool:
    whose = blow.other(owner) if blow and ability.amount < 0 else owner
    amount = max(ability.amount, -whose.stats.get("gold", 0))
    if amount:
        whose.stats["gold"] = whose.stats.get("gold", 0) + amount
        _tell(run, "ability.gold" if amount > 0 else "ability.robbed", whose, ability, abs(amount))
    return amount != 0


def _focus(run: Run, owner: Actor, ability: Ability, blow: Blow | None) -> bool:
    amount = min(ability.amount, owner.stats.get("max_mana", 0) - owner.stats.get("mana", 0))
    if amount > 0:
        owner.stats["mana"] = owner.stats.get("mana", 0) + amount
        _tell(run, "ability.focus", owner, ability, amount)
    return amount > 0


def _grow(run: Run, owner: Actor, ability: Ability, blow: Blow | None) -> bool:
    amount = min(ability.amount, LARGEST - owner.max_hp) if owner.hp else 0
    if amount:
        owner.max_hp += amount
        owner.hp += amount
        _tell(run, "ability.grow", owner, ability, amount)
    return amount > 0


def _revive(run: Run, owner: Actor, ability: Ability, blow: Blow | None) -> bool:
    if owner.hp or not ability.amount:
        return False
    owner.abilities.remove(ability)
    heal(run, owner, ability.amount, "ability.revived", ability=ability.name)
    return True


def _tell(run: Run, line: str, actor: Actor, ability: Ability, amount: int) -> None:
    run.tell("said", line, actor.id, amount=amount, ability=ability.name, name=actor.name)


_EFFECTS: dict[EffectName, Callable[[Run, Actor, Ability, Blow | None], bool]] = {
    "heal": _heal,
    "leech": _heal,
    "wound": _wound,
    "ward": _raise_to,
    "charge": _raise_to,
    "plunder": _plunder,
    "focus": _focus,
    "grow": _grow,
    "revive": _revive,
}

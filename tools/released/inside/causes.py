"""Watches the release for the moments at which it gives a result that has since been corrected.

The watchers change nothing. `released/compare.py: CORRECTIONS` says what each name excuses.
"""

from typing import Any

from fivegates import Game, Run
from fivegates.rules import abilities, blows
from fivegates.rules.actor import Ability, Actor, Trigger, actors
from fivegates.scenes.journey.scene import Journey

_FIGHTS = ("battle", "duel", "swings")

_fire_both, _modify = blows._fire_both, blows._modify
_found: set[str] = set()
_modifiers: list[Ability] = []
_party: list[Actor] = []
_attacker: list[Actor] = []


def start(game: Game, seed: int, options: dict[str, Any]) -> tuple[Run, list[str]]:
    """Starts a run, and names the causes that were at work in its opening."""
    _found.clear()
    _party.clear()
    return game.start(seed, **options), sorted(_found)


def step(run: Run, command: str) -> list[str]:
    """Plays a command, and names the causes that were at work in it."""
    journey, scene = run.stack[0], run.scene
    _found.clear()
    _party[:] = journey.members(run) if isinstance(journey, Journey) else ()
    purses, name = [it.stats["gold"] for it in _party[1:]], run.scene_type.name
    gate = run.stack[1] if len(run.stack) > 1 else None
    run.step(command)
    if purses != [actors(run)[it.id].stats["gold"] for it in _party[1:]]:
        _found.add("companion's purse")
    won = name in _FIGHTS and all(it is not scene for it in run.stack)
    in_gate = any(it is gate for it in run.stack)
    hurt = any(it.hp < it.max_hp or it.stats["mana"] < it.stats["max_mana"] for it in _party)
    if won and in_gate and hurt and journey.perk(run, "mend"):
        _found.add("mending inside a gate")
    return sorted(_found)


def _watch_condition(ability: Ability, owner: Actor, other: Actor | None) -> bool:
    holds = abilities.applies(ability, owner, other)
    asks_companion = ability.when in ("rich", "poor") and any(owner is it for it in _party[1:])
    if asks_companion and holds != abilities.applies(ability, _party[0], other):
        _found.add("companion's purse")
    in_role = other is None or (ability.role == "dealing") == (owner is _attacker[0])
    if holds and in_role and ability.chance < 100 and _is_idle(ability, other):
        _found.add("idle ability's roll")
    return holds


def _is_idle(ability: Ability, other: Actor | None) -> bool:
    sized = ability.amount or ability.effect in ("scale", "cap")
    return not (ability.chance and sized) or (ability.effect == "leech" and other is None)


def _watch_modifier(run: Run, owner: Actor, ability: Ability, blow: blows.Blow) -> bool:
    _modifiers.append(ability)
    return _modify(run, owner, ability, blow)


def _watch_blow(run: Run, trigger: Trigger, blow: blows.Blow) -> None:
    _modifiers.clear()
    _attacker[:] = [blow.attacker]
    amount = blow.amount
    _fire_both(run, trigger, blow)
    if trigger == "before_blow":
        for ability in sorted(_modifiers, key=lambda it: it.effect == "finish"):
            amount = abilities.modified(amount, ability, blow.target)
        # Damage beyond what fells the target counts only for one who drinks a share of it.
        fatal = blow.target.hp + blow.target.stats.get(abilities.WARD, 0)
        drinks = any(it.effect == "leech" for it in blow.attacker.abilities + blow.target.abilities)
        if amount != blow.amount and (drinks or min(amount, blow.amount) < fatal):
            _found.add("finisher's order")


blows.applies, blows._modify, blows._fire_both = _watch_condition, _watch_modifier, _watch_blow

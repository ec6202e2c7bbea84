"""A blow in a battle: dodging, bracing, combinations and counters."""

from fivegates.kernel.events import Value
from fivegates.kernel.run import Run
from fivegates.rules.actor import ActiveStatus, Actor, standing
from fivegates.rules.blows import strike
from fivegates.rules.effects.rulebook import Effect
from fivegates.rules.effects.statuses import CHARGE, put
from fivegates.rules.effects.triggers import change, stat_of
from fivegates.scenes.battle.content import WEAPON, Combo, Move
from fivegates.scenes.battle.state import BattleState, move, stance


def land(
    battle: BattleState, run: Run, attacker: Actor, target: Actor, force: int, means: Effect | None
) -> bool:
    """`means` is None for a plain attack. False if the blow was dodged."""
    is_plain = means is None or isinstance(means.record, Move)
    values: dict[str, Value] = {}
    if means and not is_plain:
        values = dict.fromkeys(("spell", "skill"), means.name_for(attacker))
    if run.dice.chance(stat_of(run, target, "dodge")):
        line = "battle.dodged" if is_plain else "battle.spell_dodged"
        values.update(name=attacker.name, foe=target.name)
        run.tell("missed", line, attacker.id, target.id, 0, None, **values)
        return False
    if attacker.id in battle.commanded:
        _by_a_hero(battle, run, attacker, target, force, means, values)
        return True
    harm = battle.harm(run, attacker, target, force)
    saved = blocked(battle, run, means, harm) if target.id in battle.braced else 0
    line = "battle.hurt_braced" if saved else "battle.hurt" if is_plain else "skill.hit"
    terms = battle.harm_terms(run, attacker, target, force)
    strike(run, attacker, target, harm - saved, line, **values, **terms, blocked=saved)
    if gain := riposte(battle, run, target, saved):
        put(run, target, ActiveStatus(CHARGE, amount=target.status_amount(CHARGE) + gain))
    return True


def _by_a_hero(
    battle: BattleState,
    run: Run,
    hero: Actor,
    foe: Actor,
    force: int,
    means: Effect | None,
    values: dict[str, Value],
) -> None:
    element = run.chain.element if means else WEAPON
    line = "skill.hit" if means else "battle.hit"
    line = f"battle.{element}" if element in ("ice", "fire", "lightning") else line
    if joined := combo(battle, run, foe, element):
        run.count(f"combo {joined.name}")
        run.tell("said", "battle.combined", foe.id, combo=joined.name)

    def hit(target: Actor, force: int) -> None:
        terms = battle.harm_terms(run, hero, target, force)
        harm = battle.harm(run, hero, target, force)
        strike(run, hero, target, harm, line, **values, **terms, blocked=0)

    hit(foe, combined(force, joined))
    if joined and joined.stops:
        stop(run, foe)
    for other in standing(battle.opponents(run, hero)) if joined and joined.splash else ():
        if joined and other is not foe:
            hit(other, force * joined.splash // 100)


def combined(force: int, joined: Combo | None) -> int:
    return force * (100 + joined.bonus) // 100 if joined else force


def combo(battle: BattleState, run: Run, foe: Actor, element: str) -> Combo | None:
    """What a blow of that element, or of a `WEAPON`, would set off on the foe."""
    lying = [each.element for each in foe.statuses]
    combos = battle.rules(run).combos if lying else ()
    return next((each for each in combos if each.then == element and each.first in lying), None)


def stoppable(run: Run, foe: Actor) -> bool:
    chosen = move(run, foe)
    return chosen is not None and not chosen.record.steady


def stop(run: Run, foe: Actor) -> None:
    if foe.hp and foe.intent and (chosen := move(run, foe)) and stoppable(run, foe):
        foe.intent.stopped = True
        run.tell("said", "battle.stopped", foe.id, name=foe.name, move=chosen.name)


def blocked(battle: BattleState, run: Run, means: Effect | None, harm: int) -> int:
    """How much of that harm bracing stops."""
    return 0 if stance(means).pierces else (harm * battle.rules(run).brace + 50) // 100


def riposte(battle: BattleState, run: Run, hero: Actor, saved: int) -> int:
    """The charge that a hero gains for the next blow, by bracing against `saved` damage."""
    if not saved:
        return 0
    room = max(stat_of(run, hero, "attack") - hero.status_amount(CHARGE), 0)
    return min(saved * battle.rules(run).riposte // 100, room)


def counter_force(battle: BattleState, run: Run, monster: Actor) -> int:
    own = battle.base_figure(run, monster, "attack") * stance(move(run, monster)).counter
    return max((own + 50) // 100 + change(run, monster, "attack"), 0)


def attack(battle: BattleState, run: Run, hero: Actor, foe: Actor) -> None:
    """A hero's plain attack, which a monster on guard answers."""
    landed = land(battle, run, hero, foe, stat_of(run, hero, "attack"), None)
    if landed and foe.hp and stance(chosen := move(run, foe)).counter:
        run.count(f"{foe.kind} countered")
        run.tell("said", "battle.counters", foe.id, name=foe.name)
        if hero.hp:
            land(battle, run, foe, hero, counter_force(battle, run, foe), chosen)

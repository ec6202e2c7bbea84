"""The verbs that every game has. Each acts on one target, and says whether that did anything."""

from collections.abc import Callable

from fivegates.kernel.content import LARGEST
from fivegates.kernel.events import Kind, Value
from fivegates.rules import blows
from fivegates.rules.actor import ActiveStatus, Actor, add_gold, add_mana, gold_of, missing_mana
from fivegates.rules.effects import statuses
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.effects.steps import OUTSIDE_FIGHTS, Step, Takes, Verb, add_verb
from fivegates.rules.effects.triggers import Blow, StepContext, change, fire, perform
from fivegates.rules.items import is_spell

MOST_PUSH = 20
_NEVER_LETHAL = ("fight_start", "fight_end", *OUTSIDE_FIGHTS)
_IN_OWN_TURN = ("do", "skill_used", "before_dealt", "dealt", "kill")

Act = Callable[[StepContext, Step, Actor], bool]


def _tell(
    context: StepContext,
    step: Step,
    kind: Kind,
    line: str,
    whom: Actor,
    amount: int = 0,
    **values: Value,
) -> None:
    values |= {"ability": context.name(step), "name": whom.name, "by": context.owner.name}
    context.run.tell(kind, line, whom.id, "", amount, None, **values)


def force_of(context: StepContext, step: Step) -> int:
    """The damage of each blow of a `strike` or an `attack`, before defence and modifiers."""
    run, owner, size = context.run, context.owner, max(context.amount(step), 0)
    if step.verb.name == "attack":
        base = context.fight.base_figure(run, owner, "attack")
        return max((base * size + 50) // 100 + change(run, owner, "attack"), 0)
    if context.place == "do" and is_spell(run, context.effect.record):
        return size * (100 + context.fight.spell_growth(run) * (owner.level - 1)) // 100
    return size


def _strike(context: StepContext, step: Step, target: Actor) -> bool:
    run = context.run
    owner = context.owner
    chain = context.run.chain
    in_skill = context.place == "do"
    if not target.hp or (in_skill and not owner.hp):
        return False
    outer = chain.element, chain.striking, chain.dealt
    chain.element, chain.striking, chain.dealt = (
        context.effect.element_of(step),
        len(chain.engaged),
        0,
    )
    landed = context.fight.land(run, owner, target, force_of(context, step), context.effect)
    if in_skill:
        so_far = context.blow.amount if context.blow else 0
        context.blow = Blow(owner, target, so_far + chain.dealt, context.effect.element_of(step))
        context.struck += (target,) * landed
        context.dodgers += (target,) * (not landed)
    chain.element, chain.striking, chain.dealt = outer
    return landed


def take_life(context: StepContext, step: Step, target: Actor, amount: int) -> bool:
    """Takes life as `damage` does: with no blow, but with its event and the triggers of a fall.

    Says whether any was lost. It leaves 1 outside a fight, and as a fight starts or ends.
    """
    amount = blows.resisting(context.run, target, context.effect.element_of(step), amount)
    lethal = step.values.get("lethal", True) and context.place not in _NEVER_LETHAL
    if (amount := min(amount, target.hp - (not lethal))) > 0:
        blows.wound(context.run, context.owner, target, amount, context.name(step))
    return amount > 0


def _damage(context: StepContext, step: Step, target: Actor) -> bool:
    return take_life(context, step, target, context.amount(step))


def _is_hurt(context: StepContext, step: Step, target: Actor) -> bool:
    return 0 < target.hp < target.max_hp


def _heal(context: StepContext, step: Step, target: Actor) -> bool:
    if wanted := 0 < target.hp < target.max_hp and (amount := context.amount(step)) > 0:
        blows.heal(context.run, target, amount, "ability.healed", ability=context.name(step))
    return wanted


def _has_fallen(context: StepContext, step: Step, target: Actor) -> bool:
    return not target.hp and (
        context.place == "fall" or context.fight.can_rise(context.run, target)
    )


def _revive(context: StepContext, step: Step, target: Actor) -> bool:
    if wanted := _has_fallen(context, step, target) and (amount := context.amount(step)) > 0:
        blows.heal(context.run, target, amount, "ability.revived", ability=context.name(step))
        context.fight.risen(context.run, target)
    return wanted


def status_from(context: StepContext, step: Step, target: Actor) -> ActiveStatus | None:
    """What an `inflict` would lay on; None if its turns or its amount come to nothing."""
    record = rulebook(context.run).tables.statuses[step.value]
    turns = context.amount(step, "turns", record.turns)
    amount = context.amount(step, "amount", record.amount)
    if amount <= 0 or (turns <= 0 and "turns" in step.values):
        return None
    fresh = bool(turns) and target is context.owner and context.place in _IN_OWN_TURN
    return ActiveStatus(step.value, turns, amount, context.effect.element_of(step), fresh)


def _would_gain(context: StepContext, step: Step, target: Actor) -> bool:
    if not (new := status_from(context, step, target)):
        return False
    held, turns, amount = statuses.merged(context.run, target, new)
    immune = context.profile(target).resists.get(new.id, 0) == 100
    return not immune and (held is None or (held.turns, held.amount) != (turns, amount))


def _inflict(context: StepContext, step: Step, target: Actor) -> bool:
    run, new = context.run, status_from(context, step, target)
    # Its owner may be about to rise again.
    if not new or not (target.hp or target is context.owner):
        return False
    record = statuses.record_of(run, new)
    resistance = context.profile(target).resists.get(new.id, 0)
    if resistance == 100 or (resistance > 0 and run.dice.chance(resistance)):
        _tell(context, step, "said", "status.resisted", target, status=record.name)
        return False
    if not (held := statuses.put(run, target, new)):
        return False
    line = record.line or ("status.gained_for" if held.turns else "status.gained")
    # A line of a status's own may call its amount `by`, and its turns `rounds`.
    run.tell(
        "said", line, target.id, amount=held.amount, by=held.amount, name=target.name,
        ability=context.name(step), status=record.name, turns=held.turns, rounds=held.turns,
    )  # fmt: skip
    fire(run, "status_gained", target, other=context.owner, gained=new.id)
    return True


def _bears(context: StepContext, step: Step, target: Actor) -> bool:
    return any(each.id == step.value for each in target.statuses)


def _cure(context: StepContext, step: Step, target: Actor) -> bool:
    if wanted := _bears(context, step, target):
        target.statuses = [each for each in target.statuses if each.id != step.value]
        name = rulebook(context.run).status(step.value).name
        _tell(context, step, "said", "status.cured", target, status=name)
    return wanted


def _mana_change(context: StepContext, step: Step, target: Actor) -> int:
    return max(min(context.amount(step), missing_mana(target)), -target.stats.get("mana", 0))


def _mana(context: StepContext, step: Step, target: Actor) -> bool:
    if amount := _mana_change(context, step, target):
        add_mana(target, amount)
        line = "ability.focus" if amount > 0 else "ability.sapped"
        _tell(context, step, "said", line, target, abs(amount))
    return amount != 0


def _gold(context: StepContext, step: Step, target: Actor) -> bool:
    if amount := add_gold(context.run, target, context.amount(step)):
        line = "ability.gold" if amount > 0 else "ability.robbed"
        _tell(context, step, "said", line, target, abs(amount))
    return amount != 0


def _steal(context: StepContext, step: Step, target: Actor) -> bool:
    run = context.run
    if (amount := min(context.amount(step), gold_of(run, target))) > 0:
        add_gold(run, context.owner, -add_gold(run, target, -amount))
        _tell(context, step, "said", "ability.stolen", target, amount)
    return amount > 0


def _grow(context: StepContext, step: Step, target: Actor) -> bool:
    amount = max(min(context.amount(step), LARGEST - target.max_hp), 1 - target.max_hp)
    if not (amount and target.hp):
        return False
    target.max_hp += amount
    target.hp = min(target.hp + max(amount, 0), target.max_hp)
    line = "ability.grow" if amount > 0 else "ability.withered"
    _tell(context, step, "said", line, target, abs(amount))
    return True


def _train(context: StepContext, step: Step, target: Actor) -> bool:
    stat = step.verb.name
    before = target.stats.get(stat, 0)
    if amount := min(max(before + context.amount(step), 0), LARGEST) - before:
        target.stats[stat] = before + amount
        word = context.run.text(f"name.{stat}")
        _tell(
            context,
            step,
            "gained",
            "ability.trained",
            target,
            amount,
            stat=word,
            change=f"{amount:+}",
        )
    return amount != 0


def _altering(altered: Callable[[int, int, Actor], int]) -> Act:
    """`altered` is given the blow's damage, the step's number and the blow's target."""

    def act(context: StepContext, step: Step, owner: Actor) -> bool:
        blow = context.blow
        assert blow is not None
        amount = altered(blow.amount, context.amount(step), blow.target)
        return blows.alter(blow, context.name(step), max(min(amount, LARGEST**2), -(LARGEST**2)))

    return act


def _finished(damage: int, percent: int, target: Actor) -> int:
    left = target.hp - damage
    return max(damage, target.hp) if left * 100 <= target.max_hp * percent else damage


def _soak(context: StepContext, step: Step, owner: Actor) -> bool:
    blow, status = context.blow, context.status
    assert blow is not None
    if (amount := min(context.amount(step), blow.amount)) <= 0:
        return False
    blow.amount, blow.soaked = blow.amount - amount, blow.soaked + amount
    if status and status.amount > amount:
        status.amount -= amount
    elif status:
        owner.statuses = [each for each in owner.statuses if each is not status]
    return True


def _summon(context: StepContext, step: Step, target: Actor) -> bool:
    if called := context.fight.summon(context.run, context.owner, step.value):
        _tell(context, step, "noticed", "ability.summoned", called)
        fire(context.run, "fight_start", called)
    return called is not None


def _push(context: StepContext, step: Step, target: Actor) -> bool:
    tiles = max(min(context.amount(step), MOST_PUSH), -MOST_PUSH)
    movable = tiles and target.hp and target is not context.owner
    if moved := bool(movable) and context.fight.push(context.run, context.owner, target, tiles):
        _tell(context, step, "said", "ability.pushed" if tiles > 0 else "ability.pulled", target)
    return moved


def _interrupt(context: StepContext, step: Step, target: Actor) -> bool:
    intent, book = target.intent, rulebook(context.run)
    if not target.hp:
        return False
    stopped = context.fight.interrupt(context.run, target)
    if intent and intent.skill and not (intent.stopped or book.effect(intent.skill).record.steady):
        stopped = intent.stopped = True
    if stopped:
        _tell(context, step, "said", "ability.interrupted", target)
    return stopped


def _withdraw(context: StepContext, step: Step, target: Actor) -> bool:
    gold = target.stats.get("gold", 0)
    if gone := bool(target.hp) and context.fight.withdraw(context.run, target):
        line = "ability.burst" if step.verb.name == "burst" else "ability.fled"
        line = "ability.fled_with" if gold and step.verb.name == "flee" else line
        _tell(context, step, "defeated", line, target, gold=gold)
    return gone


def _call(context: StepContext, step: Step, target: Actor) -> bool:
    aimed, context.aimed = context.aimed, [target]
    acted = [perform(context, each) for each in step.value]
    context.aimed = aimed
    return any(acted)


def add_stock() -> None:
    blow: dict[str, Takes] = {"element": "element"}
    stock = [
        *(
            Verb(
                name=it, takes="amount", act=_strike, options=blow, harms=True, strikes=True,
                fight_only=True,
            )
            for it in ("strike", "attack")
        ),
        Verb(
            name="damage", takes="amount", act=_damage, harms=True,
            options={"element": "element", "lethal": "flag"},
        ),
        Verb(name="heal", takes="amount", act=_heal, wanted=_is_hurt),
        Verb(name="revive", takes="amount", act=_revive, wanted=_has_fallen),
        Verb(
            name="inflict", takes="status", act=_inflict, wanted=_would_gain,
            options={"turns": "amount", "amount": "amount"},
        ),
        Verb(name="cure", takes="status", act=_cure, wanted=_bears),
        Verb(name="mana", takes="signed", act=_mana, wanted=lambda *it: _mana_change(*it) != 0),
        Verb(name="gold", takes="signed", act=_gold),
        Verb(name="steal", takes="amount", act=_steal, harms=True, fight_only=True),
        Verb(name="grow", takes="signed", act=_grow),
        *(Verb(name=it, takes="signed", act=_train) for it in ("strength", "dexterity", "agility")),
        Verb(name="add", takes="signed", stage=1, act=_altering(lambda it, by, _: it + by)),
        Verb(name="scale", takes="amount", stage=2, act=_altering(lambda it, n, _: it * n // 100)),
        Verb(
            name="cap", takes="amount", stage=3,
            act=_altering(lambda it, by, target: min(it, target.max_hp * by // 100)),
        ),
        Verb(name="finish", takes="amount", stage=4, act=_altering(_finished)),
        Verb(name="soak", takes="amount", stage=5, act=_soak),
        Verb(name="summon", takes="enemy", act=_summon, fight_only=True),
        Verb(name="push", takes="signed", act=_push, harms=True, fight_only=True),
        Verb(name="interrupt", takes="true", act=_interrupt, harms=True, fight_only=True),
        Verb(name="flee", takes="true", act=_withdraw, fight_only=True),
        Verb(name="burst", takes="true", act=_withdraw, fight_only=True),
        Verb(name="call", takes="steps", act=_call),
    ]  # fmt: skip
    for verb in stock:
        add_verb(verb)

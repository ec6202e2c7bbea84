"""What would happen: the real steps, run on a copy of the fight with dice that try every branch."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import astuple

from fivegates.kernel.odds import branches
from fivegates.kernel.run import Run
from fivegates.rules.actor import ActiveStatus, Actor, actors, gold_of
from fivegates.rules.blows import apply_modifiers, resisting
from fivegates.rules.effects import skills, statuses, turns
from fivegates.rules.effects.fight import fight_of, with_fresh_events
from fivegates.rules.effects.rulebook import Effect, has_effects, rulebook
from fivegates.rules.effects.steps import BEFORE_A_BLOW
from fivegates.rules.effects.triggers import (
    Blow,
    StepContext,
    chain_of,
    profile_of,
    stat_of,
    stats_of,
)

MOST_BRANCHES = 400
"""For each act. Past this, a forecast rests on the branches that it has tried."""
_HORIZON = 3
"""How many turns of a status a bot counts on."""

Act = Callable[[Run], object]


class Future(NamedTuple):
    chance: float
    run: Run


def twin(run: Run) -> Run:
    return fight_of(run).twin(run)


def fighters(run: Run) -> list[Actor]:
    heroes, enemies = fight_of(run).sides(run)
    return [*heroes, *enemies]


def find(run: Run, actor: Actor) -> Actor:
    """The same fighter in a copy of the fight; a fresh copy of one who is not in it."""
    found = actors(run).get(actor.id) or next(
        (it for it in fighters(run) if it.id == actor.id), None
    )
    return found or actor.twin()


def effects_state_key(run: Run, everyone: Sequence[Actor]) -> Hashable:
    """For a scene's `key`: all that effects can change or read of these fighters, besides life.

    Gold and mana count only where something can read them, or each theft would be a new state.
    """
    if not any(each.items or has_effects(run, each) for each in everyone):
        return None
    reads = frozenset[str]().union(*[profile_of(run, each).reads for each in everyone])
    return tuple(
        (
            each.max_hp, each.level, *each.abilities, *each.gear.values(), *each.relics,
            *map(astuple, each.statuses), *each.spent, *each.cooldowns.items(),
            each.intent and astuple(each.intent),
            "gold" in reads and gold_of(run, each),
            ("mana" in reads or bool(skills.known(run, each))) and each.stats.get("mana"),
            *map(each.stats.get, ("strength", "dexterity", "agility")),
        )
        for each in everyone
    )  # fmt: skip


def futures(run: Run, acts: Sequence[Act]) -> list[Future]:
    """Each outcome of doing these acts in order, with its chance. Equal states are merged."""
    # Most forecasts roll no dice, and need only one copy.
    whole = branches(run, lambda it: [act(it) for act in acts], _with_events)
    chance, after, _ = next(whole)
    if chance == 1:
        return [Future(1.0, after)]
    if len(acts) == 1:
        rest = (Future(*it[:2]) for it in islice(whole, MOST_BRANCHES - 1))
        return _joined([Future(chance, after), *rest])
    reached = [Future(1.0, run)]
    for act in acts:
        tried = (
            Future(so_far * chance, after)
            for so_far, before in reached
            for chance, after, _ in branches(before, act, _with_events)
        )
        reached = _joined(list(islice(tried, MOST_BRANCHES)))
    return reached


def _with_events(run: Run) -> Run:
    copy = twin(run)
    copy.events = run.events.copy() if run.imagined else []
    copy.imagined = True
    return copy


def _joined(reached: list[Future]) -> list[Future]:
    if len(reached) == 1:
        return reached
    joined: dict[Hashable, Future] = {}
    for chance, run in reached:
        everyone = fighters(run)
        key = *((it.hp, taken(run, it)) for it in everyone), effects_state_key(run, everyone)
        joined[key] = Future(chance + (joined[key].chance if key in joined else 0), run)
    return list(joined.values())


def taken(run: Run, actor: Actor) -> int:
    """The damage that a fighter has taken in an imagined run, be it more than its life."""
    key = actor.id
    return sum([it.amount for it in run.events if it.target == key and it.kind == "struck"])


def worst(
    run: Run, attacker: Actor, target: Actor, amount: int, warded: bool = True, element: str = ""
) -> int:
    """The most damage that a blow of `amount`, struck now, can deal; or could with no ward."""
    dealer, taker = profile_of(run, attacker), profile_of(run, target)
    if not (dealer.shapes_dealt or taker.shapes_taken):
        return max(resisting(run, target, element, amount), 0)
    if warded and dealer.deals_plainly and taker.takes_plainly:
        # No fighter can change, so none need be copied.
        with chain_of(with_fresh_events(run)) as chain:
            chain.element = element
            shaped = apply_modifiers(chain.run, attacker, target, amount, dealer, taker)
        return max(shaped.amount, 0)

    def blow(trial: Run) -> int:
        by, struck = find(trial, attacker), find(trial, target)
        struck.statuses = [it for it in struck.statuses if warded or it.id != statuses.WARD]
        both = profile_of(trial, by), profile_of(trial, struck)
        with chain_of(trial) as chain:
            chain.element = element
            return max(apply_modifiers(trial, by, struck, amount, *both).amount, 0)

    return max(dealt for _, _, dealt in islice(branches(run, blow, twin), MOST_BRANCHES))


def using(user: Actor, skill: Effect, aimed: Actor | None) -> Act:
    return lambda run: skills.use(run, find(run, user), skill, aimed and find(run, aimed))


def worth(run: Run, user: Actor, act: Act) -> float:
    """What an act would gain the user's side on average, in points of life. Bots choose by it."""
    return mean_advantage(futures(run, [act]), user) - advantage(run, user)


def mean_advantage(reached: list[Future], user: Actor) -> float:
    total = sum(chance * advantage(after, find(after, user)) for chance, after in reached)
    return total / sum(chance for chance, _ in reached)


def best_skill(
    run: Run, user: Actor, among: Iterable[Effect]
) -> tuple[float, Effect, Actor | None] | None:
    """The best of these skills with its worth and target; None if none would gain anything."""
    uses = [*skills.wanted_uses(run, user, among)]
    now = advantage(run, user) if uses else 0
    priced = ((mean_advantage(futures(run, [using(user, *it)]), user) - now, *it) for it in uses)
    return max((it for it in priced if it[0] > 0), key=lambda it: it[0], default=None)


def chance_to_stop(run: Run, user: Actor, skill: Effect, aimed: Actor) -> float:
    """The chance that the skill makes its target lose the next turn; 0 if it is lost already."""

    def stopped(it: Run) -> bool:
        actor = find(it, aimed)
        skips = any(statuses.record_of(it, each).skips for each in actor.statuses)
        return skips or bool(actor.intent and actor.intent.stopped)

    reached = () if stopped(run) else futures(run, [using(user, skill, aimed)])
    return sum(chance for chance, after in reached if stopped(after))


def advantage(run: Run, user: Actor) -> float:
    fight = fight_of(run)
    ours = sum(_strength(run, each) for each in fight.allies(run, user))
    return ours - sum(_strength(run, each) for each in fight.opponents(run, user))


def _strength(run: Run, actor: Actor) -> float:
    """A fighter's value in points of life: life after a few turns of statuses, plus its stats."""
    if not actor.hp:
        return 0
    blow, defence, dodge = stats_of(run, actor, "attack", "defence", "dodge")
    lost = int(bool(actor.intent and actor.intent.stopped))
    guard = defence + actor.max_hp * dodge / 400
    total, ticks = actor.hp + guard, False
    for each in actor.statuses:
        effect, span = rulebook(run).status(each.id), min(each.turns or _HORIZON, _HORIZON)
        lost += span * statuses.record_of(run, each).skips
        ticks = ticks or "turn_end" in effect.on
        if effect.on.keys() - {"turn_end"}:
            size = _scaled(run, actor, each, span) or max(each.amount, span)
            total += -size if skills.is_harmful(rulebook(run), effect) else size
    if ticks:
        later = futures(run, [lambda it: turns.end_turn(it, find(it, actor))] * _HORIZON)
        total += sum(chance * (find(after, actor).hp - actor.hp) for chance, after in later)
    return total + blow * (2 - lost)


def _scaled(run: Run, bearer: Actor, status: ActiveStatus, span: int) -> float:
    """The damage that a status adds to plain blows or takes off them, where it works by percent."""
    effect, total = rulebook(run).status(status.id), 0.0
    for trigger in BEFORE_A_BLOW:
        for step in effect.on.get(trigger, ()):
            if step.verb.name == "scale":
                others = fight_of(run).opponents(run, bearer)
                dealers = others if trigger == "before_taken" else [bearer]
                force = max((stat_of(run, it, "attack") for it in dealers), default=0)
                blow = Blow(bearer, bearer, force)
                context = StepContext(run, bearer, effect, bearer, trigger, status, blow, bearer)
                total += force * abs(context.amount(step) - 100) / 100 * (1 if step.once else span)
    return total

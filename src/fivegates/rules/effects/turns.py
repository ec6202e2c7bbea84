"""What every scene calls as a fight begins, as a turn passes, and as the fight ends."""

from collections.abc import Iterable

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor
from fivegates.rules.effects import statuses
from fivegates.rules.effects.rulebook import has_effects
from fivegates.rules.effects.steps import THIS_FIGHT
from fivegates.rules.effects.triggers import fire


def begin_fight(run: Run, fighters: Iterable[Actor]) -> None:
    for each in fighters:
        if each.hp:
            fire(run, "fight_start", each)


def is_held(run: Run, actor: Actor) -> bool:
    """Whether a status will cost it its next turn."""
    return bool(actor.statuses) and any(statuses.record_of(run, it).skips for it in actor.statuses)


def loses_turn(run: Run, actor: Actor) -> bool:
    """Asked as its turn comes. If so the scene skips its action, and still calls `end_turn`."""
    if not (actor.statuses and is_held(run, actor)):
        return False
    held = next(each for each in actor.statuses if statuses.record_of(run, each).skips)
    cause, run.source = run.source, held.id
    name = statuses.record_of(run, held).name
    run.tell("said", "status.skipped", actor.id, name=actor.name, status=name)
    run.source = cause
    statuses.count_down(run, actor, lambda status, record: record.skips)
    return True


def end_turn(run: Run, actor: Actor, in_rounds: bool = False) -> None:
    """`in_rounds` says that the scene calls `end_round` too."""
    if not has_effects(run, actor):
        return
    before = [each for each in actor.statuses if not each.fresh]
    fire(run, "turn_end", actor)
    if actor.statuses:
        # One that costs turns is counted as they are lost, so that it costs all of them.
        statuses.count_down(
            run,
            actor,
            lambda status, record: (
                any(status is each for each in before)
                and not (record.skips or (in_rounds and record.counts == "rounds"))
            ),
        )
        for each in actor.statuses:
            each.fresh = False
    if actor.cooldowns:
        actor.cooldowns = {path: left - 1 for path, left in actor.cooldowns.items() if left > 1}


def end_round(run: Run, actor: Actor) -> None:
    if actor.statuses:
        statuses.count_down(run, actor, lambda _, it: it.counts == "rounds" and not it.skips)


def end_fight(run: Run, fighters: Iterable[Actor]) -> None:
    """For those who go on from it. Nothing that acts now can fell them."""
    for each in fighters:
        if not (has_effects(run, each) or each.spent):
            continue
        if each.hp:
            fire(run, "fight_end", each)
        each.spent = [mark for mark in each.spent if not mark.endswith(THIS_FIGHT)]
        statuses.clear(run, each, "fight")
        each.cooldowns, each.intent = {}, None


def end_encounter(run: Run, fighters: Iterable[Actor]) -> None:
    for each in fighters:
        statuses.clear(run, each, "fight", "encounter")

"""Gaining statuses, counting them down, and losing them."""

from collections.abc import Callable

from fivegates.kernel.content import LARGEST
from fivegates.kernel.run import Run
from fivegates.rules.actor import ActiveStatus, Actor
from fivegates.rules.effects.records import Status
from fivegates.rules.effects.rulebook import rulebook

MOST_STATUSES = 200
WARD = "ward"
CHARGE = "charge"


def record_of(run: Run, status: ActiveStatus) -> Status:
    return rulebook(run).tables.statuses[status.id]


def merged(run: Run, actor: Actor, new: ActiveStatus) -> tuple[ActiveStatus | None, int, int]:
    """The status that `new` would stack onto, if any, and the turns and amount that result."""
    stacking = record_of(run, new).stacking
    held = next((it for it in actor.statuses if it.id == new.id), None)
    if held is None or stacking == "separate":
        return None, new.turns, new.amount
    turns = held.turns + new.turns if stacking == "extend" else max(held.turns, new.turns)
    amount = held.amount + new.amount if stacking == "add" else max(held.amount, new.amount)
    return held, min(turns, LARGEST) if held.turns and new.turns else 0, min(amount, LARGEST)


def put(run: Run, actor: Actor, new: ActiveStatus) -> ActiveStatus | None:
    """Lays a status on by its rule for stacking. None if that changes nothing."""
    held, turns, amount = merged(run, actor, new)
    if held is None:
        if len(actor.statuses) >= MOST_STATUSES:
            return None
        actor.statuses.append(new)
        if record_of(run, new).lasts == "run":
            actor.gain(new.id)
        return new
    if (held.turns, held.amount) == (turns, amount):
        return None
    held.turns, held.amount, held.element = turns, amount, new.element or held.element
    return held


def count_down(run: Run, actor: Actor, due: Callable[[ActiveStatus, Status], bool]) -> None:
    for each in actor.statuses.copy():
        record = record_of(run, each)
        if not (each.turns and due(each, record)):
            continue
        if each.turns > 1:
            each.turns -= 1
            continue
        actor.statuses = [it for it in actor.statuses if it is not each]
        cause, run.source = run.source, each.id
        run.tell("said", "status.ended", actor.id, name=actor.name, status=record.name)
        run.source = cause


def clear(run: Run, actor: Actor, *spans: str) -> None:
    """Takes off the statuses that last for one of these."""
    if actor.statuses:
        actor.statuses = [it for it in actor.statuses if record_of(run, it).lasts not in spans]

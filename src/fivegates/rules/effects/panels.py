"""Parts of a view that say the same of a fighter in any scene."""

from fivegates.kernel.run import Run
from fivegates.kernel.view import Meter
from fivegates.rules.actor import Actor
from fivegates.rules.effects import skills, wording
from fivegates.rules.effects.rulebook import rulebook


def mana(run: Run, actor: Actor) -> tuple[Meter, ...]:
    """Nothing for one who has no use for any."""
    most = actor.stats.get("max_mana", 0)
    if not (most and any(it.mana_cost for it in skills.known(run, actor).values())):
        return ()
    return (Meter(run.text("name.mana").capitalize(), actor.stats.get("mana", 0), most, "magic"),)


def about(run: Run, actor: Actor) -> str:
    """What its own record, its gear and its skills do."""
    book = rulebook(run)
    paths = [*actor.abilities, *(book.gear[it] for it in actor.gear.values() if it in book.gear)]
    lines = [wording.about(run, book.effect(it).record, actor) for it in paths]
    for skill in skills.known(run, actor).values():
        lines.append(f"{skill.name}: {wording.about(run, skill.record, actor)}")
    return " ".join(filter(None, lines))

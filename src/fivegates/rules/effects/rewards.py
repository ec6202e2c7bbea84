"""The steps that a room, a spoil or a troop gives once its fight is won."""

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, standing
from fivegates.rules.effects.fight import fight_of
from fivegates.rules.effects.records import Rewarding
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.effects.triggers import StepContext, chain_of, perform
from fivegates.rules.effects.wording import describe_steps


def give(run: Run, source: Rewarding, winner: Actor) -> None:
    if not source.reward:
        return
    effect, stood = rulebook(run).of(source), standing(fight_of(run).allies(run, winner))
    with chain_of(run):
        for step in effect.do:
            perform(StepContext(run, winner, effect, winner, "reward"), step)
    # The steps never kill, but a trigger that they set off could, with no fight left to lose.
    for each in stood:
        if not each.hp:
            each.hp, each.felled_by = 1, ""


def described(run: Run, source: Rewarding, winner: Actor) -> list[str]:
    """Its steps in words, to join a list of what else is won; empty if it has none."""
    if not source.reward:
        return []
    effect = rulebook(run).of(source)
    return [describe_steps(run, effect, effect.do, winner)]

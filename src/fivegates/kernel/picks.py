"""What the `search` bot does when it may keep one of several rewards: it tries each in fights."""

from contextlib import suppress

from fivegates.kernel.bots import Bot
from fivegates.kernel.errors import Refused
from fivegates.kernel.fair import fair_copy
from fivegates.kernel.run import Run
from fivegates.kernel.trials import Future, Plan, Trials, lives

_FALLS = 16
"""A reward is judged by the life that is left once so many have fallen, so that speed counts."""
_MOST_STEPS = 2500


def forgone(run: Run, command: str) -> list[str]:
    """Where the command gains something and rules out all others with its verb, those others."""
    verb = command.partition(" ")[0]
    others = [it for it in run.commands() if it != command and it.partition(" ")[0] == verb]
    if not others:
        return []
    after = fair_copy(run, command)
    with suppress(Refused):
        has_gained = any(it.kind == "gained" for it in after.step(command))
        if has_gained and (after.outcome or not set(others) & set(after.commands())):
            return others
    return []


def choose(bot: Bot, run: Run, habit: str, others: list[str]) -> str:
    return "".join(Trials(bot, run, (habit,), _play).best([(it,) for it in others])) or habit


def _play(run: Run, plan: Plan, habit: Bot) -> Future:
    falls, last = 0, run.steps + _MOST_STEPS
    with suppress(Refused):
        run.step(plan[0])
        while not run.outcome and falls < _FALLS and run.steps < last:
            falls += sum(it.kind == "defeated" for it in run.step(habit.choose(run)))
    if run.outcome:
        return Future(1 if run.outcome == "won" else min(falls / _FALLS, 1) / 2 - 1)
    ours = lives(run.view(), "ally")
    return Future(sum(it.value for it in ours) / (sum(it.most for it in ours) or 1))

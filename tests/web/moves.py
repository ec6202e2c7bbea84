"""A bot's advice as a player must give it: by what each screen offers, and nothing else."""

from contextlib import suppress
from itertools import product
from unittest.mock import patch

import fivegates
from fivegates.kernel.errors import Refused
from fivegates.scenes.journey import bots
from fivegates.scenes.market.scene import outgrown

# These only open a menu or turn the aim. Bots skip them.
OPENERS = ("travel", "cast", "throw", "next")
MOST_FOES = 6
SEEDS = 30


def offered(view):
    """The commands of the rows, the controls and the answers to what they ask."""
    if view.clock:
        return [view.clock.command]
    rows = [it.command for it in view.menu.choices if it.enabled] if view.menu else []
    commands = []
    # Backwards, since a step into a wall may do just what waiting does.
    for command in (*rows, *(it.command for it in reversed(view.controls))):
        answers = view.questions[command].choices if command in view.questions else ()
        commands += [it.command for it in answers] or [command]
    return commands


def after(run, *commands):
    with suppress(Refused):
        twin = run.copy()
        for command in commands:
            twin.step(command)
        return twin
    return None


def way_to(run, command):
    """Offered commands that end in this one, or in one that leaves the very same state."""
    commands = offered(run.view())
    if command in commands:
        return [command]
    for opener, times in product(filter(commands.__contains__, OPENERS), range(1, MOST_FOES)):
        if (opened := after(run, *[opener] * times)) and command in offered(opened.view()):
            return [*[opener] * times, command]
    wanted = after(run, command).digest()
    for other in commands:
        if (twin := after(run, other)) and twin.digest() == wanted:
            return [other]
    raise AssertionError(f"Step {run.steps}: nothing gives {command!r}, among {commands}.")


def worth_selling(items, hero):
    """The bot also sells gear that fetches nothing, which no screen offers to do."""
    spares = outgrown(items, hero)
    return spares if any(items.by_id[key].price for key in spares) else []


def played(game, options, seed=0, steps=5000):
    """A run whose history can be tapped. Steps seed dice, so it is not the bot's own run."""
    game = fivegates.load(game)
    run, bot = game.start(seed, **options), game.bot("skilled")
    with patch.object(bots, "outgrown", worth_selling):
        while not run.outcome and (run.steps < steps or run.view().clock):
            for command in way_to(run, bot.choose(run)):
                run.step(command)
    return run


def won(game, options):
    runs = (played(game, options, seed) for seed in range(SEEDS))
    run = next((it for it in runs if it.outcome == "won"), None)
    assert run, f"The bot wins none of {SEEDS} seeds."
    return run

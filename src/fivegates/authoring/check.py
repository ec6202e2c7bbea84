"""Finds the faults of a pack that only play shows."""

import math
import time
from collections.abc import Mapping
from typing import NamedTuple

from fivegates.kernel.errors import Error
from fivegates.kernel.game import Game
from fivegates.kit import views
from fivegates.kit.trial import Trial

UNTRIED = "not tried"
SEEDS = 3
STEPS = 2000
_STEPS_FOR_A_CHOICE = 100
_LOOK_EVERY = 25


class Plan(NamedTuple):
    trial: Trial
    bot: str
    seed: int
    option: str = ""
    """The option whose choice it tries, if it is only an opening."""


class Playtest(NamedTuple):
    bot: str
    seed: int
    options: Mapping[str, object]
    outcome: str
    """`won`, `lost`, `unfinished`, `failed` or `UNTRIED`."""
    failure: str = ""


def plans(game: Game, options: Mapping[str, object]) -> list[Plan]:
    """A few runs by every bot, and the start of a run with each choice of each option, since packs
    add to those. Every bot has had one run before any has its second, in case time runs out."""
    trial = Trial(game, options, 1, STEPS)
    runs = [Plan(trial, bot, seed) for seed in range(SEEDS) for bot in game.bot_names]
    openings = [
        Plan(
            Trial(game, {**options, it.name: pick.value}, 1, _STEPS_FOR_A_CHOICE),
            "skilled",
            0,
            it.name,
        )
        for it in game.options
        if it.name not in options and (it.type == "choice" or it.low <= 1)
        for pick in it.choices
    ]
    return [*runs[: len(game.bot_names)], *openings, *runs[len(game.bot_names) :]]


def playtest(trial: Trial, bot: str, seed: int, until: float = math.inf) -> Playtest:
    """`until` is by the clock of processor time."""
    try:
        shown = None
        for run, command in trial.play(bot, seed):
            views.check_events(run)
            if run.scene is not shown or run.steps % _LOOK_EVERY == 0 or not command:
                shown = run.scene
                views.check_view(run)
                if command and time.process_time() >= until:
                    return Playtest(bot, seed, trial.options, UNTRIED)
        trial.game.restore(run.snapshot())
    except Exception as error:
        # Whatever content makes the rules do, its author gets a line and not a traceback.
        cause = str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}"
        return Playtest(bot, seed, trial.options, "failed", cause)
    return Playtest(bot, seed, trial.options, run.outcome or "unfinished")

"""A batch of runs: the one unit of work, in this process, in another, or on a cluster."""

import time
import traceback
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import msgspec

from fivegates import catalog
from fivegates.kernel.errors import BadFile, Error, Refused
from fivegates.kernel.game import Game
from fivegates.kernel.observer import observer_for
from fivegates.kernel.save import Changes
from fivegates.lab.bots import bot_named
from fivegates.lab.health import Pulse
from fivegates.lab.pace import Pace
from fivegates.lab.tally import Tally

MAX_STEPS = 100_000


class Crash(Error):
    """A bot or a game failed in a run."""


class Variant(NamedTuple):
    """A game with its packs and tweaks, in a form that travels: workers need none of the files."""

    game: str
    rules: int
    changes: bytes

    @staticmethod
    def of(game: Game, tweaks: Mapping[str, object] | None = None) -> "Variant":
        changes = Changes(
            game.changes.packs, {**game.changes.tweaks, **(tweaks or {})}, game.changes.edition
        )
        return Variant(game.id, game.blueprint.rules_version, msgspec.json.encode(changes))

    def decoded(self) -> Changes:
        return msgspec.json.decode(self.changes, type=Changes)


class Setup(NamedTuple):
    """How each run is played."""

    options: Mapping[str, object]
    bot: str = "skilled"
    seed: str = "0"
    max_steps: int = MAX_STEPS
    charted: int = 0
    """How many of the first runs have their health sampled, which builds views."""
    timed: int = 0
    """How many of the first runs have their prompts and playing time counted, likewise."""
    surveyed: bool = False
    """Whether an observer follows each run."""
    paired: bool = False
    """Whether to keep which runs were won, at a bit for each."""

    def seed_of(self, number: int) -> str:
        return f"{self.seed}-{number}"


def play(variant: Variant, setup: Setup, numbers: range) -> tuple[Tally, float]:
    """The tally of the runs with those numbers, and the seconds that they took."""
    game, tally = _load(variant), Tally()
    began = time.perf_counter()
    for number in numbers:
        seed, pulse, pace = setup.seed_of(number), Pulse(), Pace()
        choose = bot_named(game, setup.bot, seed).choose
        charted, timed = number < setup.charted, number < setup.timed
        run = None
        try:
            run = game.start(seed, **setup.options)
            observer = observer_for(run) if setup.surveyed else None
            while run.outcome is None and run.steps < setup.max_steps:
                if charted:
                    pulse.take(run)
                scene, command = run.stack[-1], choose(run)
                if timed:
                    pace.take(run, command)
                if (run.step(command) or run.stack[-1] is not scene) and observer:
                    observer.look()
        except (Exception, SystemExit) as error:
            raise crash(seed, run.steps if run else 0, error) from error
        tally.note(number, run, pulse.curve())
        if observer:
            tally.survey.note(observer)
        if timed:
            tally.survey.time(run, pace)
        if setup.paired and run.outcome == "won":
            tally.winners |= 1 << number
    return tally, time.perf_counter() - began


def crash(seed: str, step: int, error: BaseException) -> Crash:
    return Crash(f"The run with seed {seed} crashed at step {step}: {_cause(error)}")


def _cause(error: BaseException) -> str:
    if isinstance(error, Refused):
        return f"the bot's command was refused. {error} A bot picks from run.commands()."
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{error!r} at {frame.filename}:{frame.lineno}."


@lru_cache(16)
def _load(variant: Variant) -> Game:
    game = catalog.load_changed(variant.game, variant.decoded())
    if game.blueprint.rules_version != variant.rules:
        raise BadFile(f"A worker has other rules for {game.id}. Install the same release on all.")
    return game

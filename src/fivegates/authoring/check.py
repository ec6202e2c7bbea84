"""Finds what loading a pack lets pass: oversights, and the faults that only play shows."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import asdict

from fivegates.kernel.content import Fault, Record
from fivegates.kernel.errors import Error
from fivegates.kernel.game import Game
from fivegates.kit import views
from fivegates.kit.trial import Trial
from fivegates.packs.tree import at, entries, join

SEEDS = 3
STEPS = 2000
_STEPS_FOR_A_CHOICE = 100
_LOOK_EVERY = 25


class Playtest(NamedTuple):
    bot: str
    seed: int
    options: Mapping[str, object]
    outcome: str
    """`won`, `lost`, `unfinished` or `failed`."""
    failure: str = ""


def oversights(game: Game) -> list[Fault]:
    """Only in entries that a pack touches: its author need not use all that the game has."""
    trees = [pack.tree for pack in game.changes.packs]
    return [
        found
        for found in _oversights(game.content, "")
        if not trees or any(at(tree, found.path.split(".")[:-1]) for tree in trees)
    ]


def _oversights(node: object, path: str) -> Iterator[Fault]:
    if own := getattr(node, "oversights", None):
        yield from (Fault(join(path, within), message) for within, message in own())
    for name, child in (asdict(node) if isinstance(node, Record) else entries(node)).items():
        yield from _oversights(child, join(path, name))


def playtests(game: Game, options: Mapping[str, object]) -> Iterator[Playtest]:
    """A few runs by every bot."""
    for bot in game.bot_names:
        for seed in range(SEEDS):
            yield playtest(Trial(game, options, 1, STEPS), bot, seed)


def openings(game: Game, options: Mapping[str, object]) -> Iterator[Playtest]:
    """The start of a run with each choice of each option, since packs add to those."""
    for option in game.options:
        if option.name not in options:
            for pick in option.choices:
                chosen = {**options, option.name: pick.value}
                if option.type == "choice" or option.low <= 1:
                    yield playtest(Trial(game, chosen, 1, _STEPS_FOR_A_CHOICE), "skilled", 0)


def playtest(trial: Trial, bot: str, seed: int) -> Playtest:
    try:
        shown = None
        for run, command in trial.play(bot, seed):
            views.check_events(run)
            if run.scene is not shown or run.steps % _LOOK_EVERY == 0 or not command:
                shown = run.scene
                views.check_view(run)
        trial.game.restore(run.snapshot())
    except Exception as error:
        # Whatever content makes the rules do, its author gets a line and not a traceback.
        cause = str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}"
        return Playtest(bot, seed, trial.options, "failed", cause)
    return Playtest(bot, seed, trial.options, run.outcome or "unfinished")

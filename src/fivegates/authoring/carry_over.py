"""Takes a run in play over to edited content.

A run holds copies of what it was dealt: its world, its fighters' figures. They follow an edit only
if the run is played again.
"""

from contextlib import suppress
from typing import Literal

from fivegates.kernel.errors import BadFile, Refused
from fivegates.kernel.game import Game
from fivegates.kernel.run import Run
from fivegates.kernel.view import Map
from fivegates.rules.fighters import Enemy, Fighter
from fivegates.rules.levels import HeroClass

How = Literal["reloaded", "partly_reloaded", "fighters_kept", "restarted"]


def carry_over(run: Run, game: Game) -> tuple[Run, How]:
    again = game.start(run.seed, **run.options)
    # A resumed run does not know the commands before its save.
    if len(run.history) == run.steps:
        with suppress(Refused):
            for command in run.history:
                again.step(command)
            if _place(again) == _place(run):
                again.taken_over, again.slowed = run.taken_over, run.slowed
                return again, "reloaded"
    edited = game.thaw(run.snapshot())
    if refit := game.scene_types[type(edited.stack[0])].refit:
        refit(edited.stack[0], edited)
    try:
        kept = game.restore(edited.snapshot())
    except BadFile:
        return game.start(run.seed, **run.options), "restarted"
    kept.history, kept.taken_over, kept.slowed = run.history, run.taken_over, run.slowed
    if refit:
        return kept, "fighters_kept" if _fighters_differ(run, game) else "reloaded"
    return kept, "reloaded" if game.content == run.game.content else "partly_reloaded"


def _fighters_differ(run: Run, game: Game) -> bool:
    """Whether the edit changes a record that a fighter in play may have been made from."""
    if not game.rulebook:
        return False
    before, now = run.game.rulebook.records, game.rulebook.records
    in_a_fight = len(run.stack) > 1
    return any(
        now.get(path) != it
        for path, it in before.items()
        if isinstance(it, Fighter | HeroClass) and (in_a_fight or not isinstance(it, Enemy))
    )


def _place(run: Run) -> tuple[object, ...]:
    scenes, view = [type(scene) for scene in run.stack], run.view()
    if not isinstance(stage := view.stage, Map):
        return scenes, view.title
    return scenes, stage.id, [(it.x, it.y) for it in view.figures if it.id == stage.focus]

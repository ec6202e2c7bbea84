"""Copies of a run that hold only what its player knows, with guesses for the rest."""

from fivegates.kernel.dice import Dice
from fivegates.kernel.run import Run
from fivegates.kernel.view import UNKNOWN, Map, View


def fair_copy(run: Run, seed: str) -> Run:
    """Two runs that look alike to their players give the same copy for the same seed."""
    twin = run.game.thaw(run.snapshot())
    twin.seed, twin.dice = seed, Dice.seeded(f"fair/{seed}")
    for scene in twin.stack:
        if conceal := run.game.scene_types[type(scene)].conceal:
            conceal(scene, twin)
    # By way of a snapshot, which leaves behind all that scenes have cached of the truth.
    return run.game.thaw(twin.snapshot())


def keeps_secrets(run: Run, view: View) -> bool:
    """Whether the scene plainly hides something, and has no way to leave that out of a copy."""
    stage = view.stage
    if run.scene_type.conceal or not isinstance(stage, Map):
        return False
    return bool(stage.lit) or any(UNKNOWN in row for row in stage.rows)

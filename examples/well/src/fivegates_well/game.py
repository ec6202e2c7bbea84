from pathlib import Path

from fivegates import Run
from fivegates.kit import Blueprint, Ending, Outcome
from fivegates_well.rules import Purse, Well
from fivegates_well.scene import DESCENT, Descent


def begin(run: Run) -> Descent:
    return Descent(run.rules("", Well).ropes)


def end(run: Run, outcome: Outcome) -> Ending:
    return Ending("won" if outcome.result == "won" else "lost", outcome.values)


GAME = Blueprint(
    id="well",
    folder=Path(__file__).parent,
    content=Well,
    shared=Purse,
    scenes=(DESCENT,),
    options=lambda well, text: (),
    begin=begin,
    end=end,
)

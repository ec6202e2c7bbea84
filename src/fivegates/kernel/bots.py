"""A bot is a tactic for each kind of scene, with dice of its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from fivegates.kernel.dice import Dice

if TYPE_CHECKING:
    from fivegates.kernel.run import Run
    from fivegates.kernel.scene import Scene

STOCK_BOTS = ("random", "careless", "skilled")


class Bot:
    def __init__(self, tactics: Mapping[type[Scene], Tactic], dice: Dice) -> None:
        self._tactics = tactics
        self.dice = dice
        self.memory: dict[str, Any] = {}
        """For what tactics have seen or worked out."""

    def choose(self, run: Run) -> str:
        """The command to play next."""
        if run.outcome is not None:
            raise run.refusal("run.over")
        tactic = self._tactics.get(type(run.scene))
        return tactic(run.scene, run, self) if tactic else self.dice.pick(run.commands())


Tactic = Callable[[Any, "Run", Bot], str]
"""Chooses in one kind of scene from what a player could know: never from the run's dice."""

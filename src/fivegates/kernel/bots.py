"""A bot is a tactic for each kind of scene, with dice of its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any

from fivegates.kernel import arguments
from fivegates.kernel.dice import Dice

if TYPE_CHECKING:
    from fivegates.kernel.run import Run
    from fivegates.kernel.scene import Scene

SEARCHES = {"search": "careless", "search-skilled": "skilled"}
"""The bots that look ahead, each with its habit."""
STOCK_BOTS = ("random", "careless", "skilled")


class Bot:
    def __init__(
        self,
        tactics: Mapping[type[Scene], Tactic],
        dice: Dice,
        anew: Callable[[], Bot] | None = None,
    ) -> None:
        self._tactics = tactics
        self._anew = anew or partial(Bot, tactics, dice)
        self.dice = dice
        self.memory: dict[str, Any] = {}
        """For what tactics have seen or worked out."""
        self.skips_ticks = False
        """Whether real time moves on between its choices, so that it must think at each."""

    def __reduce__(self) -> tuple[Any, ...]:
        """A tactic may be a lambda, which cannot be pickled."""
        return self._anew, (), {"dice": self.dice, "memory": self.memory}

    def double(self, dice: Dice) -> Bot:
        """One with the same tactics and a copy of its memory, to play on a copy of the run."""
        other = Bot(self._tactics, dice)
        other.memory = {key: copy(it) for key, it in self.memory.items()}
        return other

    def choose(self, run: Run) -> str:
        """The command to play next."""
        if not hasattr(run, "stack"):
            raise arguments.wrong("What a bot chooses in", "a run", run)
        if run.outcome is not None:
            raise run.refusal("run.over")
        scene = run.stack[-1]
        tactic = self._tactics.get(type(scene))
        return tactic(scene, run, self) if tactic else self.dice.pick(run.commands())


Tactic = Callable[[Any, "Run", Bot], str]
"""Chooses in one kind of scene from what a player could know: never from the run's dice."""

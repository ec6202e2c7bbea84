"""Exact chances, found by running a scene's real code over every branch of the dice."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from fivegates.kernel import markov
from fivegates.kernel.dice import Dice
from fivegates.kernel.errors import Error
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome

T = TypeVar("T")

MOST_BRANCHES = 150_000
_TOO_MANY = "There are too many states for exact odds."


class Unsolvable(Error):
    """The scene has no key, or too many states to work through."""


def expect_branches(likely: int) -> None:
    """Gives up before the work begins, where a game can tell that there would be too much."""
    if likely > MOST_BRANCHES:
        raise Unsolvable(_TOO_MANY)


class _ScriptedDice(Dice, dict=True):
    """Follows a script of branches, takes the first branch past its end, and notes the forks."""

    def follow(self, script: list[int]) -> None:
        self.script = script
        self.forks: list[int] = []
        self.likelihood = 1.0

    def weighted(self, weights: Sequence[int]) -> int:
        possible = [index for index, weight in enumerate(weights) if weight > 0]
        index = possible[self._branch(len(possible))]
        self.likelihood *= weights[index] / sum(weights)
        return index

    def below(self, bound: int) -> int:
        self.likelihood /= bound
        return self._branch(bound)

    def chance(self, times: int, of: int = 100) -> bool:
        if not 0 < times < of:
            return times > 0
        return self.weighted((times, of - times)) == 0

    def _branch(self, width: int) -> int:
        if len(self.forks) == len(self.script):
            self.script.append(0)
        self.forks.append(width)
        return self.script[len(self.forks) - 1]


def branches(
    run: Run, act: Callable[[Run], T], copy: Callable[[Run], Run] | None = None
) -> Iterator[tuple[float, Run, T]]:
    """Each way that `act` can go on a copy of the run: its chance, that copy, and the result.

    A caller that knows what `act` can change may give a quicker way to `copy`.
    """
    snapshot = b"" if copy else run.snapshot()
    script: list[int] = []
    while True:
        trial = copy(run) if copy else run.game.thaw(snapshot)
        trial.dice = dice = _ScriptedDice(run.dice.key, run.dice.state)
        dice.follow(script)
        result = act(trial)
        trial.dice = Dice(dice.key, dice.state)
        yield dice.likelihood, trial, result
        while script and script[-1] + 1 == dice.forks[len(script) - 1]:
            script.pop()
        if not script:
            return
        script[-1] += 1


class End(NamedTuple):
    """An outcome, in a form that can be a key."""

    result: str
    values: tuple[tuple[str, str | int], ...]
    key: Hashable = None
    """Of the scene as it ended."""


def winning(end: End) -> float:
    return float(end.result == "won")


class Tree:
    """Every state that a scene can reach, by key, and where each command may lead from it."""

    def __init__(self, most_branches: int = MOST_BRANCHES) -> None:
        self.moves: markov.Moves = {}
        self.ends: dict[End, Run] = {}
        """For each end, a run that has just come to it."""
        self._budget = most_branches

    def grow(self, run: Run) -> Hashable:
        """Adds all that can follow in the run's current scene, and returns the key of its state."""
        root = run.scene.key(run)
        if root is None:
            raise Unsolvable(f"The {run.scene_type.name} scene has no exact odds.")
        found: markov.Moves = {}
        waiting = {} if root in self.moves else {root: run}
        while waiting:
            key, here = waiting.popitem()
            moves = found[key] = {}
            for command in here.commands():
                leads = moves[command] = {}
                for chance, after, reached in self._try(here, partial(_play, command)):
                    leads[reached] = leads.get(reached, 0.0) + chance
                    if not (isinstance(reached, End) or reached in found or reached in self.moves):
                        waiting[reached] = after
        self.moves.update(found)
        return root

    def begin(self, run: Run) -> Hashable:
        """As `grow`, for a scene that is on the stack and has yet to be entered."""
        leads: markov.Leads = {}
        for chance, after, reached in self._try(run, lambda it: it.scene.enter(it)):
            leads[reached] = leads.get(reached, 0.0) + chance
            if not isinstance(reached, End):
                self.grow(after)
        key = object()
        self.moves[key] = {"": leads}
        return key

    def solve(self, worth: Callable[[End], float] = winning) -> markov.Solution:
        """Each state's worth under the best play: by default, the chance of winning."""
        return markov.solve(self.moves, worth)

    def _try(self, run: Run, act: Callable[[Run], Next]) -> Iterator[tuple[float, Run, Hashable]]:
        for chance, after, following in branches(run, act):
            self._budget -= 1
            if self._budget < 0:
                raise Unsolvable(_TOO_MANY)
            if isinstance(following, Outcome):
                end = End(following.result, tuple(following.values.items()), after.scene.key(after))
                self.ends.setdefault(end, after)
                yield chance, after, end
            elif following is None:
                yield chance, after, after.scene.key(after)
            else:
                raise Unsolvable("A scene that opens another has no exact odds.")


def _play(command: str, run: Run) -> Next:
    return run.scene.apply(run, command)


def percent(chance: float) -> str:
    """For players: only a certainty reads 0% or 100%."""
    if 1e-9 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1 - 1e-9:
        return "over 99.9%"
    return f"{chance:.1%}".replace(".0%", "%")

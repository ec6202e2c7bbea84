"""Finds the value of a content number that brings a measure nearest to a target."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import NamedTuple

from fivegates.kernel.errors import BadUsage, suggestion
from fivegates.kernel.game import Game
from fivegates.lab.batch import Setup
from fivegates.lab.simulation import Simulation
from fivegates.lab.tally import Tally
from fivegates.lab.vary import Span, varied
from fivegates.lab.workers import Workers
from fivegates.packs import encoding
from fivegates.packs.resolve import tree_with
from fivegates.packs.tweaks import tweaked, value_at

_FIRST_RUNS = 40
# Wider than 95%, since a value is looked at several times and a wrong turn is never undone.
_SURE = 3.3
_PROBES = 5
_CLIFF = 0.25
"""The least leap that is one: of all runs for a win rate, and else of the means' whole range."""


class Tuned(NamedTuple):
    value: int
    metric: str
    reached: bool
    """False if the target lies beyond all the values tried; `value` is then the nearest."""
    fresh: Tally
    """The value's runs on seeds that had no part in choosing it."""
    tried: Mapping[int, Tally]
    cliff: tuple[int, int] | None
    """Two neighbouring values between which the measure leaps over the target."""


class Tuner:
    """Bisection over the same seeds. A value far from the target is dropped after a few runs."""

    def __init__(
        self,
        game: Game,
        setup: Setup,
        span: Span,
        runs: int,
        workers: Workers,
        progress: Callable[[int], None] | None = None,
    ) -> None:
        self._game, self._setup, self._span, self._runs = game, setup, span, runs
        self._workers, self._progress = workers, progress
        self._tried: dict[int, Simulation] = {}

    def find(self, metric: str, target: float) -> Tuned:
        values = self._span.values
        last, probes = len(values) - 1, _probes(self._span)
        for index in probes:
            self._tried[index] = self._simulation(values[index], self._setup)
        metric = _known(metric, [self._play(index, _FIRST_RUNS) for index in probes])

        def miss(index: int) -> float:
            runs = _FIRST_RUNS
            while (tally := self._play(index, runs)).runs < self._runs:
                low, high = tally.interval(metric, _SURE)
                if not low <= target <= high:
                    break
                runs *= 2
            return tally.mean(metric) - target

        bracket = next(((a, b) for a, b in pairwise(probes) if miss(a) * miss(b) <= 0), None)
        if bracket:
            low, high = bracket
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (low, middle) if miss(low) * miss(middle) <= 0 else (middle, high)
            finalists = [low, high]
        else:
            finalists = [0, last, min(probes, key=lambda index: abs(miss(index)))]
        best = min(finalists, key=lambda it: abs(self._play(it, self._runs).mean(metric) - target))
        unseen = self._setup._replace(seed=f"{self._setup.seed}-fresh")
        [fresh] = self._simulation(values[best], unseen).play(
            self._runs, self._workers, self._progress
        )
        least, most = fresh.interval(metric)
        tried = {values[index]: it.tallies[0] for index, it in sorted(self._tried.items())}
        sides = values[finalists[0]], values[finalists[1]]
        cliff = sides if bracket and _is_cliff(tried, sides, metric, target) else None
        reached = bool(bracket) or least <= target <= most
        return Tuned(values[best], metric, reached, fresh, tried, cliff)

    def _simulation(self, value: int, setup: Setup) -> Simulation:
        return Simulation([varied(self._game, {self._span.path: value})], setup)

    def _play(self, index: int, runs: int) -> Tally:
        if index not in self._tried:
            self._tried[index] = self._simulation(self._span.values[index], self._setup)
        return self._tried[index].play(min(runs, self._runs), self._workers, self._progress)[0]


def most_runs(span: Span, runs: int) -> int:
    """If no value could be dropped early: the probes, each bisection and the fresh seeds."""
    probes = _probes(span)
    widest = max((b - a for a, b in pairwise(probes)), default=1)
    return (len(probes) + (widest - 1).bit_length() + 1) * runs


def _probes(span: Span) -> list[int]:
    """Those between the ends find a target that only the middle of the span reaches."""
    last = len(span.values) - 1
    return sorted({round(last * probe / (_PROBES - 1)) for probe in range(_PROBES)})


def _is_cliff(tried: Mapping[int, Tally], sides: tuple[int, int], metric: str, aim: float) -> bool:
    """Whether the leap is large even with all doubt given away, and neither side will do."""
    under, over = sorted(tried[value].interval(metric) for value in sides)
    means = [tally.mean(metric) for tally in tried.values()]
    whole = 1 if metric == "win_rate" else max(means) - min(means)
    return under[1] < aim < over[0] and over[0] - under[1] >= _CLIFF * whole


def _known(metric: str, tallies: list[Tally]) -> str:
    """The tally's name for a metric. Which statistics a game counts shows only in play."""
    names = {name: name for name in ("win_rate", "score", "steps")}
    for name in sum(tallies, Tally()).stats:
        names.setdefault(name, f"stats.{name}")
    if metric not in names and metric not in names.values():
        raise BadUsage(f"No run counted {metric!r}. {suggestion(metric, names)}")
    return names.get(metric, metric)


def pack_line(game: Game, path: str, value: int) -> str:
    """TOML that sets the value. A pack replaces a list whole, so a value in one brings its list."""
    tree = tweaked(tree_with(game, path), {path: value})
    parts = path.split(".")
    for length in range(1, len(parts) + 1):
        node = value_at(tree, ".".join(parts[:length]))
        if not isinstance(node, dict):
            break
    return encoding.line(parts[:length], node)

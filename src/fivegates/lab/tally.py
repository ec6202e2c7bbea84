"""What is kept of many runs. Its sums are whole numbers, so any split of the runs adds up alike."""

from collections import Counter
from math import sqrt
from typing import Any, NamedTuple

from fivegates.kernel.ending import Ending
from fivegates.kernel.run import Run
from fivegates.lab.intervals import Z95, wilson
from fivegates.lab.survey import Survey


class Notable(NamedTuple):
    """The least is the most notable; the earlier run wins a tie."""

    rank: int
    number: int
    seed: str
    steps: int
    score: int


class Tally:
    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self.sums: Counter[str] = Counter()
        """Of `steps`, `score` and each `stats.<name>`."""
        self.squares: Counter[str] = Counter()
        self.causes: Counter[str] = Counter()
        self.places: Counter[str] = Counter()
        self.notable: dict[str, Notable] = {}
        self.health: Counter[tuple[str, int]] = Counter()
        """By outcome and point in the run, the sum of life in thousandths."""
        self.charted: Counter[str] = Counter()
        """By outcome, how many runs `health` holds."""
        self.survey = Survey()
        self.winners = 0
        """Where runs are to be paired, a bit for each that was won, by its number."""

    def note(self, number: int, run: Run, health: list[int]) -> None:
        outcome = run.outcome or "unfinished"
        self.outcomes[outcome] += 1
        stats = {f"stats.{name}": value for name, value in run.stats.items()}
        for name, value in {"steps": run.steps, "score": run.score, **stats}.items():
            self.sums[name] += value
            self.squares[name] += value * value
        if outcome == "lost" and isinstance(run.scene, Ending):
            self.causes[str(run.scene.values.get("cause", "unknown"))] += 1
            self.places[str(run.scene.values.get("place", "unknown"))] += 1
        ranks = {
            "won": {"fastest_win": run.steps, "slowest_win": -run.steps},
            "lost": {"earliest_loss": run.steps, "latest_loss": -run.steps},
            "unfinished": {"first_unfinished": 0},
        }[outcome]
        for title, rank in {"best_score": -run.score, **ranks}.items():
            self._consider(title, Notable(rank, number, run.seed, run.steps, run.score))
        if health:
            self.charted[outcome] += 1
            self.health.update({(outcome, point): life for point, life in enumerate(health)})

    def __add__(self, other: "Tally") -> "Tally":
        both = Tally()
        both.survey, both.winners = self.survey + other.survey, self.winners | other.winners
        for part in (self, other):
            for name, counted in vars(part).items():
                if isinstance(counted, Counter):
                    getattr(both, name).update(counted)
            for title, notable in part.notable.items():
                both._consider(title, notable)
        return both

    @property
    def runs(self) -> int:
        return self.outcomes.total()

    @property
    def win_rate(self) -> float:
        return self.outcomes["won"] / max(self.runs, 1)

    @property
    def stats(self) -> dict[str, float]:
        names = sorted(name for name in self.sums if name.startswith("stats."))
        return {name.removeprefix("stats."): self.mean(name) for name in names}

    def mean(self, metric: str) -> float:
        """Of `win_rate`, or of anything in `sums`."""
        return self.win_rate if metric == "win_rate" else self.sums[metric] / max(self.runs, 1)

    def interval(self, metric: str = "win_rate", z: float = Z95) -> tuple[float, float]:
        if metric == "win_rate":
            return wilson(self.outcomes["won"], self.runs, z)
        scatter = self.runs * self.squares[metric] - self.sums[metric] ** 2
        reach = z * sqrt(scatter / max(self.runs - 1, 1)) / max(self.runs, 1)
        return self.mean(metric) - reach, self.mean(metric) + reach

    def to_dict(self) -> dict[str, Any]:
        return {
            "runs": self.runs,
            **{outcome: self.outcomes[outcome] for outcome in ("won", "lost", "unfinished")},
            "win_rate": self.win_rate,
            "interval": self.interval(),
            "steps": self.mean("steps"),
            "score": self.mean("score"),
            "stats": self.stats,
            "causes": commonest_first(self.causes),
            "places": commonest_first(self.places),
            "notable": {
                title: {"seed": it.seed, "steps": it.steps, "score": it.score}
                for title, it in sorted(self.notable.items())
            },
        }

    def _consider(self, title: str, notable: Notable) -> None:
        self.notable[title] = min(notable, self.notable.get(title, notable))


def commonest_first(counted: Counter[str]) -> dict[str, int]:
    """Ties go by name, not by which batch came first."""
    return dict(sorted(counted.items(), key=lambda item: (-item[1], item[0])))

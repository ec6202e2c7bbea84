"""What a simulation found, as JSON and as tables."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from fivegates.kernel.answer import Table
from fivegates.kernel.game import Game
from fivegates.lab import questions
from fivegates.lab.batch import Setup
from fivegates.lab.comparison import Comparison
from fivegates.lab.intervals import between
from fivegates.lab.tally import Tally, commonest_first

_MOST_ROWS = 8
_MOST_MEANS = 30


class Findings(NamedTuple):
    game: Game
    setup: Setup
    grid: Sequence[dict[str, int]]
    tallies: Sequence[Tally]
    interrupted: bool = False
    comparison: Comparison | None = None

    @property
    def total(self) -> Tally:
        return sum(self.tallies, Tally())

    @property
    def paths(self) -> list[str]:
        return list(self.grid[0])

    @property
    def variants(self) -> list[tuple[dict[str, int], Tally]]:
        """Those that were played."""
        return [pair for pair in zip(self.grid, self.tallies, strict=True) if pair[1].runs]

    def to_dict(self) -> dict[str, Any]:
        found = {
            "game": self.game.id,
            "bot": self.setup.bot,
            "seed": self.setup.seed,
            "interrupted": self.interrupted,
            **self.total.to_dict(),
            **self.total.survey.to_dict(),
        }
        if self.comparison:
            found["against"] = self.comparison.to_dict()
        if self.paths:
            # A seed means nothing without its variant.
            del found["notable"]
            found["sweep"] = [{"values": values, **it.to_dict()} for values, it in self.variants]
        return found

    def headline(self) -> str:
        runs = self.total.runs
        stopped = ", stopped early" if self.interrupted else ""
        counted = f"{runs:,} {'run' if runs == 1 else 'runs'}"
        return f"{self.game.about.title}: {counted} by the {self.setup.bot} bot{stopped}"

    def verdict(self) -> list[str]:
        total = self.total
        lines = []
        if total.runs and not self.paths:
            won, lost, unfinished = (total.outcomes[key] for key in ("won", "lost", "unfinished"))
            lines += [
                *map(" ".join, questions.headlines(total.survey.to_dict(), won)),
                f"Win rate {total.win_rate:.1%} (95% interval {between(total.interval())})",
                f"Won {won:,}, lost {lost:,}, unfinished {unfinished:,}",
            ]
        return lines + self.remarks()

    def remarks(self) -> list[str]:
        lines = []
        if self.total.outcomes["unfinished"]:
            lines.append(f"Unfinished runs met --max-steps {self.setup.max_steps}; none is a win.")
        return lines + (self.comparison.verdict() if self.comparison else [])

    def tables(self, losses: bool = True) -> list[Table]:
        total = self.total
        means = {"steps": total.mean("steps"), "score": total.mean("score"), **total.stats}
        title = "Mean of a run"
        if len(means) > _MOST_MEANS:
            # A counter of one monster, move or relic has several words.
            means = {name: it for name, it in means.items() if " " not in name}
            title += " (--json has every counter)"
        notable = [
            (name.replace("_", " "), f"{it.steps:,}", f"{it.score:,}", it.seed)
            for name, it in sorted(total.notable.items())
        ]
        lost = (
            [_shares("Lost to", total.causes), _shares("Lost in", total.places)] if losses else []
        )
        if self.paths:
            tables = [self._sweep(), *lost]
        else:
            tables = [
                Table(title, (), [(name, f"{it:,.1f}") for name, it in means.items()]),
                *questions.tables(total.survey.to_dict(), total.runs),
                *lost,
                Table("Notable runs", ("", "steps", "score", "seed"), notable),
                *([self.comparison.table()] if self.comparison else []),
            ]
        return [table for table in tables if table.rows and total.runs]

    def _sweep(self) -> Table:
        headings = (*self.paths, "win rate", "95% interval", "unfinished", "steps", "score")
        rows = [
            (
                *map(str, values.values()),
                f"{tally.win_rate:.1%}",
                between(tally.interval()),
                f"{tally.outcomes['unfinished']:,}",
                f"{tally.mean('steps'):,.1f}",
                f"{tally.mean('score'):,.1f}",
            )
            for values, tally in self.variants
        ]
        return Table("Each value, over the same seeds", headings, rows)


def leading(counted: Counter[str]) -> list[tuple[str, int]]:
    """The commonest, with the rest as one."""
    rows = list(commonest_first(counted).items())
    if len(rows) > _MOST_ROWS:
        rest = rows[_MOST_ROWS - 1 :]
        rows[_MOST_ROWS - 1 :] = [(f"{len(rest)} others", sum(count for _, count in rest))]
    return rows


def _shares(title: str, counted: Counter[str]) -> Table:
    rows = [(name, f"{n:,}", f"{n / counted.total():.0%}") for name, n in leading(counted)]
    return Table(title, (), rows)

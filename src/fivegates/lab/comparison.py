"""Two versions of a game, played on the same seeds."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from fivegates.kernel.answer import Table
from fivegates.lab import intervals
from fivegates.lab.tally import Tally

_MOST_ROWS = 12
_SHARE_THAT_COUNTS = 0.05


class Comparison(NamedTuple):
    names: tuple[str, str]
    """Of the version asked about, and of the one that it is held against."""
    ours: Tally
    theirs: Tally

    def flips(self) -> tuple[int, int, int]:
        """Of the seeds that both played: how many only ours won, only theirs, and all."""
        runs = min(self.ours.runs, self.theirs.runs)
        ours, theirs = (it.winners & ((1 << runs) - 1) for it in (self.ours, self.theirs))
        return (ours & ~theirs).bit_count(), (theirs & ~ours).bit_count(), runs

    def to_dict(self) -> dict[str, Any]:
        gained, dropped, runs = self.flips()
        return {
            "name": self.names[1],
            **self.theirs.to_dict(),
            **self.theirs.survey.to_dict(),
            "difference": (gained - dropped) / max(runs, 1),
            "difference_interval": intervals.paired(gained, dropped, runs),
            "only_won_here": gained,
            "only_won_there": dropped,
        }

    def verdict(self) -> list[str]:
        gained, dropped, runs = self.flips()
        low, high = intervals.paired(gained, dropped, runs)
        word = "Easier than" if low > 0 else "Harder than" if high < 0 else "No sure change from"
        return [
            f"{word} {self.names[1]}: {100 * (gained - dropped) / runs:+.1f} points of win rate "
            f"(95% interval {100 * low:+.1f} to {100 * high:+.1f})",
            f"Of {runs:,} seeds, {gained:,} were won only here and {dropped:,} only there",
        ]

    def table(self) -> Table:
        rows = [
            self._row("win rate", lambda it: it.win_rate, "{:.1%}"),
            self._row("steps", lambda it: it.mean("steps"), "{:,.1f}"),
            self._row("score", lambda it: it.mean("score"), "{:,.1f}"),
        ]
        ours, theirs = (dict(_shares(it)) for it in (self.ours, self.theirs))
        pairs = {key: (ours.get(key, 0), theirs.get(key, 0)) for key in sorted({*ours, *theirs})}
        moved = sorted(pairs.items(), key=lambda it: -abs(it[1][0] - it[1][1]))[:_MOST_ROWS]
        rows += (
            (key, f"{a:.1%}", f"{b:.1%}")
            for key, (a, b) in moved
            if abs(a - b) >= _SHARE_THAT_COUNTS
        )
        note = "Below the score are the shares that differ most, if by 5 points or more."
        return Table("Both versions, over the same seeds", ("", *self.names), rows, note)

    def _row(self, name: str, measure: Callable[[Tally], float], form: str) -> tuple[str, str, str]:
        return name, form.format(measure(self.ours)), form.format(measure(self.theirs))


def _shares(tally: Tally) -> Iterator[tuple[str, float]]:
    facts, runs = tally.survey.to_dict(), tally.runs
    yield from ((f"lost to {cause}", n / runs) for cause, n in tally.causes.items())
    for key, reached in facts["endings"].items():
        if key not in ("won", "lost"):
            yield f"ending {key}", reached / runs
    yield from ((f"{key} done", it.get("done", 0) / runs) for key, it in facts["quests"].items())
    yield from ((f"{it['name']} taken", it["taken"] / runs) for it in facts["things"])
    yield from ((f"lowest life: {key}", it["lowest_life"]) for key, it in facts["stays"].items())

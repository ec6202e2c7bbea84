"""Bots play the same seeds in each variant of a game."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from fivegates.lab.batch import Setup, Variant
from fivegates.lab.tally import Tally
from fivegates.lab.workers import HERE, Pending, Workers

# Long enough to hide the cost of sending a batch, short enough for a lively progress bar.
_BATCH_SECONDS = 0.15


class Simulation:
    """`tallies` holds what is known so far, one for each variant, also after an interruption."""

    def __init__(self, variants: Sequence[Variant], setup: Setup) -> None:
        self.variants = variants
        self.setup = setup
        self.tallies = [Tally() for _ in variants]
        self._size = 1

    def play(
        self, runs: int, workers: Workers = HERE, progress: Callable[[int], None] | None = None
    ) -> list[Tally]:
        """Plays on until each variant has had that many runs."""
        # Results are taken in order, so a part is no sample biased to short runs, and a crash
        # reported is the first.
        waiting: deque[tuple[int, Pending]] = deque()
        for index, numbers in self._batches(runs, workers):
            waiting.append((index, workers.submit(self.variants[index], self.setup, numbers)))
            if len(waiting) >= workers.room():
                self._take(*waiting.popleft(), progress)
        while waiting:
            self._take(*waiting.popleft(), progress)
        return self.tallies

    def _batches(self, runs: int, workers: Workers) -> Iterator[tuple[int, range]]:
        """One variant after another, so that what a bot has worked out for it is still at hand."""
        starts = [tally.runs for tally in self.tallies]
        left = sum(runs - start for start in starts)
        for index, start in enumerate(starts):
            while start < runs:
                # Batches shrink towards the end, so that all workers finish together.
                size = max(min(self._size, left // workers.room(), runs - start), 1)
                yield index, range(start, start + size)
                start, left = start + size, left - size

    def _take(self, index: int, pending: Pending, progress: Callable[[int], None] | None) -> None:
        tally, seconds = pending()
        self.tallies[index] += tally
        fitting = int(_BATCH_SECONDS * tally.runs / max(seconds, 1e-6))
        self._size = min(fitting, 4 * tally.runs)
        if progress:
            progress(tally.runs)

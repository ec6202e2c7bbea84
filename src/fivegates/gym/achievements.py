"""What a run has achieved, and one score for many runs."""

import math
from collections.abc import Collection, Iterable, Mapping

from fivegates.kernel.errors import BadUsage
from fivegates.kernel.run import Run

WIN = "win"


def reached(run: Run, counts: Mapping[str, int]) -> bool:
    for name, least in counts.items():
        if (run.score if name == "score" else run.stats.get(name, 0)) < least:
            return False
    return True


def achievement_score(episodes: Iterable[Collection[str]], names: Collection[str]) -> float:
    """Crafter's score, from 0 to 100: the geometric mean of the achievements' rates in percent.

    Each rate counts with 1 added, so a rare achievement gains more than a common one's repeats.
    """
    played = list(episodes)
    if not (played and names):
        raise BadUsage("A score needs at least one episode, and one achievement.")
    rates = (100 * sum(name in each for each in played) / len(played) for name in names)
    return math.expm1(sum(map(math.log1p, rates)) / len(names))

"""The allies' life over a run, read from what a player sees."""

from fivegates.kernel.observer import FULL
from fivegates.kernel.run import Run
from fivegates.kernel.view import Meter, View

POINTS = 21
_MOST_SAMPLES = 128


def life(view: View) -> int | None:
    """In thousandths of the most; None where the view shows none."""
    carried = [meter for each in view.figures if each.side == "ally" for meter in each.meters]
    for parts in (carried, view.hud):
        meters = [part for part in parts if isinstance(part, Meter) and part.tone == "life"]
        if most := sum(meter.most for meter in meters):
            return FULL * sum(meter.value for meter in meters) // most
    return None


class Pulse:
    """Takes even samples of a run whose length is not yet known, by thinning them as it grows."""

    def __init__(self) -> None:
        self._samples: list[int] = []
        self._stride = 1

    def take(self, run: Run) -> None:
        if run.steps % self._stride:
            return
        if len(self._samples) == _MOST_SAMPLES:
            del self._samples[1::2]
            self._stride *= 2
        seen = life(run.view())
        earlier = self._samples[-1] if self._samples else FULL
        self._samples.append(earlier if seen is None else seen)

    def curve(self) -> list[int]:
        """Life at `POINTS` even points from the first step to the last."""
        last = len(self._samples) - 1
        if last < 0:
            return []
        return [self._samples[round(point * last / (POINTS - 1))] for point in range(POINTS)]

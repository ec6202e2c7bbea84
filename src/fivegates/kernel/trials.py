"""How the `search` bot compares plans: each is played on the same fair copies of the run."""

from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from statistics import fmean, pstdev
from typing import NamedTuple

from fivegates.kernel.bots import Bot
from fivegates.kernel.dice import Dice
from fivegates.kernel.fair import fair_copy
from fivegates.kernel.run import Run
from fivegates.kernel.view import Meter, Part, Side, View

MOST_PLANS = 40
MARGIN = 0.01
"""The least gain that counts, where a party's whole life is 1."""
_ROUNDS = ((1, MOST_PLANS), (3, 4), (8, 2))
"""How many copies have been played by the end of each round, and how many rivals enter it."""

Plan = tuple[str, ...]


class Future(NamedTuple):
    worth: float
    harmful: bool = False


def lives(view: View, side: Side) -> list[Meter]:
    """A side's meters of life. The player's may be in the HUD, and not on a figure."""

    def among(parts: Iterable[Part]) -> list[Meter]:
        return [it for it in parts if isinstance(it, Meter) and it.tone == "life"]

    worn = among(it for each in view.figures if each.side == side for it in each.meters)
    return worn or among(view.hud if side == "ally" else ())


class Trials:
    """`play` follows a plan on a copy, goes on with the bot that it is given, and judges."""

    def __init__(
        self, bot: Bot, run: Run, usual: Plan, play: Callable[[Run, Plan, Bot], Future]
    ) -> None:
        self._bot, self._run, self.usual, self._play = bot, run, usual, play
        self._seed = bot.dice.below(1 << 32)
        self._copies: list[bytes] = []
        self._futures: dict[Plan, list[Future]] = {}

    def best(self, rivals: Sequence[Plan], margin: float = MARGIN) -> Plan:
        """Empty if none is clearly better than the usual."""
        gains: dict[Plan, list[float]] = {}
        for copies, most in _ROUNDS:
            gains = {it: self._gains(it, copies) for it in rivals[:most]}
            # One that changes nothing, such as a look at the map, is dropped.
            rivals = sorted((it for it in gains if any(gains[it])), key=lambda it: -sum(gains[it]))
        if not rivals:
            return ()
        found = gains[rivals[0]]
        return rivals[0] if fmean(found) > max(margin, pstdev(found) / sqrt(len(found))) else ()

    def _gains(self, plan: Plan, copies: int) -> list[float]:
        pairs = zip(self.futures(plan, copies), self.futures(self.usual, copies), strict=True)
        return [ours.worth - usual.worth for ours, usual in pairs]

    def futures(self, plan: Plan, copies: int) -> list[Future]:
        known = self._futures.setdefault(plan, [])
        for index in range(len(known), copies):
            if index == len(self._copies):
                self._copies.append(fair_copy(self._run, f"{self._seed}/{index}").origin)
            copy = self._run.game.thaw(self._copies[index])
            habit = self._bot.double(Dice.seeded(f"habit/{copy.seed}"))
            known.append(self._play(copy, plan, habit))
        return known[:copies]

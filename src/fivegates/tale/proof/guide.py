"""Plays a real run along the search's edges, towards a goal."""

from collections.abc import Callable, Iterable
from itertools import count
from operator import itemgetter

from fivegates.kernel.run import Run
from fivegates.kernel.search import cheapest_first, trail
from fivegates.kernel.view import Spot
from fivegates.tale import walking
from fivegates.tale.layout import way_between
from fivegates.tale.proof.facts import scene_of
from fivegates.tale.proof.outcomes import Result, Unfollowable
from fivegates.tale.proof.run_to_fork import ENDLESS
from fivegates.tale.proof.search import Edge, Search, State
from fivegates.tale.proof.walkers import haunts
from fivegates.tale.shop import TaleShop

_FAR = 1 << 40
_GUESS = 10_000
"""The price of a way that depends on how far a count is above its ceiling."""


def price(edge: Edge) -> int:
    return 1 + (edge.result.price if edge.result else 0) + _GUESS * bool(edge.others)


class Guide:
    def __init__(
        self,
        search: Search,
        into: dict[State, list[Edge]],
        last: Iterable[Edge],
        allowed: Callable[[State], bool] = lambda state: True,
    ) -> None:
        """It leads along sure edges through `allowed` states, to one of the `last` edges."""
        self._search, self.last, order = search, list(last), count()
        offers = cheapest_first(
            [(price(it), next(order), it.source, it) for it in self.last],
            lambda offer: (
                (offer[0] + price(it), next(order), it.source, it)
                for it in into.get(offer[2], ())
                if it.sure and allowed(it.source)
            ),
            itemgetter(2),
        )
        self.to_go: dict[State, int] = {it.target: 0 for it in self.last}
        self.best: dict[State, Edge] = {}
        for cost, _, state, edge in offers:
            self.best[state] = edge
            self.to_go.setdefault(state, cost)

    def route(self, state: State) -> list[Edge]:
        edges: list[Edge] = []
        while state in self.best and not (edges and edges[-1] in self.last):
            edges.append(self.best[state])
            state = edges[-1].target
        return edges

    def foreseen(self, run: Run) -> Result | None:
        """While a script waits, its best outcome. The first of its `choices` comes next."""
        search, imagined = self._search, run.game.thaw(run.snapshot())
        del imagined.stack[1 + isinstance(run.scene, TaleShop) :]
        try:
            results = search.outcomes.of(imagined, begun=True)
        except Unfollowable:
            return None

        def cost(result: Result) -> int:
            to_go = self.to_go.get(search.state_at(*result[:4]), _FAR)
            return result.price + to_go + _GUESS * (not result.sure)

        wanted = [it for it in results if it.choices and (it.ending != ENDLESS or cost(it) < _FAR)]
        return min(wanted, key=cost, default=None)

    def steps(self, run: Run) -> list[Spot]:
        """While the party is free, the tiles up to the next thing to set off. Empty if there is
        no way on, or none just now."""
        scene, state = scene_of(run), self._search.state_of(run)
        if (best := self.best.get(state)) is None or best.contact is None:
            return []
        assert state.region
        layout, entry = scene.layout(run), best.contact.entry
        solid = {scene.spot_of(it) for it in scene.present(run) if it.thing.solid}
        found = walking.routes(layout, scene.at, solid | state.region.floor.stops.keys())
        if entry and entry.placed and haunts(layout, entry.placed):
            goal = scene.spot_of(entry.placed)
            return trail(found, goal) if goal in found else []
        alike = (it.contact for it in state.edges or () if it.target is best.target and it.sure)
        paths = [
            [*trail(found, it.side), it.goal]
            for it in alike
            if it and it.entry is entry and it.side in found
            if it.side == scene.at or it.side not in solid
        ]
        return min(paths, key=len, default=[])

    def is_lost(self, run: Run) -> bool:
        return self._search.state_of(run) not in self.best


def way_along(run: Run, spot: Spot) -> str:
    return way_between(scene_of(run).at, spot)

"""What the searched states come to: from which a win is sure, and from which there is none."""

from collections.abc import Callable, Iterator
from functools import cached_property

from fivegates.kernel.search import reachable
from fivegates.tale.proof.facts import scene_of
from fivegates.tale.proof.run_to_fork import ENDLESS
from fivegates.tale.proof.search import Edge, Search, State


class Graph:
    def __init__(self, search: Search, progress: Callable[[int], None] | None = None) -> None:
        self.search, self.start = search, search.start
        self.states: list[State] = []
        self.into: dict[State, list[Edge]] = {}
        self.take_in(search.start, progress)
        # As they are now, since blaming and guiding search further.
        self.limit, self.doubts, self.taken = search.limit, dict(search.doubts), search.taken()
        self._intended: dict[State, bool] = {}

    def take_in(self, start: State, progress: Callable[[int], None] | None = None) -> None:
        known = set(self.states)
        for state in self.search.grow(start, progress):
            if state not in known:
                self.states.append(state)
                for edge in state.edges or ():
                    self.into.setdefault(edge.target, []).append(edge)

    def wins(self, state: State) -> bool:
        ending = self.search.tale.endings.get(state.ending)
        return bool(ending and ending.outcome == "won")

    @cached_property
    def winnable(self) -> set[State]:
        """Those with a sure edge of which every target is winnable."""
        found = set(filter(self.wins, self.states))
        waiting, held_up = list(found), dict[State, list[Edge]]()
        while waiting:
            state = waiting.pop()
            for edge in (*self.into.get(state, ()), *held_up.pop(state, ())):
                if edge.sure and edge.source not in found:
                    if missing := next((it for it in edge.others if it not in found), None):
                        held_up.setdefault(missing, []).append(edge)
                    else:
                        found.add(edge.source)
                        waiting.append(edge.source)
        return found

    @cached_property
    def hopeful(self) -> set[State]:
        """Those that cannot be shown to be stuck."""
        goals = (it for it in self.states if self.wins(it) or it.edges is None)
        return set(reachable(goals, lambda state: (it.source for it in self.into.get(state, ()))))

    @cached_property
    def traps(self) -> list[Edge]:
        """The edges by which play certainly leaves all hope behind."""

        def is_certain(edge: Edge) -> bool:
            is_alike = edge.target not in self.hopeful and self.hopeful.isdisjoint(edge.others)
            return edge.sure and (is_alike or not edge.others)

        falls = [] if self.doubts else self._falls(self.hopeful, is_certain)
        is_lost = not self.doubts and self.start not in self.hopeful
        return falls or (self.start.edges or [])[:1] * is_lost

    @cached_property
    def risks(self) -> list[Edge]:
        """The edges by which play may leave the states that are sure of a win."""
        falls = self._falls(self.winnable, lambda edge: True)
        return falls or (self.start.edges or [])[:1] * (self.start not in self.winnable)

    @property
    def is_settled(self) -> bool:
        """Whether following counts more closely could change neither verdict nor endings."""
        if self.doubts or (self.risks and not self.traps):
            return False
        exact = reachable(
            [self.start],
            lambda state: (it.target for it in state.edges or () if it.sure and not it.others),
        )
        return all(it in exact for it in self.states if it.ending)

    def _falls(self, safe: set[State], counts: Callable[[Edge], bool]) -> list[Edge]:
        """The edges by which play first leaves the safe states, but for intended ones."""
        falls = list[Edge]()

        def onward(state: State) -> Iterator[State]:
            for edge in filter(counts, state.edges or ()):
                target = edge.target
                if target in safe:
                    yield target
                elif (target.region or target.ending == ENDLESS) and not self._is_meant(target):
                    falls.append(edge)

        reachable([self.start], onward)
        return falls

    def _is_meant(self, state: State) -> bool:
        search = self.search
        if not (state.region and search.tale.dead_ends):
            return False
        if state not in self._intended:
            run = search.run_with(state.values, search.facts, state.region.map)
            holds = scene_of(run).telling(run).holds
            self._intended[state] = any(holds(f"dead_ends.{it}") for it in search.tale.dead_ends)
        return self._intended[state]

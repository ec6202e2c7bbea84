"""Every state of a story that play can reach: the facts that matter, and the party's region."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import product
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec import Struct

from fivegates.kernel.game import Game
from fivegates.kernel.run import Run
from fivegates.kernel.view import Spot
from fivegates.rules.space.grid import steps_between
from fivegates.tale import verbs
from fivegates.tale.layout import way_between
from fivegates.tale.maps import PARTY
from fivegates.tale.proof import facts
from fivegates.tale.proof.ceilings import Ceilings
from fivegates.tale.proof.facts import scene_of
from fivegates.tale.proof.outcomes import Outcomes, Result, Unfollowable
from fivegates.tale.proof.regions import Contact, Floor, Floors, Region
from fivegates.tale.proof.relevance import Relevance
from fivegates.tale.proof.scripts import Entry
from fivegates.tale.proof.side_effects import SideEffects
from fivegates.tale.proof.spans import thinned
from fivegates.tale.proof.walkers import haunts

MOST_STATES = 200_000
MOST_EDGES = 4_000_000
MOST_PLAYS = 50_000
"""Of a script, from one fork to the next."""
MOST_FLOORS = 10_000
"""Arrangements of the things on maps."""
MOST_VALUES = 2_000
"""Of a count that has no ceiling."""
_NOWHERE = (-9, -9)
"""Where the party is put for a script that goes the same way from every side."""

Values = tuple[Hashable, ...]


class State(Struct, eq=False):
    values: Values
    region: Region | None
    ending: str = ""
    """Only where there is no region."""
    edges: "list[Edge] | None" = None
    """None until it has been searched."""


class Edge(NamedTuple):
    source: State
    target: State
    contact: Contact | None
    result: Result | None
    sure: bool = True
    """False for what may or may not be possible, such as loot making the party rich."""
    others: tuple[State, ...] = ()
    """Where it leads instead if a count was above its ceiling. Each has an unsure edge too."""


class _Script(NamedTuple):
    """An entry's outcomes, by the values of the few facts that it touches."""

    facts: list[str]
    places: list[int]
    key: Callable[[Values], Hashable]
    outcomes: Outcomes
    results: dict[Hashable, tuple[list[Result], int | None]]
    """With the number of their span, if they have one."""


def _getter(places: Sequence[int]) -> Callable[[Values], Hashable]:
    return itemgetter(*places) if places else lambda values: ()


class Search:
    def __init__(
        self,
        game: Game,
        relevance: Relevance,
        most: int = MOST_STATES,
        care: int = 0,
        unwon: str = "",
    ) -> None:
        """The other limits rise with `most`. More `care` follows counts higher. `unwon` is the
        path of a fight that is taken only as lost."""
        self.care, self._unwon = care, unwon
        self.relevance, self.tale, self.most = relevance, relevance.scripts.tale, most
        self.facts = facts.in_order(relevance.facts)
        self._places = {fact: place for place, fact in enumerate(self.facts)}
        blank = blank_run(game)
        self._game, self._blank = game, blank.snapshot()
        first: dict[str, Any] = {it: facts.value_of(blank, it) for it in self.facts}
        counts = {fact: value for fact, value in first.items() if type(value) is int}
        self.ceilings, self._drift = Ceilings(relevance, counts, care), SideEffects(game, relevance)
        self._open_ended = {it: set[Hashable]() for it in counts if it not in self.ceilings.tops}
        self.outcomes = self._outcomes(self.facts)
        self.states: dict[Hashable, State] = {}
        self.limit = ""
        """The one that has cut the search short, in words."""
        self.doubts = relevance.doubts | self._drift.doubts
        """By content path, what the search cannot follow."""
        self._plays = self._floors_laid = self._edges_laid = 0
        self._spans: dict[Hashable, int] = {}
        self._hubs: dict[Hashable, State] = {}
        self._scripts: dict[Entry, _Script] = {}
        self.floors = {key: Floors(it, relevance) for key, it in self.tale.layouts.items()}
        self._arranged: dict[str, tuple[Callable[[Values], Hashable], dict[Hashable, Floor]]] = {
            key: (_getter([self._places[it] for it in facts.in_order(each.facts)]), {})
            for key, each in self.floors.items()
        }
        self.start = self._opened()

    def _outcomes(self, watched: Sequence[str]) -> Outcomes:
        return Outcomes(watched, self.ceilings, self._drift, self.relevance.heeded, self._unwon)

    def taken(self) -> set[str]:
        """The steps and choices that the search has seen taken."""
        return self.outcomes.taken.union(*(it.outcomes.taken for it in self._scripts.values()))

    def run_with(self, values: Values, among: Sequence[str], place: str) -> Run:
        run = self._game.thaw(self._blank)
        scene_of(run).map = place
        for fact in among:
            facts.put(run, fact, values[self._places[fact]])
        return run

    def state_at(self, values: Values, place: str, spot: Spot, ending: str = "") -> State:
        region = None if ending else self._floor(values, place).region(spot)
        key = ending or (values, region)
        if (state := self.states.get(key)) is None:
            state = self.states[key] = State(values, region, ending, [] if ending else None)
            for fact, seen in self._open_ended.items():
                seen.add(values[self._places[fact]])
        return state

    def state_of(self, run: Run) -> State:
        scene = scene_of(run)
        values = (facts.value_of(run, fact) for fact in self.facts)
        capped: Any = zip(values, map(self.ceilings.tops.get, self.facts), strict=True)
        cut = tuple(value if top is None else min(value, top) for value, top in capped)
        return self.state_at(cut, scene.map, scene.at)

    def _floor(self, values: Values, place: str) -> Floor:
        key_of, floors = self._arranged[place]
        if (floor := floors.get(key := key_of(values))) is None:
            run = self.run_with(values, facts.in_order(self.floors[place].facts), place)
            floor = floors[key] = self.floors[place].floor(run)
            self._floors_laid += 1
        return floor

    def _opened(self) -> State:
        """The state before all others, whose edges are the ways that the opening can go."""
        run = self._game.thaw(self._blank)
        scene_of(run).open(run)
        start = State(self.outcomes.values(run), None)
        start.edges = [
            edge
            for result in self._results(self.outcomes, run, self.relevance.scripts.opening)
            for edge in self._spread(start, None, result, result.values, result.at)
        ]
        return start

    def _results(self, outcomes: Outcomes, run: Run, entry: Entry) -> list[Result]:
        path, before = entry.roots[0] if entry.roots else "start", outcomes.plays
        if path in self.doubts:
            return []
        try:
            results = outcomes.of(run, begun=False)
        except Unfollowable as why:
            self.doubts[path], results = str(why), []
        self._plays += outcomes.plays - before
        if entry in self.relevance.positional:
            for result in results:
                self.doubts |= self._jostled(run, entry, result)
        return results

    def _jostled(self, run: Run, entry: Entry, result: Result) -> Iterator[tuple[str, str]]:
        """The moves that a thing which walks by itself could stop short."""
        scene, book = scene_of(run), self.relevance.scripts.book
        lines = filter(None, map(book.line_at, result.taken))
        moves = [(it.path, it.step) for it in lines if isinstance(it.step, verbs.Move)]
        reach = sum(len(step.by) or step.to == PARTY for _, step in moves)
        ends = [(scene.map, scene.at), (result.map, result.at)]
        for path, step in moves:
            movers = entry.things(step.move) if step.by else []
            starts = [(it.map, scene.spot_of(it)) for it in movers] or ends
            for key, spot in starts if step.by or step.to == PARTY else ():
                layout = self.tale.layouts[key]
                tiles = (at for it in layout.walkers if it.thing.solid for at in haunts(layout, it))
                if any(0 < steps_between(spot, it) <= reach for it in tiles):
                    yield path, "a thing that walks by itself may be in the way of this move"

    def grow(
        self, start: State, progress: Callable[[int], None] | None = None, most: int = 0
    ) -> list[State]:
        """Searches all that follows from a state. Gives it and those, nearest first."""
        found, seen = [start], {start}
        for state in found:
            if state.edges is None:
                if self._is_past_limit() or 0 < most < len(self.states):
                    continue
                state.edges = list(self._edges(state))
                self._edges_laid += len(state.edges)
                if progress:
                    progress(1)
            for edge in state.edges:
                if edge.target not in seen:
                    seen.add(edge.target)
                    found.append(edge.target)
        return found

    def _is_past_limit(self) -> bool:
        if self.limit:
            return True
        scale = max(self.most // MOST_STATES, 1)
        if len(self.states) > self.most:
            self.limit = f"the story has more than the limit of {self.most:,} states"
        elif self._plays > (most := MOST_PLAYS * scale):
            self.limit = f"its scripts can go more than the limit of {most:,} ways"
        elif self._edges_laid > (most := MOST_EDGES * scale):
            self.limit = f"its states are joined by more than the limit of {most:,} moves"
        elif self._floors_laid > (most := MOST_FLOORS * scale):
            self.limit = f"its things can stand in more than the limit of {most:,} arrangements"
        for fact, seen in self._open_ended.items():
            if len(seen) > (most := MOST_VALUES * scale):
                self.limit = f"`{fact}` takes more than the limit of {most:,} values"
        return bool(self.limit)

    def _edges(self, state: State) -> Iterator[Edge]:
        region, values = state.region, state.values
        assert region
        for contact in region.contacts:
            if contact.entry is None:
                yield Edge(state, self.state_at(values, region.map, contact.after), contact, None)
                continue
            script = self._script(contact.entry)
            results, span = self._outcomes_of(script, contact, values)
            if span is None:
                edges = self._by_script(state, contact, script, results)
                yield from (it for it in edges if it.target is not state or it.others)
            else:
                yield from self._by_span(state, contact, script, results, span)
        for place in map(self._places.__getitem__, self.relevance.losable):
            if count := values[place]:
                fewer = (*values[:place], count - 1, *values[place + 1 :])  # type: ignore[operator]
                yield Edge(
                    state, self.state_at(fewer, region.map, region.anchor), None, None, False
                )

    def _by_script(
        self, state: State, contact: Contact, script: _Script, results: list[Result]
    ) -> Iterator[Edge]:
        for result in results:
            after = state.values
            if result.values:
                changed = list(after)
                for place, value in zip(script.places, result.values, strict=True):
                    changed[place] = value
                after = tuple(changed)
            spot = contact.after if result.at == _NOWHERE else result.at
            if result.blurred:
                yield from self._spread(state, contact, result, after, spot)
            else:
                target = self.state_at(after, result.map, spot, result.ending)
                yield Edge(state, target, contact, result, result.sure)

    def _by_span(
        self, state: State, contact: Contact, script: _Script, results: list[Result], span: int
    ) -> Iterator[Edge]:
        """Of states from which a script may lead to the same ones, themselves among them, the first
        has an edge to each. The others need only their sure edges, and an unsure one to that."""
        rest = (it for place, it in enumerate(state.values) if place not in script.places)
        key = span, contact.entry, contact.after, *rest
        if hub := self._hubs.get(key):
            results = [it for it in results if it.sure]
            yield Edge(state, hub, contact, None, False)
        for edge in self._by_script(state, contact, script, results):
            if edge.target is not state or edge.others:
                yield edge
            # A dead end that is meant excuses all that follows, so no way may be led through one.
            if edge.target is state and not self.tale.dead_ends:
                self._hubs.setdefault(key, state)

    def _spread(
        self, source: State, contact: Contact | None, result: Result, least: Any, spot: Spot
    ) -> Iterator[Edge]:
        """An edge for each value that the result's blurred counts may have."""
        tops = self.ceilings.tops
        ranges = (
            range(value, tops[fact] + 1) if fact in result.blurred else [value]
            for fact, value in zip(self.facts, least, strict=True)
        )
        first, *others = (
            self.state_at(it, result.map, spot, result.ending) for it in product(*ranges)
        )
        yield Edge(source, first, contact, result, result.sure, tuple(others))
        yield from (Edge(source, it, contact, result, False) for it in others)

    def _script(self, entry: Entry) -> _Script:
        if entry not in self._scripts:
            relevance = self.relevance
            touched = facts.in_order((relevance.reads[entry] | entry.written) & relevance.facts)
            places = [self._places[it] for it in touched]
            outcomes = self._outcomes(touched)
            self._scripts[entry] = _Script(touched, places, _getter(places), outcomes, {})
        return self._scripts[entry]

    def _outcomes_of(
        self, script: _Script, contact: Contact, values: Values
    ) -> tuple[list[Result], int | None]:
        assert contact.entry and contact.entry.placed
        placed, is_positional = contact.entry.placed, contact.entry in self.relevance.positional
        key = (script.key(values), is_positional and contact[:3])
        if key not in script.results:
            run = self.run_with(values, script.facts, placed.map)
            scene = scene_of(run)
            scene.at = contact.after if is_positional else _NOWHERE
            scene.facing = way_between(contact.side, contact.goal)
            scene.begin(run, f"{placed.path}.script", placed)
            found, span = thinned(self._results(script.outcomes, run, contact.entry), script.facts)
            number = None if span is None else self._spans.setdefault(span, len(self._spans))
            script.results[key] = found, number
        return script.results[key]


def blank_run(game: Game) -> Run:
    """A run at the tale's start, before its opening has been played."""
    run = game.unbegun("0", {option.name: option.default for option in game.options})
    run.stack.append(game.blueprint.begin(run))
    return run

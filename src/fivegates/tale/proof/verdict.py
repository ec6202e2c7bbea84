"""Proves a tale sound, or finds the walks that get it stuck."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from fivegates.kernel.dice import Dice
from fivegates.kernel.game import Game
from fivegates.kernel.run import Run
from fivegates.tale import verbs
from fivegates.tale.content import TaleRules
from fivegates.tale.proof.coverage import Coverage
from fivegates.tale.proof.facts import scene_of
from fivegates.tale.proof.graph import Graph
from fivegates.tale.proof.guide import Guide
from fivegates.tale.proof.relevance import Relevance
from fivegates.tale.proof.run_to_fork import ENDLESS
from fivegates.tale.proof.scripts import Scripts
from fivegates.tale.proof.search import MOST_STATES, Edge, Search, State
from fivegates.tale.proof.walks import Walk, walk

MOST_TRAPS = 10
_STATES_IN_FULL = 500
"""A tale with no more states than this, all facts counted, has its unreached parts told exactly."""
_EDGES_BLAMED = 300
_STATES_SUPPOSED = 2000
"""How many more than play reaches are searched, to tell which of its changes made a trap."""
_MOST_CARE = 2


class Trap(NamedTuple):
    path: str
    """Of the step that closed the last way."""
    why: str
    edge: Edge
    walk: Walk | None
    lucky: bool


class Proof:
    def __init__(
        self, game: Game, most: int = MOST_STATES, progress: Callable[[int], None] | None = None
    ) -> None:
        self.game = game
        self.tale: TaleRules = game.content
        self.scripts = Scripts(self.tale, self.tale.book(game))
        self.graph = Graph(Search(game, Relevance(self.scripts), most), progress)
        for care in range(1, _MOST_CARE + 1):
            search = self.graph.search
            is_rough = search.ceilings.tops and not (search.relevance.doubts or self.graph.limit)
            if not is_rough or self.graph.is_settled:
                break
            finer = Graph(Search(game, Relevance(self.scripts, sales=True), most, care), progress)
            if finer.limit or finer.doubts.keys() - self.graph.doubts.keys():
                break
            self.graph = finer
        self.search, self.states, self.into = self.graph.search, self.graph.states, self.graph.into

    def take_in(self, state: State) -> None:
        """Adds a state that play has come to by another way, for a bot to be guided from."""
        if not self.search.limit:
            self.graph.take_in(state)
            vars(self).pop("to_win", None)

    @cached_property
    def traps(self) -> list[Trap]:
        found: dict[str, Trap] = {}
        for edge in self.graph.traps[:_EDGES_BLAMED]:
            path, why = self._blame(edge)
            if path not in found and len(found) < MOST_TRAPS:
                found[path] = Trap(path, why, edge, *self._walk_into(edge))
        return [it for it in found.values() if it.lucky or not it.walk or it.walk.arrived]

    @cached_property
    def doubts(self) -> dict[str, str]:
        """By content path, why the verdict is `unknown`."""
        graph = self.graph
        doubts = graph.doubts | ({"": graph.limit} if graph.limit else {})
        if not doubts and not self.traps:
            why = "after this, winning hangs on gold, potions or a count that is not followed"
            if graph.traps:
                why = "this looks like a trap, but the walk into it did not arrive"
            doubts |= {self._blame(it)[0]: why for it in (graph.traps or graph.risks)[:1]}
        return doubts

    @property
    def verdict(self) -> Literal["sound", "stuck", "unknown"]:
        return "stuck" if self.traps else "unknown" if self.doubts else "sound"

    def _blame(self, edge: Edge) -> tuple[str, str]:
        result, book = edge.result, self.scripts.book
        if result and edge.target.ending == ENDLESS:
            loops = (
                it
                for it in result.taken[::-1]
                if (line := book.line_at(it)) and self.scripts.loops(line)
            )
            return next(loops, result.taken[-1]), "from here the script never ends"
        if edge.source is self.search.start and edge.source not in self.graph.hopeful:
            won = [f"endings.{key}" for key, it in self.tale.endings.items() if it.outcome == "won"]
            return [*won, "start"][0], "no play at all reaches a winning ending"
        why = "after this step, no winning ending can be reached"
        if not (result and edge.target.region):
            return self._closed_behind(edge), "once the party steps off this, it cannot win"
        entry = edge.contact.entry if edge.contact else self.scripts.opening
        assert entry
        lines = [line for path in reversed(result.taken) if (line := book.line_at(path))]
        for fact in self._culprits(edge):
            for line in lines:
                if fact in entry.writes[line]:
                    return line.path, why
        moves = (it for it in lines if isinstance(it.step, verbs.Warp | verbs.Move | verbs.Fight))
        changes = (it for it in lines if not entry.writes[it].isdisjoint(self.search.facts))
        missed = (it for it in entry.lines if "chance" in it.values and result.lucky)
        last = next(moves, None) or next(changes, None) or next(missed, None)
        return last.path if last else self._closed_behind(edge), why

    def _closed_behind(self, edge: Edge) -> str:
        if not (region := edge.source.region):
            return "start"
        things = region.floor.layout.at_home.get(region.anchor)
        return things[0].path if things else region.floor.layout.path

    def _culprits(self, edge: Edge) -> Iterator[str]:
        """The facts that the edge changed, and without whose change the party could still win."""
        search, before, target = self.search, edge.source.values, edge.target
        assert target.region and edge.result
        stays = not target.region.floor.layout.is_open(edge.result.at) and edge.contact
        spot = stays.after if stays else edge.result.at
        for place, fact in enumerate(search.facts):
            if before[place] != target.values[place]:
                values = (*target.values[:place], before[place], *target.values[place + 1 :])
                other = search.state_at(values, target.region.map, spot)
                most = 2 * len(self.states) + _STATES_SUPPOSED
                if other in self.graph.winnable or (
                    other not in self.into
                    and any(map(self.graph.wins, search.grow(other, most=most)))
                ):
                    yield fact

    def _walk_into(self, edge: Edge) -> tuple[Walk | None, bool]:
        guide = Guide(self.search, self.into, [edge], self.graph.hopeful.__contains__)

        def has_arrived(run: Run) -> bool:
            if run.outcome:
                return bool(edge.target.ending)
            if edge.target.ending == ENDLESS:
                if not scene_of(run).frames or len(run.stack) > 1:
                    return False
                results = self.search.outcomes.of(run.game.thaw(run.snapshot()), begun=True)
                return all(it.ending == ENDLESS for it in results)
            is_free = len(run.stack) == 1 and not scene_of(run).frames
            return is_free and self.search.state_of(run) in (edge.target, *edge.others)

        return self._walk(guide, has_arrived)

    def _walk(self, guide: Guide, has_arrived: Callable[[Run], bool]) -> tuple[Walk | None, bool]:
        lucky = any(it.result and it.result.lucky for it in guide.route(self.search.start))
        walked = walk(self.game, guide, has_arrived, lucky)
        # Chance that no ending depends on can still change the commands.
        has_rolled = walked and walked.run.dice != Dice.seeded(walked.run.seed)
        return walked, lucky or bool(has_rolled and walked and walked.arrived)

    def guide_to(self, wanted: Callable[[Edge], bool]) -> Guide:
        edges = (it for each in self.into.values() for it in each if it.sure and wanted(it))
        return Guide(self.search, self.into, edges)

    @cached_property
    def to_win(self) -> Guide:
        return self.guide_to(lambda edge: self.graph.wins(edge.target))

    def walk_to_ending(self, key: str) -> tuple[Walk | None, bool]:
        guide = self.guide_to(lambda edge: edge.target.ending == key)
        return self._walk(guide, lambda run: f"ending {key}" in run.stats)

    def fight_begun(self, path: str) -> Run | None:
        """A run that has just come to the fight of that step, if a bot gets there."""

        def has_arrived(run: Run) -> bool:
            in_fight = len(run.stack) > 1 and not run.outcome and scene_of(run).frames
            return bool(in_fight) and scene_of(run).waiting(run).line.path == path

        guide = self.guide_to(lambda edge: bool(edge.result and path in edge.result.taken))
        walked = self._walk(guide, has_arrived)[0] if guide.last else None
        return walked.run if walked and walked.arrived else None

    def needs_win(self, path: str) -> bool:
        """Whether every way to a winning ending is known to win the fight of that step."""
        search = self.search
        graph = Graph(Search(self.game, search.relevance, search.most, search.care, unwon=path))
        return not (graph.limit or graph.doubts or any(map(graph.wins, graph.states)))

    @property
    def endings(self) -> list[str]:
        reached = {it.ending for it in self.states}
        return [key for key in self.tale.endings if key in reached]

    @cached_property
    def unreached(self) -> dict[str, list[str]]:
        """Empty lists where the search was cut short, since anything may lie beyond."""
        listed = Coverage(self.graph).unreached()
        if self.graph.limit or self.graph.doubts:
            return {kind: [] for kind in listed}
        whole = Graph(Search(self.game, Relevance(self.scripts, everything=True), _STATES_IN_FULL))
        if whole.limit or whole.doubts:
            return listed
        more = Coverage(whole).unreached()
        return {kind: list(dict.fromkeys([*more[kind], *listed[kind]])) for kind in listed}


def proof_of(game: Game) -> Proof:
    """Made once for a game, and kept with its scripts."""
    kept = vars(game.content)
    if "proof" not in kept:
        kept["proof"] = Proof(game)
    proof: Proof = kept["proof"]
    return proof

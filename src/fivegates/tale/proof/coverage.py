"""What no play reaches. Where the search has left facts out, it lists only what is certain."""

from collections.abc import Hashable, Iterable
from itertools import product
from math import prod

from fivegates.kernel.search import reachable
from fivegates.kernel.view import Spot
from fivegates.rules.effects.expressions import Expression
from fivegates.rules.space.grid import beside
from fivegates.story.compiled import CompiledStep
from fivegates.story.verbs import Ask, Go, Quest, Set, Stop
from fivegates.tale import verbs
from fivegates.tale.layout import Placed
from fivegates.tale.proof import facts
from fivegates.tale.proof.facts import scene_of
from fivegates.tale.proof.graph import Graph
from fivegates.tale.proof.regions import Region
from fivegates.tale.proof.scripts import Entry

_MOST_CASES = 64


class Coverage:
    """A fact is taken to have any value that it has anywhere, or that a reached step gives it."""

    def __init__(self, graph: Graph) -> None:
        search, states, self._taken = graph.search, graph.states, graph.taken
        self._search, self._scripts = search, search.relevance.scripts
        self._book, self._states = self._scripts.book, states
        self._values: dict[str, set[Hashable] | None] = {}
        """None for a fact that may be anything."""
        for place, fact in enumerate(search.facts):
            values = {it.values[place] for it in states if not it.ending}
            is_cut = fact in search.ceilings.tops and search.ceilings.tops[fact] in values
            self._values[fact] = None if is_cut else values
        self._run = search.run_with((), (), search.tale.first_map)
        self._blank = search.run_with((), (), search.tale.first_map)
        self.steps = set(graph.taken)
        self.things: set[Placed] = set()
        regions = {it.region for it in states if it.region}
        touched = {placed for region in regions for placed in self._touched(region)}
        self._changed = True
        while self._changed:
            self._changed, self._walked = False, set[tuple[str, Entry]]()
            self._enter(self._scripts.opening)
            for placed in touched:
                condition = self._book.top.values.get(f"{placed.path}.if")
                if placed in self.things or True in self._cases(condition):
                    self.things.add(placed)
                    self._enter(self._scripts.entries.get(placed))

    def unreached(self) -> dict[str, list[str]]:
        tale, lines = self._search.tale, list(self._book.lines())
        taken = [it.step for it in lines if it.path in self.steps]
        maps = {tale.first_map, *(it.warp for it in taken if isinstance(it, verbs.Warp))}
        endings = {it.ending for it in self._states}
        quests = {it.quest for it in taken if isinstance(it, Quest)}
        things = (it for each in tale.layouts.values() for it in each.things.values())
        unmet = {it.path: None for it in things if it.thing.script}
        met = {it.path for it in self.things}
        choices = (
            f"{line.path}.choices.{at}"
            for line in lines
            if isinstance(line.step, Ask)
            for at in range(len(line.step.choices))
        )
        return {
            "endings": [key for key in tale.endings if key not in endings],
            "maps": [key for key in tale.maps if key not in maps],
            "things": [path for path in unmet if path not in met],
            "choices": [path for path in choices if path not in self.steps],
            "steps": [it.path for it in lines if it.path not in self.steps],
            "quests": [key for key in tale.quests if key not in quests],
        }

    def _touched(self, region: Region) -> Iterable[Placed]:
        relevance, layout = self._search.relevance, region.floor.layout
        clutter, stops = self._search.floors[region.map].clutter, region.floor.stops
        passable = {spot for spot, it in clutter.items() if self._scripts.presence(it)}

        def onward(spot: Spot) -> list[Spot]:
            is_free = spot in passable or (spot not in stops and layout.is_open(spot))
            return beside(spot) if is_free or spot in region.tiles else []

        if passable:
            near = reachable(region.tiles, onward).keys()
            is_near = near.__contains__
        else:

            def is_near(spot: object, /) -> bool:
                return any(it in region.tiles for it in (spot, *beside(spot)))  # type: ignore[arg-type]

        yield from (it.entry.placed for it in region.contacts if it.entry and it.entry.placed)
        for placed in layout.things.values():
            entry = self._scripts.entries.get(placed)
            if entry and entry not in relevance.lines:
                roams = placed.thing.wander or placed.thing.patrol
                is_moved = any(
                    isinstance(line.step, verbs.Move) and placed.fact in written
                    for each in self._scripts.writers.get(placed.fact, ())
                    for line, written in each.writes.items()
                )
                if is_near(placed.home) or roams or is_moved:
                    yield placed

    def _enter(self, entry: Entry | None) -> None:
        for root in entry.roots if entry else ():
            assert entry
            self._walk(root, entry)

    def _walk(self, block: str, entry: Entry) -> None:
        if (block, entry) in self._walked:
            return
        self._walked.add((block, entry))
        exact = self._search.relevance.lines.get(entry, set())
        for line in self._book.blocks[block]:
            step = line.step
            cases = self._cases(line.values.get("if"))
            is_sure = cases == {True} and step.chance == 100 and not step.once
            if line.path in self._taken if line in exact else True in cases:
                self._take(line, entry, line in exact)
            if not is_sure and "else" in line.blocks:
                self._walk(line.blocks["else"], entry)
            if is_sure and isinstance(step, Stop | Go | verbs.End):
                return

    def _take(self, line: CompiledStep, entry: Entry, is_exact: bool) -> None:
        step, links = line.step, self._scripts.links(line)
        self.steps.add(line.path)
        for fact in entry.writes[line]:
            self._widen(fact, line)
        for at, choice in enumerate(step.choices if isinstance(step, Ask) else ()):
            path = f"{line.path}.choices.{at}"
            is_known = is_exact and not choice.again
            if (
                path in self.steps
                if is_known
                else True in self._cases(line.values.get(f"choices.{at}.if"))
            ):
                self.steps.add(path)
            else:
                links.remove(f"{path}.do")
        for block in links:
            if block != line.blocks.get("else"):
                self._walk(block, entry)

    def _widen(self, fact: str, line: CompiledStep) -> None:
        """Also a fact that the search follows: it may have a value only within a script."""
        if fact in facts.OUTSIDE or (known := self._known(fact)) is None:
            return
        step = line.step
        new: set[Hashable] | None = None
        if isinstance(step, Set) and fact in step.set:
            constant = line.values[f"set.{fact}"].constant
            is_flag = isinstance(self._search.tale.vars[fact], bool)
            new = {constant} if constant is not None else {True, False} if is_flag else None
        elif isinstance(step, Quest) and fact.startswith("quest."):
            new = {step.stage or self._search.tale.quests[step.quest].all_stages[0]}
        elif fact.startswith(("party.", "once.")):
            new = {True, False}
        if new is None or not new <= known:
            self._values[fact], self._changed = None if new is None else known | new, True

    def _known(self, fact: str) -> set[Hashable] | None:
        if fact in facts.OUTSIDE:
            return None
        return self._values.setdefault(fact, {facts.value_of(self._blank, fact)})

    def _cases(self, test: Expression | None) -> set[bool]:
        """What a condition may come to."""
        if test is None:
            return {True}
        read = facts.in_order(self._book.facts(test))
        known = [self._known(fact) for fact in self._book.facts(test)]
        is_placed = any(name.startswith(("map.", "on.")) for name in test.names)
        if None in known or is_placed or prod(len(it or ()) for it in known) > _MOST_CASES:
            return {True, False}
        cases = set()
        for values in product(*(self._values[fact] or () for fact in read)):
            for fact, value in zip(read, values, strict=True):
                facts.put(self._run, fact, value)
            cases.add(bool(test.read(scene_of(self._run).telling(self._run))))
        return cases

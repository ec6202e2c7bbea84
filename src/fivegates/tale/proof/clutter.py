"""Tells the solid things that may bar a way from those, such as chests, that only come and go."""

from collections.abc import Iterator

from fivegates.kernel.search import reachable
from fivegates.kernel.view import Spot
from fivegates.rules.space.grid import beside
from fivegates.story.compiled import CompiledStep
from fivegates.tale import verbs
from fivegates.tale.layout import Layout, Placed
from fivegates.tale.maps import PARTY
from fivegates.tale.proof.scripts import Entry, Scripts
from fivegates.tale.proof.walkers import can_be_passed, haunts


class Clutter:
    def __init__(self, scripts: Scripts) -> None:
        self._scripts, tale = scripts, scripts.tale
        self._moved: dict[Placed, set[Spot]] = {}
        self._pushed: set[Placed] = set()
        self._arrivals: dict[str, set[Spot | None]] = {key: set() for key in tale.maps}
        self._arrivals[tale.first_map].add(tale.layouts[tale.first_map].spot_of(tale.start.at))
        for entry in scripts.all:
            for line in entry.lines:
                self._note(entry, line.step)
        self._checked: dict[str, int] = {}

    def _note(self, entry: Entry, step: object) -> None:
        layouts = self._scripts.tale.layouts
        if isinstance(step, verbs.Warp):
            self._arrivals[step.warp].add(layouts[step.warp].spot_of(step.at))
        elif isinstance(step, verbs.Move) and step.move != PARTY:
            for placed in entry.things(step.move):
                goal = layouts[placed.map].spot_of(step.to) if step.to else None
                self._moved.setdefault(placed, set()).update([goal] if goal else [])
                self._pushed.update([placed] * (not goal))
        elif isinstance(step, verbs.Move | verbs.Checkpoint):
            place = step.to if isinstance(step, verbs.Move) else step.checkpoint
            for key, layout in layouts.items() if place and place is not True else ():
                self._arrivals[key].add(layout.spot_of(place))  # type: ignore[arg-type]

    def in_the_way(self, kept: set[Placed], positional: set[Entry], every: bool) -> list[Placed]:
        """The things that must be kept besides these."""
        layouts = self._scripts.tale.layouts
        # One that is not solid may still come to hide a trigger on the same tile.
        triggers = {it.map for it in kept if it.thing.script and not it.thing.solid}
        found = [
            it
            for it in self._moved
            if it not in kept and (it.thing.solid or (it.thing.script and it.map in triggers))
        ]
        for key, layout in layouts.items():
            own = [it for it in layout.things.values() if it in kept]
            spots = {spot for it in own for spot in (it.home, *self._moved.get(it, ()))}
            found += (it for spot in spots for it in layout.at_home.get(spot, ()) if it not in kept)
            changing = [
                it
                for it in layout.things.values()
                if it not in kept and (it.thing.solid or every) and self._scripts.presence(it)
                if every or not haunts(layout, it)
            ]
            weight = len(own) + sum(self._scripts.entries.get(it) in positional for it in own)
            if every:
                found += changing
            elif changing and self._checked.get(key) != weight:
                self._checked[key] = weight
                found += self._barring(layout, changing, own, positional)
        return found

    def _barring(
        self, layout: Layout, changing: list[Placed], kept: list[Placed], positional: set[Entry]
    ) -> Iterator[Placed]:
        """A heap of changing things, with any nooks behind it, bars nothing if it lies off one
        stretch of floor, leads to nothing that the floor does not, and cannot shut on the party."""
        scripts = self._scripts
        spots = {
            spot: it
            for it in kept
            if it.is_fixture or not haunts(layout, it)
            if it.thing.solid or it.thing.script
            for spot in (it.home, *self._moved.get(it, ()))
        }
        heaped = {it.home for it in changing}
        fixed = {
            it.home
            for it in layout.things.values()
            if it.thing.solid and not (scripts.presence(it) or haunts(layout, it))
        }

        def is_floor(spot: Spot) -> bool:
            return layout.is_open(spot) and not (spot in spots or spot in heaped or spot in fixed)

        arrivals = {it for it in self._arrivals[layout.key] if it}
        anchors = [*arrivals, *(to for spot in {*spots, *arrivals} for to in beside(spot))]
        anchors += (spot for it in kept for spot in haunts(layout, it))
        floors: dict[Spot, Spot] = {}
        for anchor in filter(is_floor, anchors):
            if anchor not in floors:
                tiles = reachable([anchor], lambda spot: filter(is_floor, beside(spot)))
                floors |= dict.fromkeys(tiles, anchor)

        def is_heap(spot: Spot) -> bool:
            return spot in heaped or (is_floor(spot) and spot not in floors)

        left = set(heaped)
        risky = (arrivals & fixed) | {
            spot
            for it in kept
            if it.thing.solid or self._can_lose(it)
            for spot in (it.home, *self._moved.get(it, ()))
            if spot not in fixed
        }
        while left:
            heap = set(reachable([left.pop()], lambda spot: filter(is_heap, beside(spot))))
            left -= heap
            rim = {to for spot in heap for to in beside(spot)} - heap
            sides = {floors[spot] for spot in rim if spot in floors}
            members = [it for spot in heap & heaped for it in layout.at_home[spot]]
            near = [it for spot in heap | rim for it in layout.at_home.get(spot, ())]
            near += (spots[spot] for spot in rim if spot in spots)
            near += (it for it in layout.walkers if not (heap | rim).isdisjoint(haunts(layout, it)))
            leads_on = any(
                scripts.entries.get(spots[spot]) in positional
                or sides.isdisjoint(map(floors.get, beside(spot)))
                for spot in rim
                if spot in spots
            )
            # From a nook behind such a tile, the only way is back over it.
            footholds = rim & risky
            leads_on |= any(
                floors.keys().isdisjoint(beside(to))
                for spot in footholds
                for to in heap.intersection(beside(spot))
            )
            if len(sides) > 1 or leads_on or heap & arrivals or self._can_shut(members, near):
                yield from members

    def _can_lose(self, placed: Placed) -> bool:
        entry, endings = self._scripts.entries.get(placed), self._scripts.tale.endings
        return any(
            isinstance(step, verbs.Fight)
            or (isinstance(step, verbs.End) and endings[step.end].outcome == "lost")
            for step in (it.step for it in (entry.lines if entry else ()))
        )

    def _can_shut(self, members: list[Placed], near: list[Placed]) -> bool:
        readers: dict[str, set[Placed]] = {}
        for placed in members:
            for fact in self._scripts.presence(placed):
                readers.setdefault(fact, set()).add(placed)
        entries = filter(None, map(self._scripts.entries.get, near))
        return any(
            readers[fact] != {entry.placed}
            for entry in entries
            for fact in entry.written & readers.keys()
        )

    def doubts(
        self, kept: set[Placed], positional: set[Entry], lines: dict[Entry, set[CompiledStep]]
    ) -> Iterator[tuple[str, str]]:
        scripts, tale = self._scripts, self._scripts.tale
        tests = [it for each in lines.values() for line in each for it in line.values.values()]
        paths = [*(f"{it.path}.if" for it in kept), *(f"dead_ends.{it}" for it in tale.dead_ends)]
        tests += filter(None, map(scripts.book.top.values.get, paths))
        tested = set().union(*map(scripts.book.facts, tests))
        for layout in tale.layouts.values():
            for placed in (it for it in layout.walkers if haunts(layout, it)):
                if placed in self._moved and placed in kept:
                    yield placed.path, "a script moves this thing, which also walks by itself"
                elif scripts.entries.get(placed) in positional or placed.fact in tested:
                    yield placed.path, "the story depends on where it stands, and it walks"
                elif placed.thing.solid and (why := self._may_bar(layout, placed)):
                    yield placed.path, why

    def _may_bar(self, layout: Layout, placed: Placed) -> str:
        tiles = set(haunts(layout, placed))
        can_halt = placed.thing.done_look and placed.fact in self._scripts.writers
        if can_halt and layout.is_narrow(placed.home):
            return "it may be done with while it stands in a narrow way"
        if not placed.thing.patrol:
            return ""
        if not can_be_passed(layout, placed):
            return "its round may bar a narrow way, or pin the party in one"
        others = (it for it in layout.things.values() if it is not placed and it.thing.solid)
        can_halt = can_halt or any(
            not tiles.isdisjoint(haunts(layout, it) * bool(it.thing.patrol))
            or (it in self._moved and (it in self._pushed or not tiles.isdisjoint(self._moved[it])))
            for it in others
        )
        is_narrow = any(map(layout.is_narrow, tiles))
        return "it may be held up in a narrow way for good" if can_halt and is_narrow else ""

"""A map as regions: stretches of floor that the party crosses freely, and what borders each."""

from collections.abc import Hashable
from typing import NamedTuple

from msgspec import Struct

from fivegates.kernel.run import Run
from fivegates.kernel.search import reachable
from fivegates.kernel.view import Spot
from fivegates.rules.space.grid import beside
from fivegates.tale import walking
from fivegates.tale.layout import Layout, Placed
from fivegates.tale.proof.facts import scene_of
from fivegates.tale.proof.relevance import Relevance
from fivegates.tale.proof.scripts import Entry
from fivegates.tale.proof.walkers import haunts


class Stop(NamedTuple):
    """A tile that the party cannot simply cross."""

    is_open: bool
    entry: Entry | None


class Contact(NamedTuple):
    """A step out of a region."""

    side: Spot
    goal: Spot
    after: Spot
    """Where the party then stands."""
    entry: Entry | None


class Region(Struct, eq=False):
    map: str
    tiles: dict[Spot, Spot]
    contacts: list[Contact]
    floor: "Floor"
    anchor: Spot
    """The same for the same tiles."""


class Floor:
    """A map with its things in one arrangement."""

    def __init__(self, layout: Layout, stops: dict[Spot, Stop], walkers: list[Entry]) -> None:
        self.layout, self.stops, self._walkers = layout, stops, walkers
        self._regions: dict[Spot, Region] = {}

    def region(self, spot: Spot) -> Region:
        if spot not in self._regions:
            region = self._around(spot)
            self._regions |= dict.fromkeys(region.tiles, region)
        return self._regions[spot]

    def _around(self, start: Spot) -> Region:
        layout, stops = self.layout, self.stops
        contacts: list[Contact] = []

        def onward(spot: Spot) -> list[Spot]:
            free = []
            for to in beside(spot):
                if (stop := stops.get(to)) is None:
                    free += [to] * layout.is_open(to)
                elif stop.is_open or stop.entry:
                    contacts.append(Contact(spot, to, to if stop.is_open else spot, stop.entry))
            if spot in stops:
                # Stepping off is a way of its own: coming back is barred, or sets the thing off.
                contacts.extend(Contact(spot, to, to, None) for to in free)
                return []
            return free

        tiles = reachable([start], onward)
        for entry in self._walkers:
            assert entry.placed
            met = [it for it in haunts(layout, entry.placed) if it in tiles][:1]
            contacts += (Contact(it, it, it, entry) for it in met)
        return Region(layout.key, tiles, contacts, self, min(tiles))


class Floors:
    """All arrangements of one map."""

    def __init__(self, layout: Layout, relevance: Relevance) -> None:
        self.layout, self._relevance = layout, relevance
        things = layout.things.values()
        self._walking = {it for it in layout.walkers if haunts(layout, it)}
        self.kept = [it for it in things if it in relevance.things]
        self.facts = {fact for it in self.kept for fact in relevance.scripts.presence(it)}
        others = (it for it in things if it not in relevance.things and it not in self._walking)
        self.clutter = {it.home: it for it in others if it.thing.solid}
        self._floors: dict[Hashable, Floor] = {}

    def floor(self, run: Run) -> Floor:
        """As things stand in a run that is on this map."""
        scene = scene_of(run)
        present = scene.present(run, self.kept)
        stops = dict.fromkeys(self.clutter, Stop(False, None))
        by_spot: dict[Spot, list[Placed]] = {}
        for placed in present:
            if placed not in self._walking:
                by_spot.setdefault(scene.spot_of(placed), []).append(placed)
        for spot, things in by_spot.items():
            is_open, met = walking.met_among(scene, self.layout, spot, things)
            if (entry := self._entry(met)) or not is_open:
                stops[spot] = Stop(is_open, entry)
        walkers = (it for it in present if it in self._walking and scene.is_scripted(it))
        entries = [*filter(None, map(self._entry, walkers))]
        key = (frozenset(stops.items()), *entries)
        if key not in self._floors:
            self._floors[key] = Floor(self.layout, stops, entries)
        return self._floors[key]

    def _entry(self, placed: Placed | None) -> Entry | None:
        entry = self._relevance.scripts.entries.get(placed) if placed else None
        return entry if entry in self._relevance.lines else None

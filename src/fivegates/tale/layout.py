"""A tale's map as it is played: its ground, and where each thing belongs."""

import re
from collections.abc import Iterator
from itertools import accumulate

from msgspec import Struct

from fivegates.kernel.content import Fault, dangling
from fivegates.kernel.search import reachable
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.space.grid import beside, steps_between
from fivegates.rules.space.terrain import Tile, drawing_faults, rows_of
from fivegates.tale.maps import START, Place, TaleMap, Thing

FLOOR = "."
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Placed(Struct, eq=False):
    """One thing on one tile."""

    id: str
    """The thing's key, and a number for each after the first."""
    key: str
    map: str
    thing: Thing
    home: Spot
    order: int
    picture: str = ""
    """The name of the Tiled object whose picture stands for it."""

    @property
    def path(self) -> str:
        return f"maps.{self.map}.things.{self.key}"

    @property
    def fact(self) -> str:
        return f"thing.{self.map}.{self.id}"

    @property
    def is_fixture(self) -> bool:
        """Whether it stands still and matters to a walker, as a mere place to warp to does not."""
        thing = self.thing
        return bool(thing.solid or thing.script) and not (thing.wander or thing.patrol)

    @property
    def name(self) -> str:
        return self.thing.name or self.key.replace("_", " ").replace("-", " ").capitalize()


def ahead(spot: Spot, way: str) -> Spot:
    return spot[0] + WAYS[way][0], spot[1] + WAYS[way][1]


def way_between(here: Spot, there: Spot) -> str:
    """The way that comes nearest."""
    return min(WAYS, key=lambda way: _squared(ahead(here, way), there))


def typed_spot(typed: str) -> Spot | None:
    found = re.fullmatch(r"([0-9]{1,3})[, ]+([0-9]{1,3})", typed)
    return (int(found[1]), int(found[2])) if found else None


def _plain(name: str) -> str:
    """As a Tiled object's name is kept."""
    return "_".join(name.lower().split())


def _squared(here: Spot, there: Spot) -> int:
    return (here[0] - there[0]) ** 2 + (here[1] - there[1]) ** 2


class Layout:
    def __init__(self, key: str, drawn: TaleMap, shared: dict[str, Tile]) -> None:
        self.key, self.drawn, self.path = key, drawn, f"maps.{key}"
        self.legend = shared | drawn.legend
        self.solid = "".join(mark for mark, tile in self.legend.items() if tile.solid)
        marks = {START, *(it.mark for it in drawn.things.values() if it.mark)}
        known = sorted({*self.legend, *marks})
        self.faults = list(drawing_faults(f"{self.path}.tiles", drawn.tiles, known))
        rows = () if self.faults else rows_of(drawn.tiles)
        self.places: dict[str, list[Spot]] = {
            name: list(it.cells) for name, it in drawn.objects.items() if it.cells
        }
        """By a mark, a Tiled object's name or a thing's id."""
        for y, row in enumerate(rows):
            for x, mark in enumerate(row) if not marks.isdisjoint(row) else ():
                if mark in marks:
                    self.places.setdefault(mark, []).append((x, y))
        beneath = {ord(mark): FLOOR for mark in marks - self.legend.keys()}
        self._ground = [list(row.translate(beneath)) for row in rows]
        self.things: dict[str, Placed] = {}
        self.named: dict[str, list[Placed]] = {}
        self.at_home: dict[Spot, list[Placed]] = {}
        for name, thing in drawn.things.items() if rows else ():
            self._place(name, thing)
        self.places |= {name: [it.home for it in each] for name, each in self.named.items()}
        self.rows = tuple(map("".join, self._ground)) or (FLOOR,)
        self.walkers = [it for it in self.things.values() if it.thing.wander or it.thing.patrol]
        for placed in self.walkers:
            self.faults += self._patrol_faults(placed)
        self._ranges: dict[str, frozenset[Spot]] = {}

    def _place(self, key: str, thing: Thing) -> None:
        path, where, picture = f"{self.path}.things.{key}", thing.mark or thing.at or key, ""
        if not isinstance(where, str):
            spots = [where] if self._holds(where) else []
        elif not thing.mark and (tiled := self.drawn.objects.get(_plain(where))):
            spots, picture = list(tiled.cells), _plain(where) * tiled.pictured
            for x, y in filter(self._holds, tiled.opens):
                self._ground[y][x] = FLOOR
        else:
            spots = self.places.get(where, [])
        if not (spots := list(filter(self._holds, spots))):
            self.faults.append(self._unplaced(path, thing, key))
        for number, spot in enumerate(spots, 1):
            name = f"{key} {number}" if number > 1 else key
            placed = Placed(name, key, self.key, thing, spot, len(self.things), picture)
            self.things[name] = placed
            self.named.setdefault(key, []).append(placed)
            self.at_home.setdefault(spot, []).append(placed)

    def _unplaced(self, path: str, thing: Thing, key: str) -> Fault:
        if thing.mark:
            return Fault(f"{path}.mark", f"{thing.mark!r} is not on the map")
        if not isinstance(thing.at, str):
            return Fault(f"{path}.at", "lies outside the map")
        if thing.at or self.drawn.objects:
            path += ".at" * bool(thing.at)
            unknown = dangling(path, thing.at or key, list(self.drawn.objects), "object named")
            return next(unknown, Fault(path, "its object lies outside the map"))
        return Fault(path, "needs a `mark`, or `at = [column, row]`")

    def _holds(self, spot: Spot) -> bool:
        return 0 <= spot[1] < len(self._ground) and 0 <= spot[0] < len(self._ground[0])

    def _patrol_faults(self, placed: Placed) -> Iterator[Fault]:
        tiles, path = self.round_of(placed), f"{placed.path}.patrol"
        if tiles[-1] != placed.home:
            yield Fault(path, "must end where it began")
        elif placed.thing.patrol and not all(map(self.is_free, tiles)):
            yield Fault(path, "walks into a wall, or onto a thing that stands still")

    def is_open(self, spot: Spot) -> bool:
        return self._holds(spot) and self.rows[spot[1]][spot[0]] not in self.solid

    def spot_of(self, place: Place) -> Spot | None:
        """Where a place is that `at` or `to` names; the start for an empty name."""
        if not isinstance(place, str):
            return place
        names = (place, _plain(place)) if place else (START, "start")
        return next((self.places[name][0] for name in names if name in self.places), None)

    def place_faults(self, path: str, place: Place) -> Iterator[Fault]:
        spot = self.spot_of(place)
        if self.faults:
            return
        if spot is None and place:
            yield from dangling(path, str(place), self.places, f"place on {self.key!r} named")
        elif spot is None:
            yield Fault(path, f"the map {self.key!r} has no `@`: say where with `at`")
        elif not self.is_open(spot):
            yield Fault(path, f"{spot[0]}, {spot[1]} on {self.key!r} is no open ground")

    def round_of(self, placed: Placed) -> list[Spot]:
        """The tiles of its patrol, from its home and back."""
        return list(accumulate(placed.thing.patrol, ahead, initial=placed.home))

    def is_narrow(self, spot: Spot) -> bool:
        """Whether standing there could bar a way, as the eight tiles around it tell."""
        free = [self.is_free((spot[0] + dx, spot[1] + dy)) for dx, dy in _RING]
        ways = sum(free[at] and not (free[at - 1] and free[at - 2]) for at in range(0, 8, 2))
        in_doorway = any(self._is_fixed(it) for it in beside(spot))
        return ways > 1 or in_doorway

    def _is_fixed(self, spot: Spot) -> bool:
        return any(it.is_fixture for it in self.at_home.get(spot, ()))

    def is_free(self, spot: Spot) -> bool:
        """Open ground where no fixture belongs."""
        return self.is_open(spot) and not self._is_fixed(spot)

    def range_of(self, placed: Placed) -> frozenset[Spot]:
        """The tiles onto which a wanderer may step."""

        def allowed(spot: Spot) -> bool:
            near = steps_between(spot, placed.home) <= placed.thing.wander
            return near and self.is_free(spot) and not self.is_narrow(spot)

        if placed.id not in self._ranges:
            tiles = reachable([placed.home], lambda spot: filter(allowed, beside(spot)))
            self._ranges[placed.id] = frozenset(filter(allowed, tiles))
        return self._ranges[placed.id]

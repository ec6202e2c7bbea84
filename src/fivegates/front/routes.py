"""The ways round walls and off marked ground, which a sighted player takes in at a glance."""

from collections.abc import Collection, Iterator

from fivegates.kernel.search import cheapest_first, reachable, trail
from fivegates.kernel.view import UNKNOWN, WAYS, Map, Spot

Route = tuple[tuple[str, int], ...]
"""Legs, each a way and a number of steps."""
_Offer = tuple[int, Spot, Route]

# A turn is one more thing to hear and to type, so it is worth a step's detour unless time presses.
_STEP, _TURN, _HURRIED_TURN, _MARKED, _FOE = 10, 25, 1, 100, 400
# Every line of input is answered with a search, so that of a large map is cut short.
_MOST_TILES = 1500
_CLOCKWISE = [WAYS[way] for way in ("north", "east", "south", "west")]


class Routes:
    """Walks from one tile over the known ground, round foes and marked tiles where they can."""

    def __init__(
        self, stage: Map, here: Spot, marked: Collection[Spot], foes: Collection[Spot]
    ) -> None:
        self._stage, self._here, self._marked, self._foes = stage, here, marked, foes
        self._search = self._walks(_TURN)
        self._found: dict[Spot, Route] = {}

    def to(self, there: Spot) -> Route:
        """Empty if no way is known."""
        while there not in self._found and (walk := next(self._search, None)):
            self._found[walk[0]] = walk[1]
        return self._found.get(there, ())

    def lengths(self, most: int) -> dict[Spot, int]:
        """The tiles within that many steps, each with its fewest, whatever lies on the way."""
        found, edge = {self._here: 0}, {self._here}
        for steps in range(1, most + 1):
            around = {(x + dx, y + dy) for x, y in edge for dx, dy in WAYS.values()}
            edge = {it for it in around if it not in found and _is_open(self._stage, it)}
            found |= dict.fromkeys(edge, steps)
        return found

    def detour(self, there: Spot) -> Route:
        """Empty if the bearing is best walked as it is told, or if no way is known."""
        between = self._between(there)
        clear = all(_is_open(self._stage, it) and it not in self._marked for it in between)
        if clear or not _is_open(self._stage, there):
            return ()
        route = self.to(there)
        as_told = len(route) == 1 or (len(route) == 2 and route[0][0] in ("north", "south"))
        return () if as_told else route

    def ways_out(self) -> list[Route]:
        """The shortest walk off all marked ground, and another as short that sets out elsewhere."""
        ways: dict[str, Route] = {}
        for tile, route in self._walks(_HURRIED_TURN):
            if route and tile not in self._marked:
                if len(ways) == 2 or any(_length(it) < _length(route) for it in ways.values()):
                    break
                ways.setdefault(route[0][0], route)
        return list(ways.values())

    def _between(self, there: Spot) -> set[Spot]:
        """The tiles that a bearing passes over. It goes north or south first."""
        (x, y), (to_x, to_y) = self._here, there
        down = ((x, each) for each in range(min(y, to_y), max(y, to_y) + 1))
        across = ((each, to_y) for each in range(min(x, to_x), max(x, to_x) + 1))
        return {*down, *across} - {self._here, there}

    def _walks(self, turn: int) -> Iterator[tuple[Spot, Route]]:
        """Each tile with its cheapest route, the cheapest first. A hurried walk passes no foe."""

        def onward(offer: _Offer) -> Iterator[_Offer]:
            cost, tile, route = offer
            heading, steps = route[-1] if route else ("", 0)
            for way, (dx, dy) in WAYS.items():
                to = tile[0] + dx, tile[1] + dy
                barred = turn == _HURRIED_TURN and to in self._foes
                if barred or (to, way) in entered or not _is_open(self._stage, to):
                    continue
                price = cost + _STEP + _MARKED * (to in self._marked) + _FOE * (to in self._foes)
                if way == heading:
                    yield price, to, (*route[:-1], (way, steps + 1))
                else:
                    yield price + turn, to, (*route, (way, 1))

        entered: set[tuple[Spot, str]] = set()
        reached: set[Spot] = set()
        start: _Offer = 0, self._here, ()
        for offer in cheapest_first([start], onward, _entry):
            entered.add(_entry(offer))
            _, tile, route = offer
            if tile not in reached:
                reached.add(tile)
                yield tile, route
                if len(reached) == _MOST_TILES:
                    return


def path_toward(stage: Map, start: Spot, goal: Spot) -> list[Spot]:
    """A shortest way to the reachable tile nearest the goal, and off the edge if it lies beyond."""
    leaving = mark_at(stage, *goal) is None

    def onward(tile: Spot) -> Iterator[Spot]:
        if mark_at(stage, *tile) is not None:
            for dx, dy in _CLOCKWISE:
                to = tile[0] + dx, tile[1] + dy
                if _is_open(stage, to) or (leaving and mark_at(stage, *to) is None):
                    yield to

    before = reachable([start], onward, until=goal)
    nearest = min(before, key=lambda tile: abs(tile[0] - goal[0]) + abs(tile[1] - goal[1]))
    return [start, *trail(before, nearest)]


def mark_at(stage: Map, x: int, y: int) -> str | None:
    return stage.rows[y][x] if 0 <= y < len(stage.rows) and 0 <= x < len(stage.rows[y]) else None


def _is_open(stage: Map, tile: Spot) -> bool:
    mark = mark_at(stage, *tile)
    return mark is not None and mark not in stage.solid + UNKNOWN


def _entry(offer: _Offer) -> tuple[Spot, str]:
    """A tile and the way into it, on which the cost of going on depends."""
    _, tile, route = offer
    return tile, route[-1][0] if route else ""


def _length(route: Route) -> int:
    return sum(steps for _, steps in route)

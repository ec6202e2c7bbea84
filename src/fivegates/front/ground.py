"""A map in words, from where the player stands."""

import re
from collections.abc import Iterable, Iterator

from fivegates.front.routes import Route, Routes, mark_at
from fivegates.kernel.text import Text
from fivegates.kernel.theme import Theme
from fivegates.kernel.view import UNKNOWN, WAYS, Figure, Map, Spot, View, Zone

# Nobody keeps more of a route in mind, and the rest is told on the way.
_MOST_LEGS = 4


class Ground:
    def __init__(self, view: View, stage: Map, text: Text, shunned: Iterable[Spot] = ()) -> None:
        """Routes keep off `shunned` tiles as they do off marked ground."""
        self.stage, self._text = stage, text
        self.here = next(self.tile(it) for it in view.figures if it.id == stage.focus)
        self._marked = _marked(stage, text)
        foes = {tile for it in view.figures if it.side == "foe" for tile in covered(it, stage)}
        marked = {tile for tiles in self._marked.values() for tile in tiles}
        self.routes = Routes(stage, self.here, {*marked, *shunned}, foes)

    def tile(self, figure: Figure) -> Spot:
        return tile_of(figure, self.stage)

    def nearest(self, figure: Figure) -> Spot:
        """Of the tiles that it covers."""
        return min(covered(figure, self.stage), key=self.steps)

    def steps(self, there: Spot) -> int:
        return abs(there[0] - self.here[0]) + abs(there[1] - self.here[1])

    def bearing(self, there: Spot) -> str:
        dx, dy = there[0] - self.here[0], there[1] - self.here[1]
        legs = ((way, dx * wx + dy * wy) for way, (wx, wy) in WAYS.items())
        told = ", ".join(self._leg(way, steps) for way, steps in legs if steps > 0)
        return told or self._text("front.plain.underfoot")

    def way_to(self, there: Spot) -> str:
        """The bearing, and how to walk there if a wall or marked ground is in its way."""
        if not (route := self.routes.detour(there)):
            return self.bearing(there)
        line = "front.plain.route" if len(route) <= _MOST_LEGS else "front.plain.route_begins"
        return f"{self.bearing(there)}; {self._text(line, legs=self._legs(route[:_MOST_LEGS]))}"

    def marks_at(self, tile: Spot, theme: Theme) -> set[str]:
        """The names of the kinds of marked ground there."""
        looks = (look for look, tiles in self._marked.items() if tile in tiles)
        return {mark_name(look, theme, self._text) for look in looks}

    def lines(self, theme: Theme) -> Iterator[str]:
        x, y = self.here
        views = (self._view(way, theme) for way in WAYS)
        yield " ".join((self._text("front.plain.at", x=x, y=y), *views))
        yield from self._warnings(theme)
        yield from self._landmarks(theme)
        if not self.stage.lit:
            yield from self._gaps()

    def _leg(self, way: str, steps: int) -> str:
        return self._text("front.plain.leg", steps=steps, way=self._text(f"way.{way}"))

    def _legs(self, route: Route) -> str:
        return self._text("front.plain.then").join(self._leg(*leg) for leg in route)

    def _view(self, way: str, theme: Theme) -> str:
        (x, y), (dx, dy), stage, text = self.here, WAYS[way], self.stage, self._text
        steps = 0
        while (mark := mark_at(stage, x + dx * (steps + 1), y + dy * (steps + 1))) is not None:
            if mark == UNKNOWN or mark in stage.solid:
                break
            steps += 1
        if mark is None or mark == UNKNOWN:
            end = text("front.plain.edge" if mark is None else "front.plain.unseen")
        else:
            end = name_of(stage.legend[mark], theme)
        line = "front.plain.open" if steps else "front.plain.shut"
        return text(line, way=text(f"way.{way}").capitalize(), steps=steps, end=end)

    def _warnings(self, theme: Theme) -> Iterator[str]:
        """The nearest of each kind of marked ground, and the way off it."""
        text = self._text
        for look, tiles in self._marked.items():
            name = mark_name(look, theme, text)
            yield f"{name.capitalize()}: {self.bearing(min(tiles, key=self.steps))}."
        if any(self.here in tiles for tiles in self._marked.values()):
            ways = text("front.plain.or").join(map(self._legs, self.routes.ways_out()))
            yield text("front.plain.way_out", ways=ways) if ways else text("front.plain.no_way_out")

    def _landmarks(self, theme: Theme) -> Iterator[str]:
        """The nearest tile of each kind that can be walked on, but for the commonest."""
        stage, everything = self.stage, "".join(self.stage.rows)
        kinds = [mark for mark in stage.legend if mark not in stage.solid and mark in everything]
        commonest = max(kinds, key=everything.count, default="")
        for mark in kinds:
            if mark != commonest and (look := stage.legend[mark]) not in self._marked:
                nearest = min(_tiles(stage, mark), key=self.steps)
                yield f"{name_of(look, theme).capitalize()}: {self.bearing(nearest)}."

    def _gaps(self) -> Iterator[str]:
        stage, text = self.stage, self._text
        for way, x in (("west", 0), ("east", len(stage.rows[0]) - 1)):
            edge = "".join(" " if row[x] in stage.solid + UNKNOWN else "." for row in stage.rows)
            for gap in re.finditer(r"\.+", edge):
                where = self.way_to((x, min(max(self.here[1], gap.start()), gap.end() - 1)))
                yield text("front.plain.gap", way=text(f"way.{way}"), where=where)


def warnings(stage: Map, text: Text) -> list[Zone]:
    """The zones to keep off. Empty words under `text.marked` leave out one that is for show."""
    return [it for it in stage.zones if text.templates.get(f"marked.{it.look}") != ""]


def mark_name(look: str, theme: Theme, text: Text) -> str:
    return text.templates.get(f"marked.{look}") or name_of(look, theme)


def _marked(stage: Map, text: Text) -> dict[str, list[Spot]]:
    """Ground to keep off, by look: zones, and tiles whose look has words under `text.marked`."""
    marked: dict[str, list[Spot]] = {}
    for zone in warnings(stage, text):
        marked.setdefault(zone.look, []).extend(zone.tiles)
    for mark, look in stage.legend.items():
        if text.templates.get(f"marked.{look}"):
            marked.setdefault(look, []).extend(_tiles(stage, mark))
    return {look: tiles for look, tiles in marked.items() if tiles}


def _tiles(stage: Map, mark: str) -> Iterator[Spot]:
    return ((x, y) for y, row in enumerate(stage.rows) for x, it in enumerate(row) if it == mark)


def covered(figure: Figure, stage: Map) -> Iterator[Spot]:
    left, top = ((edge + stage.unit // 2) // stage.unit for edge in (figure.x, figure.y))
    width, height = figure.size
    return ((left + dx, top + dy) for dx in range(width) for dy in range(height))


def name_of(look: str, theme: Theme) -> str:
    return theme.looks[look].name or look.replace("_", " ")


def tile_of(figure: Figure, stage: Map) -> Spot:
    """The tile under the figure's middle."""
    width, height = figure.size
    unit = stage.unit
    return (figure.x + width * unit // 2) // unit, (figure.y + height * unit // 2) // unit

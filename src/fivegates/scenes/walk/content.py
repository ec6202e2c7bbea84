"""A road: its rooms from west to east, their tiles, and the enemies marked on them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import Count, Fault, Id, Name, Positive, Record, dangling
from fivegates.kernel.view import Spot
from fivegates.rules.space.grid import Grid, spots_of
from fivegates.rules.space.terrain import (
    Mark,
    Tile,
    drawing_faults,
    rows_of,
    shared_marks,
    unplaced,
)
from fivegates.scenes.duel.content import Multipliers, Opponent

START = "@"


class MarkedTile(Tile, frozen=True, kw_only=True):
    mark: Mark


class Duellist(Opponent, frozen=True, kw_only=True):
    mark: Mark
    roams: bool = False
    """Whether it takes a random step each frame while the hero is in its room."""
    last_boss: bool = False
    """Whether beating it wins the road."""
    score: Count = 0
    """The points for beating it. The campaign's score leaves them out."""
    gold: Count = 0
    """What the hero gains for beating it."""
    prize: bool = False
    """Marks it as an optional danger. The walk's outcome says whether one was beaten."""


class TeachingDuellist(Duellist, frozen=True, kw_only=True):
    experience: Count = 0
    """Given for beating it, only in a game played with the option `levels`."""


class Room(Record, frozen=True):
    name: Name
    card: Name
    """The backdrop of its duels."""
    ground: str
    """The tile beneath the start and the enemies."""
    map: str
    about: str = ""


class Levels(Record, frozen=True):
    experience: Positive
    """Leaving level n costs n times this."""
    hp: Count
    """The life and full life that each new level adds."""
    damage: Count
    """What each new level adds to the hero's damage."""


class Layout:
    """The rooms side by side as one grid, so that x runs on from each room into the next."""

    def __init__(self, road: "Route") -> None:
        drawn = [rows_of(room.map) for room in road.rooms]
        whole = ["".join(rows) for rows in zip(*drawn, strict=True)]
        kinds = {enemy.mark: kind for kind, enemy in road.enemies.items()}
        self.width, self.height = len(drawn[0][0]), len(whole)
        self.starts = spots_of(whole, START)
        self.lairs = {(x, y): kinds[whole[y][x]] for x, y in spots_of(whole, kinds)}
        self.legend = {tile.mark: tile.look for tile in road.tiles.values()}
        self.solid = "".join(tile.mark for tile in road.tiles.values() if tile.solid)
        self.grid = Grid(whole, self.solid)
        self.rooms: list[tuple[str, ...]] = []
        """Each room's rows, with ground in place of the start and the enemies."""
        for room, rows in zip(road.rooms, drawn, strict=True):
            bare = str.maketrans(dict.fromkeys((START, *kinds), road.tiles[room.ground].mark))
            self.rooms.append(tuple(row.translate(bare) for row in rows))
        self.room_grids = [Grid(rows, self.solid) for rows in self.rooms]
        """For walks that keep to one room."""

    def within_room(self, spot: Spot) -> Spot:
        return spot[0] % self.width, spot[1]


class Route(Record, frozen=True, kw_only=True, dict=True):
    rooms: Annotated[tuple[Room, ...], Meta(min_length=1, max_length=32)]
    """From west to east, all of one size. One of their maps holds the start, `@`."""
    tiles: dict[Id, MarkedTile]
    """The ground and walls that the rooms' maps are drawn with."""
    enemies: dict[Id, Duellist]
    """One stands wherever a map has its `mark`, and meeting it begins a duel."""
    multipliers: Multipliers
    briefing: bool = False
    """Keeps a line on screen about each enemy in the room."""

    @cached_property
    def layout(self) -> Layout:
        return Layout(self)

    def faults(self) -> Iterator[Fault]:
        # Each stage takes the one before for granted.
        yield from list(self._drawing_faults()) or list(self._size_faults()) or self._way_faults()

    def oversights(self) -> Iterator[Fault]:
        for key, enemy in self.enemies.items():
            if key not in self.layout.lairs.values():
                yield unplaced(f"enemies.{key}", enemy.mark)

    def _drawing_faults(self) -> Iterator[Fault]:
        marks = {f"tiles.{key}": tile.mark for key, tile in self.tiles.items()}
        marks |= {f"enemies.{key}": enemy.mark for key, enemy in self.enemies.items()}
        yield from shared_marks(marks, START)
        floors = [key for key, tile in self.tiles.items() if not tile.solid]
        for index, room in enumerate(self.rooms):
            yield from drawing_faults(
                f"rooms.{index}.map", room.map, dict.fromkeys([START, *marks.values()])
            )
            yield from dangling(f"rooms.{index}.ground", room.ground, floors, "walkable tile")

    def _size_faults(self) -> Iterator[Fault]:
        drawn = (rows_of(room.map) for room in self.rooms)
        sizes = [f"{len(rows[0])} by {len(rows)}" for rows in drawn]
        for index, size in enumerate(sizes):
            if size != sizes[0]:
                yield Fault(f"rooms.{index}.map", f"is {size} tiles; the first room is {sizes[0]}")

    def _way_faults(self) -> Iterator[Fault]:
        layout = self.layout
        for index in range(1, len(self.rooms)):
            x = index * layout.width
            for y in range(layout.height):
                if layout.grid.is_open(x - 1, y) != layout.grid.is_open(x, y):
                    mend = "open or close both sides"
                    yield Fault(
                        f"rooms.{index}.map",
                        f"row {y + 1} does not line up with the room to its left: {mend}",
                    )
        if len(layout.starts) != 1:
            yield Fault("rooms", f"the maps need one start {START!r}, not {len(layout.starts)}")
            return
        reached = set(layout.grid.reachable(*layout.starts))
        if not any(
            self.enemies[kind].last_boss for spot, kind in layout.lairs.items() if spot in reached
        ):
            yield Fault("rooms", "no enemy with `last_boss = true` can be reached from the start")


class LiveRoute(Route, frozen=True, kw_only=True):
    """One that is walked in real time, by a hero who can gain levels on it."""

    enemies: dict[Id, TeachingDuellist]  # type: ignore[assignment]
    """One stands wherever a map has its `mark`, and meeting it begins a duel."""
    levels: Levels = Levels(1, 0, 0)
    """How the hero grows, only in a game played with the option `levels`."""
    frames_per_second: Annotated[int, Meta(ge=1, le=60)] = 10
    """Steps a second, for the hero and roaming enemies."""

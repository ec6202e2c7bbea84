"""The record from which a field is built anew for each seed."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import Count, Fault, Percent, Record
from fivegates.rules.space.grid import Grid, spots_of
from fivegates.rules.space.terrain import Mark, drawing_faults, rows_of
from fivegates.scenes.arena.ground import DOOR, EXIT, KEY, PRIZE, START

Drawings = Annotated[tuple[str, ...], Meta(min_length=1, max_length=100)]


class Plan(Record, frozen=True, kw_only=True):
    """Bands of rooms, with a corridor between two of them. Each room is furnished with one small
    drawing, mirrored at random."""

    width: Annotated[int, Meta(ge=9, le=80)]
    """In tiles."""
    bands: Annotated[int, Meta(ge=2, le=6)]
    """How many rows of rooms there are."""
    across: Annotated[int, Meta(ge=2, le=10)]
    """How many rooms each band has."""
    depth: Annotated[int, Meta(ge=3, le=11)]
    """Of each room, in tiles."""
    wall: Mark
    """A solid tile."""
    carpet: Mark
    """The corridor's tile."""
    corridor: Annotated[str, Meta(min_length=1, max_length=4)]
    """A mark for the end of each of its lanes, such as that of a kind that patrols."""
    loops: Percent = 0
    """The chance of a doorway between two rooms that are joined already."""
    entries: Drawings
    """For the first room. Each has the start `@` and the exit `H`."""
    offices: Drawings
    """For the room farthest from it. Each has the door `D`."""
    key_rooms: Drawings
    """For the rooms farthest from those two and from each other. Each has a key `K`."""
    keys: Annotated[int, Meta(ge=1, le=10)] = 1
    """How many such rooms there are."""
    strongrooms: tuple[str, ...] = ()
    """For a side room with one doorway. Each has the prize `*`."""
    lobbies: Drawings
    """For the other rooms within `calm` steps of the first."""
    calm: Count = 0
    """In steps, from one room's middle to the other's."""
    rooms: Drawings
    """For all the rest."""

    @property
    def height(self) -> int:
        return self.bands * (self.depth + 1) + len(self.corridor) + 2

    @property
    def least_floor(self) -> int:
        """The tiles along the top and the bottom of every room, which are always bare."""
        return 2 * self.bands * (self.width - 1 - self.across)

    @property
    def narrowest(self) -> int:
        return max(len(rows_of(drawing)[0]) for _, drawing, _ in self._drawings()) + 2

    @property
    def marks(self) -> str:
        return self.corridor + "".join(drawing for _, drawing, _ in self._drawings())

    def misfits(self, tiles: str, solid: str, others: str, prize: bool) -> Iterator[Fault]:
        """`others` are the marks that any room may hold. A plan with no fault always builds."""
        open_tiles = {*tiles} - {*solid}
        if self.wall not in solid:
            yield Fault("wall", "must be the mark of a solid tile")
        if self.carpet not in open_tiles:
            yield Fault("carpet", "must be the mark of a tile that is not solid")
        if not {*self.corridor} <= open_tiles | {*others}:
            yield Fault("corridor", "can hold only open tiles, coins and the marks of kinds")
        if prize != bool(self.strongrooms):
            yield Fault("strongrooms", "must be given if, and only if, the arena has a `prize`")
        if self.keys + 3 > self.bands * self.across:
            yield Fault("keys", "leave no rooms for the start, the door and the side room")
        wrong: list[Fault] = []
        for path, drawing, once in self._drawings():
            found = [*drawing_faults(path, drawing, [*tiles, *once, *others])]
            wrong += found or self._furnishing_faults(path, drawing, once, solid)
        yield from wrong
        if not wrong and self.width < (least := self.across * (self.narrowest + 1) + 1):
            yield Fault("width", f"must be at least {least}, for the widest drawing to fit")

    def _furnishing_faults(self, path: str, drawing: str, once: str, solid: str) -> Iterator[Fault]:
        rows = rows_of(drawing)
        for mark in (it for it in once if drawing.count(it) != 1):
            yield Fault(path, f"needs exactly one {mark!r}")
        if len(rows) + 2 > self.depth:
            yield Fault(path, f"can have at most {self.depth - 2} rows, 2 fewer than `depth`")
        rim = " " * (len(rows[0]) + 2)
        ringed = (rim, *(f" {row} " for row in rows), rim)
        reached = Grid(ringed, solid).reachable((0, 0))
        if len(reached) < len(spots_of(ringed, {*"".join(ringed)} - {*solid})):
            yield Fault(path, "walls in a part of itself")

    def _drawings(self) -> Iterator[tuple[str, str, str]]:
        """Each with its path, and the marks that it must have once."""
        needs = {"entries": START + EXIT, "offices": DOOR, "key_rooms": KEY, "strongrooms": PRIZE}
        for use in (*needs, "lobbies", "rooms"):
            for index, drawing in enumerate(getattr(self, use)):
                yield f"{use}.{index}", drawing, needs.get(use, "")

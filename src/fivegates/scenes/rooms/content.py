"""A castle: its rooms and doors, who waits in them, and what they fight with."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import Count, Fault, Id, Name, Record, dangling
from fivegates.kernel.search import reachable
from fivegates.kernel.view import WAYS
from fivegates.scenes.swings.content import Adventurer, Guard, Weapon

Coordinate = Annotated[int, Meta(ge=0, le=7)]


class Room(Record, frozen=True):
    name: Name
    x: Coordinate
    """Grows to the east."""
    y: Coordinate
    """Grows to the south."""
    card: str
    about: str = ""


class Treasure(Record, frozen=True):
    least: Count
    """Each room's gold is drawn evenly from this to `most`."""
    most: Count
    """The most gold that a room can hold."""
    look: str

    def faults(self) -> Iterator[Fault]:
        if self.least > self.most:
            yield Fault("least", f"cannot be more than `most`, which is {self.most}")


class Castle(Record, frozen=True):
    hero: Adventurer
    """The player's fighter, whose `name` is offered as the default."""
    weapons: Annotated[dict[Id, Weapon], Meta(min_length=1)]
    """The player picks one at the start, or lets the dice pick."""
    monsters: Annotated[dict[Id, Guard], Meta(min_length=1)]
    """One is drawn evenly on the first visit to each room."""
    monster_weapons: Annotated[dict[Id, Weapon], Meta(min_length=1)]
    """One is drawn evenly for each room's monster."""
    treasure: Treasure
    """The gold for winning a room, which is also the score."""
    rooms: dict[Id, Room]
    """Clearing them all wins the game."""
    entrance: str
    """The id of the first room."""
    doors: tuple[tuple[str, str], ...]
    """Each joins two neighbouring rooms, and works both ways."""
    swings_per_second: Annotated[int, Meta(ge=1, le=60)] = 1

    def exits(self, room: str) -> dict[str, str]:
        """The room behind each door, by direction."""
        here = self.rooms[room]
        joined = [b if a == room else a for a, b in self.doors if room in (a, b)]
        spots = {(self.rooms[to].x - here.x, self.rooms[to].y - here.y): to for to in joined}
        return {way: spots[offset] for way, offset in WAYS.items() if offset in spots}

    def faults(self) -> Iterator[Fault]:
        for key, weapon in self.weapons.items():
            if not weapon.chance:
                yield Fault(f"weapons.{key}.chance", "0 could never win; the least valid is 1")
        unknown = list(dangling("entrance", self.entrance, self.rooms, "room"))
        for index, door in enumerate(self.doors):
            for room in door:
                unknown += dangling(f"doors.{index}", room, self.rooms, "room")
        yield from unknown or self._layout_faults()

    def _layout_faults(self) -> Iterator[Fault]:
        taken: dict[tuple[int, int], str] = {}
        for key, room in self.rooms.items():
            if (other := taken.setdefault((room.x, room.y), key)) != key:
                yield Fault(f"rooms.{key}", f"stands on the same spot as {other!r}")
        for index, (a, b) in enumerate(self.doors):
            if b not in self.exits(a).values():
                yield Fault(f"doors.{index}", f"{a!r} and {b!r} are not side by side")
        reached = reachable([self.entrance], lambda key: self.exits(key).values())
        for key in self.rooms:
            if key not in reached:
                yield Fault(f"rooms.{key}", "no doors lead there from the entrance")

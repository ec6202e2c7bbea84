"""Lays a keep out: rooms on a grid, the doors between them, and who waits in each."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from fivegates.kernel.dice import Dice
from fivegates.kernel.view import WAYS
from fivegates.scenes.gates.keep.content import MOST_HEIGHT, ArmedGuard, Chamber, KeepRules

Role = Literal["entrance", "room", "boss", "danger"]


class Hall(Struct, forbid_unknown_fields=True):
    """A room of one keep. Rooms are numbered row by row, from 0."""

    role: Role = "room"
    room: str = ""
    monster: str = ""
    size: Annotated[int, Meta(ge=50, le=150)] = 100
    """Its monster's life, in percent."""
    doors: list[int] = field(default_factory=list)
    cleared: bool = False

    def chamber(self, rules: KeepRules) -> Chamber:
        if self.role == "room":
            return rules.rooms[self.room]
        return rules.boss_room if self.role == "boss" else rules.danger_room

    def guard(self, rules: KeepRules) -> ArmedGuard:
        tables = {"room": rules.monsters, "boss": rules.bosses, "danger": rules.dangers}
        return tables[self.role][self.monster]


def beside(number: int, width: int) -> list[int]:
    y, x = divmod(number, width)
    spots = ((x + dx, y + dy) for dx, dy in WAYS.values())
    return [y * width + x for x, y in spots if 0 <= x < width and 0 <= y < MOST_HEIGHT]


def lay_out(rules: KeepRules, dice: Dice) -> list[Hall]:
    """The boss and the danger hold corners with one door each, so no route leads through them."""
    width = rules.width
    halls = [Hall() for _ in range(width * MOST_HEIGHT)]
    boss, danger = dice.shuffled([width - 1, len(halls) - 1])
    danger = dice.pick([danger, 0, len(halls) - width])
    halls[width] = Hall("entrance", cleared=True)
    halls[boss] = Hall("boss", monster=dice.pick(list(rules.bosses)))
    halls[danger] = Hall("danger", monster=dice.pick(list(rules.dangers)))
    rooms, monsters = _deal(rules.rooms, dice), _deal(rules.monsters, dice)
    for hall in halls:
        if hall.role == "room":
            hall.room, hall.monster = next(rooms), next(monsters)
            hall.size = dice.between(100 - rules.spread, 100 + rules.spread)

    def join(one: int, other: int) -> None:
        halls[one].doors.append(other)
        halls[other].doors.append(one)

    def inner(number: int) -> list[int]:
        return [it for it in beside(number, width) if halls[it].role == "room"]

    # The first screen always offers a choice of doors.
    joined = inner(width)
    for number in joined:
        join(width, number)
    while walls := [(it, to) for it in joined for to in inner(it) if to not in joined]:
        one, other = dice.pick(walls)
        join(one, other)
        joined.append(other)
    for one in joined:
        for other in inner(one):
            if one < other and other not in halls[one].doors and dice.chance(rules.extra_doors):
                join(one, other)
    for corner in (boss, danger):
        join(corner, dice.pick(inner(corner)))
    return halls


def _deal(keys: Iterable[str], dice: Dice) -> Iterator[str]:
    """Each comes once before any comes again."""
    while True:
        yield from dice.shuffled(list(keys))

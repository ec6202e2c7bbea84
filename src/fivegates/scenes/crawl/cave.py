"""Digging caves, and what lasts of each: its terrain, and the hero's memory of it."""

import operator
from functools import reduce

from msgspec import Struct, field

from fivegates.kernel.content import Count
from fivegates.kernel.dice import Dice
from fivegates.rules.space.board import Board
from fivegates.rules.space.paths import rings
from fivegates.scenes.crawl.content import Caves, Digging, Room, Span
from fivegates.scenes.crawl.wilds.content import ENTRANCE, EXIT
from fivegates.scenes.crawl.wilds.drawn import MIRRORINGS, Drawing, drawing_of, layout_of

_FAIR_TRIES = 100


class Cave(Struct, forbid_unknown_fields=True):
    floor: Board
    seen: Board
    entrance: int = 0
    exits: list[int] = field(default_factory=list)
    """In the order of the room's exits. They and the entrance are placed on the first arrival."""
    drawing: Count = 0
    """Which of the room's layouts it is, if there are any."""

    def open_as(self, drawing: Drawing) -> None:
        [self.entrance], self.exits = drawing.where(ENTRANCE), drawing.where(EXIT)
        self.floor, self.seen = drawing.floor, Board.full(drawing.floor.width, drawing.floor.height)

    def open_up(self, dice: Dice, exits: int, distance: Span) -> None:
        """Places the entrance anywhere, and the exits a long walk from it."""
        self.entrance = self.floor.pick(dice)
        away = rings(self.floor, self.entrance)[1:]
        first, last = ((len(away) - 1) * share // 100 for share in (distance.least, distance.most))
        while len(self.exits) < exits:
            band = self.floor.holding(reduce(operator.or_, away[first : last + 1]))
            if free := band - band.only(self.exits):
                self.exits.append(free.pick(dice))
            else:
                first, last = max(first - 1, 0), last + 1


def attempt(dice: Dice, width: int, height: int, walls: int) -> Board:
    """One try at a cave's floor, where a tile starts as a wall with a chance of `walls` in 256."""
    floor = Board.full(width, height).scattered(dice, 256 - walls).smoothed()
    return floor.flooded(floor.pick(dice)) if floor else floor


def dig(dice: Dice, plan: Digging) -> Board:
    """A connected floor that is full enough."""
    span = plan.wall_chance
    least, most = ((percent * 256 + 50) // 100 for percent in (span.least, span.most))
    tries = 0
    while True:
        # Content may ask for more walls than can ever pass; then they thin out until a cave does.
        walls = max(dice.between(least, most) - max(tries - _FAIR_TRIES, 0), 0)
        floor = attempt(dice, plan.width, plan.height, walls)
        if len(floor) * 100 >= plan.least_fill * plan.width * plan.height:
            return floor
        tries += 1


def dig_all(dice: Dice, rules: Caves) -> dict[str, Cave]:
    """A cave for each room, the fullest going to the room that wants the most floor."""
    rooms = [key for key, room in rules.rooms.items() if not room.layouts]
    floors = [dig(dice.stream(str(index)), rules.digging) for index in range(len(rooms))]
    rooms.sort(key=lambda key: rules.rooms[key].fill)
    caves = {
        key: Cave(floor, floor.holding(0))
        for key, floor in zip(rooms, sorted(floors, key=len), strict=True)
    }
    for key, room in rules.rooms.items():
        if room.layouts:
            caves[key] = laid_out(dice, room, rules.digging)
    return caves


def laid_out(dice: Dice, room: Room, plan: Digging) -> Cave:
    """One of the room's layouts. One with no map is all floor until the hero arrives."""
    drawing, floor = dice.below(len(room.layouts) * MIRRORINGS), Board.full(plan.width, plan.height)
    if layout_of(room.layouts, drawing).map:
        floor = drawing_of(room.layouts, drawing).floor
    return Cave(floor, floor.holding(0), drawing=drawing)

"""Where things can go in a room, and how they move there.

A position is a body's top left corner, in units. With 600 units a tile and 60 ticks a second, a
speed in tenths of a tile a second is also the units covered in a tick.
"""

from collections.abc import Container, Iterable
from functools import lru_cache

from fivegates.kernel.dice import Dice
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.space.grid import FAR, Grid, spots_of

RATE = 60
UNIT = 600
HALF = UNIT // 2
TENTH = UNIT // 10
ONE_TILE = (1, 1)

START, DOOR, EXIT, COIN, KEY, PRIZE, BOSS = MARKS = "@", "D", "H", "$", "K", "*", "B"

HEADINGS = {
    **WAYS,
    "northeast": (1, -1),
    "northwest": (-1, -1),
    "southeast": (1, 1),
    "southwest": (-1, 1),
    "stop": (0, 0),
}


def tile_at(x: int, y: int) -> Spot:
    """The tile that most of a one-tile body is on."""
    return (x + HALF) // UNIT, (y + HALF) // UNIT


def corner_of(spot: Spot) -> Spot:
    """The position of a body that stands squarely on that tile."""
    return spot[0] * UNIT, spot[1] * UNIT


def clamp(number: int, most: int) -> int:
    return most if number > most else -most if number < -most else number


def _centred(at: int, speed: int) -> int:
    """A tick's drift towards the middle of a row or a column."""
    return at + clamp((at + HALF) // UNIT * UNIT - at, speed // 2 + 1)


class Ground(Grid):
    """A room, and how bodies that stand between its tiles move in it."""

    def __init__(self, rows: tuple[str, ...], solid: Container[str]) -> None:
        super().__init__(rows, solid)
        self.marked = {mark: spots_of(rows, mark) for mark in MARKS}
        self.start = self.marked[START][0]
        reserved = {*self.marked[DOOR], *self.marked[EXIT], *self.marked[PRIZE]}
        self.free = [
            (x, y)
            for y in range(self.height)
            for x in range(self.width)
            if self.steps((x, y), self.start) < FAR and (x, y) not in reserved
        ]
        """Where a coin or a monster may appear."""
        self._numbers = {spot: index for index, spot in enumerate(self.free)}
        self.heading_to = lru_cache(maxsize=256)(self._heading_to)
        """A hunter asks again at every tick, until it or its prey has crossed a tile."""

    def draw(self, dice: Dice, without: Iterable[Spot]) -> Spot | None:
        """Any free tile but those, if there is one. It never lists the many that are left."""
        skipped = sorted({self._numbers[it] for it in without if it in self._numbers})
        if len(skipped) == len(self.free):
            return None
        drawn = dice.below(len(self.free) - len(skipped))
        for number in skipped:
            drawn += number <= drawn
        return self.free[drawn]

    def fits(self, x: int, y: int, size: Spot = ONE_TILE) -> bool:
        return all(
            self.is_open(column, row)
            for column in range(x // UNIT, (x - 1) // UNIT + size[0] + 1)
            for row in range(y // UNIT, (y - 1) // UNIT + size[1] + 1)
        )

    def shift_x(self, x: int, y: int, by: int, size: Spot = ONE_TILE) -> int:
        """`x + by`, or as far as a wall allows. `by` is at most a tile."""
        here = (x - 1) // UNIT + 1 if by > 0 else x // UNIT
        if (x + by <= here * UNIT) if by > 0 else (x + by >= here * UNIT):
            return x + by
        ahead, stride = here + size[0] if by > 0 else here - 1, self.stride
        tile, last = y // UNIT * stride + ahead, ((y - 1) // UNIT + size[1]) * stride + ahead
        while tile <= last:
            if self.solid[tile]:
                return here * UNIT
            tile += stride
        return x + by

    def shift_y(self, x: int, y: int, by: int, size: Spot = ONE_TILE) -> int:
        here = (y - 1) // UNIT + 1 if by > 0 else y // UNIT
        if (y + by <= here * UNIT) if by > 0 else (y + by >= here * UNIT):
            return y + by
        ahead = (here + size[1] if by > 0 else here - 1) * self.stride
        tile, last = ahead + x // UNIT, ahead + (x - 1) // UNIT + size[0]
        while tile <= last:
            if self.solid[tile]:
                return here * UNIT
            tile += 1
        return y + by

    def end(self, x: int, y: int, dx: int, dy: int) -> int:
        """The `x`, or with no `dx` the `y`, at which a wall stops a one-tile body on its way."""
        solid, stride = self.solid, self.stride
        along, across, step, side = (x, y, 1, stride) if dx else (y, x, stride, 1)
        if not (sign := dx or dy):
            return along
        line = -(-along // UNIT) if sign > 0 else along // UNIT
        first, last = across // UNIT * side, -(-across // UNIT) * side
        while not (solid[first + (ahead := (line + sign) * step)] or solid[last + ahead]):
            line += sign
        return line * UNIT

    def run(self, x: int, y: int, heading: Spot, speed: int) -> Spot:
        """Moves a one-tile body, which settles into its row or column and slides round corners."""
        dx, dy = heading
        if dx and dy:
            return self._run_diagonally(x, y, dx, dy, speed)
        if dx:
            ahead = self.shift_x(x, y, dx * speed)
            if ahead != x:
                return ahead, _centred(y, speed) if y % UNIT else y
            column, row = tile_at(x, y)
            row += self._way_round(column, row, dx, 0, y - row * UNIT)
            return x, self.shift_y(x, y, clamp(row * UNIT - y, speed))
        ahead = self.shift_y(x, y, dy * speed)
        if ahead != y:
            return _centred(x, speed) if x % UNIT else x, ahead
        column, row = tile_at(x, y)
        column += self._way_round(column, row, 0, dy, x - column * UNIT)
        return self.shift_x(x, y, clamp(column * UNIT - x, speed)), y

    def _heading_to(self, spot: Spot, goal: Spot, away: bool = False) -> str:
        return self.way_to(spot, goal, away=away) or "stop"

    def _run_diagonally(self, x: int, y: int, dx: int, dy: int, speed: int) -> Spot:
        each = (speed * 707 + 500) // 1000
        new_x = self.shift_x(x, y, dx * each)
        new_y = self.shift_y(new_x, y, dy * each)
        column, row = tile_at(x, y)
        # Brushing along a wall, take the first gap in it.
        if new_x == x and (row * UNIT - y) * dy >= 0 and self.is_open(column + dx, row):
            return self.run(x, y, (dx, 0), speed)
        gap = self.is_open(column, row + dy) and not self.is_open(column - dx, row + dy)
        if new_y == y and (column * UNIT - x) * dx >= 0 and gap:
            return self.run(x, y, (0, dy), speed)
        return new_x, new_y

    def _way_round(self, column: int, row: int, dx: int, dy: int, lean: int) -> int:
        """To which side, if any, a blocked body can slip. It never slips out by the exit."""
        if self.is_open(column + dx, row + dy):
            return 0
        for side in (1, -1) if lean > 0 else (-1, 1):
            x, y = column + side * abs(dy), row + side * abs(dx)
            if (
                self.is_open(x, y)
                and self.is_open(x + dx, y + dy)
                and self.rows[y + dy][x + dx] != EXIT
            ):
                return side
        return 0

"""Where things can go in a room, and how they move there.

A position is a body's top left corner, in units. With 600 units a tile and 60 ticks a second, a
speed in tenths of a tile a second is also the units covered in a tick.
"""

from collections.abc import Container
from functools import lru_cache

from fivegates.kernel.view import Spot
from fivegates.rules.terrain import spots_of
from fivegates.rules.ways import WAYS

RATE = 60
UNIT = 600
HALF = UNIT // 2
TENTH = UNIT // 10
ONE_TILE = (1, 1)
FAR = 1 << 20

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


def clamp(number: int, most: int) -> int:
    return most if number > most else -most if number < -most else number


class Ground:
    """A map with a solid edge, so that nothing that moves on it needs a bounds check."""

    def __init__(self, rows: tuple[str, ...], solid: Container[str]) -> None:
        self.rows = rows
        self.width, self.height = len(rows[0]), len(rows)
        self.solid = [mark in solid for row in rows for mark in row]
        self.steps_to = lru_cache(maxsize=1024)(self._steps_to)
        self.marked = {mark: spots_of(rows, mark) for mark in MARKS}
        self.start = self.marked[START][0]
        reserved = {*self.marked[DOOR], *self.marked[EXIT], *self.marked[PRIZE]}
        self.free = [
            spot
            for index, steps in enumerate(self.steps_to(self.start))
            if steps < FAR and (spot := (index % self.width, index // self.width)) not in reserved
        ]
        """Where a coin or a monster may appear."""

    def is_open(self, column: int, row: int) -> bool:
        return (
            0 <= column < self.width
            and 0 <= row < self.height
            and not self.solid[row * self.width + column]
        )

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
        column, width = here + size[0] if by > 0 else here - 1, self.width
        ahead = self.solid[
            y // UNIT * width + column : ((y - 1) // UNIT + size[1] + 1) * width : width
        ]
        return here * UNIT if True in ahead else x + by

    def shift_y(self, x: int, y: int, by: int, size: Spot = ONE_TILE) -> int:
        here = (y - 1) // UNIT + 1 if by > 0 else y // UNIT
        if (y + by <= here * UNIT) if by > 0 else (y + by >= here * UNIT):
            return y + by
        first = (here + size[1] if by > 0 else here - 1) * self.width
        ahead = self.solid[first + x // UNIT : first + (x - 1) // UNIT + size[0] + 1]
        return here * UNIT if True in ahead else y + by

    def run(self, x: int, y: int, heading: Spot, speed: int) -> Spot:
        """Moves a one-tile body, which settles into its row or column and slides round corners."""
        dx, dy = heading
        if dx and dy:
            return self._run_diagonally(x, y, dx, dy, speed)
        column, row = tile_at(x, y)
        if dx:
            ahead = self.shift_x(x, y, dx * speed)
            if ahead != x:
                return ahead, y + clamp(row * UNIT - y, speed // 2 + 1)
            row += self._way_round(column, row, dx, 0, y - row * UNIT)
            return x, self.shift_y(x, y, clamp(row * UNIT - y, speed))
        ahead = self.shift_y(x, y, dy * speed)
        if ahead != y:
            return x + clamp(column * UNIT - x, speed // 2 + 1), ahead
        column += self._way_round(column, row, 0, dy, x - column * UNIT)
        return self.shift_x(x, y, clamp(column * UNIT - x, speed)), y

    def way_to(self, spot: Spot, goal: Spot, away: bool = False) -> str:
        """The way that shortens the walk to `goal`, or lengthens it; `stop` if none does."""
        steps, here = self.steps_to(goal), spot[1] * self.width + spot[0]
        for way, (dx, dy) in WAYS.items():
            if steps[here + dy * self.width + dx] == steps[here] + (1 if away else -1):
                return way
        return "stop"

    def walk(self, spot: Spot, goal: Spot) -> int:
        """How many steps lead from one tile to another; `FAR` if none do."""
        return self.steps_to(goal)[spot[1] * self.width + spot[0]]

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

    def _steps_to(self, goal: Spot) -> list[int]:
        # Chasers want this for every tile that the hero crosses, so it is a flat list, not a dict.
        solid, width = self.solid, self.width
        steps = [FAR] * len(solid)
        waiting = [goal[1] * width + goal[0]]
        steps[waiting[0]] = 0
        for here in waiting:
            for beside in (here - 1, here + 1, here - width, here + width):
                if steps[beside] == FAR and not solid[beside]:
                    steps[beside] = steps[here] + 1
                    waiting.append(beside)
        return steps

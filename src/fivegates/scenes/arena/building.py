"""Builds a field from its plan: bands of rooms about a corridor, doorways, and then furnishings."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from fivegates.kernel.dice import Dice
from fivegates.kernel.view import Spot
from fivegates.rules.space.grid import Grid
from fivegates.rules.space.terrain import rows_of
from fivegates.scenes.arena.plan import Plan

_DOORWAY = 2


class _Space(NamedTuple):
    columns: range
    rows: range

    @property
    def middle(self) -> Spot:
        return self.columns[len(self.columns) // 2], self.rows[len(self.rows) // 2]


def build(dice: Dice, plan: Plan, floor: str) -> str:
    """Every room is joined to the rest, and furnishings leave a walk along its walls."""
    corridor, *rooms = _spaces(dice, plan)
    marks = {spot: floor for space in (corridor, *rooms) for spot in product(*space)}
    marks |= dict.fromkeys(product(corridor.columns[1:-1], corridor.rows), plan.carpet)
    for lane, (row, mark) in enumerate(zip(corridor.rows, plan.corridor, strict=True)):
        marks[corridor.columns[-(lane % 2)], row] = mark
    entry, side, *others = dice.shuffled(rooms)
    marks |= dict.fromkeys(_doorways(dice, plan, [corridor, *rooms], side), floor)
    walks = Grid(_rows(plan, marks), plan.wall)

    def farthest() -> _Space:
        others.sort(key=lambda it: walks.steps(it.middle, *(each.middle for each in uses)))
        return others.pop()

    uses = {entry: dice.pick(plan.entries)}
    uses[farthest()] = dice.pick(plan.offices)
    for drawing in _dealt(dice, plan.key_rooms, plan.keys):
        uses[farthest()] = drawing
    if plan.strongrooms:
        uses[side] = dice.pick(plan.strongrooms)
    for room, drawing in zip(others, _dealt(dice, plan.rooms, len(others)), strict=True):
        near = walks.steps(room.middle, entry.middle) <= plan.calm
        uses[room] = dice.pick(plan.lobbies) if near else drawing
    for room, drawing in uses.items():
        marks |= _furnished(dice, room, drawing)
    return "\n".join(_rows(plan, marks))


def _spaces(dice: Dice, plan: Plan) -> list[_Space]:
    """The corridor, and then the rooms. Each band is cut in its own way, like brickwork."""
    spaces, top, after = [], 1, dice.below(plan.bands - 1)
    for band in range(plan.bands):
        widths, left = [plan.narrowest] * plan.across, 1
        for _ in range(plan.width - 1 - plan.across - sum(widths)):
            widths[dice.below(plan.across)] += 1
        for width in widths:
            spaces.append(_Space(range(left, left + width), range(top, top + plan.depth)))
            left += width + 1
        top += plan.depth + 1
        if band == after:
            spaces.insert(0, _Space(range(1, plan.width - 1), range(top, top + len(plan.corridor))))
            top += len(plan.corridor) + 1
    return spaces


def _doorways(dice: Dice, plan: Plan, spaces: list[_Space], side: _Space) -> Iterator[Spot]:
    """A random spanning tree and some loops. The side room is joined last, so it has one door."""
    group = {space: index for index, space in enumerate(spaces)}
    for pair in sorted(dice.shuffled([*combinations(spaces, 2)]), key=lambda it: side in it):
        if len(wall := _wall_between(*pair)) < _DOORWAY:
            continue
        one, other = (group[it] for it in pair)
        if one != other or (side not in pair and dice.chance(plan.loops)):
            group = {space: one if it == other else it for space, it in group.items()}
            first = dice.below(len(wall) - _DOORWAY + 1)
            yield from wall[first : first + _DOORWAY]


def _wall_between(one: _Space, other: _Space) -> list[Spot]:
    if one.rows == other.rows:
        left, right = sorted((one.columns, other.columns), key=min)
        return [(left.stop, y) for y in one.rows if left.stop + 1 == right.start]
    upper, lower = sorted((one.rows, other.rows), key=min)
    shared = (x for x in one.columns if x in other.columns)
    return [(x, upper.stop) for x in shared if upper.stop + 1 == lower.start]


def _dealt(dice: Dice, drawings: tuple[str, ...], count: int) -> list[str]:
    """None comes again until all have come."""
    deck = dice.shuffled(drawings)
    return [deck[index % len(deck)] for index in range(count)]


def _furnished(dice: Dice, room: _Space, drawing: str) -> dict[Spot, str]:
    across, down = dice.pick((1, -1)), dice.pick((1, -1))
    rows = [row[::across] for row in rows_of(drawing)[::down]]
    left = dice.between(room.columns.start + 1, room.columns.stop - 1 - len(rows[0]))
    top = dice.between(room.rows.start + 1, room.rows.stop - 1 - len(rows))
    return {(x, y): it for y, row in enumerate(rows, top) for x, it in enumerate(row, left)}


def _rows(plan: Plan, marks: dict[Spot, str]) -> list[str]:
    columns = range(plan.width)
    return ["".join(marks.get((x, y), plan.wall) for x in columns) for y in range(plan.height)]

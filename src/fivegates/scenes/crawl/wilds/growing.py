"""Grows the map of a layout that has none: a dug floor, a way across it, and camps along that."""

from functools import reduce
from operator import or_

from msgspec.structs import replace

from fivegates.kernel.dice import Dice
from fivegates.rules.space.board import Board, spread
from fivegates.rules.space.paths import a_star, rings
from fivegates.scenes.crawl.cave import dig
from fivegates.scenes.crawl.content import Digging, Span
from fivegates.scenes.crawl.wilds.content import ENTRANCE, EXIT, FLOOR, ROCK, Camp, Layout, Wilds

_TRIES = 40


def grow(dice: Dice, layout: Layout, digging: Digging, wilds: Wilds, exits: int) -> list[str]:
    """Its rows, with a rim of rock. The floor is in one piece, and nothing put on it is solid."""
    walls = Span(layout.rock, layout.rock) if layout.rock else digging.wall_chance
    inner = replace(digging, width=digging.width - 2, height=digging.height - 2, wall_chance=walls)
    aside = max((camp.aside for camp in layout.camps), default=0)
    for _ in range(_TRIES):
        floor = dig(dice, inner)
        start = _farthest(dice, floor, floor.pick(dice))
        way = [start, *(a_star(floor, start, _farthest(dice, floor, start)) or ())]
        off_way = _rings(floor, floor.only(way))
        if len(off_way) > aside:
            break
    ground = dict.fromkeys(floor, FLOOR)
    things = {start: ENTRANCE}
    things |= dict.fromkeys(_nearest(dice, floor, way[-1], floor.only(things), exits), EXIT)
    landing = floor.holding(reduce(or_, rings(floor, start)[: wilds.landing + 1]))
    for camp in layout.camps:
        centre = _centre(dice, camp, floor - landing or floor, way, off_way)
        size = camp.size * wilds.share(camp.ground) // 100
        ground |= dict.fromkeys(_patch(dice, floor, centre, size), camp.ground)
        taken = floor.only(things)
        if len(floor - landing - taken) >= len(camp.marks):
            taken |= landing
        things |= zip(
            _nearest(dice, floor, centre, taken, len(camp.marks)), camp.marks, strict=True
        )
    marks = {floor.spot(tile): mark for tile, mark in (ground | things).items()}
    columns, rows = range(-1, floor.width + 1), range(-1, floor.height + 1)
    return ["".join(marks.get((x, y), ROCK) for x in columns) for y in rows]


def _centre(dice: Dice, camp: Camp, floor: Board, way: list[int], off_way: list[Board]) -> int:
    if camp.aside:
        return next(it & floor for it in reversed(off_way) if it & floor).pick(dice)
    return floor.pick(dice) if camp.at is None else way[(len(way) - 1) * camp.at // 100]


def _farthest(dice: Dice, floor: Board, start: int) -> int:
    return floor.holding(rings(floor, start)[-1]).pick(dice)


def _rings(floor: Board, front: Board) -> list[Board]:
    found = []
    while front:
        found.append(front)
        floor -= front
        front = floor.holding(spread(front.bits, floor.stride)) & floor
    return found


def _nearest(dice: Dice, floor: Board, centre: int, taken: Board, count: int) -> list[int]:
    found: list[int] = []
    for ring in rings(floor, centre):
        if len(found) < count:
            found += dice.shuffled([*floor.holding(ring) - taken])
    return found[:count]


def _patch(dice: Dice, floor: Board, centre: int, size: int) -> Board:
    """A ragged blot of that many tiles."""
    patch, edge = floor.only(()), floor.only((centre,))
    while edge and len(patch) < size:
        patch |= floor.only((edge.pick(dice),))
        edge = floor.holding(spread(patch.bits, floor.stride)) & floor - patch
    return patch

"""Drawn caves. A `drawing` numbers one of a room's layouts in one of its four mirrorings."""

from collections.abc import Sequence
from functools import lru_cache

from fivegates.rules.space.board import Board
from fivegates.rules.space.terrain import rows_of
from fivegates.scenes.crawl.wilds.content import FLOOR, GRASS, ROCK, WATER, Layout

MIRRORINGS = 4


class Drawing:
    def __init__(self, rows: Sequence[str]) -> None:
        board = Board(len(rows[0]), len(rows))
        self.marks = {
            board.tile(x, y): mark
            for y, row in enumerate(rows)
            for x, mark in enumerate(row)
            if mark != ROCK
        }
        self.floor = board.only(self.marks)
        self.grass, self.water = (
            board.only(tile for tile in self.marks if self._ground(tile) == kind)
            for kind in (GRASS, WATER)
        )

    def where(self, wanted: str) -> list[int]:
        return [tile for tile, mark in self.marks.items() if mark == wanted]

    def _ground(self, tile: int) -> str:
        grounds = (FLOOR, GRASS, WATER)
        if self.marks[tile] in grounds:
            return self.marks[tile]
        around = [self.marks.get(beside) for beside in self.floor.beside(tile)]
        return max(grounds, key=around.count)


def layout_of(layouts: Sequence[Layout], drawing: int) -> Layout:
    return layouts[drawing // MIRRORINGS]


def drawing_of(layouts: Sequence[Layout], drawing: int) -> Drawing:
    return _mirrored(layout_of(layouts, drawing).map, drawing % MIRRORINGS)


@lru_cache(maxsize=64)
def _mirrored(text: str, mirroring: int) -> Drawing:
    across, down = (-1 if mirroring & bit else 1 for bit in (1, 2))
    return Drawing([row[::across] for row in rows_of(text)[::down]])

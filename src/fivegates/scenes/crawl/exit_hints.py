"""Hints, told as draughts, at which cell of a 3 x 3 grid over a cave holds each unseen exit."""

from functools import lru_cache

from fivegates.rules.space.board import Board
from fivegates.scenes.crawl.state import Visit


def exit_hints(here: Visit) -> list[int]:
    """The ninths that hold an unseen exit, numbered from 0 in the north-west, row by row."""
    cave, floor = here.cave, here.cave.floor
    hidden = [floor.spot(tile) for tile in cave.exits if tile not in cave.seen]
    ninths = {3 * y // floor.height * 3 + 3 * x // floor.width for x, y in hidden}
    return sorted(ninths) if here.rules.draughts else []


def hinted_tiles(here: Visit) -> Board:
    floor = here.cave.floor
    tiles = floor.holding(0)
    for ninth in exit_hints(here):
        tiles |= _ninth(floor.width, floor.height, ninth)
    return tiles


@lru_cache(maxsize=36)
def _ninth(width: int, height: int, ninth: int) -> Board:
    board = Board(width, height)
    columns = [x for x in range(width) if 3 * x // width == ninth % 3]
    rows = [y for y in range(height) if 3 * y // height == ninth // 3]
    return board.only(board.tile(x, y) for y in rows for x in columns)

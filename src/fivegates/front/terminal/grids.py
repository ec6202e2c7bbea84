"""Fits pixel art to the few pixels that a terminal has."""

from collections.abc import Sequence
from functools import lru_cache
from operator import ne

from fivegates.art.library import CLEAR, Grid


def turned(grid: Sequence[str]) -> Grid:
    """Rows for columns."""
    return tuple(map("".join, zip(*grid, strict=False)))


@lru_cache(maxsize=256)
def trimmed(grid: Grid) -> Grid:
    """Without its clear margins."""
    for _ in range(2):
        drawn = [index for index, row in enumerate(grid) if row.strip(CLEAR)]
        grid = turned(grid[drawn[0] : drawn[-1] + 1]) if drawn else (CLEAR,)
    return grid


@lru_cache(maxsize=256)
def scaled(grid: Grid, scale: float) -> Grid:
    """Enlarged by a whole number, or shrunk by any."""
    for _ in range(2):
        if scale >= 1:
            grid = turned([row for row in grid for _ in range(int(scale))])
        else:
            grid = turned(_thinned(grid, max(1, int(len(grid) * scale + 1e-6))))
    return grid


def _thinned(rows: Grid, keep: int) -> list[str]:
    """Drops from each stretch the row most like its neighbour, which spares eyes and outlines."""
    left = list(rows)
    while len(left) > keep:
        drops = min(len(left) - keep, len(left) // 2)
        count = len(left)
        for stretch in reversed(range(drops)):
            span = range(stretch * count // drops, (stretch + 1) * count // drops)
            del left[min(span, key=lambda index: _missed(left, index))]
    return left


def _missed(rows: list[str], index: int) -> int:
    if index in (0, len(rows) - 1):
        return len(rows[0])
    return min(sum(map(ne, rows[index], rows[index + step])) for step in (-1, 1))


def laid_over(grid: Grid, under: Grid) -> Grid:
    return tuple(
        "".join(low if high == CLEAR else high for high, low in zip(*rows, strict=False))
        for rows in zip(grid, under, strict=False)
    )


def blocks(grid: Grid, w: int, h: int, anchor: float) -> list[list[str]]:
    """The marks that fall on each pixel when the grid covers w by h. What is too tall is cropped,
    `anchor` of it from the top."""
    step = min(len(grid[0]) / w, len(grid) / h)
    left, top = (len(grid[0]) - w * step) / 2, (len(grid) - h * step) * anchor
    size = max(1, int(step))
    starts = [int(left + x * step) for x in range(w)]
    found = []
    for y in range(h):
        first = int(top + y * step)
        band = "".join(turned(grid[first : first + size]))
        found.append([band[x * size : (x + size) * size] or CLEAR for x in starts])
    return found

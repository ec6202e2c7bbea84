"""A map's tiles, drawn in square patches that are kept until one of their tiles changes."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from math import lcm

from fivegates.front.box import Box
from fivegates.front.pixel import sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.view import UNKNOWN, Map

PATCH = 8

_SIDES = (("north", 0, -1), ("east", 1, 0), ("south", 0, 1), ("west", -1, 0))
_RIPPLE = 0.25


def patches(area: Box, left: int, top: int, zoom: int) -> Iterator[tuple[int, int, int, int]]:
    """For each patch in `area`: its first tile, and where it goes on the canvas."""
    side = PATCH * TILE * zoom
    for down in range((area.y - top) // side, (area.bottom - top - 1) // side + 1):
        for right in range((area.x - left) // side, (area.right - left - 1) // side + 1):
            yield right * PATCH, down * PATCH, left + right * side, top + down * side


def around(rows: Sequence[str], x: int, y: int, outside: str = "") -> str:
    """A patch's tiles with a border of one, row after row. The map's edge goes on outwards."""
    cut = []
    for down in range(y - 1, y + PATCH + 1):
        row = rows[min(len(rows) - 1, max(0, down))] or UNKNOWN
        if outside and not 0 <= down < len(rows):
            row = outside
        start = (outside or row[0]) * min(PATCH + 2, 1 - x)
        inside = row[max(0, x - 1) : max(0, x + PATCH + 1)]
        cut.append((start + inside).ljust(PATCH + 2, outside or row[-1]))
    return "".join(cut)


class Terrain:
    def __init__(self) -> None:
        self._source: object = None
        self._patches: dict[tuple[int, int], tuple[str, int]] = {}
        """Each patch's tiles, and how many pictures its animation has."""
        self._legend = ""
        self._phases: dict[str, int] = {}

    def draw(self, frame: Frame, stage: Map, area: Box, left: int, top: int, zoom: int) -> None:
        canvas, side = frame.canvas, PATCH * TILE * zoom
        if (source := (stage.rows, stage.legend, canvas.library)) != self._source:
            self._source, self._patches, self._legend = source, {}, repr(stage.legend)
            self._phases = {mark: _phases(canvas, look) for mark, look in stage.legend.items()}
        for x, y, across, down in patches(area, left, top, zoom):
            if (x, y) not in self._patches:
                tiles = around(stage.rows, x, y, UNKNOWN if stage.lit else "")
                self._patches[x, y] = (tiles, lcm(*(self._phases.get(m, 1) for m in set(tiles))))
            tiles, phases = self._patches[x, y]
            phase = frame.beat(_RIPPLE) % phases if phases > 1 else 0
            key = (tiles, self._legend, x, y, zoom, phase)
            image = canvas.find(key) or canvas.layer(
                key, side, side, partial(_paint, canvas, stage, tiles, x, y, zoom, phase), True
            )
            canvas.draw(image, across, down)


def _layers(canvas: Canvas, look: str) -> tuple[str, ...]:
    """The sprites of a tile, its ground first."""
    under = sprites.look(canvas, look).under
    return tuple(sprites.sprite_of(canvas, name) for name in (under, look) if name)


def _phases(canvas: Canvas, look: str) -> int:
    every = (sprites.poses(canvas, key).get("idle", ()) for key in _layers(canvas, look))
    return lcm(*(len(frames) or 1 for frames in every))


def _paint(
    canvas: Canvas, stage: Map, tiles: str, left: int, top: int, zoom: int, phase: int
) -> None:
    size = TILE * zoom
    layers = {mark: _layers(canvas, look) for mark, look in stage.legend.items()}
    walls = {mark for mark, keys in layers.items() if "face" in sprites.poses(canvas, keys[-1])}
    canvas.fill((0, 0, PATCH * size, PATCH * size), "ink")
    for row, column in product(range(PATCH), repeat=2):
        at, x, y = (row + 1) * (PATCH + 2) + column + 1, column * size, row * size
        near = {side: tiles[at + down * (PATCH + 2) + right] for side, right, down in _SIDES}
        is_wall = tiles[at] in walls
        for depth, key in enumerate(layers.get(tiles[at], ())):
            poses = sprites.poses(canvas, key)
            # Ground runs on under walls and into the dark, with no edge of its own there.
            edges = {
                side: layers[mark][0]
                for side, mark in near.items()
                if key not in layers.get(mark, (key,)) and (is_wall or mark not in walls)
            }
            pose = "variants" if "variants" in poses else "idle"
            if "face" in poses:
                pose = "face" if "south" in edges else "top"
            count = len(sprites.frames(canvas, key, pose))
            index = phase % count if pose == "idle" else _variant(left + column, top + row, count)
            if depth and tiles[at] in stage.solid and not is_wall:
                under = sprites.shadow(canvas, TILE + 3, zoom)
                canvas.draw(under, x + zoom, y + size - under.h)
            canvas.draw(sprites.image(canvas, key, pose, index, zoom), x, y)
            if not depth and zoom > 2 and (row + column) % 2:
                # Squares this large are counted one by one, as on a game board.
                canvas.fill((x, y, size, size), "ink", 22)
            for side, beside in edges.items():
                if side in poses:
                    canvas.draw(sprites.image(canvas, key, side, 0, zoom), x, y)
                elif not depth and "fringe" in sprites.poses(canvas, beside):
                    canvas.draw(sprites.image(canvas, beside, "fringe", 0, zoom, side), x, y)
        if shade := sprites.look(canvas, stage.legend.get(tiles[at], "")).shade:
            canvas.fill((x, y, size, size), "night", shade * 255 // 100)
        if near["north"] in walls and not is_wall:
            canvas.fill((x, y, size, 3 * zoom), "ink", 80)
        if near["west"] in walls and not is_wall:
            canvas.fill((x, y, 2 * zoom, size), "ink", 56)


def _variant(x: int, y: int, count: int) -> int:
    """Fixed by position. The first is the plainest and commonest, the last the rarest."""
    mixed = (x * 73856093 ^ y * 19349663) * 2654435761 >> 17 & 0xFFFF
    return min(mixed % count, (mixed >> 8) % count) if count > 2 else mixed % count

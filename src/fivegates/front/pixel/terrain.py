"""A map's tiles, drawn in square patches that are kept until one of their tiles changes."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from math import lcm

from fivegates.art.library import CLEAR
from fivegates.front.box import Box
from fivegates.front.pixel import sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.scenery import SceneryPatches
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import UNKNOWN, Map

PATCH = 8

_SIDES = (("north", 0, -1), ("east", 1, 0), ("south", 0, 1), ("west", -1, 0))
_RIPPLE = 0.25
_PROP_EVERY, _HANGING_EVERY = 9, 3  # One tile in so many has one.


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
        self._scenery: tuple[str, tuple[str, ...], tuple[str, ...]] = ("", (), ())
        """The asset with the map's own pictures, the marks that are tiles, and what is hidden."""
        self._under: SceneryPatches | None = None
        self._over: SceneryPatches | None = None

    def draw(self, frame: Frame, stage: Map, area: Box, left: int, top: int, zoom: int) -> None:
        canvas, side = frame.canvas, PATCH * TILE * zoom
        name = canvas.theme.scenery.get(stage.scenery, "")
        if (scenery := (name, tuple(stage.legend), stage.hidden)) != self._scenery:
            self._scenery, packed = scenery, canvas.read_asset(name) if name else None
            self._under, self._over = (
                SceneryPatches(packed, over, stage.legend, PATCH, stage.hidden) if packed else None
                for over in (False, True)
            )
        dressing = sprites.dressing(canvas, frame.screen.view, stage)
        if (source := (stage.rows, stage.legend, canvas.library, dressing)) != self._source:
            self._source, self._patches, self._legend = source, {}, repr((stage.legend, dressing))
            self._phases = {
                mark: _phases(canvas, _layers(canvas, dressing, look, stage.floor), dressing)
                for mark, look in stage.legend.items()
            }
        # A story's walls and floor only stand in for its pictures.
        is_painted = self._under and stage.camera
        for x, y, across, down in () if is_painted else patches(area, left, top, zoom):
            if (x, y) not in self._patches:
                tiles = around(stage.rows, x, y, UNKNOWN if stage.lit else "")
                self._patches[x, y] = (tiles, lcm(*(self._phases.get(m, 1) for m in set(tiles))))
            tiles, phases = self._patches[x, y]
            phase = frame.beat(_RIPPLE) % phases if phases > 1 else 0
            key = (tiles, self._legend, x, y, zoom, phase)
            if not (image := canvas.find(key)):
                paint = partial(_paint, canvas, stage, dressing, tiles, (x, y), zoom, phase)
                image = canvas.layer(key, side, side, paint, True)
            canvas.draw(image, across, down)
        if self._under:
            self._draw_scenery(frame, self._under, area, left, top, zoom)

    def draw_overhead(self, frame: Frame, area: Box, left: int, top: int, zoom: int) -> None:
        """The part of a map's own pictures that figures pass beneath."""
        if self._over:
            self._draw_scenery(frame, self._over, area, left, top, zoom)

    def _draw_scenery(
        self, frame: Frame, scenery: SceneryPatches, area: Box, left: int, top: int, zoom: int
    ) -> None:
        canvas, size = frame.canvas, TILE * zoom
        for x, y, across, down in patches(area, left, top, zoom):
            if (x, y) in scenery:
                pose = scenery.pose(frame, (x, y))
                key = (self._scenery, scenery is self._over, x, y, zoom, pose)
                paint = partial(scenery.paint, canvas, (x, y), pose, size)
                canvas.draw(canvas.layer(key, PATCH * size, PATCH * size, paint), across, down)


def _layers(canvas: Canvas, dressing: Dressing, look: str, floor: str) -> tuple[str, ...]:
    """The sprites of a tile, its ground first."""
    under = sprites.look(canvas, look).under
    if not under and floor not in ("", look):
        grid = sprites.frames(canvas, sprites.sprite_of(canvas, look))[0]
        under = floor if any(CLEAR in row for row in grid) else ""
    return tuple(sprites.dressed(canvas, dressing, name) for name in (under, look) if name)


def _phases(canvas: Canvas, layers: tuple[str, ...], dressing: Dressing) -> int:
    keys = (*layers, *dressing.props, *dressing.hangings)
    return lcm(*(len(sprites.poses(canvas, key).get("idle", ())) or 1 for key in keys))


def _paint(
    canvas: Canvas,
    stage: Map,
    dressing: Dressing,
    tiles: str,
    corner: tuple[int, int],
    zoom: int,
    phase: int,
) -> None:
    picture = partial(sprites.image, canvas, recolour=tuple(dressing.recolour.items()))
    left, top = corner
    size = TILE * zoom
    layers = {
        mark: _layers(canvas, dressing, look, stage.floor) for mark, look in stage.legend.items()
    }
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
            tile = _tile_size(canvas, key, pose, is_ground=not depth)
            image = picture(key, pose, index, zoom, tile=tile)
            shrunk = tile != (TILE, TILE)
            canvas.draw(image, x + shrunk * (size - image.w) // 2, y + shrunk * (size - image.h))
            if not depth and zoom > 2 and (row + column) % 2:
                # Squares this large are counted one by one, as on a game board.
                canvas.fill((x, y, size, size), "ink", 22)
            for side, beside in edges.items():
                if side in poses:
                    canvas.draw(picture(key, side, 0, zoom, tile=tile), x, y)
                elif not depth and "fringe" in sprites.poses(canvas, beside):
                    own = _tile_size(canvas, beside, "variants", is_ground=True)
                    fringe = picture(beside, "fringe", 0, zoom, side, tile=own)
                    canvas.draw(fringe, x, y)
        props: tuple[str, ...] = ()
        every = 1
        if is_wall and near["south"] not in (*walls, UNKNOWN):
            props, every = dressing.hangings, _HANGING_EVERY
        elif stage.legend.get(tiles[at]) == dressing.floor:
            props, every = dressing.props, _PROP_EVERY
        which, skipped = divmod(sprites.scattered(top + row, left + column), every)
        if props and not skipped:
            canvas.draw(sprites.image(canvas, props[which % len(props)], "idle", phase, zoom), x, y)
        if shade := sprites.look(canvas, stage.legend.get(tiles[at], "")).shade:
            canvas.fill((x, y, size, size), "night", shade * 255 // 100)
        if near["north"] in walls and not is_wall:
            canvas.fill((x, y, size, 3 * zoom), "ink", 80)
        if near["west"] in walls and not is_wall:
            canvas.fill((x, y, 2 * zoom, size), "ink", 56)


def _tile_size(canvas: Canvas, key: str, pose: str, is_ground: bool) -> tuple[int, int]:
    """Ground of any size fills its tile. A prop that is too large is shrunk, keeping its shape."""
    grid = sprites.frames(canvas, key, pose)[0]
    longest = max(TILE, len(grid[0]), len(grid))
    return (len(grid[0]), len(grid)) if is_ground else (longest, longest)


def _variant(x: int, y: int, count: int) -> int:
    """Fixed by position. The first is the plainest and commonest, the last the rarest."""
    mixed = sprites.scattered(x, y)
    return min(mixed % count, (mixed >> 8) % count) if count > 2 else mixed % count

"""A map's tiles, drawn in square patches that are kept until one of their tiles changes."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import lcm

from fivegates.front.box import Box
from fivegates.front.pixel import masses, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.scenery import SceneryPatches
from fivegates.front.pixel.sprites import TILE
from fivegates.front.pixel.tiling import PATCH, Patch, layers_of
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import UNKNOWN, Map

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


def is_veiled(stage: Map) -> bool:
    """Whether some of it has never been seen, and so neither has what lies past its edges."""
    return bool(stage.lit) and any(UNKNOWN in row for row in stage.rows)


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
                mark: _phases(canvas, layers_of(canvas, dressing, look, stage.floor), dressing)
                for mark, look in stage.legend.items()
            }
        # A story's walls and floor only stand in for its pictures.
        is_painted = self._under and stage.camera
        for x, y, across, down in () if is_painted else patches(area, left, top, zoom):
            if (x, y) not in self._patches:
                tiles = around(stage.rows, x, y, UNKNOWN if is_veiled(stage) else "")
                self._patches[x, y] = (tiles, lcm(*(self._phases.get(m, 1) for m in set(tiles))))
            tiles, phases = self._patches[x, y]
            phase = frame.beat(_RIPPLE) % phases if phases > 1 else 0
            key = (tiles, self._legend, x, y, zoom, phase)
            if not (image := canvas.find(key)):
                patch = Patch(canvas, stage, dressing, tiles, (x, y), zoom, phase)
                image = canvas.layer(key, side, side, patch.paint, True)
            canvas.draw(image, across, down)
        if self._under:
            self._draw_scenery(frame, self._under, area, left, top, zoom)

    def draw_overhead(self, frame: Frame, area: Box, left: int, top: int, zoom: int) -> bool:
        """The part of a map's own pictures that figures pass beneath. Gives whether it has one."""
        if self._over:
            self._draw_scenery(frame, self._over, area, left, top, zoom)
        return self._over is not None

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


def _phases(canvas: Canvas, layers: tuple[str, ...], dressing: Dressing) -> int:
    keys = (*layers, *dressing.props, *dressing.hangings)
    every = (sprites.poses(canvas, key) for key in keys)
    return lcm(*(len(it.get(masses.pose_of(it) or "idle", ())) or 1 for it in every))

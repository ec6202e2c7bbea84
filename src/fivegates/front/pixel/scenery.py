"""A map's own pictures, sorted into the patches of its terrain and scaled to the window's tiles."""

from collections import defaultdict
from collections.abc import Container
from functools import lru_cache
from itertools import accumulate, product
from math import gcd

from fivegates.art.scenery import Bitmap, Placements, Stamp, unpacked
from fivegates.front.box import Box
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.sprites import nearest

_SHORTEST_BEAT = 20  # Milliseconds.

_read = lru_cache(maxsize=4)(unpacked)


class SceneryPatches:
    """Those under the figures, or those over them. A patch goes by its first tile."""

    def __init__(
        self,
        packed: bytes,
        over: bool,
        ground: Container[str],
        patch: int,
        hidden: Container[str] = (),
    ) -> None:
        """`ground` holds the marks that are tiles. Pictures of any other are left to figures.

        A longer mark is a sign and an object's name, whose picture shows unless it is `hidden`.
        """
        self._scenery, self._patch = _read(packed), patch
        self._placed: dict[tuple[int, int], Placements] = defaultdict(Placements)
        stamps = self._scenery.stamps
        for stamp, x, y in self._scenery.over if over else self._scenery.under:
            mark = stamps[stamp].mark
            if mark[1:] not in hidden if len(mark) > 1 else not mark or mark in ground:
                columns, rows = self._scenery.cells_under(stamp, x, y)
                starts = (
                    range(it.start - it.start % patch, it.stop, patch) for it in (columns, rows)
                )
                for left, top in product(*starts):
                    self._placed[left, top].add(stamp, x, y)
        self._moving = {
            first: sorted(it for it in set(placed.stamps) if _lasts(stamps[it]))
            for first, placed in self._placed.items()
        }

    def __contains__(self, first: tuple[int, int]) -> bool:
        return first in self._placed

    def pose(self, frame: Frame, first: tuple[int, int]) -> tuple[tuple[int, int], ...]:
        """Each animated stamp of a patch, with the bitmap that it shows now."""
        if not (moving := self._moving.get(first)):
            return ()
        stamps = self._scenery.stamps
        beat = max(_SHORTEST_BEAT, gcd(*(ms for it in moving for _, ms in stamps[it].frames)))
        now = frame.beat(beat / 1000) * beat
        return tuple((it, _bitmap_at(stamps[it], now)) for it in moving)

    def paint(
        self, canvas: Canvas, first: tuple[int, int], pose: tuple[tuple[int, int], ...], size: int
    ) -> None:
        """Draws a patch on a layer of its own, with tiles of `size` pixels."""
        (across, down), (columns, rows) = self._scenery.cell, self._scenery.size
        wide = min(self._patch, columns - first[0]) * size
        tall = min(self._patch, rows - first[1]) * size
        shown = dict(pose)
        for index, x, y in self._placed.get(first, ()):
            stamp = self._scenery.stamps[index]
            # Both edges are scaled, not the size, so that neighbours meet whatever the scale.
            left, right = (it * size // across - first[0] * size for it in (x, x + stamp.size[0]))
            top, bottom = (it * size // down - first[1] * size for it in (y, y + stamp.size[1]))
            start_x, start_y = max(0, left), max(0, top)
            part = Box(
                start_x - left,
                start_y - top,
                min(right, wide) - start_x,
                min(bottom, tall) - start_y,
            )
            if part.w > 0 and part.h > 0:
                bitmap = self._scenery.bitmaps[shown.get(index, stamp.frames[0][0])]
                canvas.draw(
                    _image(canvas, bitmap, right - left, bottom - top, part), start_x, start_y
                )


def _lasts(stamp: Stamp) -> int:
    return sum(milliseconds for _, milliseconds in stamp.frames)


def _bitmap_at(stamp: Stamp, now: int) -> int:
    into, ends = now % _lasts(stamp), accumulate(ms for _, ms in stamp.frames)
    return next(bitmap for (bitmap, _), end in zip(stamp.frames, ends, strict=True) if into < end)


def _image(canvas: Canvas, bitmap: Bitmap, width: int, height: int, part: Box) -> Image:
    """A part of the bitmap as it is when stretched to `width` by `height`."""
    if found := canvas.find(key := (bitmap, width, height, part)):
        return found
    line = 4 * bitmap.width
    columns = [4 * x for x in nearest(bitmap.width, width, range(part.x, part.right))]
    wanted = nearest(len(bitmap.rgba) // line, height, range(part.y, part.bottom))
    rows = {}
    for y in set(wanted):
        row = bitmap.rgba[y * line : (y + 1) * line]
        rows[y] = b"".join([row[x : x + 4] for x in columns])
    return canvas.from_pixels(key, part.w, b"".join(map(rows.__getitem__, wanted)))

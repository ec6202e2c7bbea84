"""Collects a frame's operations, and remembers which images the back end holds."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

from fivegates.art.library import CLEAR, Grid, Library
from fivegates.front.box import Box
from fivegates.front.pixel.ops import CANVAS, SCREEN, Op
from fivegates.kernel.assets import ReadAsset, no_assets
from fivegates.kernel.theme import Theme

_GENERATION = 4_000_000  # Pixels made before the images unused since the last sweep are dropped.
_LEAST_COST = 1024


class Image(NamedTuple):
    id: int
    w: int
    h: int


class Canvas:
    def __init__(self) -> None:
        self.ops: list[Op] = []
        self.theme = Theme()
        self.library = Library()
        self.read_asset: ReadAsset = no_assets
        self._colours: dict[str, int] = {}
        self._ids = count(CANVAS + 1)
        self._recent: dict[Hashable, Image] = {}
        self._older: dict[Hashable, Image] = {}
        self._made = 0
        self._target = CANVAS
        self._clip = SCREEN

    def begin(self, theme: Theme, read_asset: ReadAsset) -> None:
        self.ops, self.read_asset = [], read_asset
        before, self.theme = self.theme, theme
        if theme is not before and (theme.palette, theme.sprites, theme.looks) != (
            before.palette,
            before.sprites,
            before.looks,
        ):
            self.library = Library(theme.palette, theme.sprites, read_asset)
            self._colours = {}
            self._sweep()
            self._sweep()
        elif self._made > _GENERATION:
            self._sweep()

    def colour(self, name: str) -> int:
        """A colour of the palette; white if it has none of that name."""
        if name not in self._colours:
            known = self.library.colours
            self._colours[name] = int.from_bytes(bytes(known.get(name) or known["white"]))
        return self._colours[name]

    def rgba(self, colour: str, alpha: int = 255) -> bytes:
        return (self.colour(colour) << 8 | alpha).to_bytes(4)

    def draw(self, image: Image, x: int, y: int, alpha: int = 255) -> None:
        self.ops.append(("draw", image.id, x, y, alpha))

    def fill(self, box: tuple[int, int, int, int], colour: str, alpha: int = 255) -> None:
        if box[2] > 0 and box[3] > 0:
            self.ops.append(("fill", *box, self.colour(colour), alpha))

    def outline(self, box: Box, colour: str, alpha: int = 255) -> None:
        x, y, w, h = box
        for side in ((x, y, w, 1), (x, y + h - 1, w, 1)):
            self.fill(side, colour, alpha)
        for side in ((x, y + 1, 1, h - 2), (x + w - 1, y + 1, 1, h - 2)):
            self.fill(side, colour, alpha)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer, self._clip = self._clip, box
        self.ops.append(("clip", *box))
        yield
        self._clip = outer
        self.ops.append(("clip", *outer))

    def find(self, key: Hashable) -> Image | None:
        image = self._recent.get(key)
        if image is None and (image := self._older.pop(key, None)):
            self._recent[key] = image
        return image

    def from_pixels(self, key: Hashable, width: int, rgba: bytes, scale: int = 1) -> Image:
        height = len(rgba) // 4 // width
        image = self._new(key, width * scale, height * scale)
        self.ops.append(("image", image.id, width, height, scale, rgba))
        return image

    def from_grid(
        self, key: Hashable, grid: Grid, scale: int = 1, inks: Mapping[str, bytes] | None = None
    ) -> Image:
        """`inks` gives each mark's RGBA, in place of the palette."""
        if inks is None:
            marks, used = self.library.marks, set("".join(grid)) - {CLEAR}
            inks = {mark: bytes((*marks[mark], 255)) for mark in used}
        ink = {**inks, CLEAR: bytes(4)}.__getitem__
        rows = {row: b"".join(map(ink, row)) for row in set(grid)}
        return self.from_pixels(key, len(grid[0]), b"".join(map(rows.__getitem__, grid)), scale)

    def layer(
        self, key: Hashable, w: int, h: int, paint: Callable[[], object], opaque: bool = False
    ) -> Image:
        """An image that `paint` draws on, only the first time that it is asked for."""
        if image := self.find(key):
            return image
        image = self._new(key, max(1, w), max(1, h))
        outer, clip = self._target, self._clip
        self._target, self._clip = image.id, SCREEN
        self.ops += (("blank", *image, int(opaque)), ("target", image.id))
        paint()
        self._target, self._clip = outer, clip
        self.ops.append(("target", outer))
        if clip != SCREEN:
            self.ops.append(("clip", *clip))
        return image

    def _new(self, key: Hashable, w: int, h: int) -> Image:
        self._made += max(_LEAST_COST, w * h)
        image = self._recent[key] = Image(next(self._ids), w, h)
        return image

    def _sweep(self) -> None:
        self.ops += (("drop", image.id) for image in self._older.values())
        self._older, self._recent, self._made = self._recent, {}, 0

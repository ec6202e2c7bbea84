"""Draws a theme's art in cells, two pixels to each, as well as the terminal allows."""

from collections.abc import Sequence
from functools import lru_cache

from fivegates.art.library import CLEAR, Grid, Library, Rgb
from fivegates.front.box import Box
from fivegates.front.terminal import grids
from fivegates.front.terminal.canvas import Canvas, Cell, Colour, Span, Style
from fivegates.front.terminal.colours import blend, brightness, resolve
from fivegates.front.terminal.columns import cells
from fivegates.kernel.assets import ReadAsset, no_assets
from fivegates.kernel.theme import Look, Theme

_UPPER, _LOWER = "▀", "▄"
_LIT = 0.22
"""With no colour or no blocks, darker pixels are left out; outlines then show as gaps."""
_GROUND = 0.6
"""How much of what is cropped from a picture is sky."""


class Artist:
    def __init__(
        self, theme: Theme, depth: int, ascii_only: bool, read_asset: ReadAsset = no_assets
    ) -> None:
        self.theme, self.depth, self.ascii_only = theme, depth, ascii_only
        self.library = Library(theme.palette, theme.sprites, read_asset)
        self.paints = depth >= 256 and not ascii_only
        """Whether there are colours and blocks enough for backdrops."""
        self._painted = lru_cache(maxsize=32)(self._paint)

    def rgb(self, colour: Colour) -> Rgb:
        return resolve(colour, self.library.colours)

    def look(self, key: str) -> Look:
        return self.theme.looks.get(key) or Look()

    def glyph(self, key: str) -> str:
        """Exactly two columns."""
        look = self.look(key)
        held = cells(look.ascii if self.ascii_only and look.ascii else look.glyph)
        return "".join((*held, " ", " ")[:2]) if held[2:3] != ("",) else held[0] + " "

    def icon(self, key: str) -> list[Span]:
        """What stands before a thing's name in a list."""
        look = self.look(key)
        # A dark glyph counts on its background, which lists do not have.
        colour = (
            look.back if look.back and brightness(self.rgb(look.colour)) < _LIT else look.colour
        )
        return [(f"{self.glyph(key)} ", Style(colour))] if key else []

    def sprite(self, look: str, pose: str = "idle", big: bool = False) -> Grid | None:
        poses = self.library.sprite(self.look(look).sprite + "_big" * big)
        if not poses:
            return None
        frames = poses.get(pose) or poses.get("idle") or next(iter(poses.values()))
        return frames[0] if frames and frames[0] else None

    def backdrop(self, canvas: Canvas, box: Box, card: str, shade: float) -> None:
        """A card's picture, darkened by `shade` so that figures stand out."""
        picture = self.theme.cards.get(card)
        if not (self.paints and picture and box.w and box.h):
            return
        frames = (self.library.sprite(picture.picture) or {}).get("idle")
        if frames and frames[0]:
            for y, run in enumerate(self._painted(frames[0], box.w, box.h, shade)):
                canvas.put(box.x, box.y + y, run)

    def tile(self, look: str, ground: str, zoom: int, shade: float) -> list[list[Cell]]:
        """A tile's sprite over that of its ground; empty if it has none."""
        grid = self.sprite(look)
        if grid and (under := self.sprite(ground)):
            grid = grids.laid_over(grid, under)
        return self._painted(grid, 2 * zoom, zoom, shade) if grid else []

    def stamp(
        self, canvas: Canvas, x: int, y: int, grid: Grid, within: Box, tint: Colour = ""
    ) -> None:
        """A sprite over what is there. `y` counts pixels, so it is twice the row."""
        colours = self._colours(grid, tint)
        rows: Sequence[str] = ("",) * (y % 2) + grid + ("",)
        for index in range(0, len(rows) - 1, 2):
            row = y // 2 + index // 2
            for across in range(len(grid[0])):
                upper = colours.get(rows[index][across : across + 1])
                lower = colours.get(rows[index + 1][across : across + 1])
                if (upper or lower) and within.holds(x + across, row):
                    beneath = canvas.rows[row][x + across]
                    canvas.put(x + across, row, (self._cell(upper, lower, beneath),))

    def _colours(self, grid: Grid, tint: Colour) -> dict[str, Rgb]:
        marks = self.library.marks
        used = {mark: marks[mark] for mark in set("".join(grid)) - {CLEAR} if mark in marks}
        if tint:
            for mark, colour in used.items():
                if brightness(colour) > 0.1:
                    used[mark] = blend(colour, self.rgb(tint), 0.6)
        return used

    def _cell(self, upper: Rgb | None, lower: Rgb | None, beneath: Cell) -> Cell:
        text, style = beneath
        if self.depth >= 8 and not self.ascii_only:
            above = upper or self.rgb(style.fore if text == _UPPER else style.back)
            return _halves(above, lower or self.rgb(style.back))
        lit = [each if each and brightness(each) > _LIT else None for each in (upper, lower)]
        colour = max(filter(None, lit), key=brightness, default=None)
        if colour is None:
            return (" ", Style())
        return ("█" if all(lit) else _UPPER if lit[0] else _LOWER, Style(colour))

    def _paint(self, grid: Grid, w: int, h: int, shade: float) -> list[list[Cell]]:
        """Each pixel is the mean of those that it stands for."""
        ink = self.rgb("ink")
        shaded = {mark: blend(colour, ink, shade) for mark, colour in self.library.marks.items()}
        mixed: dict[str, Rgb] = {}

        def mix(block: str) -> Rgb:
            if block not in mixed:
                parts = zip(*[shaded.get(mark, ink) for mark in block], strict=True)
                red, green, blue = (sum(part) // len(block) for part in parts)
                mixed[block] = (red, green, blue)
            return mixed[block]

        pixels = [list(map(mix, row)) for row in grids.blocks(grid, w, 2 * h, _GROUND)]
        return [list(map(_halves, pixels[y], pixels[y + 1])) for y in range(0, 2 * h, 2)]


def _halves(upper: Rgb, lower: Rgb) -> Cell:
    return (" " if upper == lower else _UPPER, Style(upper, lower))

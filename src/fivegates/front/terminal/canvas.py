"""A grid of cells, and what a click on each part of it means."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fivegates.art.library import Rgb
from fivegates.front.box import Box
from fivegates.front.terminal.columns import COVERED, cells, shorten, width
from fivegates.kernel.view import Figure

Colour = str | Rgb
"""A name from the palette, or a blend."""


class Style(NamedTuple):
    fore: Colour = "silver"
    back: Colour = "ink"
    bold: bool = False
    dim: bool = False
    marked: bool = False
    """The background says something, so it is shown in reverse where colours are too few."""


Cell = tuple[str, Style]
Span = tuple[str, Style]

PLAIN = Style()
QUIET = Style("grey")
FAINT = Style("white", dim=True)
STRONG = Style("white", bold=True)
TITLE = Style("gold", bold=True)
BORDER = Style("slate")
WARNING = Style("lemon", "maroon", bold=True, marked=True)
BLANK: Cell = (" ", PLAIN)


class Tiles(NamedTuple):
    """Where a map's first tile lies, perhaps off the screen, and how many rows a tile takes."""

    x: int
    y: int
    zoom: int

    def at(self, x: int, y: int) -> tuple[int, int]:
        return (x - self.x) // (2 * self.zoom), (y - self.y) // self.zoom


Target = int | str | Tiles | Figure
"""A menu's choice, a hint's key, a map or a figure."""


class Canvas:
    def __init__(self, columns: int, rows: int) -> None:
        self.box = Box(0, 0, columns, rows)
        self.rows = [[BLANK] * columns for _ in range(rows)]
        self.targets: list[tuple[Box, Target]] = []

    def put(self, x: int, y: int, run: Sequence[Cell], within: Box | None = None) -> None:
        """Cells from left to right, cut at the edges. Half a wide character is never left."""
        within = within or self.box
        start, end = max(x, within.x, 0), min(x + len(run), within.right, self.box.w)
        if start >= end or not max(within.y, 0) <= y < min(within.bottom, self.box.h):
            return
        row = self.rows[y]
        if row[start][0] == COVERED:
            row[start - 1] = (" ", row[start - 1][1])
        if end < len(row) and row[end][0] == COVERED:
            row[end] = (" ", row[end][1])
        row[start:end] = run[start - x : end - x]
        if row[start][0] == COVERED:
            row[start] = (" ", row[start][1])
        if end - x < len(run) and run[end - x][0] == COVERED:
            row[end - 1] = (" ", row[end - 1][1])

    def write(self, x: int, y: int, text: str, style: Style, within: Box | None = None) -> None:
        self.put(x, y, styled(text, style), within)

    def line(self, box: Box, *spans: Span) -> None:
        """Spans along the top of a box, ending in an ellipsis if they are too long."""
        x = box.x
        for text, style in spans:
            self.write(x, box.y, shorten(text, box.right - x), style, box)
            x += width(text)

    def centre(self, box: Box, *spans: Span) -> None:
        self.line(box.cut_top(1)[0].centred(length(spans), 1), *spans)

    def fill(self, box: Box, cell: Cell = BLANK) -> None:
        for y in range(box.y, box.bottom):
            self.put(box.x, y, [cell] * box.w)

    def frame(self, box: Box, title: str = "", style: Style = BORDER) -> Box:
        """Clears and borders a panel, and gives the room for its text."""
        if box.h >= 2:
            self.fill(box)
            self.write(box.x, box.y, f"╭{'─' * (box.w - 2)}╮", style)
            self.write(box.x, box.bottom - 1, f"╰{'─' * (box.w - 2)}╯", style)
            for y in range(box.y + 1, box.bottom - 1):
                self.write(box.x, y, "│", style)
                self.write(box.right - 1, y, "│", style)
            if title:
                self.line(box.inset(1), (f" {shorten(title, box.w - 4)} ", TITLE))
        return box.inset(2, 1)

    def tag(self, edge: Box, text: str) -> None:
        """A note at the right end of a panel's edge."""
        self.line(edge.inset(2).cut_right(width(text) + 2)[1], (f" {text} ", QUIET))

    def fade(self) -> None:
        """Puts all that is drawn into the background, out of the mouse's reach."""
        dimmed = {
            style: style._replace(dim=True, bold=False, marked=False)
            for style in {style for row in self.rows for _, style in row}
        }
        self.rows = [[(text, dimmed[style]) for text, style in row] for row in self.rows]
        self.targets.clear()

    def target(self, x: int, y: int) -> Target | None:
        return next((what for box, what in reversed(self.targets) if box.holds(x, y)), None)


def styled(text: str, style: Style) -> list[Cell]:
    return [(each, style) for each in cells(text)]


def length(spans: Iterable[Span]) -> int:
    return sum(width(text) for text, _ in spans)

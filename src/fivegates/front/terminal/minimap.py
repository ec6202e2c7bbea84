"""All that is known of a large map, in a corner of the sidebar."""

from fivegates.front.box import Box
from fivegates.front.terminal.canvas import BLANK, TITLE, Cell, Style
from fivegates.front.terminal.ground import extent
from fivegates.front.terminal.sheet import Sheet
from fivegates.kernel.view import UNKNOWN, Map

_SHADES = ("night", "dusk", "slate", "grey", "silver")
"""From all rock to all floor."""
_FOE: Cell = ("!", Style("coral", bold=True))


def draw_minimap(sheet: Sheet, box: Box, stage: Map) -> None:
    across, down = extent(stage)
    step = max(1, -(-across // box.w), -(-down // (2 * box.h)))
    columns, rows = -(-across // step), -(-down // (2 * step))
    box = box.cut_bottom(rows)[1].centred(columns, rows)
    rock = dict.fromkeys(map(ord, stage.solid), "\0")
    tiles = [row.translate(rock) for row in stage.rows]

    def openness(x: int, y: int, tall: int) -> float | None:
        block = "".join(row[x * step : (x + 1) * step] for row in tiles[y : y + tall])
        known = len(block) - block.count(UNKNOWN)
        return (known - block.count("\0")) / len(block) if known else None

    def cell(x: int, y: int) -> Cell:
        if sheet.artist.paints:
            upper, lower = (_shade(openness(x, top, step)) for top in (y, y + step))
            return BLANK if upper == lower == "ink" else ("▀", Style(upper, lower))
        share = openness(x, y, 2 * step)
        return BLANK if share is None else ("." if share > 0.4 else "#", Style("grey"))

    for row in range(rows):
        sheet.put(box.x, box.y + row, [cell(x, 2 * step * row) for x in range(columns)])
    for figure in sorted(sheet.view.figures, key=lambda each: each.id == stage.focus):
        if figure.id == stage.focus or figure.side == "foe":
            x, y = figure.x // stage.unit // step, figure.y // stage.unit // (2 * step)
            sign = ("@", TITLE) if figure.id == stage.focus else _FOE
            sheet.put(box.x + x, box.y + y, (sign,), box)


def _shade(openness: float | None) -> str:
    return "ink" if openness is None else _SHADES[int(openness**2 * (len(_SHADES) - 1) + 0.5)]

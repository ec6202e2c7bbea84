"""A map's tiles, zones, figures and flashes, as a camera sees them."""

from fivegates.front.box import Box
from fivegates.front.terminal import grids
from fivegates.front.terminal.canvas import BLANK, PLAIN, TITLE, Cell, Style, Tiles, styled
from fivegates.front.terminal.columns import shorten, width
from fivegates.front.terminal.figures import TINTS
from fivegates.front.terminal.flashes import Flash
from fivegates.front.terminal.sheet import Sheet
from fivegates.kernel.view import LIT, UNKNOWN, Figure, Map, Spot

_DEPTH = {"thing": 0, "foe": 1, "ally": 2}
_FACING = {"north": "▲", "south": "▼", "west": "◄", "east": "►"}
_SLASHES = {"north": "/\\", "south": "\\/", "west": "<", "east": ">"}
_SPRITE_ZOOM = 5
_CAMERA_STEP = 4
"""The camera moves this many tiles at a time, so that most steps redraw little."""


def extent(stage: Map) -> Spot:
    return max(map(len, stage.rows), default=0), len(stage.rows)


class Ground:
    def __init__(self, sheet: Sheet, box: Box, stage: Map, zoom: int) -> None:
        self._sheet, self._stage, self._zoom, self._artist = sheet, stage, zoom, sheet.artist
        # A moving map in sprites would be more than a slow link can carry.
        self._pictured = zoom >= _SPRITE_ZOOM and sheet.artist.paints and not sheet.view.clock
        across, down = extent(stage)
        seen = min(across, box.w // (2 * zoom)), min(down, box.h // zoom)
        self._box = box.centred(seen[0] * 2 * zoom, seen[1] * zoom)
        focus = next((each for each in sheet.view.figures if each.id == stage.focus), None)
        x, y = (focus.x // stage.unit, focus.y // stage.unit) if focus else (0, 0)
        x, y = stage.camera or (x, y)
        left, top = _camera(x, seen[0], across), _camera(y, seen[1], down)
        self._columns, self._rows = range(left, left + seen[0]), range(top, top + seen[1])
        self._tiles = Tiles(self._box.x - left * 2 * zoom, self._box.y - top * zoom, zoom)

    def draw(self) -> None:
        sheet, stage = self._sheet, self._stage
        sheet.targets.append((self._box, self._tiles))
        if sheet.screen.matrix and stage.matrix:
            self._draw_matrix()
            return
        self._draw_tiles()
        for zone in stage.zones:
            look = self._artist.look(zone.look)
            for x, y in zone.tiles:
                box = self._place(x * stage.unit, y * stage.unit)
                self._cover(box, self._artist.glyph(zone.look), Style(look.colour, look.back))
        figures = sorted(sheet.view.figures, key=lambda f: (f.id == stage.focus, _DEPTH[f.side]))
        for figure in figures:
            self._draw_pose(figure)
        for figure in figures:
            self._draw_figure(figure)
        taken = [self._place(f.x, f.y, f.size) for f in figures if f.side != "thing"]
        for flash in reversed(sheet.flashes):
            self._draw_flash(flash, taken)

    def _draw_matrix(self) -> None:
        unit = self._stage.unit
        for y in self._rows:
            for x in self._columns:
                box, mark = self._place(x * unit, y * unit), self._stage.matrix[y][x]
                style = PLAIN if mark.isdigit() else TITLE
                self._write(box.x + box.w // 2 - 1, box.y + (box.h - 1) // 2, mark, style)

    def _draw_tiles(self) -> None:
        stage, start, stop = self._stage, self._columns.start, self._columns.stop
        drawn: dict[tuple[str, str], list[list[Cell]]] = {}
        for y in self._rows:
            lights = stage.lit[y][start:stop] if y < len(stage.lit) else LIT * (stop - start)
            tiles = list(zip(stage.rows[y][start:stop], lights.ljust(stop - start), strict=False))
            for tile in set(tiles) - drawn.keys():
                drawn[tile] = self._tile(tile[0], tile[1] == LIT)
            for line in range(self._zoom):
                run = [cell for tile in tiles for cell in drawn[tile][line]]
                self._sheet.put(self._box.x, self._tiles.y + y * self._zoom + line, run)

    def _tile(self, mark: str, lit: bool) -> list[list[Cell]]:
        zoom, key = self._zoom, self._stage.legend.get(mark)
        if mark == UNKNOWN or key is None:
            return [[BLANK] * 2 * zoom] * zoom
        look, glyph = self._artist.look(key), self._artist.glyph(key)
        ground, shade = look.under or self._stage.floor, 0.15 if lit else 0.6
        if self._pictured and (picture := self._artist.tile(key, ground, zoom, shade)):
            return picture
        back = look.back or self._artist.look(ground).back or "ink"
        style = Style(look.colour, back, dim=not lit)
        return [styled(glyph * zoom, style)] * zoom

    def _place(self, x: int, y: int, size: Spot = (1, 1)) -> Box:
        """The cells of something at a position in the map's units, to the nearest cell."""
        unit, zoom = self._stage.unit, self._zoom
        column, row = (4 * zoom * x + unit) // (2 * unit), (2 * zoom * y + unit) // (2 * unit)
        return Box(self._tiles.x + column, self._tiles.y + row, 2 * zoom * size[0], zoom * size[1])

    def _write(self, x: int, y: int, text: str, style: Style) -> None:
        """With no background of its own, text takes that of the ground."""
        if not style.back:
            inside = self._box.holds(x, y)
            style = style._replace(back=self._sheet.rows[y][x][1].back if inside else "ink")
        self._sheet.write(x, y, text, style, self._box)

    def _cover(self, box: Box, pair: str, style: Style) -> None:
        for y in range(box.y, box.bottom):
            for x in range(box.x, box.right, 2):
                self._write(x, y, pair, style)

    def _draw_figure(self, figure: Figure) -> None:
        look, glyph = self._artist.look(figure.look), self._artist.glyph(figure.look)
        box = self._place(figure.x, figure.y, figure.size)
        mark = ""
        if self._stage.matrix and figure.id == self._stage.focus:
            mark = self._stage.matrix[figure.y // self._stage.unit][figure.x // self._stage.unit]
            glyph = f"{mark} "
        if self._pictured and (sprite := self._artist.sprite(figure.look, figure.pose)):
            sprite = grids.trimmed(sprite)
            sprite = grids.scaled(sprite, min(box.w / len(sprite[0]), 2 * box.h / len(sprite)))
            x, y = box.x + (box.w - len(sprite[0])) // 2, 2 * box.bottom - len(sprite)
            self._artist.stamp(self._sheet, x, y, sprite, self._box, TINTS.get(figure.pose, ""))
            self._write(box.x, box.y, mark, TITLE)
            return
        style = Style(look.colour, look.back, bold=True)
        if figure.pose == "hurt":
            style = Style("white", "red", bold=True, marked=True)
            glyph = glyph if self._artist.depth >= 256 else "!!"
        elif figure.pose == "fallen":
            glyph, style = "xx", style._replace(dim=True)
        elif figure.pose == "open":
            glyph = "░░"
        elif figure.id == self._sheet.pointed:
            style = Style("ink", "gold", bold=True, marked=True)
        if box.w == 2 and box.h == 1:
            self._write(box.x, box.y, glyph, style)
        elif figure.side == "thing" and figure.size != (1, 1):
            self._cover(box, glyph, style)
        else:
            if not style.marked:
                style = Style("ink", look.colour, bold=True, dim=style.dim, marked=True)
            self._cover(box, "  ", style)
            self._write(box.x + box.w // 2 - 1, box.y + (box.h - 1) // 2, glyph, style)
            if figure.size != (1, 1) and box.h > 1:
                name = shorten(figure.name, box.w)
                self._write(box.x + (box.w - width(name)) // 2, box.bottom - 1, name, style)

    def _draw_pose(self, figure: Figure) -> None:
        """Signs beside a figure: a guard all round, a slash or a pointer on the side it faces."""
        box = self._place(figure.x, figure.y, figure.size)
        if figure.pose == "brace":
            for y in range(box.y, box.bottom):
                self._write(box.x - 1, y, "(", Style("ice", "", bold=True))
                self._write(box.right, y, ")", Style("ice", "", bold=True))
            return
        facing = figure.facing if figure.facing in _FACING else "east"
        if figure.pose == "attack":
            sign, style = _SLASHES[facing], Style("white", "", bold=True)
        elif figure.id == self._stage.focus and figure.facing and self._stage.unit > 1:
            sign, style = _FACING[facing], Style(self._artist.look(figure.look).colour, "")
        else:
            return
        x, y = box.x + box.w // 2 - 1, box.y + (box.h - 1) // 2
        spots = {
            "north": (x, box.y - 1),
            "south": (x, box.bottom),
            "west": (box.x - 1, y),
            "east": (box.right, y),
        }
        self._write(*spots[facing], sign, style)

    def _draw_flash(self, flash: Flash, taken: list[Box]) -> None:
        """`taken` holds the creatures and the numbers so far, which no number may hide."""
        figure = next((each for each in self._sheet.view.figures if each.id == flash.figure), None)
        if figure:
            box = self._place(figure.x, figure.y, figure.size)
        elif flash.at:
            box = self._place(*flash.at)
        else:
            return
        if flash.burst:
            reach = self._zoom * flash.wide
            style = Style("ink", flash.colour, bold=True, marked=True)
            self._cover(box.inset(-2 * reach, -reach), flash.burst, style)
        if flash.label:
            x, size = box.x + (box.w - len(flash.label)) // 2, len(flash.label)
            for y in (box.y - 1, box.bottom):
                if not any(each.holds(x + step, y) for each in taken for step in range(size)):
                    self._write(x, y, flash.label, TITLE._replace(fore=flash.colour))
                    taken.append(Box(x - 1, y, size + 2, 1))
                    break


def _camera(focus: int, seen: int, whole: int) -> int:
    step = max(1, min(_CAMERA_STEP, seen // 8))
    return max(0, min(whole - seen, focus // step * step + step // 2 - seen // 2))

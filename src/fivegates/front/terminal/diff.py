"""The fewest bytes, or nearly, that turn the cells on the terminal into the next ones."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from fivegates.art.library import Rgb
from fivegates.front.terminal.canvas import BLANK, Canvas, Cell, Style
from fivegates.front.terminal.colours import Codes, codes
from fivegates.front.terminal.columns import COVERED, width

_STAND_INS = {
    "+": "╭╮╰╯┼±", "-": "─–—−·", "|": "│", "#": "█■▓", "o": "▄", ".": "░…", ":": "▒", ">": "►→»›≥",
    "<": "◄←«‹≤", "^": "▲↑", "v": "▼↓", "x": "×", "/": "÷", "'": "‘’", '"': "▀“”", "*": "•★♥",
}  # fmt: skip
_ASCII = {sign: plain for plain, signs in _STAND_INS.items() for sign in signs}
_MOST_STYLES = 20_000


class Differ:
    """Remembers what a terminal shows, where its cursor is and which style is set."""

    def __init__(self, palette: Mapping[str, Rgb], depth: int, ascii_only: bool) -> None:
        self._palette, self._depth, self._ascii_only = palette, depth, ascii_only
        self._codes: dict[Style, Codes] = {}
        self._shown: list[list[Cell]] = []
        self._pen: Codes | None = None
        self._cursor: tuple[int, int] | None = None

    def update(self, canvas: Canvas) -> str:
        out: list[str] = []
        if [len(row) for row in self._shown] != [len(row) for row in canvas.rows]:
            self._pen = self._cursor = None
            out += (self._switch(BLANK[1]), "\x1b[2J")
            # Not every terminal clears to the background colour, so with colour all is painted.
            cleared = BLANK if self._depth < 8 else ("\0", BLANK[1])
            self._shown = [[cleared] * canvas.box.w] * canvas.box.h
        for y, (old, new) in enumerate(zip(self._shown, canvas.rows, strict=True)):
            if old != new:
                self._update_row(out, y, old, new)
        self._shown = canvas.rows
        return "".join(out)

    def _update_row(self, out: list[str], y: int, old: list[Cell], new: list[Cell]) -> None:
        spoilt = False
        for x, (text, style) in enumerate(new):
            if text == COVERED or (old[x] == new[x] and not spoilt):
                continue
            if self._cursor != (x, y):
                out.append(f"\x1b[{y + 1};{x + 1}H")
            out.append(self._switch(style, blank=text == " "))
            columns = 2 if x + 1 < len(new) and new[x + 1][0] == COVERED else 1
            self._cursor = (x + columns, y)
            if self._ascii_only:
                out.append(_as_ascii(text))
            elif len(text) > 1 or columns > 1:
                # Terminals disagree on how wide these are. Clear their room first, and place what
                # follows afresh, so that borders stay straight whatever this one thinks.
                out.append(f"{' ' * columns}\x1b[{y + 1};{x + 1}H{text}")
                self._cursor, spoilt = None, True
            else:
                out.append(text)

    def _switch(self, style: Style, blank: bool = False) -> str:
        if style not in self._codes:
            if len(self._codes) > _MOST_STYLES:
                self._codes.clear()
            self._codes[style] = codes(style, self._palette, self._depth)
        attributes, fore, back = self._codes[style]
        if self._pen is None or attributes != self._pen[0]:
            changes = [f"0{attributes}", fore, back]
        else:
            if blank and not style.marked:
                fore = self._pen[1]
            changes = [fore * (fore != self._pen[1]), back * (back != self._pen[2])]
        self._pen = (attributes, fore, back)
        return f"\x1b[{';'.join(filter(None, changes))}m" if any(changes) else ""


@lru_cache(maxsize=1024)
def _as_ascii(text: str) -> str:
    """A stand-in of the same width."""
    bare = _ASCII.get(text) or unicodedata.normalize("NFKD", text)[0]
    return (bare if bare.isascii() else "?").ljust(width(text), "?")

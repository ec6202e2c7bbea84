"""A proportional pixel font, and the measuring and wrapping of text set in it.

`font.txt` holds blocks of glyphs side by side, each under its character. Accented letters are not
drawn there but composed from a letter and an accent.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path

from fivegates.art.library import CLEAR, Grid

LINE_HEIGHT = 12
CAP_TOP = 3  # The rows above are for accents.
BASELINE = 10  # The first row of the descenders.
INK = "w"
FALLBACK_ADVANCE = 7

_Dots = frozenset[tuple[int, int]]
_DOTLESS = {"i": "ı", "j": "ȷ"}
_CARON = "\u030c"
_OGONEK = "\u0328"
_BELOW = ("\u0326", "\u0327", _OGONEK)


@lru_cache(maxsize=2048)
def glyph(char: str) -> Grid | None:
    """`LINE_HEIGHT` rows as wide as the advance, or None if a system font must draw it."""
    shape = _drawn().get(char) or _composed(char)
    if shape is None:
        return None
    columns, dots = shape
    return tuple(
        "".join(INK if (x, y) in dots else CLEAR for x in range(columns + 1))
        for y in range(LINE_HEIGHT)
    )


@lru_cache(maxsize=2048)
def advance(char: str) -> int:
    """How far the pen moves. It never depends on a system font, so layout is alike everywhere."""
    if grid := glyph(char):
        return len(grid[0])
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return FALLBACK_ADVANCE * (2 if unicodedata.east_asian_width(char) in ("W", "F") else 1)


def width(text: str) -> int:
    return sum(map(advance, text))


def wrap(text: str, width: int) -> list[str]:
    """Breaks at newlines and spaces, and inside a word only if it is wider than a line."""
    lines = []
    for rest in text.split("\n"):
        while (end := max(1, _fitting(rest, width))) < len(rest):
            space = rest.rfind(" ", 0, end + 1)
            if space > 0 and rest[:space].strip():
                end = space
            line, rest = rest[:end].rstrip(" "), rest[end:].lstrip(" ")
            if not rest:
                rest = line
                break
            lines.append(line)
        lines.append(rest)
    return lines


def shorten(text: str, width: int) -> str:
    """The text if it fits, or else as much as fits before an ellipsis."""
    if _fitting(text, width) == len(text):
        return text
    room = width - advance("…")
    return text[: _fitting(text, room)].rstrip() + "…" if room >= 0 else ""


def _fitting(text: str, room: int) -> int:
    edges = enumerate(accumulate(map(advance, text)))
    return next((count for count, edge in edges if edge > room), len(text))


def _composed(char: str) -> tuple[int, _Dots] | None:
    parts = unicodedata.normalize("NFD", char)
    if len(parts) != 2 or parts[0] not in _drawn() or parts[1] not in _accents():
        return None
    base, accent = parts[0], parts[1]
    below = accent in _BELOW
    base_width, letter = _drawn()[base if below else _DOTLESS.get(base, base)]
    accent_width, mark = _accents()[accent]
    if accent_width == 3 and base_width == 4 and accent != _CARON:
        # Doubling the middle column lets a symmetric accent sit centred on an even letter.
        # A caron would turn into a breve.
        mark = frozenset((wide, y) for x, y in mark for wide in ((0,), (1, 2), (3,))[x])
        accent_width = 4
    columns = max(base_width, accent_width)
    spare = columns - accent_width
    left = spare if accent == _OGONEK else (spare + 1) // 2 if accent == "\u0301" else spare // 2
    height = 1 + max(y for _, y in mark)
    top = BASELINE if below else max(0, min(y for _, y in letter) - 1 - height)
    return columns, _moved(letter, (columns - base_width) // 2, 0) | _moved(mark, left, top)


def _moved(dots: _Dots, right: int, down: int) -> _Dots:
    return frozenset((x + right, y + down) for x, y in dots)


@cache
def _drawn() -> dict[str, tuple[int, _Dots]]:
    return {
        char: (len(rows[0]), _moved(_dots(rows), 0, CAP_TOP))
        for char, rows in _read().items()
        if not unicodedata.combining(char)
    }


@cache
def _accents() -> dict[str, tuple[int, _Dots]]:
    return {
        char: (len(rows[0]), _dots(rows))
        for char, rows in _read().items()
        if unicodedata.combining(char)
    }


def _dots(rows: Sequence[str]) -> _Dots:
    return frozenset(
        (x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != CLEAR
    )


@cache
def _read() -> dict[str, list[str]]:
    glyphs = {}
    for block in Path(__file__).with_name("font.txt").read_text(encoding="utf-8").split("\n\n"):
        for name, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
            glyphs[chr(int(name[2:], 16)) if name.startswith("U+") else name] = rows
    return glyphs

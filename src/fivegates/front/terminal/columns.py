"""Text measured in a terminal's columns. All text passes through `cells` on its way out."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import wcwidth

from fivegates.front.printable import printable

COVERED = ""
"""The cell under the right half of a wide character."""


@lru_cache(maxsize=4096)
def cells(text: str) -> tuple[str, ...]:
    """What each column holds."""
    text = printable(text)
    if text.isascii():
        return tuple(text)
    found: list[str] = []
    for cluster in wcwidth.iter_graphemes(text):
        columns = wcwidth.wcswidth(cluster)
        # A mark with no letter of its own would join whatever stands before it on the screen.
        if columns > 0 and wcwidth.wcwidth(cluster[0]) > 0:
            found += (cluster, COVERED) if columns > 1 else (cluster,)
    return tuple(found)


def width(text: str) -> int:
    return len(cells(text))


def widest(texts: Iterable[str]) -> int:
    return max(map(width, texts), default=0)


def shorten(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    return _split(text, room - 1)[0].rstrip() + "…" if room > 0 else ""


def wrap(paragraph: str, room: int) -> list[str]:
    """Lines that fit. Runs of spaces are kept, so that a diagram stays one."""
    lines = []
    for rest in paragraph.split("\n"):
        while width(rest) > max(room, 2):
            line, rest = _split(rest, max(room, 2))
            whole, _, broken = line.rpartition(" ")
            if whole.strip() and not rest.startswith(" "):
                line, rest = whole, broken + rest
            lines.append(line.rstrip())
            rest = rest.lstrip()
        lines.append(rest)
    return lines


def wrap_all(paragraphs: Iterable[str], room: int) -> list[str]:
    return [line for paragraph in paragraphs for line in wrap(paragraph, room)]


def table_widths(rows: Sequence[Sequence[str]], room: int, gap: int = 2) -> list[int]:
    """Each column's width. Where they do not all fit, the widest give way."""
    count = max(map(len, rows), default=0)
    widths = [widest(row[index] for row in rows if index < len(row)) for index in range(count)]
    widths = [min(each, room) for each in widths]
    while sum(widths) + gap * (count - 1) > room and max(widths, default=0) > 1:
        widths[widths.index(max(widths))] -= 1
    return widths


def _split(text: str, room: int) -> tuple[str, str]:
    held = cells(text)
    if room < len(held) and held[room] == COVERED:
        room -= 1
    return "".join(held[:room]), "".join(held[room:])

"""Lines up a table of words and numbers."""

import re

from wcwidth import wcswidth

from fivegates.front.printable import printable
from fivegates.kernel.answer import Table

_NUMBER = re.compile(r"-|never|[-+]?[\d,.]+%?( (to|of) .*| \(.*\))?")


def numeric(table: Table) -> list[bool]:
    """For each column, whether it lines up on the right."""
    columns = zip(*table.rows, strict=True)
    return [all(_NUMBER.fullmatch(cell) for cell in column) for column in columns]


def as_lines(table: Table) -> list[str]:
    rows = [[printable(cell) for cell in row] for row in (table.headings, *table.rows) if row]
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    on_right = numeric(table)
    lines = [table.title]
    for row in rows:
        gaps = [" " * (width - wcswidth(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = zip(row, gaps, on_right, strict=True)
        line = "  ".join(gap + cell if right else cell + gap for cell, gap, right in cells)
        lines.append(f"  {line}".rstrip())
    return [*lines, *table.note.splitlines()]

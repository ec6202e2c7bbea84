"""A table of words and numbers, as the terminal and the report both show it."""

from collections.abc import Sequence
from typing import NamedTuple

from wcwidth import wcswidth

from fivegates.front.printable import printable


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]

    def numeric(self) -> list[bool]:
        """For each column, whether it lines up on the right."""
        columns = zip(*self.rows, strict=True)
        return [all(cell.lstrip("-")[:1].isdigit() for cell in column) for column in columns]

    def lines(self) -> list[str]:
        rows = [[printable(cell) for cell in row] for row in (self.headings, *self.rows) if row]
        widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
        on_right = self.numeric()
        lines = [printable(self.title)] if self.title else []
        for row in rows:
            gaps = [" " * (width - wcswidth(cell)) for cell, width in zip(row, widths, strict=True)]
            cells = zip(row, gaps, on_right, strict=True)
            line = "  ".join(gap + cell if right else cell + gap for cell, gap, right in cells)
            lines.append(f"  {line}".rstrip())
        return lines

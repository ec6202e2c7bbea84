"""Reads typed lines, for plain mode and JSON mode."""

from typing import TextIO

LONGEST = 10_000


def read_line(reader: TextIO) -> str:
    """Empty at the end of input. The rest of an overlong line is dropped, not read as the next."""
    rest = line = reader.readline(LONGEST)
    while len(rest) == LONGEST and not rest.endswith("\n"):
        rest = reader.readline(LONGEST)
    return line

"""What a game has to say when asked for its exact odds."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


class Answer(NamedTuple):
    facts: dict[str, Any]
    """For programs, as JSON would hold them. `win` maps ids to chances."""
    tables: Sequence[Table]
    """The same for people."""

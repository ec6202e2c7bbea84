"""Maps drawn as text in content: a character a tile, and a legend that says what each is."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import LARGEST_SIDE, Fault, Record
from fivegates.kernel.errors import suggestion

Mark = Annotated[str, Meta(pattern=r"^\S\Z")]


class Tile(Record, frozen=True):
    look: str
    solid: bool = False
    """Whether it blocks movement."""


@lru_cache(maxsize=64)
def rows_of(drawing: str) -> tuple[str, ...]:
    """A map's rows. Spaces around them and blank lines mean nothing."""
    return tuple(row.strip() for row in drawing.splitlines() if row.strip())


def drawing_faults(path: str, drawing: str, marks: Iterable[str]) -> Iterator[Fault]:
    """Whether a map is a rectangle of known marks, within the size limit."""
    rows, known = rows_of(drawing), list(marks)
    if not rows:
        yield Fault(path, "the map is empty")
    elif max(len(rows), *map(len, rows)) > LARGEST_SIDE:
        yield Fault(path, f"the map is over the limit of {LARGEST_SIDE} tiles a side")
    else:
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                yield Fault(path, f"row {number} has {len(row)} tiles; row 1 has {len(rows[0])}")
            for mark in sorted(set(row) - set(known)):
                yield Fault(path, f"row {number}: {mark!r} is unknown. {suggestion(mark, known)}")


def shared_marks(marks: dict[str, str], start: str) -> Iterator[Fault]:
    """`marks` are by the path of what each stands for; `start` is the mark of the start."""
    owners = {start: "the start"}
    for path, mark in marks.items():
        if owners.setdefault(mark, path) != path:
            yield Fault(f"{path}.mark", f"{mark!r} already stands for {owners[mark]}")


def unplaced(path: str, mark: str) -> Fault:
    """For a record's `oversights`: what `fivegates check` warns of, although the game can run."""
    return Fault(f"{path}.mark", f"warning: no map holds {mark!r}, so this enemy is never met")

"""Maps drawn as text in content: a character a tile, and a legend that says what each is."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import LARGEST_SIDE, Fault, Record
from fivegates.kernel.errors import suggestion
from fivegates.kernel.view import Spot
from fivegates.rules.ways import WAYS

Mark = Annotated[str, Meta(pattern=r"^\S\Z")]


class Tile(Record, frozen=True):
    look: str
    solid: bool = False
    """Whether it blocks movement."""


@lru_cache(maxsize=64)
def rows_of(drawing: str) -> tuple[str, ...]:
    """A map's rows. Spaces around them and blank lines mean nothing."""
    return tuple(row.strip() for row in drawing.splitlines() if row.strip())


def spots_of(rows: Iterable[str], marks: Container[str]) -> list[Spot]:
    return [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in marks]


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


def distances(origins: Iterable[Spot], is_open: Callable[[Spot], bool]) -> dict[Spot, int]:
    """How many steps lead from the nearest origin to each tile that can be reached."""
    reached = dict.fromkeys(origins, 0)
    waiting = list(reached)
    for x, y in waiting:
        for dx, dy in WAYS.values():
            spot = (x + dx, y + dy)
            if spot not in reached and is_open(spot):
                reached[spot] = reached[x, y] + 1
                waiting.append(spot)
    return reached


def downhill(spot: Spot, steps: dict[Spot, int]) -> str | None:
    """The way from `spot` that leads nearer to the origins of `distances`."""
    x, y = spot
    ways = {
        way: steps[x + dx, y + dy] for way, (dx, dy) in WAYS.items() if (x + dx, y + dy) in steps
    }
    best = min(ways, key=ways.__getitem__, default=None)
    return best if best and ways[best] < steps.get(spot, len(steps)) else None


def unplaced(path: str, mark: str) -> Fault:
    """For a record's `oversights`: what `fivegates check` warns of, although the game can run."""
    return Fault(f"{path}.mark", f"warning: no map holds {mark!r}, so this enemy is never met")

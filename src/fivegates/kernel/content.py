"""The base of all content records, and how they report what a type cannot say."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from fivegates.kernel.errors import suggestion

LARGEST = 1_000_000
LARGEST_SIDE = 256
"""Of a map, in tiles."""

Count = Annotated[int, Meta(ge=0, le=LARGEST)]
Positive = Annotated[int, Meta(ge=1, le=LARGEST)]
Signed = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Name = Annotated[str, Meta(min_length=1, max_length=40)]
# Ids are typed in commands, which ignore letter case and split at spaces.
Id = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]*\Z", max_length=40)]


class Fault(NamedTuple):
    path: str
    """Dotted, with list positions from 0: `rooms.2.doors`."""
    message: str


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of content.

    Fields named `look` or `card`, or ending in `_look` or `_card`, are checked against the theme.
    """

    def faults(self) -> Iterator[Fault]:
        """What is wrong although every field has the right type, by paths from this record."""
        yield from ()


def dangling(path: str, name: str, table: Iterable[str], what: str) -> Iterator[Fault]:
    """A fault if `name` is not in `table`."""
    names = list(table)
    if name not in names:
        yield Fault(path, f"there is no {what} {name!r}. {suggestion(name, names)}")


class About(Record, frozen=True):
    title: Name
    """What the launcher, the title screen and reports call the game."""
    tagline: str
    """One line for the launcher."""
    greeting: str
    """For the title screen."""
    look: str
    """The game's emblem."""
    daily: bool = False
    """Whether the title screen offers the day's seed, which is the date in UTC."""

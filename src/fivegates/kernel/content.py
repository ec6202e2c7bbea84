"""The base of all content records, and how they report what a type cannot say."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple

from msgspec import Meta, Struct, field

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
Word = Annotated[str, Meta(pattern=r"^[A-Za-z_][A-Za-z0-9_]*\Z", max_length=40)]

# By what is named, the word for which `fivegates show` lists the names.
_LISTINGS = {
    "look": "looks", "card": "cards", "sprite": "sprites", "colour": "colours", "sound": "sounds",
    "tune": "music", "text": "text",
}  # fmt: skip


def join(*parts: object) -> str:
    """A content path."""
    return ".".join(str(part) for part in parts if part != "")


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

    def faults_in(self, game: Any) -> Iterator[Fault]:
        """For a record at the top of content: what is wrong with it in the whole game."""
        yield from ()


class SharedTables(Record, frozen=True):
    """Tables at the top of a game's content that no one scene owns, such as its statuses."""

    defaults: ClassVar[Path]
    """A TOML file laid under the game's own."""

    def compiled(self, game: Any) -> Any:
        """What `Game.rulebook` holds."""


def dangling(path: str, name: str, table: Iterable[str], what: str) -> Iterator[Fault]:
    """A fault if `name` is not in `table`."""
    names = table if isinstance(table, Collection) else list(table)
    if name not in names:
        listing = _LISTINGS.get(what.partition(" ")[0])
        mend = suggestion(name, names, f"fivegates show GAME {listing}" if listing else "")
        yield Fault(path, f"there is no {what} {name!r}. {mend}")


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
    achievements: dict[Id, dict[str, Positive]] = field(default_factory=dict)
    """For learners. Each is earned when these counters of a run, or its `score`, get this high."""

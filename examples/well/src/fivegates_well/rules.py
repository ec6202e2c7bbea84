"""What content may say, and what a run remembers."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from fivegates import Run
from fivegates.kit import Count, Fault, Id, Name, Percent, Positive, Record, require


class Find(Record, frozen=True):
    """Something that lies on a ledge."""

    name: Name
    gold: Positive


class Well(Record, frozen=True):
    goal: Positive
    """The gold to bring up."""
    ropes: Annotated[int, Meta(ge=1, le=20)]
    """Each trip down uses one."""
    strain: Percent
    """What each ledge adds to the chance that the rope snaps."""
    finds: Annotated[dict[Id, Find], Meta(min_length=1)]
    """Drawn evenly."""

    def risk(self, depth: int) -> int:
        """The chance, in percent, that the step down from this depth snaps the rope."""
        return min(100, depth * self.strain)

    def faults(self) -> Iterator[Fault]:
        if not self.strain:
            yield Fault("strain", "0 would make the well endless; the least valid is 1")


class Purse(Struct):
    """The state that all scenes share."""

    gold: Count = 0

    def check(self, run: Run) -> None:
        require(self.gold == run.score, "the score is not the gold")

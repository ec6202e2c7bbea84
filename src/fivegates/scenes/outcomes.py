"""How the stock scenes end, as types that a parent can match on.

`Outcome.values` is only for the text of an ending.
"""

from fivegates.kernel.events import Value
from fivegates.kernel.scene import Outcome


class Fought(Outcome, frozen=True, kw_only=True):
    """The end of a fight, or of an encounter made of fights."""

    cause: str = ""
    """The name of what felled the hero."""
    prize: bool = False
    """Whether the optional danger was beaten too."""


class Answered(Outcome, frozen=True, kw_only=True):
    node: str
    choice: str


class Shopped(Outcome, frozen=True, kw_only=True):
    stock: dict[str, int]
    """What the market has left."""


class Mustered(Outcome, frozen=True, kw_only=True):
    team: list[str]


def won(prize: bool = False, **values: Value) -> Fought:
    return Fought("won", values, prize=prize)


def lost(cause: str, place: str, **values: Value) -> Fought:
    return Fought("lost", {"cause": cause, "place": place, **values}, cause=cause)


def fought(outcome: Outcome) -> Fought:
    """For a parent whose only children are fights."""
    assert isinstance(outcome, Fought)
    return outcome

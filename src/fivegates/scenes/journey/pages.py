"""A journey's pages: a picture, a few lines, and choices that cost something and take steps."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import Count, Fault, Id, Percent, Record
from fivegates.scenes.dialogue import content as dialogue
from fivegates.story.step import Part, Script

DONE, LEAVE = "done", "leave"


class Price(Record, frozen=True):
    gold: Count = 0
    """Taken from the leader, who must have all of it."""
    life: Percent = 0
    """Of the leader's full life. It never kills."""
    full_life: Count = 0
    """Points taken off the leader's full life for good."""
    night: Count = 0
    """How far the night draws on, in the units of a tile's `night`."""


class Choice(dialogue.Reply, frozen=True):
    """One with an `outcome` acts: `done` uses the place up; `leave` leaves it to come back to."""

    needs: tuple[str, ...] = ()
    """Variables, or any conditions, without which it is shown but cannot be picked."""
    unless: tuple[str, ...] = ()
    """Those with any of which it cannot be picked."""
    gates: Count = 0
    """How many gates must be cleared."""
    locked: str = ""
    """The reason shown while `needs`, `unless` or `gates` bars it; by default a stock line."""
    cost: Price = Price()
    """Paid on picking it. It is barred if the leader lacks the gold or the life."""
    do: Script = ()
    """The steps that it then takes."""

    def free(self) -> bool:
        """Whether it can always be picked."""
        is_open = not (self.needs or self.unless or self.gates)
        return is_open and self.cost == Price(night=self.cost.night)

    def parts(self) -> Iterator[Part]:
        yield Part("do", "steps", self.do)
        for key, tests in (("needs", self.needs), ("unless", self.unless)):
            yield from (Part(f"{key}.{at}", "test", it) for at, it in enumerate(tests))

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if self.outcome not in ("", DONE, LEAVE):
            yield Fault("outcome", f"is {DONE!r} or {LEAVE!r}, not {self.outcome!r}")
        if self.to and (self.do or self.cost != Price()):
            yield Fault("to", "only turns the page. To act first, use `outcome` and a step `page`")


class Page(dialogue.Node, frozen=True, kw_only=True):
    choices: Annotated[dict[Id, Choice], Meta(min_length=1, max_length=dialogue.MOST_CHOICES)]  # type: ignore[assignment]
    """By the command that picks each. The first that can be picked is the default."""

    def faults(self) -> Iterator[Fault]:
        if not any(choice.free() for choice in self.choices.values()):
            yield Fault(
                "choices", "needs one with no cost or condition, or a player could be stuck"
            )


class Pages(dialogue.Script, frozen=True):
    nodes: dict[Id, Page]  # type: ignore[assignment]
    """By the id that `start`, `to`, a step `page` and a place's `node` name."""


def path_of(node: str, word: str) -> str:
    return f"story.nodes.{node}.choices.{word}"

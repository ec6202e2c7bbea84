"""A journey's dialogue, in which choices have conditions, costs and rewards."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from fivegates.kernel.content import Count, Fault, Id, Percent, Record
from fivegates.scenes.dialogue.content import MOST_CHOICES, Node, Reply, Script

DONE, LEAVE = "done", "leave"
Few = Annotated[int, Meta(ge=0, le=6)]


class Price(Record, frozen=True):
    gold: Count = 0
    """Taken from the leader. A `cost` needs all of it, and a `loss` takes what there is."""
    life: Percent = 0
    """Of the leader's full life. It never kills."""
    full_life: Count = 0
    """Points taken off the leader's full life for good."""
    night: Count = 0
    """How far the night draws on, in the units of a tile's `night`."""


class Reward(Record, frozen=True):
    gold: Count = 0
    """Given to the leader, with any relic's `bounty` on top."""
    life: Percent = 0
    """Of everyone's full life and magic power."""
    full_life: Count = 0
    """Points added to the leader's life and full life for good."""
    strength: Count = 0
    """Points added to the leader's strength for good."""
    experience: Count = 0
    """Given in full to each member of the party."""
    night: Count = 0
    """How far the night is turned back."""
    items: tuple[str, ...] = ()
    """The ids of items for the leader, who puts gear on if its place is free."""
    relic: str = ""
    """The id of a relic to give, unless it is already held."""
    relics: Few = 0
    """A choice of one from this many relics, drawn by the dice."""
    companion: str = ""
    """The id of a companion who joins, at the leader's level."""
    flags: tuple[Id, ...] = ()
    """Words remembered for the rest of the journey, for choices' `needs` and `unless`."""
    map: bool = False
    """Lifts the fog."""
    gate: bool = False
    """Counts as a gate cleared, which makes all that follows harder."""


class Choice(Reply, frozen=True):
    """One with an `outcome` acts: `done` uses the place up, and `leave` leaves it to come back to.

    The cost is paid, then the fight fought, then the luck rolled, and then the gain given.
    """

    needs: tuple[Id, ...] = ()
    """Flags without which it is shown but cannot be picked. `locked` says why."""
    unless: tuple[Id, ...] = ()
    """Flags with any of which it cannot be picked."""
    gates: Count = 0
    """How many gates must be cleared."""
    locked: str = ""
    """The reason shown while `needs`, `unless` or `gates` bars it; by default a stock line."""
    cost: Price = Price()
    """Paid on picking it. It is barred if the leader lacks the gold or the life."""
    fight: str = ""
    """An encounter's content path, such as `fields.wolves`."""
    luck: Percent = 100
    """The percent chance of the `gain`; otherwise the `loss` is paid."""
    gain: Reward = Reward()
    """Given once any fight is won, if the `luck` holds."""
    prize: Reward = Reward()
    """Gained as well if the encounter's optional danger was beaten."""
    told: str = ""
    """A line told with the `gain`."""
    loss: Price = Price()
    """Paid in place of the gain when luck fails."""
    told_loss: str = ""
    """A line told with the `loss`."""
    shop: bool = False
    """Opens the place's market."""
    then: str = ""
    """The node that follows."""
    ending: Literal["", "won", "lost"] = ""
    """Ends the journey with this result, after all else that the choice does."""
    ending_card: str = ""
    """Names the theme's card and the text `ending.<card>`; by default the ending's own word."""

    def free(self) -> bool:
        """Whether it can always be picked."""
        return not (self.needs or self.unless or self.gates) and self.cost == Price(
            night=self.cost.night
        )

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if self.outcome not in ("", DONE, LEAVE):
            yield Fault("outcome", f"is {DONE!r} or {LEAVE!r}, not {self.outcome!r}")
        acts = self.fight or self.shop or self.then or self.ending
        if self.to and (acts or (self.cost, self.gain) != (Price(), Reward())):
            yield Fault("to", "only turns the page. To act first, use `outcome` and `then`")
        if self.outcome == LEAVE and (self.fight or self.gain != Reward(flags=self.gain.flags)):
            repeatable = self.cost.gold == 0 and not set(self.unless) & set(self.gain.flags)
            if repeatable:
                yield Fault(
                    "outcome", "`leave` would let this be farmed: use `done`, or a gold cost"
                )


class Page(Node, frozen=True, kw_only=True):
    choices: Annotated[dict[Id, Choice], Meta(min_length=1, max_length=MOST_CHOICES)]  # type: ignore[assignment]
    """By the command that picks each. The first that can be picked is the default."""

    def faults(self) -> Iterator[Fault]:
        if not any(choice.free() for choice in self.choices.values()):
            yield Fault(
                "choices", "needs one with no cost or condition, or a player could be stuck"
            )


class Story(Script, frozen=True):
    nodes: dict[Id, Page]  # type: ignore[assignment]
    """Its pages, by the id that `start`, `to`, `then` and a place's `node` name."""

"""Who swings, and with what."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import Count, Fault, Percent, Positive
from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.fighters import Enemy, Fighter
from fivegates.rules.items import Item

WEAPON = "weapon"
"""The slot of `Actor.gear` that holds the content path of a `Weapon`."""
MOST_FOES = 4

Share = Annotated[int, Meta(ge=0, le=1000)]


class Weapon(Item, frozen=True, kw_only=True):
    damage: Positive
    """What a swing that lands takes from the target's hits. In a keep's `styles` it is a percent
    of the leader's attack."""
    chance: Percent
    """The percent of swings that land."""
    reach: Annotated[int, Meta(ge=0, le=4)] = 0
    """The side with more opens the fight with as many turns as the difference, and no toss."""
    cleave: Share = 0
    """The percent of each hit that every other foe takes too."""
    riposte: Share = 0
    """The percent of its damage that answers each miss at its holder."""
    flurry: Annotated[int, Meta(ge=0, le=4)] = 0
    """Swings in a turn, where there is more than one."""
    windup: Annotated[int, Meta(ge=0, le=20)] = 0
    """Every swing of this number is announced, and deals `heavy` percent."""
    heavy: Share = 0
    """The percent of its damage that each `windup` swing deals."""

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self.unread("damage")
        if bool(self.windup) != bool(self.heavy):
            yield Fault("heavy", "`windup` and `heavy` work together: give both or neither")


class Adventurer(Fighter, frozen=True, kw_only=True):
    hits: Positive
    """Its life."""
    armour: Count = 0
    """Taken off each blow at it, down to 1."""


class Guard(Enemy, frozen=True, kw_only=True):
    hits: Positive
    """Its life."""
    armour: Count = 0
    """Taken off each blow at it, down to 1."""
    count: Annotated[int, Meta(ge=1, le=MOST_FOES)] = 1
    """How many of it fight together."""


def armed(run: Run, kind: str, record: Adventurer | Guard, weapon: Weapon) -> Actor:
    actor = record.actor(run, kind, kind, record.hits, damage=weapon.damage, defence=record.armour)
    actor.gear[WEAPON] = rulebook(run).path_of(weapon)
    return actor

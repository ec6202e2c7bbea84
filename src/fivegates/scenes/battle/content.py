"""A battle's rules. Every twist, from `habits` on, is off until content turns it on."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from fivegates.kernel.content import Count, Fault, Id, Name, Percent, Positive, Record

Share = Annotated[int, Meta(ge=0, le=1000)]
"""A percent that may pass 100."""
Deed = Literal["none", "rally", "mend", "raise", "drain", "steal", "flee", "burst"]


class Move(Record, frozen=True):
    """What a monster does in one round. It is shown before the heroes act."""

    name: Name
    force: Share = 0
    """Of each blow, as a percent of the monster's attack; 0 strikes none."""
    hits: Annotated[int, Meta(ge=1, le=9)] = 1
    """How many blows it strikes at each hero that it aims at."""
    aim: Literal["any", "weakest", "all"] = "any"
    """Whom it strikes: a hero at random, the one with the least life left, or every hero."""
    takes: Share = 100
    """The percent of the heroes' damage that it takes during this round."""
    counter: Share = 0
    """The force with which it answers each weapon's blow during this round."""
    pierces: bool = False
    """Bracing is no use against it."""
    steady: bool = False
    """No trip or combination stops it."""
    deed: Deed = "none"
    """Done after all of the round's blows. `rally` adds `amount` percent of its attack to each
    other monster's; `mend` gives the most hurt of them that percent of its own full life; `raise`
    brings one back with that percent, once each; `drain` heals it by that percent of its attack;
    `steal` takes that much gold, which it drops if felled; `flee` and `burst` end its fight."""
    amount: Share = 0
    """The size of the `deed`: a percent or gold, as told there."""


class Habit(Record, frozen=True, kw_only=True):
    moves: Annotated[tuple[Move, ...], Meta(min_length=1)]
    """Played in order, over and over."""
    desperate: tuple[Move, ...] = ()
    """Played instead, from the round after it falls to half its life."""
    openings: Positive = 1
    """It begins with one of this many first moves."""

    def faults(self) -> Iterator[Fault]:
        if self.openings > len(self.moves):
            yield Fault("openings", f"cannot be more than its {len(self.moves)} moves")


class Combo(Record, frozen=True):
    """What `then` does to a foe on which a spell of the element `first` still lies."""

    name: Name
    first: Literal["ice", "fire", "lightning"]
    """The element of the spell that must already lie on the foe."""
    then: Literal["ice", "fire", "lightning", "weapon"]
    """What sets it off: a spell of this element, or a weapon's blow."""
    bonus: Share = 0
    """Extra damage, in percent."""
    splash: Share = 0
    """The percent of its force that strikes each other foe."""
    stops: bool = False
    """Whether the foe loses its move."""


class BattleRules(Record, frozen=True):
    dodge_cap: Percent
    """Nobody dodges more often than this."""
    hero_life: Count
    """What a standing hero regains each round."""
    hero_mana: Count
    """The mana that a standing hero regains each round."""
    monster_life: Count
    """The life that a standing monster regains each round."""
    rounds: Annotated[int, Meta(ge=1, le=10_000)]
    """A battle still undecided after this many is a draw."""
    habits: dict[Id, Habit] = field(default_factory=dict)
    """By kind of monster. A monster with none strikes a hero at random, unannounced."""
    combos: tuple[Combo, ...] = ()
    """Bonuses for striking a foe that is under a spell. Only the first that fits acts."""
    brace: Percent = 0
    """How much of each blow bracing stops. At 0 nobody can brace or step in."""
    riposte: Share = 0
    """The percent of what was stopped that joins the hero's next blow, up to their attack."""
    trips: Count = 0
    """How often each hero can trip a monster in one battle, for nothing."""
    trip_cost: Count = 0
    """The mana that each further trip costs; at 0 there are none."""
    trip_force: Share = 50
    """A trip's damage, as a percent of a blow's."""
    spell_growth: Share = 0
    """The percent that each level after the first adds to a spell's damage."""
    patience: Count = 0
    """How many rounds pass before `fury` begins."""
    fury: Share = 0
    """The percent that each round after the first `patience` adds to monsters' damage."""

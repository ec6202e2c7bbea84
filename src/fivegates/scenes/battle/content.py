"""A battle's rules. Every twist, from `combos` on, is off until content turns it on."""

from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import Count, Id, Name, Percent
from fivegates.rules.effects.records import NamesElements, Skill, Steps
from fivegates.rules.items import Casting

Share = Annotated[int, Meta(ge=0, le=1000)]
"""A percent that may pass 100."""
WEAPON = "weapon"


class Move(Skill, frozen=True, kw_only=True):
    """What a monster does in one round. It is shown before the heroes act."""

    takes: Share = 100
    """The percent of the heroes' damage that it takes during this round."""
    counter: Share = 0
    """The percent of its attack with which it answers each weapon's blow during this round."""
    pierces: bool = False
    """Bracing is no use against it."""
    then: Steps = ()
    """Steps that wait until all of the round's blows have landed. They act on the monster."""


class Combo(NamesElements, frozen=True):
    """What `then` does to a foe on which a spell of the element `first` still lies."""

    name: Name
    first: Id
    """The element of the spell that must already lie on the foe."""
    then: Id
    """What sets it off: a blow of this element, or with `weapon` a plain attack."""
    bonus: Share = 0
    """Extra damage, in percent."""
    splash: Share = 0
    """The percent of its force that strikes each other foe."""
    stops: bool = False
    """Whether the foe loses its move."""

    def elements(self) -> dict[str, str]:
        return {"first": self.first} | ({} if self.then == WEAPON else {"then": self.then})


class BattleRules(Casting, frozen=True, kw_only=True):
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
    patience: Count = 0
    """How many rounds pass before `fury` begins."""
    fury: Share = 0
    """The percent that each round after the first `patience` adds to monsters' damage."""

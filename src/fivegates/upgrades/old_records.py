"""The parts of format 1's content that have another shape today. docs/upgrading.md maps them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from fivegates.kernel.content import Count, Fault, Id, Name, Percent, Positive, Record, Signed

Share = Annotated[int, Meta(ge=0, le=1000)]
Weakness = Literal["damage", "defence", "rating"]
MODIFIERS = ("add", "scale", "cap", "finish")


class Ability(Record, frozen=True):
    name: Name
    trigger: Literal["start", "before_blow", "after_blow", "defeated", "turn_end"]
    effect: Literal[
        "add", "scale", "cap", "finish",
        "heal", "leech", "wound", "ward", "charge", "plunder", "focus", "grow", "revive",
    ]  # fmt: skip
    amount: Signed
    role: Literal["dealing", "taking"] = "dealing"
    chance: Percent = 100
    when: Literal[
        "always", "wounded", "hale", "rich", "poor", "foe_unhurt", "foe_wounded", "foe_stronger"
    ] = "always"
    gold: Count = 0

    def faults(self) -> Iterator[Fault]:
        if self.effect in MODIFIERS and self.trigger != "before_blow":
            yield Fault("trigger", f"`{self.effect}` changes a blow, so it needs `before_blow`")
        if self.effect == "revive" and (self.trigger, self.role) != ("defeated", "taking"):
            yield Fault("trigger", "`revive` needs the trigger `defeated` and the role `taking`")
        if self.amount < 0 and self.effect not in ("add", "plunder"):
            yield Fault("amount", f"cannot be negative for `{self.effect}`")


class Able(Record, frozen=True, kw_only=True):
    abilities: tuple[Ability, ...] = ()


class Counted(Record, frozen=True):
    count: Annotated[int, Meta(ge=1, le=4)] = 1


class Levels(Record, frozen=True):
    experience: Positive
    hp: Count
    damage: Count


class Route(Record, frozen=True):
    levels: Levels = Levels(1, 0, 0)
    frames_per_second: Annotated[int, Meta(ge=1, le=60)] = 10


class Duellist(Record, frozen=True):
    experience: Count = 0


class Lender(Record, frozen=True):
    lends: tuple[Ability, ...] = ()


class Potion(Able, frozen=True, kw_only=True):
    stat: Literal["life", "mana", "strength", "dexterity", "agility"]
    amount: Count = 0
    percent: Percent = 0


class Spell(Record, frozen=True):
    cost: Count
    least: Count
    most: Count
    mastery: Positive
    lowers: Weakness
    reduction: Count
    rounds: Positive

    def faults(self) -> Iterator[Fault]:
        if self.most < self.least:
            yield Fault("most", f"must be at least `least`, {self.least}")


class School(Record, frozen=True):
    lowers: Weakness


class Move(Record, frozen=True):
    name: Name
    force: Share = 0
    hits: Annotated[int, Meta(ge=1, le=9)] = 1
    aim: Literal["any", "weakest", "all"] = "any"
    takes: Share = 100
    counter: Share = 0
    pierces: bool = False
    steady: bool = False
    deed: Literal["none", "rally", "mend", "raise", "drain", "steal", "flee", "burst"] = "none"
    amount: Share = 0


class Habit(Record, frozen=True):
    moves: Annotated[tuple[Move, ...], Meta(min_length=1)]
    desperate: tuple[Move, ...] = ()
    openings: Positive = 1

    def faults(self) -> Iterator[Fault]:
        if self.openings > len(self.moves):
            yield Fault("openings", f"cannot be more than its {len(self.moves)} moves")


class Habits(Record, frozen=True):
    habits: dict[Id, Habit] = field(default_factory=dict)


class Encounter(Record, frozen=True):
    might: Annotated[int, Meta(ge=1, le=1000)] = 100


class Encounters(Record, frozen=True):
    might: Annotated[tuple[Positive, ...], Meta(min_length=1, max_length=3)]

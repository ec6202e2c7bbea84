"""What content says of statuses, skills and all else that has effects."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from fivegates.kernel.content import Count, Fault, Id, Name, Positive, Record

MOST_STEPS = 100

Steps = Annotated[tuple[dict[str, Any], ...], Meta(max_length=MOST_STEPS)]
Number = int | str
"""A whole number, or an expression."""
Trigger = Literal[
    "fight_start", "fight_end", "turn_end", "before_dealt", "before_taken", "dealt", "taken",
    "kill", "fall", "skill_used", "status_gained",
]  # fmt: skip
Stat = Literal["attack", "defence", "dodge"]
Target = Literal[
    "self", "ally", "foe", "allies", "foes", "other_allies", "random_ally", "random_foe",
    "hurt_ally", "fallen_ally", "weakest_foe", "first_foe",
]  # fmt: skip
Turns = Annotated[int, Meta(ge=0, le=1_000_000)]
Tiles = Annotated[int, Meta(ge=0, le=20)]


class Source(Record, frozen=True, kw_only=True):
    """Anything that acts for a fighter: its own nature, its gear, a relic, a status or a skill."""

    name: Name
    look: str = ""
    about: str = ""
    """A line that describes it to the player. Left out, it is written from the steps."""
    on: dict[Trigger, Steps] = field(default_factory=dict)
    """The steps that it takes at each trigger, such as `on.dealt`."""
    changes: dict[Stat, Number] = field(default_factory=dict)
    """What it adds to the fighter's figures."""
    skills: tuple[Id, ...] = ()
    """The ids of the skills that it lets the fighter use."""
    tags: tuple[Id, ...] = ()
    """Words that expressions can ask about, as in `other.tag.undead`."""
    resists: dict[Id, Annotated[int, Meta(ge=-1000, le=100)]] = field(default_factory=dict)
    """By element, the percent taken off its damage; by status, the chance to shrug it off."""

    @property
    def has_effects(self) -> bool:
        return bool(self.on or self.changes or self.skills or self.tags or self.resists)


class Status(Source, frozen=True, kw_only=True):
    """Something that lies on a fighter for a while."""

    turns: Turns = 0
    """How many of its bearer's turns it lasts; 0 if it does not run out."""
    amount: Positive = 1
    """Its strength, which its steps read as `status.amount`."""
    stacking: Literal["refresh", "add", "extend", "separate"] = "refresh"
    """When it is gained again: `refresh` keeps the greater turns and amount, `add` adds the
    amounts, `extend` adds the turns, and `separate` keeps both."""
    skips: bool = False
    """Whether its bearer loses their turns."""
    lasts: Literal["fight", "encounter", "run"] = "fight"
    """It is gone at the end of this, whatever turns it has left."""
    counts: Literal["turns", "rounds"] = "turns"
    """With `rounds`, a party battle or a wild cave counts it down as each round ends."""
    harmful: bool = False
    """Says that it works against its bearer, where its steps do not show that."""
    line: str = ""
    """The key of the text that tells of gaining it, in place of `status.gained`."""

    def faults(self) -> Iterator[Fault]:
        if self.skips and not self.turns:
            yield Fault("skips", "needs `turns`, or its bearer would never act again")
        if self.stacking == "extend" and not self.turns:
            yield Fault("stacking", "`extend` adds turns, so it needs `turns`")


class Usable(Source, frozen=True, kw_only=True):
    """What a fighter can spend a turn on. Its own triggers and changes hold while it is used."""

    do: Steps = ()
    """The steps that using it takes."""
    target: Target | Literal[""] = ""
    """Whom its steps act on. By default a foe if they do harm, and otherwise the user."""
    cost: dict[Literal["mana", "life", "gold"], Count] = field(default_factory=dict)
    """Paid on each use, even one that is dodged. A cost in life never kills."""
    cooldown: Turns = 0
    """How many of the user's turns must pass before it is used again."""
    condition: bool | str = field(default=True, name="if")
    """It can be used only while this holds."""
    element: str = ""
    """The id of the element of its damage."""
    range: Tiles = 0
    """On a map, how many steps away it can be aimed; 0 is as far as the user sees."""
    shape: Literal["single", "burst", "line", "cone"] = "single"
    """On a map, who is caught with the target: those within `radius` of it, or in a line or a cone
    from the user."""
    radius: Tiles = 1
    """Of a `burst`, in tiles."""

    @property
    def has_effects(self) -> bool:
        return bool(self.do) or super().has_effects

    def faults(self) -> Iterator[Fault]:
        if self.radius != 1 and self.shape != "burst":
            yield Fault("radius", 'is read only with `shape = "burst"`')


class Skill(Usable, frozen=True, kw_only=True):
    weight: Positive = 1
    """How often an enemy picks it, against its other skills and its `plain_weight`."""
    steady: bool = False
    """Whether an enemy that has announced it cannot be interrupted."""


class Rewarding(Record, frozen=True, kw_only=True):
    """What is won by a fight, such as a room."""

    name: Name
    reward: Steps = ()
    """Steps taken for the leader once it is won, after all else that it gives. They never kill."""


class Element(Record, frozen=True):
    name: Name


class NamesElements(Record, frozen=True):
    """A scene's record whose fields hold the ids of elements, which are checked at load."""

    def elements(self) -> dict[str, str]:
        """By the field's name."""
        return {}

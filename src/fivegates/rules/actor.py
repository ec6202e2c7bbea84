"""The one record that all fighters share, in every scene, and the world that holds them by id."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, field

from fivegates.kernel.content import Count, Fault, Name, Percent, Positive, Record, Signed
from fivegates.kernel.run import Run
from fivegates.kernel.scene import require

Trigger = Literal["start", "before_blow", "after_blow", "defeated", "turn_end"]
EffectName = Literal[
    "add", "scale", "cap", "finish",
    "heal", "leech", "wound", "ward", "charge", "plunder", "focus", "grow", "revive",
]  # fmt: skip
Condition = Literal[
    "always", "wounded", "hale", "rich", "poor", "foe_unhurt", "foe_wounded", "foe_stronger"
]

MODIFIERS: tuple[EffectName, ...] = ("add", "scale", "cap", "finish")


class Ability(Record, frozen=True):
    """A named effect that content hangs on a trigger."""

    name: Name
    trigger: Trigger
    """When it fires. `start` is as a fight or a level begins, `turn_end` after the owner acts, and
    `defeated` when a blow fells either end of it."""
    effect: EffectName
    """What it does with `amount`. Before a blow: `add` it to the damage, `scale` by that percent,
    `cap` at that percent of the target's full life, or `finish` a target left with that percent.
    At any trigger: `heal` the owner; `leech` that percent of the blow; `wound` the other end of it;
    raise a `ward` that soaks up that much; `charge` the owner's next blow; `plunder` gold (a
    negative amount makes the other end lose it); `focus` magic power; `grow` full life; or
    `revive` the fallen owner, once."""
    amount: Signed
    """The size of the `effect`: points, gold or a percent, as told there."""
    role: Literal["dealing", "taking"] = "dealing"
    """For a blow or a defeat: which end of it the owner must be on."""
    chance: Percent = 100
    """The percent chance that it acts each time it is triggered and `when` holds."""
    when: Condition = "always"
    """`wounded` is half life or less and `hale` four fifths or more; `foe_stronger` means that the
    other end of the blow has more life left than the owner."""
    gold: Count = 0
    """Where `poor` ends and `rich` begins."""

    def faults(self) -> Iterator[Fault]:
        if self.effect in MODIFIERS and self.trigger != "before_blow":
            yield Fault("trigger", f"`{self.effect}` changes a blow, so it needs `before_blow`")
        if self.effect == "revive" and (self.trigger, self.role) != ("defeated", "taking"):
            yield Fault("trigger", "`revive` needs the trigger `defeated` and the role `taking`")
        if self.amount < 0 and self.effect not in ("add", "plunder"):
            yield Fault("amount", f"cannot be negative for `{self.effect}`")


class Actor(Struct, forbid_unknown_fields=True):
    id: str
    name: str
    look: str
    hp: Count
    max_hp: Positive
    kind: str = ""
    """The id of the content record that it was made from."""
    level: Positive = 1
    stats: dict[str, int] = field(default_factory=dict)
    items: list[str] = field(default_factory=list)
    gear: dict[str, str] = field(default_factory=dict)
    """Item ids by slot."""
    abilities: list[Ability] = field(default_factory=list)


class World(Struct, forbid_unknown_fields=True):
    """A game's shared state. A game that shares more extends it."""

    actors: dict[str, Actor] = field(default_factory=dict)

    def check(self, run: Run) -> None:
        for key, each in self.actors.items():
            require(key == each.id, f"the actor {key!r} has another id")
            require(each.hp <= each.max_hp, f"the actor {key!r} has more life than fits")
            require(each.look in run.game.theme.looks, f"there is no look {each.look!r}")


def actors(run: Run) -> dict[str, Actor]:
    world: World = run.shared
    return world.actors


def enlist(run: Run, actor: Actor) -> Actor:
    actors(run)[actor.id] = actor
    return actor

"""The one record that all fighters share, in every scene, and the world that holds them by id."""

from typing import Literal

from msgspec import Struct, field

from fivegates.kernel.content import Count, Name, Percent, Positive, Record, Signed
from fivegates.kernel.run import Run
from fivegates.kernel.scene import require

Trigger = Literal["start", "before_blow", "after_blow", "defeated", "turn_end"]
EffectName = Literal["add", "scale", "heal", "wound", "revive"]


class Ability(Record, frozen=True):
    """A named effect that content hangs on a trigger."""

    name: Name
    trigger: Trigger
    effect: EffectName
    amount: Signed
    role: Literal["dealing", "taking"] = "dealing"
    """For a blow or a defeat: which end of it the owner must be on."""
    chance: Percent = 100


class Actor(Struct, forbid_unknown_fields=True, omit_defaults=True):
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

"""A road is one duel, rooms to walk through, or stretches drawn by the dice."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import Count, Fault, Id, Name, Percent, Record, dangling
from fivegates.rules.effects.records import Rewarding
from fivegates.scenes.duel.content import Multipliers, Opponent
from fivegates.scenes.gates.gate import Encounter
from fivegates.scenes.walk.content import Route

OFFERED = 2
Ids = Annotated[tuple[Id, ...], Meta(min_length=1)]


class SingleDuel(Record, frozen=True, kw_only=True):
    kind: Id
    """What the foe's tells are remembered under."""
    card: Name
    multipliers: Multipliers = Multipliers(force=2, defend=2)
    """By default a force attack doubles both blows, and defending halves one."""
    foe: Opponent
    """Who is fought. The threat scales its life and damage."""


class Spoil(Rewarding, frozen=True, kw_only=True):
    """What lies behind a duellist."""

    gold: Count = 0
    """What the leader gains."""
    life: Percent = 0
    """Restores this percent of the leader's full life."""
    magic: Percent = 0
    """Restores this percent of the leader's full mana."""
    heals: Count = 0
    """Adds to the heals left."""
    edge: Count = 0
    """Adds to the leader's attack until the road's end."""


class Country(Record, frozen=True, kw_only=True):
    """How a stretch is drawn. All but `name` and `card` are keys of the theme's `looks`."""

    name: Name
    card: Name
    """The backdrop of its duels."""
    verge_look: str
    """The open ground."""
    road_look: str
    """The road itself."""
    border_look: str
    """What hems the stretch in, and dots the verge."""
    barrier_look: str
    """What runs across the stretch."""
    crossing_look: str
    """Where the road passes the barrier, and a duellist stands."""


class Way(Record, frozen=True, kw_only=True):
    enemies: dict[Id, Opponent]
    """The duellists, by the ids that `stages`, `bosses` and `dangers` name."""
    multipliers: Multipliers
    stages: Annotated[tuple[Ids, ...], Meta(max_length=32)]
    """For each stretch before the last, who may hold it. Two are drawn, and one must be beaten."""
    bosses: Ids
    """One is drawn to hold the last stretch."""
    dangers: tuple[Id, ...] = ()
    """One is drawn to stand beside the boss. It is optional, and earns the fight's `prize`."""
    spoils: Annotated[tuple[Spoil, ...], Meta(min_length=OFFERED)]
    """The two duellists of a stretch are each dealt a different one."""
    countries: Annotated[tuple[Country, ...], Meta(min_length=1)]
    """Dealt to the stretches, each once before any comes again."""

    def faults(self) -> Iterator[Fault]:
        lists = {f"stages.{index}": stage for index, stage in enumerate(self.stages)}
        for path, names in (lists | {"bosses": self.bosses, "dangers": self.dangers}).items():
            for index, name in enumerate(names):
                yield from dangling(f"{path}.{index}", name, self.enemies, "enemy")
        for name in self.dangers:
            if name in self.bosses:
                yield Fault("dangers", f"{name!r} is a boss too, and could stand beside itself")


class RoadRules(Encounter, frozen=True, kw_only=True):
    heals: Count = 0
    """How many times the leader can heal, over all of its duels."""
    heal: Percent = 0
    """Of the leader's full life."""
    magic_edge: Percent = 0
    """The share of the leader's full magic that adds to attack."""
    way: Way | None = None
    """Generated stretches, each with a choice of duel. Give one of `way`, `walk` and `duel`."""
    walk: Route | None = None
    """Drawn rooms to cross on foot, with a duel for each enemy met."""
    duel: SingleDuel | None = None
    """One fight with no walking."""

    def faults(self) -> Iterator[Fault]:
        if [self.way, self.walk, self.duel].count(None) != 2:
            yield Fault("walk", "a road needs one of a `way`, a `walk` and a `duel`")

"""What a keep is generated from."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import Count, Fault, Id, Percent, Record
from fivegates.rules.effects.records import Rewarding
from fivegates.scenes.gates.gate import Encounter
from fivegates.scenes.swings.content import Guard, Share, Weapon

MOST_WIDTH, MOST_HEIGHT, MOST_STYLES = 5, 3, 3


class Style(Weapon, frozen=True, kw_only=True):
    """A weapon to pick. Its `damage` is a percent of the leader's attack."""

    about: str

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        for name in ("on", "changes", "skills", "tags", "resists"):
            if getattr(self, name):
                yield Fault(name, "is never read: the leader's own weapons act in every style")


class ArmedGuard(Guard, frozen=True, kw_only=True):
    weapon: Weapon
    """What it swings. The threat scales the damage."""


class Loot(Record, frozen=True):
    gold: Count = 0
    """What the leader gains; once the boss is beaten, `plunder` percent of this."""
    life: Percent = 0
    """Restores this percent of full life."""
    edge: Percent = 0
    """Adds this percent to the leader's damage while in the keep."""
    armour: Count = 0
    """While in the keep."""
    swaps: Count = 0
    """How many more changes of weapon it allows."""
    sap: Percent = 0
    """Takes this percent off the boss's life."""


class Chamber(Rewarding, frozen=True, kw_only=True):
    card: str
    look: str
    """Shows its loot on the map."""
    loot: Loot = Loot()
    """What winning its fight gives."""
    about: str = ""


class Tiles(Record, frozen=True):
    wall_look: str
    """The walls between rooms: a key of the theme's `looks`."""
    door_look: str
    """A door to a room not yet cleared: a key of the theme's `looks`."""
    held_look: str
    """The floor of an ordinary room not yet cleared: a key of the theme's `looks`."""
    cleared_look: str
    """The floor of a cleared room: a key of the theme's `looks`."""
    danger_look: str
    """The floor under a boss or a danger not yet beaten: a key of the theme's `looks`."""


class KeepRules(Encounter, frozen=True, kw_only=True):
    styles: Annotated[dict[Id, Style], Meta(min_length=1, max_length=MOST_STYLES)]
    """The weapons that the leader picks between, starting with the first."""
    monsters: Annotated[dict[Id, ArmedGuard], Meta(min_length=1)]
    """Dealt to the ordinary rooms, each once before any comes again."""
    bosses: Annotated[dict[Id, ArmedGuard], Meta(min_length=1)]
    """One is drawn, and must be beaten before the leader can leave."""
    dangers: Annotated[dict[Id, ArmedGuard], Meta(min_length=1)]
    """One is drawn as the optional fight, which earns the story choice's `prize`."""
    rooms: Annotated[dict[Id, Chamber], Meta(min_length=1)]
    """The ordinary rooms, dealt each once before any comes again."""
    boss_room: Chamber
    """Where the boss waits, in a corner far from the entrance."""
    danger_room: Chamber
    """Where the optional danger waits, in another corner."""
    tiles: Tiles
    """How the keep's map is drawn."""
    width: Annotated[int, Meta(ge=3, le=MOST_WIDTH)] = 5
    """In rooms. A keep is always three rooms high."""
    extra_doors: Percent = 20
    """The chance of a door in each wall that needs none."""
    spread: Annotated[int, Meta(ge=0, le=50)] = 15
    """An ordinary monster's life differs from its `hits` by up to this percent."""
    swaps: Count = 2
    """How often the weapon can be changed after the first fight."""
    alarm: Percent = 10
    """Once the boss is beaten, each fight won makes the rest this many percent stronger."""
    plunder: Share = 200
    """The percent of its gold that a room yields once the boss is beaten."""
    swings_per_second: Annotated[int, Meta(ge=1, le=60)] = 2
    patience: Annotated[int, Meta(ge=1, le=1000)] = 150
    """Monsters give way after this many swings, so that no fight is endless."""

    def faults(self) -> Iterator[Fault]:
        for key in self.monsters.keys() & (self.bosses | self.dangers):
            yield Fault(f"monsters.{key}", "a boss or a danger has the same id")
        for key in self.bosses.keys() & self.dangers:
            yield Fault(f"bosses.{key}", "a danger has the same id")

"""A system of caves: how they are dug and joined, who explores them, and what waits inside."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field

from fivegates.kernel.content import Count, Fault, Id, Name, Percent, Positive, Record, dangling
from fivegates.kernel.search import reachable, trail
from fivegates.rules import fighters
from fivegates.rules.items import Item
from fivegates.rules.space.terrain import unplaced
from fivegates.scenes.crawl.wilds.content import MARKS, Habits, Layout, Wilds

OUT = "out"
"""Where the exit that ends the crawl leads."""
MOST_CREATURES = 12
"""Nobody is summoned to a cave that holds this many."""

Side = Annotated[int, Meta(ge=16, le=120)]
Few = Annotated[int, Meta(ge=0, le=40)]
Radius = Annotated[int, Meta(ge=1, le=12)]
# Small enough that a hero with all their gear stays within what an actor can hold.
Points = Annotated[int, Meta(ge=0, le=1000)]
Life = Annotated[int, Meta(ge=1, le=100_000)]
Hand = Literal["weapon", "shield"]
Secondary = Literal["hp", "mp", "defence"]


class Span(Record, frozen=True):
    least: Percent
    """The low end of the range, in percent."""
    most: Percent
    """The high end of the range, in percent."""

    def faults(self) -> Iterator[Fault]:
        if self.least > self.most:
            yield Fault("least", f"cannot be more than `most`, which is {self.most}")


class Digging(Record, frozen=True):
    width: Side
    """In tiles."""
    height: Side
    """In tiles."""
    wall_chance: Span
    """The percent of tiles that start as wall."""
    least_fill: Annotated[int, Meta(ge=10, le=80)]
    """The least percent of a cave that is floor."""
    exit_distance: Span
    """As a share of the longest walk from the entrance."""


class Room(Record, frozen=True, kw_only=True):
    name: Name
    fill: Percent = 50
    """The rooms that want the least floor get the tightest caves."""
    exits: Annotated[tuple[str, ...], Meta(min_length=1, max_length=8)]
    """The rooms that it leads to; `out` ends the crawl."""
    about: str = ""
    floor_look: str = "cave_floor"
    """How its floor is drawn: a key of the theme's `looks`."""
    wall_look: str = "cave_wall"
    """How its rock is drawn: a key of the theme's `looks`."""
    layouts: tuple[Layout, ...] = ()
    """With any, the cave is one of these, known at once. A drawn one is mirrored at random."""


class Enemy(fighters.Enemy, frozen=True, kw_only=True):
    hp: Positive
    """Its full life."""
    dice: Few
    """A blow is this many dice, plus `bonus`."""
    bonus: Count
    """Damage added to the dice of each blow."""
    xp: Count = 0
    """The experience for beating it."""
    levels: tuple[Positive, Positive] = (1, 1)
    """The first and the last of the hero's levels at which it spawns."""
    sides: Positive = 6
    """Of each die."""
    about: str = ""
    """Told when the first of its kind is seen."""
    gold: Count = 0
    """What the hero gains for felling it, halved each time that it has split."""
    mark: Annotated[str, Meta(pattern=r"^\S?\Z")] = ""
    """Where it sleeps in a room's layouts."""
    habits: Habits = Habits()
    """Its own ways of fighting, which need a `wilds` table."""

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if self.mark in MARKS:
            yield Fault("mark", f"cannot be one of the layouts' own: {' '.join(MARKS)}")
        if self.levels[0] > self.levels[1]:
            yield Fault("levels", "the first level cannot be above the last")


class Spawning(Record, frozen=True):
    chance: Percent
    """In percent."""
    steepness: Few
    """A turn's chance is `chance` × (1 − exp(−`steepness` × HP ÷ max HP))."""
    most: Few
    """How many enemies there can be at once."""


class Level(Record, frozen=True):
    xp: Count
    """The experience at which it is reached."""
    hp: Life
    """Full life at this level, before gear."""
    power: Positive
    """The main statistic."""
    mp: Count = 0
    """The most mana at this level, before gear."""
    cost: Count = 0
    """The mana that an attack takes."""


class HeroClass(fighters.Fighter, frozen=True, kw_only=True):
    power_name: Name
    """What its main statistic is called."""
    sight: Radius
    """In tiles."""
    reach: Radius
    """In steps. With 1 an attack takes the weakest neighbour; with more, the nearest in sight."""
    potions: tuple[str, ...] = ()
    """The ids of those that it can find."""
    gear: tuple[str, ...] = ()
    """The ids of the kinds that it can find."""
    secondaries: Annotated[tuple[Secondary, ...], Meta(min_length=1)] = ("defence",)
    """What gear may add besides the main statistic."""
    levels: Annotated[tuple[Level, ...], Meta(min_length=1, max_length=100)] = (Level(0, 1, 1),)
    """Its figures at each level, from the first. Reaching one refills life and mana."""

    def level(self, number: int) -> Level:
        return self.levels[number - 1] if number < len(self.levels) else self.levels[-1]

    def faults(self) -> Iterator[Fault]:
        for index, level in enumerate(self.levels):
            if level.cost > level.mp:
                yield Fault(f"levels.{index}.cost", f"is more than the level's {level.mp} MP")
            if index and level.xp <= self.levels[index - 1].xp:
                yield Fault(f"levels.{index}.xp", "must be more than that of the level before")
            if index and level.hp < self.levels[index - 1].hp:
                yield Fault(f"levels.{index}.hp", "cannot be less than that of the level before")


class Potion(Item, frozen=True, kw_only=True):
    look: str
    weight: Positive
    """How often it turns up, against the others that the hero can find."""

    def faults(self) -> Iterator[Fault]:
        return self.unread("do")


class GearKind(Item, frozen=True, kw_only=True):
    look: str
    hand: Hand
    """Where it is held."""
    main: Span
    """The share of its points that goes to the main statistic."""

    def faults(self) -> Iterator[Fault]:
        return self.unread()


class Loot(Record, frozen=True):
    potions: Few
    """How many each arrival finds."""
    gear: Few
    """How many pieces each arrival finds."""
    points: Points
    """A piece has these to share out, plus `points_per_level` times the hero's level."""
    points_per_level: Points
    """What each of the hero's levels adds to a new piece's `points`."""
    carried: Annotated[int, Meta(ge=1, le=40)]
    """The most potions that the hero can hold."""


class Rest(Record, frozen=True):
    hp: Count
    """What resting restores."""
    mp: Count
    """The mana that a turn of rest restores."""


class Caves(Record, frozen=True, kw_only=True, dict=True):
    digging: Digging = Digging(60, 60, Span(41, 50), 30, Span(65, 90))
    """How caves are generated wherever no `map` is drawn."""
    rooms: Annotated[dict[Id, Room], Meta(min_length=1, max_length=40)]
    """A cave each, by the id that `entrance` and `exits` name."""
    entrance: str
    """The id of the first room."""
    classes: Annotated[dict[Id, HeroClass], Meta(min_length=1)]
    """The kinds of hero that can explore the caves."""
    enemies: dict[Id, Enemy]
    """They spawn out of sight by their `levels`, or sleep at their `mark` in a layout."""
    spawning: Spawning = Spawning(0, 0, 0)
    """How often new enemies appear; by default never."""
    potions: dict[Id, Potion] = field(default_factory=dict)
    """Those that can lie in caves, by the id that a class's `potions` names."""
    gear: dict[Id, GearKind] = field(default_factory=dict)
    """Kinds of weapon and shield, by the id that a class's `gear` names."""
    loot: Loot = Loot(0, 0, 0, 0, 1)
    """What is scattered in a cave on each arrival."""
    rest: Rest = Rest(0, 0)
    """What a turn spent resting gives back."""
    wilds: Wilds | None = None
    """Turns on embers and fire, the rooms' layouts and the enemies' habits."""
    draughts: bool = True
    """Whether the hero is told roughly where the exits lie."""
    debug_damage: Positive = 10001
    """What the hero's attack deals with the option `debug` on."""
    steps_per_second: Annotated[int, Meta(ge=1, le=60)] = 30
    """Of exploring and travel."""

    def faults(self) -> Iterator[Fault]:
        yield from self._wild_faults()
        for key, hero_class in self.classes.items():
            for what in ("potions", "gear"):
                if getattr(self.loot, what) and not getattr(hero_class, what):
                    yield Fault(f"classes.{key}.{what}", f"cannot be empty unless loot.{what} is 0")
            for index, name in enumerate(hero_class.potions):
                yield from dangling(f"classes.{key}.potions.{index}", name, self.potions, "potion")
            for index, name in enumerate(hero_class.gear):
                yield from dangling(f"classes.{key}.gear.{index}", name, self.gear, "kind of gear")
        unknown = list(dangling("entrance", self.entrance, self.rooms, "room"))
        for key, room in self.rooms.items():
            for index, to in enumerate(room.exits):
                unknown += dangling(f"rooms.{key}.exits.{index}", to, (*self.rooms, OUT), "room")
        yield from unknown
        if OUT in self.rooms:
            yield Fault(f"rooms.{OUT}", "is the name of the way out; give the room another id")
        elif not unknown:
            for key in sorted(self.rooms.keys() - self.caves_to_go.keys()):
                yield Fault(f"rooms.{key}.exits", f"no chain of exits leads from here to {OUT!r}")

    def oversights(self) -> Iterator[Fault]:
        drawn = "".join(layout.marks for room in self.rooms.values() for layout in room.layouts)
        spawns = self.spawning.chance and self.spawning.most
        for key, enemy in self.enemies.items():
            if enemy.mark and not spawns and enemy.mark not in drawn:
                yield unplaced(f"enemies.{key}", enemy.mark)

    def _wild_faults(self) -> Iterator[Fault]:
        marks = [enemy.mark for enemy in self.enemies.values()]
        for key, enemy in self.enemies.items():
            if enemy.mark and marks.count(enemy.mark) > 1:
                yield Fault(f"enemies.{key}.mark", "is the mark of another enemy too")
            if enemy.habits != Habits() and not self.wilds:
                yield Fault(f"enemies.{key}.habits", "need a `wilds` table, which may be empty")
        for key, room in self.rooms.items():
            if room.layouts and not self.wilds:
                yield Fault(f"rooms.{key}.layouts", "need a `wilds` table, which may be empty")
            for index, layout in enumerate(room.layouts):
                for path, message in self._layout_faults(layout, marks, len(room.exits)):
                    yield Fault(f"rooms.{key}.layouts.{index}.{path}", message)

    def _layout_faults(self, layout: Layout, marks: list[str], exits: int) -> Iterator[Fault]:
        if bool(layout.map) == bool(layout.camps):
            yield Fault("map", "a layout needs either a `map` or `camps`")
        elif layout.map:
            yield from layout.misfits(marks, exits)
        else:
            plan = self.digging
            least = (plan.width - 2) * (plan.height - 2) * plan.least_fill // 100
            yield from layout.crowding(marks, least - exits - 1)

    @cached_property
    def rooms_in_play(self) -> list[str]:
        """Those that the entrance leads to, in the order of `rooms`."""
        reached = reachable(
            [self.entrance], lambda key: () if key == OUT else self.rooms[key].exits
        )
        return [key for key in self.rooms if key in reached]

    @cached_property
    def caves_to_go(self) -> dict[str, int]:
        """For each room that has a way out, the fewest exits that it takes."""

        def leading_to(beyond: str) -> list[str]:
            return [key for key, room in self.rooms.items() if beyond in room.exits]

        after = reachable([OUT], leading_to)
        return {key: len(trail(after, key)) for key in after}

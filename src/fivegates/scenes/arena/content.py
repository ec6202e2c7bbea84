"""An arena's rules. Times are in ticks, lengths in tenths of a tile, speeds in tenths a second."""

from collections.abc import Hashable, Iterator
from functools import cached_property, lru_cache
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from fivegates.kernel.content import Count, Fault, Id, Name, Positive, Record
from fivegates.rules.fighters import Enemy
from fivegates.rules.space.terrain import Mark, Tile, rows_of
from fivegates.scenes.arena import faults
from fivegates.scenes.arena.ground import HALF, RATE, Ground
from fivegates.scenes.arena.plan import Plan

BRACED = "braced"
_VARIANTS_KEPT = 8

Speed = Annotated[int, Meta(ge=0, le=HALF)]
Length = Annotated[int, Meta(ge=0, le=200)]
Crowd = Annotated[int, Meta(ge=0, le=500)]
Side = Annotated[int, Meta(ge=1, le=8)]


class Room(Record, frozen=True):
    name: Name
    floor: Mark
    """The tile beneath marks that are not tiles."""
    map: str = ""


class Thing(Record, frozen=True):
    name: Name
    look: str


class Claws(Record, frozen=True):
    damage: Count
    """The life that a swipe takes from each foe that it covers."""
    ahead: Length
    """How far a swipe reaches from the hero's centre, in tenths of a tile."""
    across: Length
    """A swipe's whole width, in tenths of a tile."""
    every: Positive
    """The ticks from one swipe until the next can be made, at 60 a second."""
    turns: bool = False
    """Whether the hero turns to a waking foe in reach when none is ahead."""


class Brace(Record, frozen=True):
    lays: ClassVar = (BRACED,)

    lasts: Positive
    """The ticks for which it waits to absorb one hit, at 60 a second."""
    returns: Count
    """The ticks from its end until the hero can brace again, at 60 a second."""


class Bomb(Thing, frozen=True):
    damage: Count
    """The life that it takes from each monster in the blast. It never hurts the hero or the
    boss."""
    fuse: Positive
    """The ticks from the drop to the blast, at 60 a second."""
    radius: Length
    """The blast's reach, in tenths of a tile."""
    returns: Count
    """The ticks from the blast until the next bomb can be dropped, at 60 a second."""
    ahead: Length
    """How far ahead it drops when no spot is named, in tenths of a tile, rounded down to tiles."""


class Coins(Thing, frozen=True):
    lying: Crowd
    """How many are scattered at the start, besides those on the map."""
    worth: Count = 1
    """The gold that each gives."""
    finite: bool = False
    """Whether a coin taken is gone for good; otherwise another appears elsewhere."""


class Keys(Thing, frozen=True):
    every: Count
    """Coins for each key; 0 leaves only those on the map."""
    only_one: bool = False
    """Whether just one of the map's keys is laid out, drawn at random."""
    in_parts: bool = False
    """Whether those on the field are parts of one key, which takes them all."""


class Door(Thing, frozen=True):
    open_look: str
    """How it is drawn while the hero holds a key: a key of the theme's `looks`."""


class Exit(Thing, frozen=True):
    always_open: bool = False
    """Whether the hero may leave before enough bosses are beaten."""
    last_resort: bool = False
    """Opens early only once no key is left to be had."""


class Creature(Enemy, frozen=True, kw_only=True):
    behaviour: Literal["wander", "chase", "patrol", "steal"] = "wander"
    """`wander` moves at random and `patrol` to and fro. `chase` and `steal` both run at a hero
    within `sight`; only `steals` makes a thief."""
    life: Positive = 1
    """The damage that it takes to fell it."""
    damage: Count = 1
    """The life that a collision with it takes from the hero."""
    haste: Annotated[int, Meta(ge=0, le=1000)] = 100
    """Percent of the monsters' common speed."""
    sight: Length = 70
    """The longest walk over which it hunts the hero or uses skills, in tenths of a tile."""
    recoil: Count = 60
    """The ticks for which a chaser or a thief backs off after a collision, at 60 a second."""
    steals: Count = 0
    """The gold that a collision takes from the hero. Felling the thief wins it back."""


class Kind(Creature, frozen=True, kw_only=True):
    hearing: Length = 0
    """If above 0, one posted by `mark` sleeps until it is hurt or the hero comes this near, in
    tenths of a tile."""
    weight: Count = 1
    """Its share of spawns."""
    mark: Mark | None = None
    """Posts one wherever the field's map has this character."""


class Monsters(Record, frozen=True):
    speed: Speed
    """Their common speed at the start, in tenths of a tile a second."""
    top_speed: Speed
    """The limit of the common speed, before a kind's `haste`, in tenths of a tile a second."""
    speed_gain: Speed
    """Added to the common speed for every `coins_per_gain` coins, in tenths of a tile a second."""
    coins_per_gain: Positive
    """How many coins the hero must take for each `speed_gain`."""
    every: Positive
    """The ticks between waves, at 60 a second. The count stops while the hero is in the lair."""
    wave: Crowd
    """How many come in each wave, before coins and the alarm add more."""
    coins_per_extra: Positive
    """Each wave has one more monster for every this many coins taken."""
    most: Crowd
    """Waves and guards stop at this many on the field; `calls` and `wakes` may pass it."""
    clearance: Length
    """They appear further than this from the hero, in tenths of a tile."""
    heading_lasts: Positive
    """The ticks for which a wanderer keeps to one way, at 60 a second."""
    still: Annotated[int, Meta(ge=0, le=100)]
    """How many outcomes of a wanderer's draw, beside the four ways, are standing still."""


class Slam(Record, frozen=True):
    """A big attack on the spot where the hero stood when it was announced."""

    name: Name
    every: Positive
    """The ticks before the first is announced, and from each landing to the next announcement, at
    60 a second."""
    warning: Positive
    """The ticks from the announcement to the landing, at 60 a second."""
    radius: Length
    """Of each circle that it marks, in tenths of a tile."""
    damage: Count
    """The life that it takes from a hero caught in any circle."""
    extra: Annotated[int, Meta(ge=0, le=20)] = 0
    """How many more circles it marks nearby by the time that the boss is nearly beaten."""


class Boss(Creature, frozen=True, kw_only=True):
    width: Side
    """Of its body, in tiles."""
    height: Side
    """Of its body, in tiles."""
    life_gain: Count
    """Added to its life for each boss already beaten."""
    heals: Count
    """The life that the hero regains when it falls."""
    overheals: bool = False
    """Whether `heals` may raise the hero's most life."""
    gold: Count = 0
    """What the hero gains when it falls."""
    alarm: Count = 0
    """Levels that its fall adds."""
    slam: Slam | None = None
    """Its announced attack on an area; without one it hurts only by collision."""


class Rival(Boss, frozen=True, kw_only=True):
    door: Name
    """What the door is called while it waits behind it."""
    lair: Room
    """In place of the arena's own."""


class Alarm(Record, frozen=True):
    coins_per_level: Positive
    """How many coins the hero must take to raise it by a level."""
    levels: Annotated[int, Meta(ge=1, le=20)]
    """The highest level that it can reach."""
    speed_gain: Speed
    """What each level adds to the monsters' common speed, in tenths of a tile a second."""
    guards: Crowd
    """How many come at once for each new level, and join each wave for each level reached."""
    calls: tuple[Annotated[tuple[Id, ...], Meta(max_length=20)], ...] = ()
    """For each level in turn, kinds that come once."""


class Curfew(Record, frozen=True):
    """Ends dawdling: from `after` on it strikes each second, by `damage` more each time."""

    name: Name
    after: Positive
    """The ticks from the arena's start to its first strike, at 60 a second."""
    damage: Positive
    """The life that its first strike takes. Neither armour nor bracing helps."""


class Prize(Thing, frozen=True):
    gold: Count
    """What the hero gains by taking it."""
    warning: str
    """A line shown with it, to say what taking it will bring on."""
    alarm: Count = 0
    """The levels that taking it adds to the alarm."""
    wakes: Annotated[tuple[Id, ...], Meta(max_length=20)] = ()
    """The ids of kinds that appear when it is taken, a monster for each mention."""


class Pace(Record, frozen=True):
    stretch: Annotated[int, Meta(ge=1, le=600)] = 8
    """Ticks for a command in step mode, and for a line of plain mode."""
    slow: Annotated[int, Meta(ge=1, le=60)] = 30
    """Ticks a second in slow mode."""
    free_actions: bool = False
    """In step mode only moving and waiting take time, as the rest takes none on the run."""
    turn: Count = RATE
    """The ticks in a turn of a status, a cooldown or a monster's skills. With 0, a fighter's turn
    passes with each blow that it lands."""


@lru_cache(maxsize=8)
def _lair_ground(drawing: str, solid: str) -> Ground:
    """Each seed has rules of its own, but the same lairs, and so the same searches."""
    return Ground(rows_of(drawing), solid)


class ArenaRules(Record, frozen=True, kw_only=True, dict=True):
    field: Room
    """The main room. Its map has the start `@`, the door `D` and the exit `H`, and may have coins
    `$`, keys `K` and the prize `*`."""
    plan: Plan | None = None
    """Builds the field's map from the seed, if it has none."""
    lair: Room
    """The room behind the door. Its map has the start `@` and the boss's top left corner `B`."""
    tiles: dict[Mark, Tile]
    """The ground and walls of both maps, by the character that stands for each."""
    speed: Annotated[int, Meta(ge=1, le=HALF)]
    """The hero's, in tenths of a tile a second."""
    sight: Length = 70
    """How far the hero can aim a skill that has no `range`, in tenths of a tile."""
    claws: Claws
    """The hero's attack: a swipe at all that is just ahead."""
    brace: Brace
    """The hero's guard, which absorbs one hit."""
    bomb: Bomb
    """The hero's timed blast, one at a time."""
    coins: Coins
    """What the hero gathers on the field, for gold and keys."""
    keys: Keys
    """Each opens the door once."""
    door: Door
    """The way into the lair, at `D` on the field."""
    exit: Exit
    """The way out, at `H` on the field. It opens once enough bosses are beaten."""
    kinds: dict[Id, Kind]
    """The field's monsters, which come in waves by `weight` or are posted by `mark`."""
    monsters: Monsters
    """The speed and the waves that all kinds share."""
    boss: Boss
    """Who waits in the lair, anew on each visit."""
    rivals: dict[Id, Rival] = msgspec.field(default_factory=dict)
    """Other bosses. The seed draws evenly among them and `boss`."""
    pace: Pace = Pace()
    """How long a turn is, and how time passes in the slow and step modes."""
    alarm: Alarm | None = None
    """Levels of danger that coins, bosses and the prize raise, bringing more and faster
    monsters."""
    prize: Prize | None = None
    """An optional treasure at `*` on the field, which can be taken once."""
    curfew: Curfew | None = None
    """A time limit, after which the hero is hurt each second."""
    briefing: bool = False
    """Keeps a line on screen about the nearest danger, or else about what to do next."""
    rounds_down: bool = False
    """Whether threat rounds the monsters' life and damage down, and not to the nearest."""

    @cached_property
    def solid(self) -> str:
        return "".join(mark for mark, tile in self.tiles.items() if tile.solid)

    @cached_property
    def forecasts(self) -> dict[Hashable, int]:
        """Of blows at the hero. A view needs one for each foe, sixty times a second."""
        return {}

    @cached_property
    def field_ground(self) -> Ground:
        return Ground(rows_of(self.field.map), self.solid)

    @cached_property
    def lair_ground(self) -> Ground:
        return _lair_ground(self.lair.map, self.solid)

    @cached_property
    def _variants(self) -> dict[tuple[str, str], "ArenaRules"]:
        return {}

    def variant(self, built: str, rival: str) -> "ArenaRules":
        """These rules as a seed has settled them: with that field, and that boss."""
        kept = self._variants
        if (built, rival) not in kept:
            if len(kept) >= _VARIANTS_KEPT:
                kept.clear()
            room = replace(self.field, map=built or self.field.map)
            rules = replace(self, field=room, plan=None, rivals={})
            if rival:
                boss = self.rivals[rival]
                door = replace(self.door, name=boss.door)
                rules = replace(rules, boss=boss, lair=boss.lair, door=door)
            kept[built, rival] = rules
        return kept[built, rival]

    @cached_property
    def is_sound(self) -> bool:
        """For a variant, whose field may have come from a save."""
        return not any(True for _ in self.faults())

    def faults(self) -> Iterator[Fault]:
        return faults.of_arena(self)

    def oversights(self) -> Iterator[Fault]:
        return faults.of_unplaced_kinds(self)

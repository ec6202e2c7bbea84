"""An arena's rules. Times are in ticks, lengths in tenths of a tile, speeds in tenths a second."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from fivegates.kernel.content import Count, Fault, Id, Name, Positive, Record, dangling
from fivegates.rules.actor import Ability
from fivegates.rules.terrain import Mark, Tile, drawing_faults, rows_of, spots_of, unplaced
from fivegates.scenes.arena.ground import (
    BOSS,
    COIN,
    DOOR,
    EXIT,
    FAR,
    HALF,
    KEY,
    MARKS,
    PRIZE,
    START,
    UNIT,
    Ground,
)

LARGEST_SIDE = 80

Speed = Annotated[int, Meta(ge=0, le=HALF)]
Length = Annotated[int, Meta(ge=0, le=200)]
Crowd = Annotated[int, Meta(ge=0, le=500)]
Side = Annotated[int, Meta(ge=1, le=8)]


class Room(Record, frozen=True):
    name: Name
    floor: Mark
    """The tile beneath marks that are not tiles."""
    map: str


class Thing(Record, frozen=True):
    name: Name
    look: str


class Claws(Record, frozen=True):
    damage: Count
    ahead: Length
    across: Length
    every: Positive
    turns: bool = False
    """Whether the hero turns to a waking foe in reach when none is ahead."""


class Brace(Record, frozen=True):
    lasts: Positive
    returns: Count


class Bomb(Thing, frozen=True):
    damage: Count
    fuse: Positive
    radius: Length
    returns: Count
    ahead: Length
    """Where it drops when no spot is named."""


class Coins(Thing, frozen=True):
    lying: Crowd
    """How many are scattered at the start, besides those on the map."""
    worth: Count = 1
    finite: bool = False


class Keys(Thing, frozen=True):
    every: Count
    """Coins for each key; 0 leaves only those on the map."""
    only_one: bool = False
    """Whether just one of the map's keys is laid out, drawn at random."""


class Door(Thing, frozen=True):
    open_look: str


class Exit(Thing, frozen=True):
    always_open: bool = False
    last_resort: bool = False
    """Opens early only once no key is left to be had."""


class Kind(Thing, frozen=True):
    behaviour: Literal["wander", "chase", "patrol", "steal"] = "wander"
    life: Positive = 1
    damage: Count = 1
    haste: Annotated[int, Meta(ge=0, le=1000)] = 100
    """Percent of the monsters' common speed."""
    sight: Length = 70
    """The longest walk over which a chaser or a thief reacts to the hero."""
    recoil: Count = 60
    """How long a chaser or a thief backs off after a collision."""
    hearing: Length = 0
    """If above 0, it sleeps until it is hurt or the hero comes this near."""
    steals: Count = 0
    weight: Count = 1
    """Its share of spawns."""
    mark: Mark | None = None
    """Posts one wherever the field's map has this character."""
    about: str = ""
    abilities: tuple[Ability, ...] = ()


class Monsters(Record, frozen=True):
    speed: Speed
    top_speed: Speed
    speed_gain: Speed
    coins_per_gain: Positive
    every: Positive
    wave: Crowd
    coins_per_extra: Positive
    most: Crowd
    clearance: Length
    heading_lasts: Positive
    still: Annotated[int, Meta(ge=0, le=100)]
    """How many outcomes of a wanderer's draw, beside the four ways, are standing still."""


class Slam(Record, frozen=True):
    """A big attack on the spot where the hero stood when it was announced."""

    name: Name
    every: Positive
    warning: Positive
    radius: Length
    damage: Count
    extra: Annotated[int, Meta(ge=0, le=20)] = 0
    """How many more circles it marks nearby by the time that the boss is nearly beaten."""


class Boss(Kind, frozen=True, kw_only=True):
    width: Side
    height: Side
    life_gain: Count
    heals: Count
    overheals: bool = False
    """Whether `heals` may raise the hero's most life."""
    gold: Count = 0
    alarm: Count = 0
    """Levels that its fall adds."""
    slam: Slam | None = None


class Alarm(Record, frozen=True):
    coins_per_level: Positive
    levels: Annotated[int, Meta(ge=1, le=20)]
    speed_gain: Speed
    guards: Crowd
    """How many come at once for each new level, and join each wave for each level reached."""
    calls: tuple[Annotated[tuple[Id, ...], Meta(max_length=20)], ...] = ()
    """For each level in turn, kinds that come once."""


class Curfew(Record, frozen=True):
    """Ends dawdling: from `after` on it strikes each second, by `damage` more each time."""

    name: Name
    after: Positive
    damage: Positive


class Prize(Thing, frozen=True):
    gold: Count
    warning: str
    alarm: Count = 0
    wakes: Annotated[tuple[Id, ...], Meta(max_length=20)] = ()


class Pace(Record, frozen=True):
    stretch: Annotated[int, Meta(ge=1, le=600)] = 8
    """Ticks for a command in step mode, and for a line of plain mode."""
    slow: Annotated[int, Meta(ge=1, le=60)] = 30
    """Ticks a second in slow mode."""
    free_paws: bool = False
    """In step mode, attacking, bracing and bombing take no time, as they take none on the run."""


class ArenaRules(Record, frozen=True, kw_only=True, dict=True):
    field: Room
    lair: Room
    tiles: dict[Mark, Tile]
    speed: Annotated[int, Meta(ge=1, le=HALF)]
    claws: Claws
    brace: Brace
    bomb: Bomb
    coins: Coins
    keys: Keys
    door: Door
    exit: Exit
    kinds: dict[Id, Kind]
    monsters: Monsters
    boss: Boss
    pace: Pace = Pace()
    alarm: Alarm | None = None
    prize: Prize | None = None
    curfew: Curfew | None = None
    briefing: bool = False
    """Keeps a line on screen about the nearest danger, or else about what to do next."""

    @cached_property
    def solid(self) -> str:
        return "".join(mark for mark, tile in self.tiles.items() if tile.solid)

    @cached_property
    def field_ground(self) -> Ground:
        return Ground(rows_of(self.field.map), self.solid)

    @cached_property
    def lair_ground(self) -> Ground:
        return Ground(rows_of(self.lair.map), self.solid)

    def faults(self) -> Iterator[Fault]:
        yield from self._mark_faults()
        if self.speed * self.pace.stretch < UNIT * 3 // 4:
            yield Fault("speed", "is too low to reach the next tile in a step: raise pace.stretch")
        way_out = self.exit.always_open or self.exit.last_resort
        if (self.coins.finite or not self.keys.every) and not way_out:
            yield Fault("exit", "needs always_open = true, since the keys can run out")
        for index, kind in enumerate(self.prize.wakes if self.prize else ()):
            yield from dangling(f"prize.wakes.{index}", kind, self.kinds, "kind")
        for level, called in enumerate(self.alarm.calls if self.alarm else ()):
            for index, kind in enumerate(called):
                yield from dangling(f"alarm.calls.{level}.{index}", kind, self.kinds, "kind")
        posted = "".join(kind.mark or "" for kind in self.kinds.values())
        once = START + DOOR + EXIT + (PRIZE if self.prize else "")
        drawn = [
            *self._drawing_faults("field", self.field, once, COIN + KEY + posted),
            *self._drawing_faults("lair", self.lair, START + BOSS, ""),
        ]
        yield from drawn or self._ground_faults()

    def oversights(self) -> Iterator[Fault]:
        waves = [self.prize.wakes if self.prize else (), *(self.alarm.calls if self.alarm else ())]
        for key, kind in self.kinds.items():
            comes = kind.weight or any(key in wave for wave in waves)
            if kind.mark and not comes and kind.mark not in self.field.map:
                yield unplaced(f"kinds.{key}", kind.mark)

    def _mark_faults(self) -> Iterator[Fault]:
        marks = {f"tiles.{mark}": mark for mark in self.tiles}
        marks |= {f"kinds.{key}.mark": kind.mark for key, kind in self.kinds.items() if kind.mark}
        taken = set(MARKS)
        for path, mark in marks.items():
            if mark in taken:
                yield Fault(path, f"{mark!r} already has a meaning on maps: use another mark")
            taken.add(mark)

    def _drawing_faults(self, path: str, room: Room, once: str, any_number: str) -> Iterator[Fault]:
        if room.floor not in self.tiles or room.floor in self.solid:
            yield Fault(f"{path}.floor", "must be the mark of a tile that is not solid")
        path += ".map"
        if faults := list(drawing_faults(path, room.map, [*self.tiles, *once, *any_number])):
            yield from faults
            return
        rows = rows_of(room.map)
        if max(len(rows), len(rows[0])) > LARGEST_SIDE:
            yield Fault(path, f"an arena is at most {LARGEST_SIDE} tiles a side")
        if not {*rows[0], *rows[-1], *(row[end] for row in rows for end in (0, -1))} <= {
            *self.solid
        }:
            yield Fault(path, "every tile on the edge must be solid")
        for mark in once:
            if (count := room.map.count(mark)) != 1:
                yield Fault(path, f"needs exactly one {mark!r}, not {count}")

    def _ground_faults(self) -> Iterator[Fault]:
        if any(mark in self.solid for mark in MARKS):
            return
        for path, ground in (("field.map", self.field_ground), ("lair.map", self.lair_ground)):
            for x, y in spots_of(ground.rows, {*"".join(ground.rows)} - {*self.tiles}):
                if ground.walk((x, y), ground.start) == FAR:
                    mark = ground.rows[y][x]
                    yield Fault(path, f"row {y + 1}: no way leads from the start to {mark!r}")
        if self.coins.lying >= (room := len(self.field_ground.free)):
            yield Fault("coins.lying", f"must be fewer than the field's {room} free tiles")
        x, y = self.lair_ground.marked[BOSS][0]
        if not self.lair_ground.fits(x * UNIT, y * UNIT, (self.boss.width, self.boss.height)):
            yield Fault("lair.map", f"the boss does not fit with its top left corner on {BOSS!r}")

"""The records of the wilds. Every figure of life or damage is scaled by the crawl's threat."""

from collections.abc import Container, Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from fivegates.kernel.content import Count, Fault, Percent, Positive, Record
from fivegates.rules.space.grid import Grid, spots_of
from fivegates.rules.space.terrain import drawing_faults, rows_of

ROCK, FLOOR, GRASS, WATER, ENTRANCE, EXIT, GOLD, EMBER = MARKS = tuple("#.,~@>$*")
SIDES = range(16, 121)
ALIGHT = "alight"
"""The status of whoever burns."""

Steps = Annotated[int, Meta(ge=0, le=12)]
Share = Annotated[int, Meta(ge=0, le=1000)]
Turns = Annotated[int, Meta(ge=1, le=12)]


class Wilds(Record, frozen=True):
    lays: ClassVar = (ALIGHT,)

    burn: Positive = 5
    """What a turn alight takes from an enemy."""
    singe: Positive = 3
    """What it takes from the hero. Defence does not help."""
    alight_turns: Turns = 3
    """How many turns a creature burns after touching flames, unless water puts it out."""
    flame_turns: Turns = 2
    """How long a tile burns."""
    embers: Steps = 1
    """How many the hero starts with."""
    throw: Turns = 5
    """How many steps an ember flies."""
    ember_mana: Count = 0
    """With no ember left, the hero can make one from this much of the stat `mana`; 0 forbids it."""
    ambush: Annotated[int, Meta(ge=100, le=1000)] = 200
    """The damage of a blow on a sleeper, in percent."""
    pile: Count = 10
    """The gold at each `$`."""
    grass: Share = 100
    """Scales the grass of every camp, in percent."""
    water: Share = 100
    """Scales the water of every camp, in percent."""
    shut_within: Steps = 0
    """A hunter shuts the exits only from this many steps away or fewer; 0 for any distance."""
    landing: Steps = 6
    """Camps leave this many steps round the entrance empty, if the cave has room."""
    jostling: bool = False
    """Whether a hunter wakes a sleeper that is in its way, who might else block it for good."""

    def share(self, ground: str) -> int:
        return {GRASS: self.grass, WATER: self.water}.get(ground, 100)


class Blast(Record, frozen=True):
    """An announced attack on every creature in a marked zone. Its maker stands still meanwhile."""

    damage: Positive
    """What it deals everyone in the zone but its maker. The hero's defence is taken off."""
    radius: Steps
    """The zone's reach from its centre, in steps over floor."""
    warning: Turns
    """How many turns the hero has to get out."""
    reach: Turns = 1
    """It begins when the hero is this near."""
    aimed: bool = False
    """Whether it centres on the hero, and not on its maker."""
    every: Steps = 0
    """The turns between two. With 0 its maker bursts, and any wound lights the fuse."""
    fiery: bool = False
    """Sets the ground alight. It spares whoever stands in water, and boils that water away."""


class Habits(Record, frozen=True):
    wakes: Steps = 4
    """A sleeper wakes when it sees the hero this near. Grass hides the hero."""
    splits: Annotated[int, Meta(ge=0, le=3)] = 0
    """How many times over a blow divides it in two. Fire and blasts do not."""
    steals: Count = 0
    """The gold that its blow takes. It then runs for the exit, resting every other turn."""
    shoots: Steps = 0
    """Its range. It backs away between shots, and cannot aim at a hero in grass."""
    blast: Blast | None = None
    """An announced attack on an area, made in place of a blow when it is ready."""
    fireproof: bool = False
    """Whether it walks through flames, and is unhurt by them and by fiery blasts."""
    guards: bool = False
    """The exits stay shut while it lives."""
    prize: bool = False
    """It is marked as an optional danger, and felling it puts `prize` in the outcome."""


class Camp(Record, frozen=True):
    """A patch of ground in a generated cave, and what is in the middle of it."""

    marks: Annotated[str, Meta(max_length=12)] = ""
    """One for each enemy, `$` or `*`."""
    ground: Literal[".", ",", "~"] = "."
    """Bare floor, grass or water. It covers that of earlier camps."""
    size: Share = 0
    """Of the patch, in tiles."""
    at: Percent | None = None
    """How far it is along the shortest way from the entrance to the exit; by default anywhere."""
    aside: Steps = 0
    """If above 0, it is in the nook farthest from that way, and the cave is dug again, up to 40
    times, until that is this many steps."""


class Layout(Record, frozen=True):
    map: str = ""
    """`#` rock, `.` floor, `,` grass, `~` water, `@` entrance, `>` exit, `$` gold, `*` ember, or
    an enemy's mark. An enemy or a thing stands in what most of its open neighbours are."""
    camps: Annotated[tuple[Camp, ...], Meta(max_length=40)] = ()
    """In place of a `map`: the cave is dug by `digging`, and these are put in it, in order."""
    rock: Percent = 0
    """For such a cave, in place of `digging.wall_chance`: less makes a hall, and more a warren."""
    about: str = ""
    """Told on arrival, in place of the room's."""

    @property
    def marks(self) -> str:
        return self.map + "".join(camp.marks for camp in self.camps)

    def crowding(self, enemies: Container[str], room: int) -> Iterator[Fault]:
        if len(self.marks) > room:
            yield Fault("camps", f"hold more than the {room} marks that the tightest cave can")
        for index, camp in enumerate(self.camps):
            for mark in (it for it in camp.marks if it not in enemies and it not in (GOLD, EMBER)):
                yield Fault(f"camps.{index}.marks", f"{mark!r} is not `$`, `*` or an enemy's mark")
            if camp.aside and camp.at is not None:
                yield Fault(f"camps.{index}.at", "cannot be given with `aside`")

    def misfits(self, enemies: Container[str], exits: int) -> Iterator[Fault]:
        rows = rows_of(self.map)
        known = [*MARKS, *(mark for mark in set(self.map) if mark in enemies)]
        if wrong := list(drawing_faults("map", self.map, sorted(known))):
            yield from wrong
        elif len(rows[0]) not in SIDES or len(rows) > SIDES[-1]:
            yield Fault("map", f"must be {SIDES[0]} to {SIDES[-1]} tiles wide, and no taller")
        elif (self.map.count(ENTRANCE), self.map.count(EXIT)) != (1, exits):
            yield Fault("map", f"needs one `{ENTRANCE}`, and a `{EXIT}` for each of {exits} exits")
        else:
            floor = spots_of(rows, set(known) - {ROCK})
            reached = set(Grid(rows, ROCK).reachable(*spots_of(rows, ENTRANCE)))
            for x, y in [spot for spot in floor if spot not in reached][:1]:
                yield Fault("map", f"row {y + 1}: column {x + 1} is cut off from the entrance")

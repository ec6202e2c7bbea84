"""The records of the wilds. Every figure of life or damage is scaled by the outfit's might."""

from collections.abc import Container, Iterator
from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import Count, Fault, Positive, Record
from fivegates.rules.terrain import distances, drawing_faults, rows_of, spots_of

ROCK, FLOOR, GRASS, WATER, ENTRANCE, EXIT, GOLD, EMBER = MARKS = tuple("#.,~@>$*")
SIDES = range(16, 121)

Steps = Annotated[int, Meta(ge=0, le=12)]
Turns = Annotated[int, Meta(ge=1, le=12)]


class Wilds(Record, frozen=True):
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


class Layout(Record, frozen=True):
    map: str
    """`#` rock, `.` floor, `,` grass, `~` water, `@` entrance, `>` exit, `$` gold, `*` ember, or
    an enemy's mark. An enemy or a thing stands in what most of its open neighbours are."""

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
            reached = distances(spots_of(rows, ENTRANCE), set(floor).__contains__)
            for x, y in [spot for spot in floor if spot not in reached][:1]:
                yield Fault("map", f"row {y + 1}: column {x + 1} is cut off from the entrance")

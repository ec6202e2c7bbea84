"""An adventure: its heroes, world, places, story, relics and encounters."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from fivegates.kernel.content import Count, Fault, Id, Name, Percent, Positive, Record, Signed
from fivegates.rules.actor import Ability
from fivegates.rules.items import Items
from fivegates.rules.levels import Hero, HeroClass, Levels
from fivegates.rules.terrain import Mark, Tile
from fivegates.scenes.gates.deep import Deep, DeepRules
from fivegates.scenes.gates.field import Field, FieldRules
from fivegates.scenes.gates.gate import Encounter, Gate
from fivegates.scenes.gates.keep import Keep, KeepRules
from fivegates.scenes.gates.road import Road, RoadRules
from fivegates.scenes.gates.vault import Vault, VaultRules
from fivegates.scenes.journey.story import Choice, Story
from fivegates.scenes.market.scene import MarketRules

START = "@"
GATES: dict[str, type[Gate]] = {
    "keeps": Keep,
    "fields": Field,
    "roads": Road,
    "deeps": Deep,
    "vaults": Vault,
}

Perk = Literal["sight", "watchful", "stride", "rest", "mend", "bounty", "choices", "threat"]
Side = Annotated[int, Meta(ge=9, le=64)]


class Member(Hero, frozen=True, kw_only=True):
    """A hero to start as, or a companion."""

    name: Name
    items: tuple[str, ...] = ()
    """Gear among them is put on."""
    lends: tuple[Ability, ...] = ()
    """What a companion gives the leader, who faces all but party battles alone."""


class Relic(Record, frozen=True):
    name: Name
    look: Name
    about: Annotated[str, Meta(min_length=1, max_length=90)]
    abilities: tuple[Ability, ...] = ()
    """The leader has them while it is carried."""
    perks: dict[Perk, Signed] = field(default_factory=dict)
    """On the map: more `sight` in tiles; `watchful` sees ambushes; `stride`, `rest`, `bounty` and
    `threat` add their percent to a move's night, a rest's healing, gold gained and the threat;
    `mend` heals that percent after each victory; `choices` offers that many more relics."""
    drawn: bool = True
    """False for one that only the story gives."""


class Place(Record, frozen=True):
    name: Name
    look: Name
    node: str
    """The page of the story that opens there."""
    mark: Mark | None = None
    """Where it stands on a drawn map."""
    kind: Literal["landmark", "site", "ambush"] = "site"
    """A landmark is known from the start, and a site once seen. An ambush springs on whoever
    comes beside it."""
    beacon: bool = False
    """It is known from the start, though it is no landmark."""
    done_look: str = ""
    """How it looks when used up; by default it is gone."""
    stock: Annotated[int, Meta(ge=0, le=30)] = 0
    """How many kinds of item its market draws."""
    always: tuple[str, ...] = ()
    """Items that its market has besides, once for each mention."""


class Ground(Tile, frozen=True, kw_only=True):
    mark: Mark
    share: Percent = 0
    """How much of a generated world it covers. The first tile covers the rest."""
    night: Count = 1
    """How far the night draws on with a step onto it."""


class Draw(Record, frozen=True):
    """Places for a generated world."""

    of: Annotated[tuple[str, ...], Meta(min_length=1, max_length=100)]
    """The ids of the places to pick from."""
    count: Count | None = None
    """How many of them the dice pick; by default all."""
    near: bool = False
    """Whether they stand close to the start."""


class Land(Record, frozen=True):
    name: Name
    tiles: Annotated[dict[Id, Ground], Meta(min_length=1)]
    """The kinds of ground. The first lies under the start and under every place."""
    sight: Annotated[int, Meta(ge=1, le=64)]
    """How far around the party the fog lifts, in tiles."""
    width: Side = 23
    """Of a generated world, in tiles, its border included."""
    height: Side = 15
    """Of a generated world, in tiles, its border included."""
    draws: tuple[Draw, ...] = ()
    """Which places are scattered over a generated world."""
    map: str = ""
    """A drawn world in place of a generated one, with `@` for the start and places' marks."""


class Threat(Record, frozen=True):
    """Enemies' life and damage, in percent."""

    start: Annotated[dict[Id, Annotated[int, Meta(ge=1, le=1000)]], Meta(min_length=1)]
    """By difficulty."""
    per_gate: Annotated[int, Meta(ge=0, le=1000)]
    """The percent of `start` that each gate cleared adds."""
    night_per_point: Positive
    """How much night must pass to add one percent of `start`."""
    night_per_hour: Positive
    """Only for telling the time, from six in the evening."""


class Rest(Record, frozen=True):
    life: Percent
    """Of everyone's full life and magic power."""
    night: Positive
    """How far the night draws on with each rest, in the units of a tile's `night`."""
    revival: Annotated[int, Meta(ge=1, le=100)]
    """The percent of life with which the fainted rise after a victory."""


class Scoring(Record, frozen=True):
    gate: Count
    """The points for each gate cleared."""
    relic: Count
    """The points for each relic held at the end."""
    victory: Count
    """Less the night that has passed. Gold held at the end counts too."""


class Adventure(Record, frozen=True, kw_only=True):
    classes: dict[Id, HeroClass]
    """Figures by level, under the id that a hero's or a companion's `kind` names."""
    levels: Levels
    """The experience that each level costs, and the highest level."""
    heroes: Annotated[dict[Id, Member], Meta(min_length=1)]
    """Those from whom the player picks a leader."""
    companions: dict[Id, Member]
    """Those who can join, at the leader's level, through a reward's `companion`."""
    items: Items
    """All that can be carried, sold or given. Markets never draw one whose price is 0."""
    relics: dict[Id, Relic]
    """Lasting boons, gained through a reward's `relic` or `relics`."""
    relics_carried: Positive
    """Taking one more means leaving one behind."""
    market: MarketRules
    """What all shops share. Each place has a stock of its own."""
    world: Land
    """The map that the party crosses, generated or drawn."""
    places: dict[Id, Place]
    """What can stand on the map. Each opens a page of the story."""
    story: Story
    """The pages read at the start and at places, whose choices lead to fights and rewards."""
    threat: Threat
    """How enemies grow with the difficulty, the gates cleared and the night."""
    rest: Rest
    """What resting on the map restores and costs, and how the fainted rise."""
    score: Scoring
    """The points counted when the journey ends."""
    keeps: dict[Id, KeepRules]
    """Encounters of picking doors and weapons, which a choice's `fight` names as `keeps.ID`."""
    fields: dict[Id, FieldRules]
    """Encounters of party battles, which a choice's `fight` names as `fields.ID`."""
    roads: dict[Id, RoadRules]
    """Encounters of duels, which a choice's `fight` names as `roads.ID`."""
    deeps: dict[Id, DeepRules]
    """Encounters of crawling through caves, which a choice's `fight` names as `deeps.ID`."""
    vaults: dict[Id, VaultRules]
    """Encounters in a real-time arena, which a choice's `fight` names as `vaults.ID`."""

    def encounters(self) -> dict[str, Encounter]:
        """By content path."""
        return {f"{kind}.{key}": it for kind in GATES for key, it in getattr(self, kind).items()}

    def choices(self) -> Iterator[tuple[str, Choice]]:
        """Every choice of the story, with its content path."""
        for key, page in self.story.nodes.items():
            for word, choice in page.choices.items():
                yield f"story.nodes.{key}.choices.{word}", choice

    def left_out(self) -> list[str]:
        """The places that have a mark which the drawn map lacks."""
        drawn = self.world.map
        return [
            key for key, it in self.places.items() if drawn and it.mark and it.mark not in drawn
        ]

    def oversights(self) -> Iterator[Fault]:
        for key in self.left_out():
            yield Fault(f"places.{key}.mark", "warning: it is not on the map, so is never visited")

    def faults(self) -> Iterator[Fault]:
        from fivegates.scenes.journey.faults import adventure_faults

        return adventure_faults(self)

"""An adventure: its heroes, world, places, story, relics and encounters."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from fivegates.kernel.content import (
    LARGEST,
    Count,
    Fault,
    Id,
    Name,
    Percent,
    Positive,
    Record,
    Signed,
)
from fivegates.kernel.game import Game
from fivegates.rules.effects.expressions import Term
from fivegates.rules.items import Item, Items
from fivegates.rules.space.terrain import Mark, Tile
from fivegates.scenes.gates.kinds import Encounters
from fivegates.scenes.journey.pages import Choice, Pages, path_of
from fivegates.scenes.journey.twists import Perk, Twist
from fivegates.scenes.market.scene import MarketRules
from fivegates.story.step import Part

START = "@"
# The night is kept in hundredths, so that a relic can take a share off a single step.
HUNDREDTHS = 100

Side = Annotated[int, Meta(ge=9, le=64)]


class Relic(Item, frozen=True, kw_only=True):
    """An item in a relic slot. It acts for the leader while it is carried."""

    look: Name = "relic"
    perks: dict[Perk, Signed] = field(default_factory=dict)
    """On the map: more `sight` in tiles; `watchful` sees ambushes; `stride`, `rest`, `bounty` and
    `threat` add their percent to a move's night, a rest's healing, gold gained and the threat;
    `mend` heals that percent after each encounter; `choices` offers that many more relics."""
    drawn: bool = True
    """False for one that only the story gives."""

    def faults(self) -> Iterator[Fault]:
        return self.unread()


class Place(Record, frozen=True):
    name: Name
    look: Name
    node: str
    """The page of the story that opens there."""
    mark: Mark | None = None
    """Where it stands on a drawn map."""
    kind: Literal["landmark", "site", "ambush", "barrier"] = "site"
    """A landmark is known from the start, and a site once seen. An ambush springs on whoever
    comes beside it. A barrier is a site of a drawn map that nobody passes until it is used up."""
    beacon: bool = False
    """It is known from the start, though it is no landmark."""
    done_look: str = ""
    """How it looks when used up; by default it is gone."""
    stock: Annotated[int, Meta(ge=0, le=30)] = 0
    """How many kinds of item its market draws."""
    always: tuple[str, ...] = ()
    """Items that its market has besides, once for each mention."""
    relics: Annotated[int, Meta(ge=0, le=6)] = 0
    """How many relics its market draws. They need the table `trading`."""
    teaches: bool = False
    """Whether its market improves techniques. That needs the table `trading`."""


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

    @property
    def ground(self) -> Ground:
        return next(iter(self.tiles.values()))

    @property
    def solid(self) -> str:
        return "".join(tile.mark for tile in self.tiles.values() if tile.solid)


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


class Trading(Record, frozen=True):
    relic: Count
    """The price of a relic."""
    lesson: Count
    """The price of improving a technique."""


class Scoring(Record, frozen=True):
    gate: Count
    """The points for each gate cleared."""
    relic: Count
    """The points for each relic held at the end."""
    victory: Count
    """Less the night that has passed. Gold held at the end counts too."""
    rung: Count = 0
    """The percent that each rung after the first adds to the whole."""


class Deed(Record, frozen=True):
    """Something that the book keeps, and that may unlock a hero."""

    name: Name
    about: str
    look: str = ""
    hint: str = ""
    """What the book says until it is done."""
    ending: bool = False
    """Whether the book lists it among the endings."""


class Afterword(Record, frozen=True, kw_only=True):
    when: bool | str = True
    """It is told only if this holds."""
    text: str
    """A sentence or two, which may hold what speech may."""


class Adventure(Encounters, frozen=True, kw_only=True, dict=True):
    largest_party = LARGEST

    items: Items
    """All that can be carried, sold or given. Markets never draw one whose price is 0."""
    relics: dict[Id, Relic]
    """Lasting boons, gained through the steps `relic` and `relics`."""
    relics_carried: Positive
    """Taking one more means leaving one behind."""
    market: MarketRules
    """What all shops share. Each place has a stock of its own."""
    trading: Trading | None = None
    """With it, a shop is one page, which may hold relics and lessons too."""
    world: Land
    """The map that the party crosses, generated or drawn."""
    places: dict[Id, Place]
    """What can stand on the map. Each opens a page of the story."""
    story: Pages
    """The pages read at the start and at places, whose choices lead to fights and rewards."""
    threat: Threat
    """How enemies grow with the difficulty, the gates cleared and the night."""
    rest: Rest
    """What resting on the map restores and costs, and how the fainted rise."""
    score: Scoring
    """The points counted when the journey ends."""
    twists: dict[Id, Twist] = field(default_factory=dict)
    """Rules that hold in some encounters, in some worlds, or on the ladder."""
    ladder: Annotated[tuple[Id, ...], Meta(max_length=30)] = ()
    """The twist that each rung after the first adds. A win on one rung opens the next."""
    highest_rank: Annotated[int, Meta(ge=1, le=9)] = 2
    """How often one technique can be learned."""
    skipping: Count | None = None
    """The gold for turning an offer down. Left out, one of it must be picked."""
    deeds: dict[Id, Deed] = field(default_factory=dict)
    """By the id that the step `deed` names. With any, the game keeps a book."""
    epilogue: Annotated[tuple[Afterword, ...], Meta(max_length=100)] = ()
    """What a won journey's `{epilogue}` is made of."""

    def choices(self) -> Iterator[tuple[str, Choice]]:
        """Every choice of the story, with its content path."""
        for key, page in self.story.nodes.items():
            for word, choice in page.choices.items():
                yield path_of(key, word), choice

    def marked(self) -> dict[str, str]:
        """The ids of places, by their marks."""
        return {place.mark: key for key, place in self.places.items() if place.mark}

    def left_out(self) -> list[str]:
        """The places that have a mark which the drawn map lacks."""
        drawn = self.world.map
        return [
            key for key, it in self.places.items() if drawn and it.mark and it.mark not in drawn
        ]

    def parts(self) -> Iterator[Part]:
        yield from super().parts()
        for path, choice in self.choices():
            yield from (Part(f"{path}.{it.key}", *it[1:]) for it in choice.parts())
        for key, twist in self.twists.items():
            yield from [Part(f"twists.{key}.when", "test", twist.when)] * (twist.when is not True)
        for index, afterword in enumerate(self.epilogue):
            yield Part(f"epilogue.{index}.when", "test", afterword.when)
            yield Part(f"epilogue.{index}.text", "words", afterword.text)

    def ids(self, game: Game) -> dict[str, Collection[str]]:
        return super().ids(game) | {
            "encounter": self.encounters(),
            "node": self.story.nodes,
            "ware": self.items.by_id,
            "relic": self.relics,
            "deed": self.deeds,
        }

    def term(self, name: str, ids: dict[str, Any]) -> tuple[Term, list[str]] | None:
        return (_TERMS[name], []) if name in _TERMS else None

    def has_step(self, verb: str, starting: str = "") -> bool:
        """Whether a choice can lead to a step with that verb, and a value that starts so."""
        unread = dict(self.scripts)

        def holds(steps: Iterable[dict[str, Any]]) -> bool:
            return any(
                (verb in it and str(it[verb]).startswith(starting))
                or holds((*it.get("do", ()), *it.get("else", ())))
                or holds(unread.pop(str(it.get("run")), ()))
                for it in steps
            )

        return any(holds(it.do) for _, it in self.choices())

    @cached_property
    def nights(self) -> tuple[tuple[str, int], ...]:
        """The mark of each open kind of tile, and the night that a step onto it takes."""
        return tuple((it.mark, it.night) for it in self.world.tiles.values() if not it.solid)

    @cached_property
    def twists_with_perks(self) -> list[str]:
        return [key for key, twist in self.twists.items() if twist.perks]

    @cached_property
    def has_gates(self) -> bool:
        return self.has_step("gate")


_TERMS = {
    "fight.prize": Term(lambda it: it.scene.prize, bool),
    "journey.gates": Term(lambda it: it.scene.gates, int),
    "journey.night": Term(lambda it: it.scene.night // HUNDREDTHS, int),
    "journey.rung": Term(lambda it: it.scene.rung, int),
}

"""A tale: maps with things on them, the scripts that those run, and how it can end."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from fivegates.kernel.content import Count, Fault, Id, Name, Record, dangling
from fivegates.kernel.game import Game
from fivegates.kernel.view import WAYS
from fivegates.rules.effects.expressions import Term
from fivegates.rules.effects.names import known_id
from fivegates.rules.items import Item
from fivegates.rules.levels import Level
from fivegates.rules.space.terrain import Mark, Tile
from fivegates.scenes.gates.kinds import Encounters
from fivegates.scenes.market.scene import MarketRules
from fivegates.story.step import Part, Script, Step
from fivegates.story.verbs import LARGEST_PARTY, STOCK
from fivegates.tale import verbs
from fivegates.tale.items import Shelves, TaleItem, shelved
from fivegates.tale.layout import Layout
from fivegates.tale.looks import is_seen
from fivegates.tale.maps import PARTY, THIS, Place, TaleMap, Way
from fivegates.tale.skirmish import SkirmishEnemy, Skirmishes


class Start(Record, frozen=True):
    map: str = ""
    """By default the first."""
    at: Place = ""
    """A thing, a mark, a Tiled object or `[column, row]`. By default the map's `@`."""
    facing: Way = "south"
    party: Annotated[tuple[str, ...], Meta(min_length=1, max_length=LARGEST_PARTY)] = ("hero",)
    """A hero, and then any companions."""
    level: Level = 1
    """Of everyone in the party."""
    gold: Count = 0
    """What the party starts with."""
    items: tuple[str, ...] = ()
    """Given besides the hero's own, once for each mention."""
    script: str | Script = ""
    """Run before the player takes a step."""


class TaleEnding(Record, frozen=True):
    outcome: Literal["won", "lost"]
    """Whether reaching it counts as finishing the tale."""
    title: Name
    """The heading over its picture."""
    text: str = ""
    """A paragraph a line. It may hold what speech may."""
    card: str = ""
    """Its picture; by default the theme's `won` or `lost`."""
    score: Count = 0
    """Added to the points for quests."""


class TaleRules(Encounters, frozen=True, kw_only=True, dict=True):
    verbs = (*STOCK, *verbs.OF_TALES)

    start: Start = Start()
    """Where and how the party begins."""
    legend: dict[Mark, Tile]
    """The tiles of every map, by their marks."""
    maps: dict[Id, TaleMap] = field(default_factory=dict)
    """The places that the party walks."""
    all_items: dict[Id, TaleItem] = field(name="items")
    """All that can be carried, given or sold."""
    relics: dict[Id, Item] = field(default_factory=dict)
    """Items that act for the leader as long as they are carried."""
    monsters: dict[Id, SkirmishEnemy]
    """Those whom a `fight` can list."""
    battles: Skirmishes
    """How such fights go."""
    market: MarketRules
    """What all shops share."""
    endings: dict[Id, TaleEnding] = field(default_factory=dict)
    """By the id that `end` names."""
    dead_ends: dict[Id, str] = field(default_factory=dict)
    """Conditions under which it is meant that the tale can no longer be won."""

    @cached_property
    def items(self) -> Shelves:
        return shelved(self.all_items)

    @cached_property
    def layouts(self) -> dict[str, Layout]:
        return {key: Layout(key, it, self.legend) for key, it in self.maps.items()}

    @cached_property
    def maps_of_things(self) -> dict[str, list[str]]:
        """By a thing's id, the maps that have one."""
        found: dict[str, list[str]] = {}
        for key, each in self.maps.items():
            for thing in each.things:
                found.setdefault(thing, []).append(key)
        return found

    @property
    def first_map(self) -> str:
        return self.start.map or next(iter(self.maps), "")

    def facts_of(self, thing: str) -> list[str]:
        """For where the things of an id are, and whether they are done."""
        return [
            placed.fact
            for key in self.maps_of_things.get(thing, ())
            for placed in self.layouts[key].named.get(thing, ())[:1]
        ]

    def made_names(self, game: Game) -> Iterator[tuple[str, str]]:
        """For translators: the names that things in sight take from their ids, with their paths."""
        for layout in self.layouts.values():
            for placed in layout.things.values():
                if not placed.thing.name and is_seen(game, placed):
                    yield placed.path, placed.name

    def parts(self) -> Iterator[Part]:
        yield from super().parts()
        if self.start.script:
            yield Part("start.script", "script", self.start.script)
        for key, each in self.maps.items():
            yield from (Part(f"maps.{key}.{it.key}", *it[1:]) for it in each.parts())
        for key, ending in self.endings.items():
            yield Part(f"endings.{key}.text", "words", ending.text)
        for key, condition in self.dead_ends.items():
            yield Part(f"dead_ends.{key}", "test", condition)

    def ids(self, game: Game) -> dict[str, Collection[str]]:
        ids, things = super().ids(game), self.maps_of_things
        return ids | {
            "map": self.maps,
            "ending": self.endings,
            "encounter": {**self.encounters(), **self.monsters},
            "monster": self.monsters,
            "ware": self.all_items,
            "thing": dict.fromkeys([THIS, *things]),
            "figure": dict.fromkeys([THIS, PARTY, *things]),
            "speaker": dict.fromkeys([THIS, *ids["speaker"], *things]),
        }

    def term(self, name: str, ids: dict[str, Any]) -> tuple[Term, list[str]] | None:
        match name.split("."):
            case ["map", word]:
                key = known_id(word, self.maps, "map")
                return Term(lambda it: it.scene.map == key, bool), []
            case ["facing", word]:
                way = known_id(word, WAYS, "way")
                return Term(lambda it: it.scene.facing == way, bool), [verbs.FACING]
            case ["on", first, second]:
                one, other = (known_id(it, self.maps_of_things, "thing") for it in (first, second))
                facts = [*self.facts_of(one), *self.facts_of(other)]
                return Term(lambda it: it.scene.is_on(self, one, other), bool), facts
        return None

    def part_faults(self, part: Part, step: Step | None) -> Iterator[Fault] | None:
        if part.kind != "place":
            return None
        if isinstance(step, verbs.Warp):
            layout = self.layouts.get(step.warp)
            return layout.place_faults(part.key, part.value) if layout else iter(())
        known = part.value == PARTY or not isinstance(part.value, str)
        if known or part.value in self.maps_of_things:
            return iter(())
        names = {name for layout in self.layouts.values() for name in layout.places}
        return dangling(part.key, part.value, names, "thing or mark")

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        for layout in self.layouts.values():
            yield from layout.faults
        for key in self.relics.keys() & self.all_items.keys():
            yield Fault(f"relics.{key}", "an item has this id too")
        for key, relic in self.relics.items():
            yield from (Fault(f"relics.{key}.{name}", why) for name, why in relic.unread())
        if "." not in self.legend or self.legend["."].solid:
            yield Fault("legend", 'needs "." as open floor, which lies under things')
        yield from self._start_faults()

    def _start_faults(self) -> Iterator[Fault]:
        start = self.start
        yield from dangling("start.party.0", start.party[0], self.heroes, "hero")
        for index, key in enumerate(start.party[1:], 1):
            yield from dangling(f"start.party.{index}", key, self.companions, "companion")
            if key in start.party[:index]:
                yield Fault(f"start.party.{index}", "is in the party already")
        for index, key in enumerate(start.items):
            yield from dangling(f"start.items.{index}", key, self.all_items | self.relics, "item")
        if start.map:
            yield from dangling("start.map", start.map, self.maps, "map")
        if layout := self.layouts.get(self.first_map):
            path = "start.at" if start.at else "start.map" if start.map else f"{layout.path}.tiles"
            yield from layout.place_faults(path, start.at)

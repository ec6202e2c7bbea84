from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from fivegates.kernel.content import Count, Fault, Id, Name, Percent, Positive, Record, dangling
from fivegates.kernel.run import Run
from fivegates.kernel.view import Spot
from fivegates.rules.actor import Actor
from fivegates.rules.levels import Hero, HeroClass, LevelledEnemy, Levels, MonsterKind
from fivegates.rules.space.grid import Grid, mark_at, spots_of
from fivegates.rules.space.terrain import Mark, drawing_faults, rows_of
from fivegates.scenes.battle.content import BattleRules, Move
from fivegates.scenes.market.scene import MarketRules

Names = Annotated[tuple[Name, ...], Meta(min_length=1)]


class Square(Record, frozen=True):
    kind: Literal["inaccessible", "market", "common"]
    """`inaccessible` blocks the way, `market` opens the market, and `common` risks a battle."""
    look: Name
    start: bool = False
    """Whether the team starts on the square with this mark."""


class World(Record, frozen=True, dict=True):
    name: Name
    map: str
    squares: dict[Mark, Square]
    """What each character of `map` stands for."""
    battle_chance: Percent
    """On entering a common square."""
    battle_card: Name
    """The backdrop of battles: a key of the theme's `cards`."""

    @property
    def rows(self) -> tuple[str, ...]:
        return rows_of(self.map)

    @property
    def starts(self) -> list[Spot]:
        return spots_of(self.rows, [mark for mark, it in self.squares.items() if it.start])

    @cached_property
    def grid(self) -> Grid:
        solid = [mark for mark, it in self.squares.items() if it.kind == "inaccessible"]
        return Grid(self.rows, solid)

    def kind_at(self, spot: Spot) -> str:
        mark = mark_at(self.rows, spot)
        return self.squares[mark].kind if mark else "inaccessible"

    def spots(self, kind: str) -> list[Spot]:
        return spots_of(self.rows, [mark for mark, it in self.squares.items() if it.kind == kind])

    def faults(self) -> Iterator[Fault]:
        if misdrawn := list(drawing_faults("map", self.map, self.squares)):
            yield from misdrawn
        elif len(self.starts) != 1 or not self.grid.is_open(*self.starts[0]):
            yield Fault("map", "needs exactly one start, on a square that can be entered")
        else:
            reached = set(self.grid.reachable(*self.starts))
            if len(reached) < 2 or reached.isdisjoint(self.spots("common")):
                yield Fault("map", "the team must be able to walk onto a common square")


class OverworldEnemy(LevelledEnemy, frozen=True, kw_only=True):
    moves: tuple[Move, ...] = ()
    desperate: tuple[Move, ...] = ()


class Encounters(Record, frozen=True):
    threat: Annotated[tuple[Positive, ...], Meta(min_length=1, max_length=3)]
    """Monsters' life and damage in percent, against a team of one, two and three."""
    extra_monsters: Annotated[int, Meta(ge=0, le=3)]
    """A battle has from 1 to the number of heroes plus this many monsters."""
    gold: Count
    """For each hero, times the monsters' level and their number."""
    experience: Positive
    """What a victory gives each hero, times the monsters' level and their number."""
    defeat_keeps: Percent
    """Of each hero's gold."""
    revival: Annotated[int, Meta(ge=1, le=100)]
    """The percent of their life with which the fainted come back after a victory or a draw."""
    recovery: Annotated[int, Meta(ge=1, le=100)]
    """The percent of their life and mana with which the heroes get up after a defeat."""


class Score(Record, frozen=True):
    level: Count
    """For each level of the highest hero."""
    defeat: Count
    """Taken off for each defeat."""


class Lists(Record, frozen=True):
    names: Names
    """From `names.txt`: a hero or a monster whose `name` is a number takes that line."""


class Realm(Record, frozen=True, dict=True):
    world: World
    """The map that the team walks."""
    classes: dict[Id, HeroClass]
    """Heroes' figures by level, under the id that a hero's `kind` names."""
    heroes: Annotated[dict[Id, Hero], Meta(min_length=1)]
    """Those from whom the player picks a team."""
    kinds: dict[Id, MonsterKind]
    """Monsters' figures by level, under the id that a monster's `kind` names."""
    monsters: Annotated[dict[Id, OverworldEnemy], Meta(min_length=1)]
    """Each foe in a battle is drawn evenly from these, at the highest hero's level."""
    encounters: Encounters
    """How hard battles are, and what follows a victory or a defeat."""
    levels: Levels
    """The experience that each level costs, and the highest level."""
    battle: BattleRules
    """The rules of each round, in battles and in sparring."""
    market: MarketRules
    """The shop on every market square, which sells all items without limit."""
    score: Score
    """The points for levels and defeats."""
    lists: Lists
    """Lists of names, each read from the text file of its key."""

    def name_of(self, fighter: Hero | OverworldEnemy) -> str:
        name = fighter.name
        return name if isinstance(name, str) else nth_name(self.lists.names, name - 1)

    def class_of(self, hero: Actor) -> HeroClass:
        return self.classes[self.heroes[hero.kind].kind]

    def hero(self, run: Run, key: str, level: int = 1) -> Actor:
        hero = self.heroes[key]
        return hero.at_level(run, key, self.name_of(hero), self.classes[hero.kind], level)

    def monster(self, run: Run, actor_id: str, key: str, heroes: list[Actor]) -> Actor:
        """As strong as it comes against these heroes."""
        it, level = self.monsters[key], max(hero.level for hero in heroes)
        threat = self.encounters.threat[len(heroes) - 1]
        return it.at_level(run, actor_id, self.name_of(it), self.kinds[it.kind], level, threat)

    def faults(self) -> Iterator[Fault]:
        for key, hero in self.heroes.items():
            yield from dangling(f"heroes.{key}.kind", hero.kind, self.classes, "class")
        for key, monster in self.monsters.items():
            yield from dangling(f"monsters.{key}.kind", monster.kind, self.kinds, "kind")


def nth_name(names: Names, index: int) -> str:
    """A list that is too short starts over, with a number after each name."""
    lap, line = divmod(index, len(names))
    return f"{names[line]} {lap + 1}" if lap else names[line]

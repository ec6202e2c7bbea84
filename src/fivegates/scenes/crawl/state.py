"""What a crawl keeps. Its rules are in the modules beside this one; `scene` joins them."""

from typing import Literal

from msgspec import Struct, field

from fivegates.kernel.content import LARGEST, Count, Positive
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Scene
from fivegates.rules.actor import Actor, actors
from fivegates.rules.board import Board
from fivegates.rules.paths import apart, within
from fivegates.scenes.crawl.cave import Cave
from fivegates.scenes.crawl.content import Calling, Caves
from fivegates.scenes.crawl.hero import bonus, power
from fivegates.scenes.crawl.wilds.content import Habits, Wilds

Way = Literal["north", "south", "east", "west"]


class Foe(Actor, kw_only=True):
    tile: int
    noticed: bool = False
    asleep: bool = False
    stalled: bool = False
    """Whether it loses its next turn."""
    pause: Count = 0
    """The turns until it can shoot or blast again."""
    fuse: Count = 0
    """The turns until its blast, which centres on `aim`."""
    aim: Count = 0
    alight: Count = 0
    halved: Count = 0
    loot: Count = 0


class Wild(Struct, forbid_unknown_fields=True):
    """The terrain of the cave being visited, and what lies on it."""

    grass: Board
    water: Board
    gold: list[int] = field(default_factory=list)
    embers: list[int] = field(default_factory=list)
    flames: dict[int, Positive] = field(default_factory=dict)
    """The turns that each tile has left to burn."""


class Outfit(Struct, forbid_unknown_fields=True):
    """For a hero from another scene, who gains no levels here and drinks the game's own potions."""

    attack: Positive
    defence: Count
    might: Count
    """Scales the life and damage of enemies, in percent."""


class Delve(Scene, dict=True):
    hero: str
    hero_class: str
    debug: bool = False
    sandbox: bool = False
    caves: dict[str, Cave] = field(default_factory=dict)
    room: str = ""
    tile: int = 0
    facing: Way = "south"
    glimpsed: Board = Board(0, 0)
    """What has been seen since arriving, and so which of the fresh stock is known."""
    potions: dict[int, str] = field(default_factory=dict)
    gear: dict[int, str] = field(default_factory=dict)
    foes: list[Foe] = field(default_factory=list)
    spawned: Count = 0
    cursor: Count = 0
    doing: Literal["", "exploring", "travelling", "choosing", "aiming"] = ""
    route: list[int] = field(default_factory=list)
    slain_by: str = ""
    outfit: Outfit | None = None
    wild: Wild | None = None
    embers: Count = 0
    alight: Count = 0
    prize: bool = False

    def here(self, run: Run) -> "Here":
        """Made once for each visit to a cave, and never saved."""
        try:
            here: Here = self.__dict__["visit"]
        except KeyError:
            return self.begin_visit(run)
        return here

    def begin_visit(self, run: Run) -> "Here":
        here = self.__dict__["visit"] = Here(self, run)
        return here


class Here:
    """A visit to a cave, with all that its rules keep asking for looked up once."""

    __slots__ = (
        "backdrops", "calling", "cave", "hero", "lit", "reach", "rules", "run", "scene", "sighted",
        "ways",
    )  # fmt: skip

    def __init__(self, scene: Delve, run: Run) -> None:
        self.scene, self.run = scene, run
        self.rules: Caves = run.rules(scene.table, Caves)
        self.calling: Calling = self.rules.classes[scene.hero_class]
        self.hero: Actor = actors(run)[scene.hero]
        self.cave: Cave = scene.caves[scene.room]
        self.lit: Board = self.cave.sight_from(scene.tile, self.calling.sight)
        self.reach = within(self.calling.reach, self.lit.stride)
        self.backdrops: dict[tuple[int, int, int], bytes] = {}
        """Kept for `observe`, as `ways` is for `open_ways` and `sighted` for `knows_a_place`."""
        self.sighted: tuple[Board | None, int, list[int]] = None, 0, []
        self.ways: dict[int, dict[str, int]] = {}

    @property
    def wild(self) -> Wild:
        assert self.scene.wild is not None
        return self.scene.wild

    @property
    def wilds(self) -> Wilds:
        assert self.rules.wilds is not None
        return self.rules.wilds

    def habits(self, foe: Foe) -> Habits:
        return self.rules.enemies[foe.kind].habits

    def power(self) -> int:
        outfit = self.scene.outfit
        return outfit.attack if outfit else power(self.hero, self.calling)

    def defence(self) -> int:
        outfit = self.scene.outfit
        return outfit.defence if outfit else bonus(self.hero, "defence")

    def scaled(self, figure: int) -> int:
        outfit = self.scene.outfit
        if not (outfit and figure):
            return figure
        return min(max((figure * outfit.might + 50) // 100, 1), LARGEST)

    def blows_of(self, foe: Foe) -> list[int]:
        """The least and the most that its blow deals the hero."""
        kind = self.rules.enemies[foe.kind]
        rolls = (kind.dice * roll + kind.bonus for roll in (1, kind.sides))
        return [max(self.scaled(roll) - self.defence(), 0) for roll in rolls]

    def gap(self, tile: int) -> int:
        return apart(self.lit, self.scene.tile, tile)

    def foes_in_sight(self) -> list[Foe]:
        lit = self.lit.bits
        return [foe for foe in self.scene.foes if lit >> foe.tile & 1]

    def foe_on(self, tile: int) -> Foe | None:
        for foe in self.scene.foes:
            if foe.tile == tile:
                return foe
        return None

    def known_exits(self) -> list[tuple[int, str]]:
        """The tile of each exit that has been seen, and the room beyond it."""
        exits = zip(self.cave.exits, self.rules.rooms[self.scene.room].exits, strict=True)
        return [(tile, to) for tile, to in exits if tile in self.cave.seen]

    def known(self, stock: dict[int, str]) -> list[tuple[int, str]]:
        return [(tile, what) for tile, what in stock.items() if tile in self.scene.glimpsed]

"""What a crawl keeps. Its rules are in the modules beside this one; `scene` joins them."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from fivegates.kernel.content import Count, Positive
from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, actors, companions
from fivegates.rules.effects.fight import Fight
from fivegates.rules.effects.rulebook import has_effects
from fivegates.rules.effects.triggers import stat_of
from fivegates.rules.fighters import scaled
from fivegates.rules.space.board import Board
from fivegates.rules.space.paths import Wave, apart, within
from fivegates.rules.space.sight import sight
from fivegates.scenes.crawl.cave import Cave
from fivegates.scenes.crawl.content import Caves, Enemy, Hand, Level, Secondary
from fivegates.scenes.crawl.wilds.content import Habits, Wilds

Way = Literal["north", "south", "east", "west"]
KEPT = 512
"""How many tiles' sights a visit keeps at hand."""
_WAVES = 4
"""A wave is large, and more of them cost more in the processor's cache than they save."""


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
    halved: Count = 0
    loot: Count = 0
    summoned: bool = False


class Piece(Struct, frozen=True, forbid_unknown_fields=True):
    """A weapon or a shield, with the figures that were rolled for it."""

    kind: str
    power: Count
    secondary: Secondary
    amount: Count

    def gives(self, stat: str) -> int:
        return self.power if stat == "power" else self.amount if stat == self.secondary else 0


class Wild(Struct, forbid_unknown_fields=True):
    """The terrain of the cave being visited, and what lies on it."""

    grass: Board
    water: Board
    gold: list[int] = field(default_factory=list)
    embers: list[int] = field(default_factory=list)
    flames: dict[int, Positive] = field(default_factory=dict)
    """The turns that each tile has left to burn."""


class CrawlState(Fight, dict=True):
    hero: str
    hero_class: str
    debug: bool = False
    sandbox: bool = False
    guest: bool = False
    """A hero from another scene gains no levels here, and drinks the game's own potions."""
    pool: dict[str, Count] = field(default_factory=dict)
    """The mana for a guest's plain attacks, which is not that for their spells."""
    threat: Positive = 100
    """Scales the life and damage of enemies, in percent."""
    caves: dict[str, Cave] = field(default_factory=dict)
    room: str = ""
    tile: int = 0
    facing: Way = "south"
    glimpsed: Board = Board(0, 0)
    """What has been seen since arriving, and so which of the fresh stock is known."""
    potions: dict[int, str] = field(default_factory=dict)
    gear: dict[int, Piece] = field(default_factory=dict)
    held: dict[Hand, Piece] = field(default_factory=dict)
    foes: list[Foe] = field(default_factory=list)
    friends: list[Foe] = field(default_factory=list)
    """Those summoned to the hero's side."""
    spawned: Count = 0
    cursor: Count = 0
    doing: Literal["", "exploring", "travelling", "choosing", "aiming", "casting"] = ""
    route: list[int] = field(default_factory=list)
    wild: Wild | None = None
    embers: Count = 0
    prize: bool = False

    def here(self, run: Run) -> "Visit":
        """Made once for each visit to a cave, and never saved."""
        return self.__dict__.get("visit") or self.begin_visit(run)

    def begin_visit(self, run: Run) -> "Visit":
        here = self.__dict__["visit"] = Visit(self, run)
        return here

    def room_name(self, run: Run) -> str:
        return self.here(run).rules.rooms[self.room].name

    def loot_in_sight(self, run: Run) -> list[str]:
        lit = self.here(run).lit.bits
        potions = [key for tile, key in self.potions.items() if lit >> tile & 1]
        return potions + [it.kind for tile, it in self.gear.items() if lit >> tile & 1]

    def sides(self, run: Run) -> tuple[list[Actor], list[Foe]]:
        here = self.here(run)
        nearest = sorted(self.foes, key=lambda foe: here.gap(foe.tile))
        return [here.hero, *self.friends, *companions(run, here.hero)], nearest

    def base_figure(self, run: Run, actor: Actor, figure: str) -> int:
        own = super().base_figure(run, actor, figure)
        if figure == "attack" and isinstance(actor, Foe):
            return own + sum(self.here(run).rolls(actor)) // 2
        return max(own, figure == "attack")

    def twin(self, run: Run) -> Run:
        twin = super().twin(run)
        scene = twin.stack[-1]
        assert isinstance(scene, CrawlState)
        scene.foes, scene.friends = ([it.twin() for it in all] for all in (self.foes, self.friends))
        scene.caves[self.room] = replace(self.caves[self.room])
        if wild := self.wild:
            scene.wild = Wild(wild.grass, wild.water, [*wild.gold], [*wild.embers], {**wild.flames})
        return twin


class Visit:
    """A stay in a cave, with all that its rules keep asking for looked up once."""

    def __init__(self, scene: CrawlState, run: Run) -> None:
        self.scene, self.run, self.rules = scene, run, run.rules(scene.table, Caves)
        self.hero, self.hero_class = actors(run)[scene.hero], self.rules.classes[scene.hero_class]
        self.pool = scene.pool if scene.guest else self.hero.stats
        self.cave = scene.caves[scene.room]
        self.waves: dict[int, Wave] = {}
        self.sights: dict[int, Board] = {}
        self.lit = self.sight_from(scene.tile)
        self.reach = within(self.hero_class.reach, self.lit.stride)
        self.beside = within(1, self.lit.stride)
        self.taken: set[int] = set()
        """While the enemies act, the tiles that they cannot step on."""
        self.restores: dict[str, tuple[int, ...]] = {}
        self.drawn: tuple[tuple[int, ...], bytes, dict[int, bytes]] = (), b"", {}
        """Kept for `observe`, as the others are for the functions of their names."""
        self.landmarks = -1, 0, 0

    def wave_to(self, tile: int) -> Wave:
        if tile not in self.waves:
            if len(self.waves) == _WAVES:
                self.waves.clear()
            self.waves[tile] = Wave(self.cave.floor, tile)
        return self.waves[tile]

    def sight_from(self, tile: int) -> Board:
        if tile not in self.sights:
            if len(self.sights) == KEPT:
                self.sights.clear()
            self.sights[tile] = sight(self.cave.floor, tile, self.hero_class.sight)
        return self.sights[tile]

    @property
    def wild(self) -> Wild:
        assert self.scene.wild is not None
        return self.scene.wild

    @property
    def wilds(self) -> Wilds:
        assert self.rules.wilds is not None
        return self.rules.wilds

    def level(self) -> Level:
        return self.hero_class.level(self.hero.level)

    def kind(self, foe: Foe) -> Enemy:
        return self.rules.enemies[foe.kind]

    def habits(self, foe: Foe) -> Habits:
        return self.rules.enemies[foe.kind].habits

    def stat_of(self, actor: Actor, name: str) -> int:
        if self.scene.guest or has_effects(self.run, actor):
            return stat_of(self.run, actor, name)
        return actor.stats.get("strength" if name == "attack" else name, 0)

    def power(self) -> int:
        return self.stat_of(self.hero, "attack") or 1

    def scaled(self, figure: int) -> int:
        return scaled(figure, self.scene.threat) if self.scene.guest else figure

    def rolls(self, foe: Foe) -> list[int]:
        """The least and the most that its dice come to."""
        kind = self.kind(foe)
        return [self.scaled(kind.dice * roll + kind.bonus) for roll in (1, kind.sides)]

    def gap(self, tile: int) -> int:
        return apart(self.lit, self.scene.tile, tile)

    def hidden(self) -> bool:
        return bool(self.scene.wild) and self.scene.tile in self.wild.grass

    def foes_in_sight(self) -> list[Foe]:
        lit = self.lit.bits
        return [foe for foe in self.scene.foes if lit >> foe.tile & 1]

    def foe_on(self, tile: int) -> Foe | None:
        for foe in self.scene.foes:
            if foe.tile == tile:
                return foe
        return None

    def creatures(self) -> list[Foe]:
        return self.scene.friends + self.scene.foes

    def tile_of(self, actor: Actor) -> int | None:
        """None for a companion, who waits outside."""
        if isinstance(actor, Foe):
            return actor.tile
        return self.scene.tile if actor is self.hero else None

    def occupied(self) -> set[int]:
        scene = self.scene
        tiles = {scene.tile}
        for each in scene.friends + scene.foes:
            tiles.add(each.tile)
        return tiles

    def carried(self) -> list[str]:
        """The hero's potions of these caves."""
        return [*filter(self.rules.potions.__contains__, self.hero.items)]

    def known_exits(self) -> list[tuple[int, str]]:
        """The tile of each exit that has been seen, and the room beyond it."""
        exits = zip(self.cave.exits, self.rules.rooms[self.scene.room].exits, strict=True)
        return [(tile, to) for tile, to in exits if tile in self.cave.seen]

    def known_gear(self) -> list[tuple[int, Piece]]:
        return [it for it in self.scene.gear.items() if it[0] in self.scene.glimpsed]

"""All that an arena saves. `scene.py` adds the rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from fivegates.kernel.content import Count, Positive
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Scene
from fivegates.kernel.view import Spot
from fivegates.rules.actor import Actor
from fivegates.scenes.arena.content import ArenaRules, Kind
from fivegates.scenes.arena.ground import ONE_TILE, RATE, Ground, tile_at

Mode = Literal["live", "slow", "step"]
Tally = Annotated[int, Meta(ge=0)]
Sign = Annotated[int, Meta(ge=-1, le=1)]


class Monster(Struct, forbid_unknown_fields=True):
    actor: Actor
    x: int
    y: int
    dx: Sign = 0
    dy: Sign = 0
    faces_west: bool = False
    keeps: Count = 0
    """Ticks until a wanderer draws a new heading."""
    touching: bool = False
    red_until: Tally = 0
    shy_until: Tally = 0
    loot: Tally = 0
    asleep: bool = False


class Blast(Struct, forbid_unknown_fields=True):
    """A bomb or a slam on its way."""

    tile: Spot
    lands: Tally
    others: list[Spot] = field(default_factory=list)
    """The middles of a slam's extra circles."""

    @property
    def tiles(self) -> list[Spot]:
        return [self.tile, *self.others]


class ArenaState(Scene):
    hero: str
    goal: Count = 1
    """Bosses to defeat before leaving counts as a win."""
    mode: Mode = "live"
    power: Count = 0
    """Added to the damage of the hero's claws and bombs."""
    armour: Count = 0
    """Taken off each of the foes' blows, down to 1."""
    menace: Positive = 100
    """Percent of the content's life and damage that foes have."""
    boss_only: bool = False
    """Starts in the lair and ends when the boss falls."""

    now: Tally = 0
    x: int = 0
    y: int = 0
    heading: str = "stop"
    facing: str = "east"
    claws_ready: Tally = 0
    claws_wanted: bool = False
    swiping_until: Tally = 0
    braced_until: Tally = 0
    brace_ready: Tally = 0
    bomb_ready: Tally = 0
    bomb: Blast | None = None
    slam: Blast | None = None
    slam_ready: Tally = 0
    wave_in: Count = 0
    spawned: Tally = 0
    monsters: list[Monster] = field(default_factory=list)
    """Those of the field, which wait while the hero is in the lair."""
    boss: Monster | None = None
    lying_coins: list[Spot] = field(default_factory=list)
    lying_keys: list[Spot] = field(default_factory=list)
    coins: Tally = 0
    keys: Tally = 0
    bosses: Tally = 0
    alarm: Count = 0
    prize_taken: bool = False
    last_foe: str = ""

    def rules(self, run: Run) -> ArenaRules:
        return run.rules(self.table, ArenaRules)

    def ground(self, rules: ArenaRules) -> Ground:
        return rules.lair_ground if self.boss else rules.field_ground

    @property
    def tile(self) -> Spot:
        return tile_at(self.x, self.y)

    @property
    def foes(self) -> list[Monster]:
        """Those in the hero's room."""
        return [self.boss] if self.boss else self.monsters

    def foe_size(self, rules: ArenaRules) -> Spot:
        return (rules.boss.width, rules.boss.height) if self.boss else ONE_TILE

    def kind_of(self, monster: Monster, rules: ArenaRules) -> Kind:
        return rules.boss if monster is self.boss else rules.kinds[monster.actor.kind]

    def scaled(self, amount: int) -> int:
        """A foe's life or damage under `menace`, which never rounds it away."""
        return amount and max(amount * self.menace // 100, 1)

    def seconds_until(self, tick: int) -> int:
        return -((self.now - tick) // RATE)

    def harm(self, damage: int) -> int:
        """What a foe's blow deals the hero, before abilities."""
        return damage and max(self.scaled(damage) - self.armour, 1)

    def may_leave(self, rules: ArenaRules) -> bool:
        if self.bosses >= self.goal or rules.exit.always_open:
            return True
        earnable = rules.keys.every and self.lying_coins
        return rules.exit.last_resort and not (self.keys or self.lying_keys or earnable)

"""All that an arena saves, and who is where. `scene.py` adds the rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from fivegates.kernel.content import Count, Positive
from fivegates.kernel.errors import Refused
from fivegates.kernel.run import Run
from fivegates.kernel.view import Spot
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects.fight import Fight
from fivegates.rules.effects.triggers import stat_of
from fivegates.rules.fighters import scaled
from fivegates.rules.space.grid import steps_between
from fivegates.scenes.arena.content import ArenaRules, Creature
from fivegates.scenes.arena.ground import HALF, ONE_TILE, RATE, UNIT, Ground

Mode = Literal["live", "slow", "step"]
Tally = Annotated[int, Meta(ge=0)]
Sign = Annotated[int, Meta(ge=-1, le=1)]


class Body(Struct, forbid_unknown_fields=True):
    """A monster, the boss or a summoned friend, as it moves over the ground."""

    actor: Actor
    x: int
    y: int
    dx: Sign = 0
    dy: Sign = 0
    faces_west: bool = False
    keeps: Count = 0
    """Ticks until a wanderer draws a new heading."""
    goes_to: int | None = None
    """The `x` or the `y` at which a wall will stop it wandering, once that has been looked for."""
    touching: bool = False
    red_until: Tally = 0
    shy_until: Tally = 0
    loot: Tally = 0
    asleep: bool = False

    def twin(self) -> "Body":
        return replace(self, actor=self.actor.twin())


class Blast(Struct, forbid_unknown_fields=True):
    """A bomb or a slam on its way."""

    tile: Spot
    lands: Tally
    others: list[Spot] = field(default_factory=list)
    """The middles of a slam's extra circles."""

    @property
    def tiles(self) -> list[Spot]:
        return [self.tile, *self.others]


class ArenaState(Fight):
    hero: str
    goal: Count = 1
    """Bosses to defeat before leaving counts as a win."""
    mode: Mode = "live"
    power: Count = 0
    """Added to the hero's attack."""
    look: str = ""
    """How the hero is drawn here, if not as elsewhere."""
    threat: Positive = 100
    """Percent of the content's life and damage that foes have."""
    boss_only: bool = False
    """Starts in the lair and ends when the boss falls."""
    built: str = ""
    """The field's map, if it was built from a plan."""
    rival: str = ""
    """Who was drawn in place of the boss, if anyone."""

    now: Tally = 0
    x: int = 0
    y: int = 0
    heading: str = "stop"
    facing: str = "east"
    claws_ready: Tally = 0
    claws_wanted: bool = False
    swiping_until: Tally = 0
    brace_ready: Tally = 0
    bomb_ready: Tally = 0
    skill_ready: Tally = 0
    bomb: Blast | None = None
    slam: Blast | None = None
    slam_ready: Tally = 0
    wave_in: Count = 0
    spawned: Tally = 0
    monsters: list[Body] = field(default_factory=list)
    """Those in the hero's room, other than the boss."""
    waiting: list[Body] = field(default_factory=list)
    """Those of the field, while the hero is in the lair."""
    friends: list[Body] = field(default_factory=list)
    """Those summoned to the hero's side."""
    boss: Body | None = None
    lying_coins: list[Spot] = field(default_factory=list)
    lying_keys: list[Spot] = field(default_factory=list)
    searched: tuple[int, ...] = ()
    """The first and last column and row under the hero, once nothing is left there to take."""
    coins: Tally = 0
    keys: Tally = 0
    bosses: Tally = 0
    alarm: Count = 0
    prize_taken: bool = False
    turn_ends: dict[str, Tally] = field(default_factory=dict)
    """By id, the tick at which each fighter's turn ends. One with no effects needs none."""
    held: list[str] = field(default_factory=list)
    """The ids of those who are losing this turn."""

    def rules(self, run: Run) -> ArenaRules:
        rules = run.rules(self.table, ArenaRules)
        return rules.variant(self.built, self.rival) if self.built or self.rival else rules

    def ground(self, rules: ArenaRules) -> Ground:
        return rules.lair_ground if self.boss else rules.field_ground

    @property
    def tile(self) -> Spot:
        return (self.x + HALF) // UNIT, (self.y + HALF) // UNIT

    @property
    def foes(self) -> list[Body]:
        """Those in the hero's room."""
        return [self.boss, *self.monsters] if self.boss else self.monsters

    def size_of(self, body: object, rules: ArenaRules) -> Spot:
        return (rules.boss.width, rules.boss.height) if body is self.boss else ONE_TILE

    def kind_of(self, monster: Body, rules: ArenaRules) -> Creature:
        return rules.boss if monster is self.boss else rules.kinds[monster.actor.kind]

    def body(self, actor: Actor) -> "Body | ArenaState | None":
        """What holds its `x` and `y`; None for one who is not in the room."""
        if actor.id == self.hero:
            return self
        return next((it for it in (*self.foes, *self.friends) if it.actor is actor), None)

    def sides(self, run: Run) -> tuple[list[Actor], list[Actor]]:
        """The nearest foe comes first. Companions wait outside, where help still reaches them."""
        party = [it for it in actors(run).values() if self.hero in (it.id, it.purse)]
        foes = sorted(self.foes, key=lambda it: steps_between((it.x, it.y), (self.x, self.y)))
        return party + [it.actor for it in self.friends], [it.actor for it in foes]

    def opponents(self, run: Run, actor: Actor) -> list[Actor]:
        return [it for it in super().opponents(run, actor) if not it.purse]

    def base_figure(self, run: Run, actor: Actor, figure: str) -> int:
        own = super().base_figure(run, actor, figure)
        clawed = figure == "attack" and actor.id == self.hero
        return own + self.power + self.rules(run).claws.damage if clawed else own

    def twin(self, run: Run) -> Run:
        twin = super().twin(run)
        twin.stack[-1] = replace(
            self.copy_in(twin),
            boss=self.boss and self.boss.twin(),
            monsters=[it.twin() for it in self.monsters],
            friends=[it.twin() for it in self.friends],
        )
        return twin

    def scaled(self, rules: ArenaRules, amount: int) -> int:
        return scaled(amount, self.threat, rules.rounds_down)

    def steps_until(self, rules: ArenaRules, tick: int) -> int:
        return -((self.now - tick) // rules.pace.stretch)

    def seconds_until(self, tick: int) -> int:
        return -((self.now - tick) // RATE)

    def too_soon(self, run: Run, rules: ArenaRules, line: str, ready: int) -> Refused:
        """Tells the wait in the unit that the top line counts in."""
        if self.mode == "step":
            return run.refusal("arena.steps_later", steps=self.steps_until(rules, ready))
        return run.refusal(line, seconds=self.seconds_until(ready))

    def may_leave(self, rules: ArenaRules) -> bool:
        if self.bosses >= self.goal or rules.exit.always_open:
            return True
        earnable = rules.keys.every and self.lying_coins
        return rules.exit.last_resort and not (self.keys or self.lying_keys or earnable)


def harm(run: Run, force: int, target: Actor) -> int:
    """What defence leaves of a blow, before triggers. It never stops one whole."""
    return force and max(force - stat_of(run, target, "defence"), 1)

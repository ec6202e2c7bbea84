"""Who duels, and what each pair of moves does."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field

from fivegates.kernel.content import Count, Fault, Id, Percent, Positive, Record, dangling
from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor
from fivegates.rules.fighters import Enemy, Fighter, scaled

Move = Literal["attack", "defend", "force", "heal"]
Act = Literal[Move, "cast", "idle"]
"""One who uses a skill, or loses the turn, strikes no blow and is as open as one who heals."""
Factor = Annotated[int, Meta(ge=1, le=100)]
Share = Annotated[int, Meta(ge=0, le=1000)]

FOE_MOVES: tuple[Move, ...] = ("attack", "defend", "force")
MOVES: tuple[Move, ...] = (*FOE_MOVES, "heal")
BLOWS: tuple[Move, ...] = ("attack", "force")
BEATEN_BY: dict[Act, Move] = {
    "attack": "defend", "defend": "force", "force": "attack", "cast": "force",
}  # fmt: skip


class Multipliers(Record, frozen=True, dict=True):
    attack: Factor = 1
    """Multiplies the damage of an attack."""
    force: Factor = 1
    """Multiplies the damage of a force attack, and also of any blow at one who forces or heals."""
    defend: Factor = 1
    """Divides the damage of a blow at one who defends, rounding down."""
    clashes: dict[Move, dict[Move, Share]] = field(default_factory=dict)
    """In place of the factors: the percent of its damage that a move deals against each other."""
    skills: dict[Move, Share] = field(default_factory=dict)
    """The percent of its force that a blow of the hero's skill has against each move; else 100."""
    brisk: bool = False
    """Whether each turn leads straight to the next, with no page that shows its result."""

    @cached_property
    def forecasts(self) -> dict[Hashable, dict[Act, list[tuple[int, int]]]]:
        """Forecasts of plain duels, whose few states a learner meets millions of times."""
        return {}

    def faults(self) -> Iterator[Fault]:
        for move in BLOWS if self.clashes else ():
            if not all(self.clashes.get(move, {}).get(against) for against in MOVES):
                yield Fault("clashes", f"`{move}` must deal something against all four moves")

    def oversights(self) -> Iterator[Fault]:
        if not self.clashes and self.force == self.defend == 1:
            mend = "Give `force` and `defend`, such as 2, or `clashes`"
            yield Fault("", f"warning: forcing and defending do nothing. {mend}")

    def lands(self, move: Act, against: Act) -> bool:
        return self.dealt(100, move, against) > 0

    def dealt(self, damage: int, move: Act, against: Act) -> int:
        """What a fighter with that `damage` deals to one who chose `against`."""
        if self.clashes and move in MOVES:
            share = self.clashes.get(move, {}).get(against if against in MOVES else "heal", 0)
            return -(-damage * share // 100)
        if move not in BLOWS:
            return 0
        damage *= self.attack if move == "attack" else self.force
        if against == "defend":
            return damage // self.defend
        return damage if against == "attack" else damage * self.force


class Habits(Record, frozen=True):
    """An enemy draws each move in proportion to its weight."""

    attack: Percent = 1
    """The weight of a plain attack, against the other two."""
    defend: Percent = 1
    """The weight of defending, against the other two."""
    force: Percent = 1
    """The weight of a force attack, against the other two."""

    @property
    def weights(self) -> list[int]:
        return [self.attack, self.defend, self.force]

    def faults(self) -> Iterator[Fault]:
        if not self.attack + self.force:
            yield Fault("attack", "an enemy that never strikes could stall a duel; make it 1")


class Tell(Record, frozen=True):
    """What an enemy is seen to do before a turn, and the odds of the move that follows."""

    line: str
    """What the player reads before choosing a move."""
    attack: Percent = 0
    """The weight of a plain attack after this tell, against `defend` and `force`."""
    defend: Percent = 0
    """The weight of defending after this tell, against `attack` and `force`."""
    force: Percent = 0
    """The weight of a force attack after this tell, against `attack` and `defend`."""
    pose: Literal["idle", "attack", "brace"] = "idle"
    """How the enemy is drawn while the tell shows."""
    weight: Percent = 1
    """How often it is drawn, against the other tells. At 0 it comes only by another's `then`."""
    when: Literal["always", "fresh", "wounded"] = "always"
    """`wounded` is half life or less, and `fresh` the rest."""
    power: Annotated[int, Meta(ge=1, le=1000)] = 100
    """Percent of the enemy's damage, for this turn."""
    then: str = ""
    """The tell that always comes next."""
    known: bool = False
    """Whether its odds are shown the first time too, as a blow that can kill deserves."""

    @property
    def weights(self) -> list[int]:
        return [self.attack, self.defend, self.force]

    def faults(self) -> Iterator[Fault]:
        if not any(self.weights):
            yield Fault("attack", "a tell needs a weight for attack, defend or force")


class Hero(Fighter, frozen=True, kw_only=True):
    hp: Positive
    """Its full life."""
    damage: Positive
    """What its blow deals before the `multipliers`."""
    heal: Count
    """The life that the move `heal` restores."""


class Opponent(Enemy, frozen=True, kw_only=True):
    hp: Positive
    """Its full life."""
    damage: Positive
    """What its blow deals before the `multipliers`."""
    habits: Habits = Habits()
    """The odds of its moves, if it has no `tells`."""
    tells: dict[Id, Tell] = field(default_factory=dict)
    """In place of `habits`."""
    learns: Count = 0
    """After the hero makes one move, or uses skills, this often running, it readies what beats
    that. 0 is never."""

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        for key, tell in self.tells.items():
            if tell.then:
                yield from dangling(f"tells.{key}.then", tell.then, self.tells, "tell")
        if self.tells and not (self.showing(wounded=False) and self.showing(wounded=True)):
            yield Fault("tells", "one with a weight is needed both when fresh and when wounded")

    def showing(self, wounded: bool) -> dict[str, Tell]:
        """The tells that can be drawn."""
        barred = "fresh" if wounded else "wounded"
        return {key: it for key, it in self.tells.items() if it.weight and it.when != barred}

    def rival(self, run: Run, actor_id: str, kind: str, threat: int) -> Actor:
        life, damage = scaled(self.hp, threat), scaled(self.damage, threat)
        return self.actor(run, actor_id, kind, life, damage=damage)

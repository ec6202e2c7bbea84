"""Who duels, and what each pair of moves does."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import asdict

from fivegates.kernel.content import (
    LARGEST,
    Count,
    Fault,
    Id,
    Name,
    Percent,
    Positive,
    Record,
    dangling,
)
from fivegates.rules.actor import Ability, Actor

Move = Literal["attack", "defend", "force", "heal"]
Factor = Annotated[int, Meta(ge=1, le=100)]
Share = Annotated[int, Meta(ge=0, le=1000)]

FOE_MOVES: tuple[Move, ...] = ("attack", "defend", "force")
MOVES: tuple[Move, ...] = (*FOE_MOVES, "heal")
BLOWS: tuple[Move, ...] = ("attack", "force")


class Multipliers(Record, frozen=True):
    attack: Factor = 1
    """Multiplies the damage of an attack."""
    force: Factor = 1
    """Multiplies the damage of a force attack, and also of any blow at one who forces or heals."""
    defend: Factor = 1
    """Divides the damage of a blow at one who defends, rounding down."""
    clashes: dict[Move, dict[Move, Share]] = field(default_factory=dict)
    """In place of the factors: the percent of its damage that a move deals against each other."""

    def faults(self) -> Iterator[Fault]:
        for move in BLOWS if self.clashes else ():
            if not all(self.clashes.get(move, {}).get(against) for against in MOVES):
                yield Fault("clashes", f"`{move}` must deal something against all four moves")

    def lands(self, move: Move, against: Move) -> bool:
        return bool(self.clashes.get(move, {}).get(against)) if self.clashes else move in BLOWS

    def dealt(self, damage: int, move: Move, against: Move) -> int:
        """What a fighter with that `damage` deals to one who chose `against`."""
        if self.clashes:
            return -(-damage * self.clashes.get(move, {}).get(against, 0) // 100)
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

    @property
    def weights(self) -> list[int]:
        return [self.attack, self.defend, self.force]

    def faults(self) -> Iterator[Fault]:
        if not any(self.weights):
            yield Fault("attack", "a tell needs a weight for attack, defend or force")


class Duellist(Record, frozen=True):
    name: Name
    look: Name
    hp: Positive
    """Its full life."""
    damage: Positive
    """What its blow deals before the `multipliers`."""
    abilities: tuple[Ability, ...] = ()

    def actor(self, actor_id: str, kind: str) -> Actor:
        return Actor(
            actor_id,
            self.name,
            self.look,
            self.hp,
            self.hp,
            kind,
            stats=self.stats(),
            abilities=list(self.abilities),
        )

    def stats(self) -> dict[str, int]:
        return {"damage": self.damage}


class Hero(Duellist, frozen=True, kw_only=True):
    heal: Count
    """The life that the move `heal` restores."""

    def stats(self) -> dict[str, int]:
        return {"damage": self.damage, "heal": self.heal}


class Opponent(Duellist, frozen=True):
    habits: Habits = Habits()
    """The odds of its moves, if it has no `tells`."""
    tells: dict[Id, Tell] = field(default_factory=dict)
    """In place of `habits`."""
    about: str = ""

    def faults(self) -> Iterator[Fault]:
        for key, tell in self.tells.items():
            if tell.then:
                yield from dangling(f"tells.{key}.then", tell.then, self.tells, "tell")
        if self.tells and not (self.showing(wounded=False) and self.showing(wounded=True)):
            yield Fault("tells", "one with a weight is needed both when fresh and when wounded")

    def showing(self, wounded: bool) -> dict[str, Tell]:
        """The tells that can be drawn."""
        barred = "fresh" if wounded else "wounded"
        return {key: it for key, it in self.tells.items() if it.weight and it.when != barred}

    def figures(self, menace: int, armour: int) -> tuple[int, int]:
        """Its life and damage at `menace` percent, against a hero with that armour."""
        life, damage = ((each * menace + 50) // 100 for each in (self.hp, self.damage))
        return min(max(life, 1), LARGEST), max(damage - armour, 1)

    def rival(self, actor_id: str, kind: str, menace: int, armour: int) -> Actor:
        actor = self.actor(actor_id, kind)
        actor.max_hp, actor.stats["damage"] = self.figures(menace, armour)
        actor.hp = actor.max_hp
        return actor

    def stats(self) -> dict[str, int]:
        weights = {f"habit_{move}": weight for move, weight in asdict(self.habits).items()}
        return {"damage": self.damage, **weights}


def habits(foe: Actor) -> list[int]:
    """The weight of each of `FOE_MOVES`; even for an actor that was given none."""
    return [foe.stats.get(f"habit_{move}", 1) for move in FOE_MOVES]

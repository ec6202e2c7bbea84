"""Who duels, and what each pair of moves does."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict

from fivegates.kernel.content import Count, Fault, Name, Percent, Positive, Record
from fivegates.rules.actor import Ability, Actor

Move = Literal["attack", "defend", "force", "heal"]
Factor = Annotated[int, Meta(ge=1, le=100)]

FOE_MOVES: tuple[Move, ...] = ("attack", "defend", "force")
MOVES: tuple[Move, ...] = (*FOE_MOVES, "heal")
BLOWS: tuple[Move, ...] = ("attack", "force")


class Multipliers(Record, frozen=True):
    attack: Factor
    force: Factor
    defend: Factor

    def dealt(self, damage: int, move: Move, against: Move) -> int:
        """What a fighter with that `damage` deals to one who chose `against`."""
        if move not in BLOWS:
            return 0
        damage *= self.attack if move == "attack" else self.force
        if against == "defend":
            return damage // self.defend
        return damage if against == "attack" else damage * self.force


class Habits(Record, frozen=True):
    """An enemy draws each move in proportion to its weight."""

    attack: Percent = 1
    defend: Percent = 1
    force: Percent = 1

    def faults(self) -> Iterator[Fault]:
        if not self.attack + self.force:
            yield Fault("attack", "an enemy that never strikes could stall a duel; make it 1")


class Duellist(Record, frozen=True):
    name: Name
    look: Name
    hp: Positive
    damage: Positive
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

    def stats(self) -> dict[str, int]:
        return {"damage": self.damage, "heal": self.heal}


class Opponent(Duellist, frozen=True):
    habits: Habits = Habits()

    def stats(self) -> dict[str, int]:
        weights = {f"habit_{move}": weight for move, weight in asdict(self.habits).items()}
        return {"damage": self.damage, **weights}


def habits(foe: Actor) -> list[int]:
    """The weight of each of `FOE_MOVES`; even for an actor that was given none."""
    return [foe.stats.get(f"habit_{move}", 1) for move in FOE_MOVES]

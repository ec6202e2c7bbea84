"""The one record that all fighters share, in every scene, and the world that holds them by id."""

from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from fivegates.kernel.content import Count, Positive
from fivegates.kernel.run import Run


class ActiveStatus(Struct, forbid_unknown_fields=True):
    """A status as it lies on a fighter."""

    id: str
    turns: Count = 0
    """How many are left; 0 if it does not run out."""
    amount: Positive = 1
    element: str = ""
    """That of the skill which left it."""
    fresh: bool = False
    """Whether its bearer took it on in this very turn, which is then not counted."""


class Intent(Struct, forbid_unknown_fields=True):
    """What an enemy has announced for its next turn."""

    skill: str = ""
    """The content path of a skill or a move; empty for its plain attack."""
    step: int = -1
    """Where it is in its cycle of moves; -1 before the first."""
    desperate: bool = False
    stopped: bool = False
    """Whether it has been interrupted."""
    target: str = ""


class Actor(Struct, forbid_unknown_fields=True):
    id: str
    name: str
    look: str
    hp: Count
    max_hp: Positive
    kind: str = ""
    """The id of the content record that it was made from."""
    level: Positive = 1
    stats: dict[str, int] = field(default_factory=dict)
    items: list[str] = field(default_factory=list)
    gear: dict[str, str] = field(default_factory=dict)
    """Item ids by slot."""
    abilities: list[str] = field(default_factory=list)
    """The content paths of what acts for it besides gear, relics and statuses: its own record."""
    relics: list[str] = field(default_factory=list)
    statuses: list[ActiveStatus] = field(default_factory=list)
    spent: list[str] = field(default_factory=list)
    """The content paths of the steps that act once, and have."""
    cooldowns: dict[str, Positive] = field(default_factory=dict)
    """The turns until each skill can be used again, by content path."""
    intent: Intent | None = None
    purse: str = ""
    """The id of whoever holds its gold, if that is shared."""
    felled_by: str = ""
    """The name of what last took all of its life."""
    gained: tuple[str, ...] = ()
    """The ids of gear, relics and the like, the latest last. Only `effect_order` reads them."""
    learned: dict[str, Positive] = field(default_factory=dict)
    """The rank of each skill that it has learned in play. It is replaced, never changed."""

    def gain(self, *ids: str) -> None:
        self.gained = (*(it for it in self.gained if it not in ids), *ids)

    def twin(self) -> Self:
        """A copy that a fight can change without touching this one."""
        return replace(
            self,
            stats=self.stats.copy(),
            items=self.items.copy(),
            statuses=[*map(replace, self.statuses)],
            spent=self.spent.copy(),
            cooldowns=self.cooldowns.copy(),
            intent=self.intent and replace(self.intent),
        )

    def status_amount(self, status: str) -> int:
        return sum(each.amount for each in self.statuses if each.id == status)


def actors(run: Run) -> dict[str, Actor]:
    everyone: dict[str, Actor] = run.shared.actors
    return everyone


def enlist(run: Run, actor: Actor) -> Actor:
    actors(run)[actor.id] = actor
    return actor


def companions(run: Run, hero: Actor) -> list[Actor]:
    """A party is those who share its leader's purse."""
    return [each for each in actors(run).values() if each.purse == hero.id]


def standing(fighters: list[Actor]) -> list[Actor]:
    return [each for each in fighters if each.hp]


def missing_mana(actor: Actor) -> int:
    return actor.stats.get("max_mana", 0) - actor.stats.get("mana", 0)


def add_mana(actor: Actor, amount: int) -> None:
    """A gain stops at the most that it can hold, and a loss at 0."""
    stats = actor.stats
    stats["mana"] = min(max(stats.get("mana", 0) + amount, 0), stats.get("max_mana", 0))


def gold_of(run: Run, actor: Actor) -> int:
    return (actors(run)[actor.purse] if actor.purse else actor).stats.get("gold", 0)


def add_gold(run: Run, actor: Actor, amount: int) -> int:
    """A loss takes no more than there is. Returns the change."""
    stats = (actors(run)[actor.purse] if actor.purse else actor).stats
    if amount := max(amount, -stats.get("gold", 0)):
        stats["gold"] = stats.get("gold", 0) + amount
    return amount

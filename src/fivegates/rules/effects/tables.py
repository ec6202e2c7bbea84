"""The tables of effects that all of a game's scenes share."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar, Literal

from msgspec import field

from fivegates.kernel.content import Fault, Id, SharedTables
from fivegates.kernel.game import Game
from fivegates.rules.effects import verbs
from fivegates.rules.effects.records import Element, Skill, Status, Steps
from fivegates.rules.effects.rulebook import Rulebook

verbs.add_stock()


class Effects(SharedTables, frozen=True):
    defaults: ClassVar[Path] = Path(__file__).with_name("defaults.toml")

    statuses: dict[Id, Status] = field(default_factory=dict)
    """What can lie on a fighter for a while, by the id that `inflict` and `cure` name."""
    skills: dict[Id, Skill] = field(default_factory=dict)
    """What a fighter can spend a turn on, by the id that a `skills` list names."""
    steps: dict[Id, Steps] = field(default_factory=dict)
    """Lists of steps, by the id that `call` names."""
    elements: dict[Id, Element] = field(default_factory=dict)
    """Kinds of damage, by the id that `element` and `resists` name."""
    effect_order: Literal["fixed", "gained"] = "fixed"
    """With `gained`, as in the first edition, things act in the order in which they were picked
    up, and not by what they do."""

    def compiled(self, game: Game) -> Rulebook:
        return Rulebook(self, game)

    def faults_in(self, game: Game) -> Iterator[Fault]:
        yield from game.rulebook.faults()
        for record in game.rulebook.records.values():
            for key in getattr(record, "lays", ()):
                if key not in self.statuses:
                    yield Fault(f"statuses.{key}", "cannot be removed, only changed")

    def faults(self) -> Iterator[Fault]:
        for key in ("ward", "charge"):
            if key not in self.statuses:
                yield Fault(f"statuses.{key}", "cannot be removed, only changed")
        for key in self.statuses.keys() & self.elements.keys():
            yield Fault(f"statuses.{key}", "an element has this id too, and `resists` names both")

"""What every step of a script has. A verb is a record whose fields are the step's keys."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, TypeAlias

from msgspec import Meta, field
from msgspec.structs import astuple

from fivegates.kernel.content import Record
from fivegates.kernel.scene import Next, Outcome, Scene
from fivegates.rules.effects.records import Number

if TYPE_CHECKING:
    from fivegates.story.runner import Telling

DONE, FAILED = "done", "failed"
LEADER = "leader"
LONGEST_SCRIPT = 1000
LONGEST_SPEECH = 400

Script = Annotated[tuple[dict[str, Any], ...], Meta(max_length=LONGEST_SCRIPT)]
Speech = Annotated[str, Meta(min_length=1, max_length=LONGEST_SPEECH)]
Test = bool | str
"""True, false, or an expression."""

GOLD = "self.gold"
FIGURES = "self"
"""The fact that stands for life, levels and all else about the heroes that fights change."""


class Waiting(Enum):
    PLAYER = "player"


WAIT = Waiting.PLAYER
Acted: TypeAlias = "Next | Waiting"
"""None goes on to the next step."""


class Part(NamedTuple):
    """A value in a step that its type cannot vouch for."""

    key: str
    kind: str
    """`number`, `test`, `words`, `steps`, or the kind of thing whose id it is."""
    value: Any


class Step(Record, frozen=True, kw_only=True):
    """Its verb is its class's name in small letters, and one of its keys."""

    kinds: ClassVar[dict[str, str]] = {}
    """The kind of `Part` under each key that holds one."""
    waits: ClassVar[bool] = False
    """Whether it waits for a command."""
    opens: ClassVar[tuple[type[Scene], ...]] = ()
    """The scenes that it may open."""
    decides: ClassVar[bool] = False
    """Whether it bears on where play can go, whatever else does."""

    condition: Test = field(default=True, name="if")
    """The step is passed over unless this holds."""
    chance: Number = 100
    """The percent chance that the step is taken."""
    once: bool = False
    """Whether it is taken only once in a run."""

    @classmethod
    def verb(cls) -> str:
        return cls.__name__.lower()

    def parts(self) -> Iterator[Part]:
        values = dict(zip(self.__struct_encode_fields__, astuple(self), strict=True))
        if self.condition is not True:
            yield Part("if", "test", self.condition)
        if self.chance != 100:
            yield Part("chance", "number", self.chance)
        for key, kind in self.kinds.items():
            if values[key] not in ("", (), None):
                yield Part(key, kind, values[key])

    def act(self, telling: Telling) -> Acted:
        return WAIT if self.waits else None

    def passed_over(self, telling: Telling) -> None:
        """Called in place of `act`."""

    def answers(self, telling: Telling) -> list[str]:
        """The commands that it takes while it waits."""
        return ["next"]

    def answer(self, telling: Telling, command: str) -> Acted:
        return None

    def resume(self, telling: Telling, outcome: Outcome) -> Acted:
        """Called when the scene that it opened has ended."""
        return None

    def reads(self) -> Iterable[str]:
        """The facts that it looks at, besides those in its expressions."""
        return ()

    def writes(self) -> Iterable[str]:
        """The facts that it may change, such as `open`, `has.key` or `quest.well`."""
        return ()

"""A scene is saveable data with rules. A `SceneType` joins it to its view, bots and observation."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import Struct, field

from fivegates.kernel.errors import BadFile
from fivegates.kernel.events import Value
from fivegates.kernel.observer import SceneProbes
from fivegates.kernel.view import View

if TYPE_CHECKING:
    from fivegates.kernel.bots import Tactic
    from fivegates.kernel.run import Run


class Outcome(Struct, frozen=True):
    """How a scene ended. The parent decides what that means."""

    result: str
    """`won` and `lost` where they apply; otherwise a word of the scene's own."""
    values: dict[str, Value] = field(default_factory=dict)
    """For a loss, `cause` and `place` name what did it and where."""


Next: TypeAlias = "Scene | Outcome | None"
"""A scene to push, an outcome to hand to the parent, or None to go on."""


class Scene(
    Struct,
    kw_only=True,
    tag=str.lower,
    tag_field="scene",
    forbid_unknown_fields=True,
):
    """State holds no floats and no sets, so that it saves and hashes the same everywhere.

    A field of another class is saved through its `__bytes__` and read by its `from_bytes`.
    A new field needs a default, so that earlier saves still open.
    """

    table: str = ""
    """The content path of the scene's rules; empty where they are the whole content."""

    def enter(self, run: Run) -> Next:
        """Called once, when the scene has been pushed."""
        return None

    def commands(self, run: Run) -> Sequence[str]:
        """What `apply` accepts now."""
        return ()

    def apply(self, run: Run, command: str) -> Next:
        """Plays a command in lower case, or raises `Refused` before changing anything."""
        raise run.unknown(command)

    def resume(self, run: Run, outcome: Outcome) -> Next:
        """Called when the scene that this one pushed has ended."""
        return None

    def check(self, run: Run) -> None:
        """Refuses, with `require`, loaded state that play could never have reached."""

    def key(self, run: Run) -> Hashable | None:
        """All that decides how the scene ends, without gold or counters; None if not solvable."""
        return None


def require(holds: object, otherwise: str) -> None:
    """For `check`: `require(hero.hp <= hero.max_hp, "the hero has more life than fits")`."""
    if not holds:
        raise BadFile(otherwise)


Judge = Callable[[], str | None]
"""How a fight that has been set going within a scene has ended, such as `won`; None until then."""
Opener = Callable[[Any, "Run"], "Scene | Judge"]
"""From a game's first scene, makes a fight that can stand alone, or sets one going."""


def _nothing_observed(scene: Scene, run: Run) -> bytes:
    """Not a lambda, so that an environment that holds it can be pickled."""
    return b""


class SceneType(Struct, frozen=True, kw_only=True):
    state: type[Scene]
    view: Callable[[Any, Run], View]
    bots: Mapping[str, Tactic] = field(default_factory=dict)
    """`careless` and `skilled`. A bot with no tactic here plays the scene at random."""
    actions: tuple[str, ...] = ()
    """The fixed table for learners: a command, its first word, or `#n` for the nth from 0."""
    shape: tuple[int, ...] = (0,)
    observe: Callable[[Any, Run], bytes] = _nothing_observed
    """What a player sees, as bytes of that shape."""
    defaults: Path | None = None
    """A TOML file with the scene's `text` and `theme`, laid under the game's own."""
    more_actions: tuple[str, ...] = ()
    """Commands besides `actions` that keep a number of their own in the `-v1` environments."""
    carries_on: str = ""
    """A command that only goes on with the last one. `-v1` plays it for as long as it is listed."""
    opens: tuple[type[Scene], ...] | None = None
    """The scenes that it may push; None for any. A save with another on top of it is refused."""
    backstage: Callable[[Any, Run], Sequence[tuple[str, str]]] | None = None
    """Names and values that a designer can look at while playing, such as a story's variables."""
    refit: Callable[[Any, Run], None] | None = None
    """Changes a scene in play as little as it must to fit content that has been edited."""
    conceal: Callable[[Any, Run], None] | None = None
    """In a copy for `search`, puts guesses in place of all state that the player cannot see."""
    encounters: Callable[[Any, Run], Mapping[str, Opener]] | None = None
    """For a game's first scene: the fights that `odds --encounter` can name."""
    shows: SceneProbes = SceneProbes()
    """What it tells the lab of places, offers and quests."""

    @property
    def name(self) -> str:
        return str(self.state.__struct_config__.tag)

    def legal(self, commands: Sequence[str]) -> list[str]:
        """For each action, the command that it stands for now, or "" if there is none."""
        listed = {command.partition(" ")[0]: command for command in reversed(commands)}
        for index, command in enumerate(commands):
            listed[command] = listed[f"#{index}"] = command
        return [listed.get(action, "") for action in self.actions]

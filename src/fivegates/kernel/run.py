"""One playing of a game: the dice, the shared state and the scene stack, changed in place."""

from __future__ import annotations

import hashlib
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from fivegates.kernel import arguments, files, replay, save
from fivegates.kernel.dice import Dice
from fivegates.kernel.ending import Ending
from fivegates.kernel.errors import Refused, Runaway, nearest
from fivegates.kernel.events import Event, Kind, Value
from fivegates.kernel.scene import Next, Outcome, Scene, SceneType
from fivegates.kernel.state import State, encode
from fivegates.kernel.view import View

if TYPE_CHECKING:
    from fivegates.kernel.game import Game

RulesT = TypeVar("RulesT")


class CutsceneFrame(NamedTuple):
    """A scene as it stood on the way through a step, for a front end to dwell on."""

    scene: Scene
    milliseconds: int
    events: int
    """How many of the step's events had happened."""


class Run:
    """Made by `Game.start`, `Run.copy` and `fivegates.resume`."""

    def __init__(self, game: Game, state: State[Scene, Any], origin: bytes = b"") -> None:
        self.game = game
        self.text = game.text
        self.seed = state.seed
        self.options = state.options
        self.dice = state.dice
        self.shared = state.shared
        self.stack = state.stack
        self.steps = state.steps
        self.score = state.score
        self.stats = state.stats
        last = self.stack[-1] if self.stack else None
        self.outcome: Literal["won", "lost"] | None = (
            last.result if isinstance(last, Ending) else None
        )
        self.events: list[Event] = []
        """Those of the latest step, or of the opening."""
        self.stills: list[CutsceneFrame] = []
        """Likewise."""
        self.origin = origin
        self.history: list[str] = []
        """The commands played since the snapshot `origin`."""
        self.taken_over = False
        self.slowed = False
        """Whether a front end has played any of its real time below full speed."""
        self.source = ""
        """The id of the skill, status, item or relic that is acting, for its events."""
        self.chain: Any = None
        """Kept by the rules while effects set one another off."""
        self.imagined = False
        """Whether this is a forecast's copy."""
        self.uses: list[tuple[str, str]] | None = None
        """While an observer follows: who has used what, by id and content path, since it looked."""

    def __reduce__(self) -> tuple[Any, ...]:
        """The state is pickled as a snapshot, which leaves behind what scenes have cached."""
        rebuilt = ("game", "text", *State.__struct_fields__)
        rest = {name: value for name, value in vars(self).items() if name not in rebuilt}
        return self.game.thaw, (self.snapshot(),), rest | {"history": self.history.copy()}

    def step(self, command: str) -> list[Event]:
        """Plays a command and returns what happened. An illegal one raises `Refused`."""
        if self.outcome is not None:
            raise self.refusal("run.over")
        if type(command) is not str:
            if not isinstance(command, str):
                raise Refused(f"A command is text, not {arguments.brief(command)}.")
            command = arguments.text(command, "A command")
        if not (command.isalpha() and command.islower()):
            command = " ".join(command.lower().split())
        earlier, self.events = self.events, []
        if self.stills:
            self.stills = []
        try:
            if (following := self.stack[-1].apply(self, command)) is not None:
                self.follow(following)
        except Refused as refusal:
            if isinstance(refusal, Runaway):
                self._rewind()
            self.events = earlier
            raise
        self.steps += 1
        self.history.append(command)
        return self.events

    def _rewind(self) -> None:
        """Undoes half a step. It is rare, so it plays the run again and no step pays for it."""
        before = self.game.thaw(self.origin)
        for command in self.history:
            before.step(command)
        for name in State.__struct_fields__:
            setattr(self, name, getattr(before, name))
        self.stills, self.chain, self.source = [], None, ""

    def commands(self) -> list[str]:
        """The commands that `step` accepts now; never empty before the end."""
        return list(self.stack[-1].commands(self))

    def view(self) -> View:
        """What a player sees."""
        return self.scene_type.view(self.stack[-1], self)

    def digest(self) -> str:
        """A hash of the whole state, dice included."""
        return hashlib.blake2b(self.snapshot(), digest_size=8).hexdigest()

    def copy(self, seed: int | str | None = None) -> Run:
        """An independent run in the same state. With a seed, its future dice differ."""
        twin = self.game.thaw(self.snapshot())
        twin.taken_over, twin.slowed = self.taken_over, self.slowed
        if seed is None:
            twin.origin, twin.history = self.origin, self.history.copy()
        else:
            twin.dice = Dice.seeded(f"copy/{arguments.written(seed, 'The seed')}")
            twin.origin = twin.snapshot()
        return twin

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a snapshot that `fivegates.resume` goes on from."""
        files.write(path, save.dump(self))

    def save_recording(self, path: str | PathLike[str]) -> None:
        """Writes all that was played since the run was started or resumed."""
        files.write(path, replay.Recorder.of_history(self).dump())

    @property
    def ranked(self) -> bool:
        """Whether the run counts for the best scores."""
        eased = self.slowed and self.game.blueprint.ranks_speed
        return not (self.taken_over or eased) and self.game.ranks(self.options)

    def snapshot(self) -> bytes:
        return encode(
            State(
                self.seed,
                self.options,
                self.dice,
                self.shared,
                self.stack,
                self.steps,
                self.score,
                self.stats,
            )
        )

    # What scenes call.

    @property
    def scene(self) -> Scene:
        return self.stack[-1]

    @property
    def scene_type(self) -> SceneType:
        return self.game.scene_types[type(self.stack[-1])]

    def scene_view(self, scene: Scene) -> View:
        return self.game.scene_types[type(scene)].view(scene, self)

    def rules(self, table: str, kind: type[RulesT]) -> RulesT:
        """The content record at a path."""
        found = self.game.tables.get(table) or self.game.table(table)
        if not isinstance(found, kind):
            raise LookupError(f"the content at {table!r} is no {kind.__name__}")
        return found

    def tell(
        self,
        kind: Kind,
        line: str = "",
        /,
        actor: str = "",
        target: str = "",
        amount: int = 0,
        at: tuple[int, int] | None = None,
        **values: Value,
    ) -> None:
        self.events.append(Event(kind, line, actor, target, amount, at, values, self.source))

    def count(self, stat: str, amount: int = 1) -> None:
        self.stats[stat] = self.stats.get(stat, 0) + amount

    def refusal(self, line: str, /, **values: Value) -> Refused:
        return Refused(self.text(line, **values))

    def unknown(self, command: str) -> Refused:
        close = nearest(command, self.commands())
        typed = repr(command[:40])
        if close is None:
            return self.refusal("run.unknown", typed=typed)
        return self.refusal("run.mistyped", typed=typed, close=close)

    def follow(self, following: Next) -> None:
        """Pushes and pops scenes until one waits for a command."""
        while following is not None:
            if isinstance(following, Outcome):
                self.stack.pop()
                if self.stack:
                    following = self.stack[-1].resume(self, following)
                else:
                    following = self.game.blueprint.end(self, following)
            else:
                self.stack.append(following)
                if isinstance(following, Ending):
                    self.outcome = following.result
                following = following.enter(self)

"""A `Blueprint` is a game's code. A `Game` is that code with its content loaded and checked."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field

from fivegates.kernel import arguments, state
from fivegates.kernel.answer import Answer
from fivegates.kernel.bots import SEARCHES, STOCK_BOTS, Bot, Tactic
from fivegates.kernel.content import About, Record, SharedTables
from fivegates.kernel.dice import Dice
from fivegates.kernel.ending import ENDING, Ending
from fivegates.kernel.errors import BadFile, BadUsage, suggestion
from fivegates.kernel.options import Entry, Option, Setting, changed, settle
from fivegates.kernel.run import Run
from fivegates.kernel.save import Changes
from fivegates.kernel.scene import Outcome, Scene, SceneType, require
from fivegates.kernel.text import Text
from fivegates.kernel.theme import Theme


class Blueprint(Struct, frozen=True, kw_only=True):
    id: str
    folder: Path
    """Holds `content/` and `theme.toml`."""
    content: type[Record]
    shared: type[Struct]
    """The state that all scenes share. Made with no arguments; its `check(run)` vets saves."""
    scenes: tuple[SceneType, ...]
    options: Callable[[Any, Text], Sequence[Option]]
    begin: Callable[[Run], Scene]
    end: Callable[[Run, Outcome], Ending]
    """The game is its first scene's parent, and decides what that scene's outcome means."""
    bots: Mapping[str, Mapping[type[Scene], Tactic]] = field(default_factory=dict)
    """Tactics that replace the scenes' own. A new name starts from `skilled`."""
    odds: Callable[[Game, Mapping[str, object]], Answer] | None = None
    """Answers `fivegates odds` for the options given. Internal, as the solver is."""
    rules_version: int = 1
    """Raised whenever the same seed and commands would give other digests."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """Old content paths and their new names, which carry old packs and tweaks along."""
    ranks_speed: bool = False
    """True if the score is one of quick hands, so that a run slowed in Settings earns none."""
    effects: type[SharedTables] | None = None
    """`Effects`, for a game with statuses, skills and triggers."""
    book: Callable[[Game], Iterable[Entry]] | None = None
    """What a player can meet and do over many runs. Front ends keep it; no run depends on it."""
    bases: tuple[Path, ...] = ()
    """Further files or folders of content, laid under that of `folder`."""


class Poster(Struct, frozen=True):
    """Enough of a game to list it."""

    id: str
    about: About
    theme: Theme
    """Only its emblem, its keys and its translations."""
    assets: Mapping[str, bytes]


class Game(Struct, frozen=True, kw_only=True, dict=True, eq=False):
    """Made by `fivegates.load`."""

    blueprint: Blueprint
    about: About
    content: Any
    text: Text
    theme: Theme
    changes: Changes
    effects: SharedTables | None = None
    assets: Mapping[str, bytes] = field(default_factory=dict)
    """Those that were read with it. A game from a save has none of its packs'."""

    def __repr__(self) -> str:
        return f"<Game {self.id}>"

    def __deepcopy__(self, memo: object) -> Game:
        return self

    @property
    def id(self) -> str:
        return self.blueprint.id

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return tuple(self.blueprint.options(self.content, self.text))

    @cached_property
    def book(self) -> tuple[Entry, ...]:
        """Empty under packs and tweaks, whose runs earn nothing."""
        as_made = not (self.changes.packs or self.changes.tweaks)
        return tuple(self.blueprint.book(self)) if as_made and self.blueprint.book else ()

    @cached_property
    def rulebook(self) -> Any:
        """Its effects, compiled; None if it has none."""
        return self.effects and self.effects.compiled(self)

    def start(self, seed: int | str | None = None, **options: object) -> Run:
        """A new run, past the title screens. With no seed, one is made up."""
        run = self.unbegun(seed_text(seed), settle(self.options, options))
        run.follow(self.blueprint.begin(run))
        run.origin = run.snapshot()
        return run

    def ranks(self, settings: Mapping[str, Setting]) -> bool:
        """Whether a run with these options can count for the best scores."""
        as_made = not (self.changes.packs or self.changes.tweaks)
        return as_made and all(
            it.ranks(settings[it.name]) for it in changed(self.options, settings)
        )

    @property
    def bot_names(self) -> list[str]:
        """Those that play by tactics alone. `bot` also takes the slow ones that look ahead."""
        return list(dict.fromkeys([*STOCK_BOTS, *self.blueprint.bots]))

    def bot(self, name: str = "skilled", seed: int | str = 0) -> Bot:
        """A player with dice of its own. Use one bot for one run."""
        name = arguments.text(name, "A bot's name").strip().lower()
        if name not in (names := [*self.bot_names, *SEARCHES]):
            raise BadUsage(f"Unknown bot {name!r}. {suggestion(name, names)}")
        habit = name if name in self.bot_names else SEARCHES[name]
        stock = habit if habit in STOCK_BOTS else "skilled"
        own = self.blueprint.bots
        tactics = {
            kind.state: kind.bots[stock] for kind in self.blueprint.scenes if stock in kind.bots
        }
        dice = Dice.seeded(f"bot/{arguments.written(seed, 'The seed')}")
        # Only bots need it, and every game's start would pay for the import.
        from fivegates.kernel.lookahead import Search

        return (Bot if habit == name else Search)(
            {**tactics, **own.get(stock, {}), **own.get(habit, {})}, dice, partial(self.bot, name)
        )

    @cached_property
    def scene_types(self) -> dict[type[Scene], SceneType]:
        return {kind.state: kind for kind in (*self.blueprint.scenes, ENDING)}

    @cached_property
    def tables(self) -> dict[str, object]:
        """Those that `table` has found so far."""
        return {"": self.content}

    def table(self, path: str) -> object:
        if (found := self.tables.get(path)) is None:
            found = self.content
            for name in path.split("."):
                found = found[name] if isinstance(found, dict) else getattr(found, name)
            self.tables[path] = found
        return found

    def thaw(self, snapshot: bytes) -> Run:
        """The run in a snapshot that this game made."""
        return Run(self, self._decoder.decode(snapshot), snapshot)

    def restore(self, snapshot: bytes) -> Run:
        """The run in a snapshot from outside, refused now if it would crash later."""
        try:
            run = self.thaw(snapshot)
            self._vet(run)
        except (msgspec.MsgspecError, BadUsage, BadFile) as error:
            raise BadFile(f"its state is impossible: {error}") from None
        except (LookupError, ArithmeticError, AttributeError, TypeError, ValueError) as error:
            raise BadFile(f"its state is impossible ({type(error).__name__}: {error})") from None
        run.origin = run.snapshot()
        return run

    def unbegun(self, seed: str, options: dict[str, Setting]) -> Run:
        shared = self.blueprint.shared()
        return Run(self, state.State(seed, options, Dice.seeded(seed), shared, [], 0, 0, {}))

    def _vet_stack(self, run: Run) -> None:
        scenes, kinds = run.stack[:-1] if run.outcome else run.stack, self.scene_types
        require(not any(isinstance(it, Ending) for it in scenes), "it goes on past its ending")
        if scenes:
            first = self.blueprint.begin(self.unbegun(run.seed, run.options))
            require(type(scenes[0]) is type(first), "it begins with the wrong scene")
        for below, above in pairwise(kinds[type(scene)] for scene in scenes):
            fits = below.opens is None or issubclass(above.state, below.opens)
            require(fits, f"the scene {below.name!r} never opens {above.name!r}")

    def _vet(self, run: Run) -> None:
        # An option that the game has gained since the save takes its default.
        saved, run.options = run.options, settle(self.options, run.options)
        require(saved.items() <= run.options.items(), "an option has an impossible value")
        self._vet_stack(run)
        if check_shared := getattr(run.shared, "check", None):
            check_shared(run)
        for scene in run.stack:
            scene.check(run)
        run.view()
        require(run.outcome or run.commands(), "no command can be played")

    @cached_property
    def _decoder(self) -> msgspec.json.Decoder[state.State[Any, Any]]:
        return state.decoder(self.scene_types, self.blueprint.shared)


def seed_text(seed: int | str | None) -> str:
    """Seeds are stored as text, so 7 and "7" are the same."""
    if seed is None:
        return str(int.from_bytes(os.urandom(4)) % 1_000_000_000)
    # A command line can hand over bytes that are no text, which JSON could not hold.
    return arguments.written(seed, "The seed").strip().encode(errors="backslashreplace").decode()

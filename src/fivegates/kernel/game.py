"""A `Blueprint` is a game's code. A `Game` is that code with its content loaded and checked."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field

from fivegates.kernel import state
from fivegates.kernel.answer import Answer
from fivegates.kernel.bots import STOCK_BOTS, Bot, Tactic
from fivegates.kernel.content import About, Record
from fivegates.kernel.dice import Dice
from fivegates.kernel.ending import ENDING, Ending
from fivegates.kernel.errors import BadFile, BadUsage, suggestion
from fivegates.kernel.options import Option, Setting, changed, settle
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


class Game(Struct, frozen=True, kw_only=True, dict=True, eq=False):
    """Made by `fivegates.load`."""

    blueprint: Blueprint
    about: About
    content: Any
    text: Text
    theme: Theme
    changes: Changes

    def __repr__(self) -> str:
        return f"<Game {self.id}>"

    @property
    def id(self) -> str:
        return self.blueprint.id

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return tuple(self.blueprint.options(self.content, self.text))

    def start(self, seed: int | str | None = None, **options: object) -> Run:
        """A new run, past the title screens. With no seed, one is made up."""
        name = seed_text(seed)
        settled = settle(self.options, options)
        shared = self.blueprint.shared()
        run = Run(self, state.State(name, settled, Dice.seeded(name), shared, [], 0, 0, {}))
        run.follow(self.blueprint.begin(run))
        run.origin = run.snapshot()
        return run

    def ranks(self, settings: Mapping[str, Setting]) -> bool:
        """Whether a run with these options can count for the best scores."""
        as_made = not (self.changes.packs or self.changes.tweaks)
        return as_made and all(option.ranked for option in changed(self.options, settings))

    @property
    def bot_names(self) -> list[str]:
        return list(dict.fromkeys([*STOCK_BOTS, *self.blueprint.bots]))

    def bot(self, name: str = "skilled", seed: int | str = 0) -> Bot:
        """A player with dice of its own. Use one bot for one run."""
        name = name.strip().lower()
        if name not in self.bot_names:
            raise BadUsage(f"Unknown bot {name!r}. {suggestion(name, self.bot_names)}")
        stock = name if name in STOCK_BOTS else "skilled"
        own = self.blueprint.bots
        tactics = {
            kind.state: kind.bots[stock] for kind in self.blueprint.scenes if stock in kind.bots
        }
        return Bot(
            {**tactics, **own.get(stock, {}), **own.get(name, {})}, Dice.seeded(f"bot/{seed}")
        )

    @cached_property
    def scene_types(self) -> dict[type[Scene], SceneType]:
        return {kind.state: kind for kind in (*self.blueprint.scenes, ENDING)}

    def table(self, path: str) -> object:
        found = self.content
        if path:
            for name in path.split("."):
                found = found[name] if isinstance(found, dict) else getattr(found, name)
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

    def _vet(self, run: Run) -> None:
        # An option that the game has gained since the save takes its default.
        saved, run.options = run.options, settle(self.options, run.options)
        require(saved.items() <= run.options.items(), "an option has an impossible value")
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
    return str(seed).strip().encode(errors="backslashreplace").decode()

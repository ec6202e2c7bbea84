"""A save is a snapshot. It never depends on replaying, and it carries its packs' changes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct, field

from fivegates.kernel import documents

if TYPE_CHECKING:
    from fivegates.kernel.game import Game
    from fivegates.kernel.run import Run


class Pack(Struct, frozen=True):
    id: str
    tree: dict[str, Any]
    """All that the pack's files hold."""


class Changes(Struct, frozen=True):
    """What was laid over a game's own content."""

    packs: tuple[Pack, ...] = ()
    tweaks: dict[str, Any] = field(default_factory=dict)


Loader = Callable[[str, Changes], "Game"]


class Document(Struct, kw_only=True):
    """What saves and recordings both begin with."""

    kind: str
    format: int = field(default_factory=documents.current_format)
    game: str
    rules: int
    changes: Changes


class Save(Document, kw_only=True):
    taken_over: bool = False
    log: tuple[str, ...] = ()
    """The last lines that the player read."""
    state: msgspec.Raw


def dump(run: Run, log: tuple[str, ...] = ()) -> bytes:
    game = run.game
    return msgspec.json.encode(
        Save(
            kind="save",
            game=game.id,
            rules=game.blueprint.rules_version,
            changes=game.changes,
            taken_over=run.taken_over,
            log=log,
            state=msgspec.Raw(run.snapshot()),
        )
    )


def parse(data: bytes) -> Save:
    return documents.parse(data, "save", Save)


def restore(saved: Save, load: Loader) -> Run:
    run = load(saved.game, saved.changes).restore(bytes(saved.state))
    run.taken_over = saved.taken_over
    return run

"""A save is a snapshot. It never depends on replaying, and it carries its packs' changes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from msgspec import Struct, field

from fivegates.kernel import documents

if TYPE_CHECKING:
    from fivegates.kernel.game import Game
    from fivegates.kernel.run import Run

# The year 3000: later dates cannot be shown on every platform.
LAST_MILLISECOND = 32_503_680_000_000


class Pack(Struct, frozen=True):
    id: str
    tree: dict[str, Any]
    """All that the pack's files hold."""
    format: int = field(default_factory=documents.current_format)


class Changes(Struct, frozen=True):
    """What was laid over a game's own content."""

    packs: tuple[Pack, ...] = ()
    tweaks: dict[str, Any] = field(default_factory=dict)
    edition: int = 0
    """Of the game's own content; 0 is the newest."""

    @property
    def pack_ids(self) -> tuple[str, ...]:
        return tuple(pack.id for pack in self.packs)


Loader = Callable[[str, Changes], "Game"]


class Document(Struct, kw_only=True):
    """What saves and recordings both begin with."""

    kind: str
    format: int = field(default_factory=documents.current_format)
    game: str
    rules: int
    changes: Changes


class SaveSummary(Struct, frozen=True):
    """What a list of saves shows, and what a returning player reads first."""

    time: Annotated[int, msgspec.Meta(ge=0, le=LAST_MILLISECOND)] = 0
    """Milliseconds since 1970."""
    slot: str = ""
    """The name that the player gave it; empty for an autosave."""
    place: str = ""
    log: tuple[str, ...] = ()
    title: str = ""
    """The game's, which a pack may have changed."""


class _Seeded(Struct):
    seed: str


class Save(Document, kw_only=True):
    taken_over: bool = False
    slowed: bool = False
    cover: SaveSummary = SaveSummary()
    state: msgspec.Raw

    @property
    def seed(self) -> str:
        """Read without loading the game; empty if the state is damaged."""
        try:
            return msgspec.json.decode(self.state, type=_Seeded).seed
        except (msgspec.MsgspecError, UnicodeError):
            return ""


def dump(run: Run, cover: SaveSummary | None = None) -> bytes:
    game = run.game
    return msgspec.json.encode(
        Save(
            kind="save",
            game=game.id,
            rules=game.blueprint.rules_version,
            changes=game.changes,
            taken_over=run.taken_over,
            slowed=run.slowed,
            cover=cover or SaveSummary(),
            state=msgspec.Raw(run.snapshot()),
        )
    )


def parse(data: bytes) -> Save:
    return documents.parse(data, "save", Save)


def restore(saved: Save, load: Loader) -> Run:
    run = load(saved.game, saved.changes).restore(bytes(saved.state))
    run.taken_over, run.slowed = saved.taken_over, saved.slowed
    return run

"""A run to be played in the release, and what is kept of it."""

from pathlib import Path
from typing import Any

from msgspec import Struct, field

import fivegates
from released.facts import Facts


class Plan(Struct, frozen=True):
    game: str
    seed: int
    bot: str = "skilled"
    slips: int = 0
    """The percent of commands that are picked at random in place of the bot's."""
    steps: int = 12_000
    """Where a run that has not ended is left."""
    options: dict[str, Any] = field(default_factory=dict)
    tweaks: dict[str, Any] = field(default_factory=dict)
    pack: str = ""
    """The TOML of a `format = 1` pack's content."""
    remixed: bool = False
    """Whether its content was changed at random, so that the release itself may fail on it."""

    def load(self, folder: Path) -> fivegates.Game:
        """The game under the pack, which is written to an empty folder, and the tweaks."""
        (folder / "content").mkdir()
        (folder / "content" / "all.toml").write_text(self.pack, encoding="utf-8")
        manifest = f'format = 1\nid = "sample"\ngame = "{self.game}"\n'
        (folder / "pack.toml").write_text(manifest, encoding="utf-8")
        return fivegates.load(folder, tweaks=self.tweaks)


class Step(Struct, array_like=True):
    command: str
    """Empty for the opening, which is step 0."""
    changed: Facts
    """The facts that are not as they were a step before."""
    events: list[str]
    causes: list[str]
    """The wrong results, since corrected, that the release gave in this step."""


class Played(Struct):
    plan: Plan
    steps: list[Step]
    saves: dict[int, str]
    """By step. There is one of the opening, if the run began."""
    recording: str
    stats: dict[str, int]
    failure: str = ""
    """What the release raised on a remix. The steps up to it are kept, and no recording."""

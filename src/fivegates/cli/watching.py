"""`play --watch`: a controller that takes up a pack's edits between its ticks."""

import os
from pathlib import Path
from typing import Any

from fivegates.authoring.watch import INTERVAL, Watch
from fivegates.front.controller import Controller
from fivegates.kernel.errors import Error


class Watching(Controller):
    def __init__(self, watch: Watch, *parts: Any) -> None:
        super().__init__(*parts)
        self.watch = watch

    def tick(self, seconds: float) -> None:
        try:
            if game := self.watch.poll():
                self.reload(game)
        except Error as error:
            self.warn(_brief(str(error), self.watch.paths))
        super().tick(seconds)

    def wait(self) -> float | None:
        seconds = super().wait()
        # Plain mode must be left to wait for a line; it ticks before it plays each.
        if self.desk.by_line:
            return seconds
        return INTERVAL if seconds is None else min(seconds, INTERVAL)


def _brief(message: str, packs: list[Path]) -> str:
    """The first fault, short enough for a notice."""
    first, *others = message.split("\n")
    for pack in packs:
        first = first.removeprefix(f"{pack}{os.sep}")
    return f"{first} (and {len(others)} more: see fivegates check)" if others else first

"""`play --watch`: a controller that takes up a pack's edits between its ticks."""

import os
from pathlib import Path
from typing import Any

from fivegates.authoring.carry_over import carry_over
from fivegates.authoring.edits import INTERVAL, Edits
from fivegates.front.controller import Controller
from fivegates.kernel.errors import Error


class Reloading(Controller):
    def __init__(self, edits: Edits, *parts: Any) -> None:
        super().__init__(*parts)
        self.edits = edits

    def tick(self, seconds: float) -> None:
        try:
            if game := self.edits.poll():
                edited, how = carry_over(self.run, game) if self.run else (None, "reloaded")
                self.reload(game, edited)
                self.warn(self.desk.say(how))
        except Error as error:
            self.desk.notice = ""
            self.warn(_first_fault(str(error), self.edits.paths))
        super().tick(seconds)

    def wait(self) -> float | None:
        seconds = super().wait()
        # Plain mode must be left to wait for a line; it ticks before it plays each.
        if self.desk.by_line:
            return seconds
        return INTERVAL if seconds is None else min(seconds, INTERVAL)


def _first_fault(message: str, packs: list[Path]) -> str:
    """The first fault, short enough for a notice."""
    first, *others = message.split("\n")
    for pack in packs:
        first = first.removeprefix(f"{pack}{os.sep}")
    return f"{first} (and {len(others)} more: see fivegates check)" if others else first

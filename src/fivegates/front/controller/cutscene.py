"""Dwells on the stills of a step, which the rules have already played to its end."""

from collections import deque

from fivegates.front.controller.desk import Desk
from fivegates.front.controller.page import Page
from fivegates.front.screen import Hint
from fivegates.kernel.run import Run
from fivegates.kernel.view import View


def has_cutscene(desk: Desk, run: Run) -> bool:
    return bool(run.stills) and not desk.by_line and desk.settings.pace > 0


class Cutscene(Page):
    shows_log = True

    def __init__(self, desk: Desk, run: Run) -> None:
        super().__init__(desk)
        self._run, self._stills, self._events = run, deque(run.stills), run.events
        self._told = 0
        self._left = 0.0
        self._show_next()

    def _show_next(self) -> None:
        still = self._stills.popleft()
        self._view = self.desk.text.view(self._run, still.scene)
        self._left += still.milliseconds / 1000 * self.desk.settings.pace
        self._tell(still.events)

    def _tell(self, until: int) -> None:
        self.desk.narrate(self._events[self._told : until])
        self._told, self.desk.changed = until, True

    def view(self) -> View:
        return self._view

    def tick(self, seconds: float) -> None:
        self._left -= seconds
        while self._left <= 0 and self._stills:
            self._show_next()
        if self._left <= 0:
            self.back()

    def wait(self) -> float:
        return max(self._left, 0.0)

    def back(self) -> None:
        self._tell(len(self._events))
        self.desk.pop()

    def press(self, key: str) -> None:
        if self.desk.bindings.meaning(key) in ("confirm", "back"):
            self.back()

    def repeats(self, key: str) -> bool:
        return False

    def click(self, x: int, y: int) -> None:
        self.back()

    def hints(self) -> list[Hint]:
        return self.hint("confirm", self.desk.say("key.skip"))

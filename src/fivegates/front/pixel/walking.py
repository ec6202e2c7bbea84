"""Walks to a clicked tile by the direction keys, on maps that have no command for a click."""

from collections import deque

from fivegates.front.routes import path_toward
from fivegates.front.screen import Screen
from fivegates.kernel.view import WAYS, Map, Spot, View

STEP = 0.16

_WAY_OF = {offset: way for way, offset in WAYS.items()}


class Walk:
    def __init__(self, view: View, stage: Map, goal: Spot) -> None:
        self._place = stage.id
        self._path = deque(path_toward(stage, _position(view, stage), goal))
        self._waited = STEP
        self._stepping = False

    @property
    def over(self) -> bool:
        return len(self._path) < 2

    def next(self, screen: Screen, seconds: float) -> str:
        """The control to press now, if any. Anything unforeseen ends the walk."""
        view, stage = screen.view, screen.view.stage
        self._waited += seconds
        if screen.dialog or view.menu or not isinstance(stage, Map) or stage.id != self._place:
            self._path.clear()
        elif not self.over:
            here = _position(view, stage)
            if self._stepping and here == self._path[1]:
                self._path.popleft()
                self._stepping = False
            elif here != self._path[0] or (self._stepping and (screen.notice or self._waited > 2)):
                self._path.clear()
        rested = view.clock or self._waited >= STEP * screen.settings.pace
        if self.over or self._stepping or not rested:
            return ""
        self._stepping, self._waited = True, 0.0
        (x, y), (next_x, next_y) = self._path[0], self._path[1]
        return _WAY_OF[next_x - x, next_y - y]


def _position(view: View, stage: Map) -> Spot:
    figure = next(figure for figure in view.figures if figure.id == stage.focus)
    return figure.x // stage.unit, figure.y // stage.unit

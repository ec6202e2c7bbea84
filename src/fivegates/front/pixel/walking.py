"""Walks to a clicked tile by the direction keys, on maps that have no command for a click."""

from collections import deque

from fivegates.front.screen import Screen
from fivegates.kernel.view import UNKNOWN, Map, Spot, View

STEP = 0.16

_WAYS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


class Walk:
    def __init__(self, view: View, stage: Map, goal: Spot) -> None:
        self._place = stage.id
        self._path = _path(stage, _position(view, stage), goal)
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
        return _WAYS[next_x - x, next_y - y]


def _position(view: View, stage: Map) -> Spot:
    figure = next(figure for figure in view.figures if figure.id == stage.focus)
    return figure.x // stage.unit, figure.y // stage.unit


def _path(stage: Map, start: Spot, goal: Spot) -> deque[Spot]:
    """A shortest way to the reachable tile nearest the goal, and off the edge if it lies beyond."""
    rows, barred = stage.rows, stage.solid + UNKNOWN

    def inside(x: int, y: int) -> bool:
        return 0 <= y < len(rows) and 0 <= x < len(rows[y])

    came: dict[Spot, Spot] = {start: start}
    frontier = deque([start])
    while frontier and goal not in came:
        x, y = frontier.popleft()
        for right, down in _WAYS:
            tile = (x + right, y + down)
            if tile in came:
                continue
            if not inside(*tile):
                if not inside(*goal):
                    came[tile] = (x, y)
            elif rows[tile[1]][tile[0]] not in barred:
                came[tile] = (x, y)
                frontier.append(tile)
    path = deque([min(came, key=lambda tile: abs(tile[0] - goal[0]) + abs(tile[1] - goal[1]))])
    while path[0] != start:
        path.appendleft(came[path[0]])
    return path

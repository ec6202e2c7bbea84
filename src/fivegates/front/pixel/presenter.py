"""What a back end drives: it brings the time and the pointer, and carries out the operations.

Keys go straight to the controller. Pointer positions are in the canvas's pixels.
"""

from fivegates.front.controller import Controller
from fivegates.front.pixel.frame import SMOOTH
from fivegates.front.pixel.ops import Op
from fivegates.front.pixel.painter import Painter
from fivegates.front.pixel.walking import Walk
from fivegates.front.screen import Screen
from fivegates.kernel.view import Map


class Presenter:
    def __init__(self, controller: Controller, audible: bool = True) -> None:
        self.controller = controller
        self.painter = Painter(audible)
        self._screen: Screen | None = None
        self._unpainted = 0.0
        self._walk: Walk | None = None

    def frame(self, seconds: float) -> list[Op]:
        """Ticks the controller. The list is empty if the canvas is still right."""
        if self._walk:
            self._walk_on(self._walk, seconds)
        if self.painter.timeline.holding:
            self.controller.veil()
        self.controller.tick(seconds)
        screen, events = self.controller.screen(), self.controller.take_events()
        self._unpainted += seconds
        due = self.painter.wait is not None and self._unpainted >= self.painter.wait - 0.004
        if screen is self._screen and not events and not due:
            return []
        seconds, self._unpainted, self._screen = self._unpainted, 0.0, screen
        return self.painter.paint(screen, events, seconds)

    def wait(self) -> float | None:
        """Seconds until the next frame is needed; None if only input can change anything."""
        waits = [self.controller.wait(), SMOOTH if self._walk else None]
        if self.painter.wait is not None:
            waits.append(max(0.0, self.painter.wait - self._unpainted))
        return min((wait for wait in waits if wait is not None), default=None)

    def hover(self, x: int, y: int) -> None:
        self.painter.pointer, self.painter.wait = (x, y), 0.0
        if (aim := self.painter.aim_at(x, y)) and aim[0] == "choice":
            self.controller.point(aim[1])

    def leave(self) -> None:
        """The pointer has gone from the canvas."""
        self.painter.pointer, self.painter.wait = None, 0.0

    def click(self, x: int, y: int) -> None:
        self.painter.pointer, self.painter.wait = (x, y), 0.0
        # The scene before may still be on show, and a click on it is not meant for this one.
        aim = None if self.painter.timeline.holding else self.painter.aim_at(x, y)
        self.painter.timeline.hurry()
        self._walk = None
        match aim:
            case ("choice", index):
                self.controller.choose(index)
            case ("tile", across, down):
                view = self.controller.screen().view
                if isinstance(view.stage, Map) and not view.stage.click:
                    self._walk = Walk(view, view.stage, (across, down))
                else:
                    self.controller.click(across, down)
            case ("key", key):
                self._tap(key)

    def scroll(self, rows: int) -> None:
        """Positive is down. Over a map with nothing to scroll, it zooms."""
        screen = self.controller.screen()
        if isinstance(screen.view.stage, Map) and not screen.dialog and not screen.menu:
            self.painter.close, self.painter.wait = rows < 0, 0.0
        else:
            self.controller.scroll(rows)

    def _walk_on(self, walk: Walk, seconds: float) -> None:
        screen = self.controller.screen()
        if way := walk.next(screen, seconds):
            for key in self.controller.desk.bindings.keys(screen.view.scene, way)[:1]:
                self._tap(key)
        if walk.over:
            self._walk = None

    def _tap(self, key: str) -> None:
        self.controller.press(key)
        self.controller.release(key)

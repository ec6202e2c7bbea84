"""What a back end drives: it brings the time and the pointer, and carries out the operations.

Keys go straight to the controller. Pointer positions are in the canvas's pixels.
"""

from msgspec.structs import replace

from fivegates.front.controller import Controller
from fivegates.front.pixel.frame import SMOOTH, Aim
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
        timeline, guard = self.painter.timeline, self.controller.desk.guard
        if timeline.holding:
            self.controller.veil()
        ignored = guard.ignored
        self.controller.tick(seconds)
        if timeline.holding and guard.ignored > ignored:
            timeline.hurry()
            self.painter.wait = 0.0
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
        self.painter.pointer = (x, y)
        self._follow(self.painter.aim_at(x, y))

    def choose(self, index: int) -> None:
        """A choice was clicked outside the canvas."""
        self._follow(("choice", index))

    def show_stage_alone(self, alone: bool) -> None:
        """For a host that shows all the words and choices itself."""
        self.painter.bare, self.painter.wait = alone, 0.0

    def _follow(self, aim: Aim | None) -> None:
        # The scene before may still be on show, and a click on it is not meant for this one.
        aim = None if self.painter.timeline.holding else aim
        self.painter.timeline.hurry()
        self.painter.wait, self._walk = 0.0, None
        match aim:
            case ("choice", index):
                self.controller.choose(index)
            case ("point", index):
                self.controller.point(index)
            case ("tile", across, down):
                view = self.controller.screen().view
                if not isinstance(view.stage, Map) or view.stage.click:
                    self.controller.click(across, down)
                elif self.controller.admits_click():
                    self._walk = Walk(view, view.stage, (across, down))
            case ("figure", figure):
                self.controller.click_figure(figure)
            case ("key", key):
                self.controller.click_hint(key)
        self.controller.clicked_between_ticks()

    def scroll(self, rows: int) -> None:
        """Positive is down. Over a map with nothing to scroll, it zooms."""
        screen = self.controller.screen()
        if isinstance(screen.view.stage, Map) and not screen.dialog and not screen.menu:
            desk = self.controller.desk
            if desk.stored.close_camera != (rows < 0):
                desk.change(replace(desk.stored, close_camera=rows < 0))
        else:
            self.controller.scroll(rows)

    def _walk_on(self, walk: Walk, seconds: float) -> None:
        screen = self.controller.screen()
        if way := walk.next(screen, seconds):
            for key in self.controller.desk.bindings.keys(screen.view.scene, way)[:1]:
                self.controller.press(key)
                self.controller.release(key)
        if walk.over:
            self._walk = None

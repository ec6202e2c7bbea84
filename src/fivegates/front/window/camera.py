"""The window's picture without a window, for screenshots."""

from collections import deque
from io import BytesIO

import pygame

from fivegates.front.controller import Controller
from fivegates.front.pixel.presenter import Presenter
from fivegates.front.screen import Line
from fivegates.front.window.surfaces import Surfaces
from fivegates.kernel.bots import Bot
from fivegates.kernel.events import Event
from fivegates.kernel.run import Run

_LOG_KEPT = 8


class Camera:
    def __init__(self, controller: Controller) -> None:
        self.presenter = Presenter(controller, audible=False)
        self._surfaces = Surfaces()

    def shoot(self, seconds: float = 0.0) -> pygame.Surface:
        """The canvas once that much more time has passed."""
        self._surfaces.perform(self.presenter.frame(seconds))
        return self._surfaces.canvas

    def png(self, scale: int = 1) -> bytes:
        file = BytesIO()
        pygame.image.save(pygame.transform.scale_by(self.shoot(), scale), file, "png")
        return file.getvalue()


def open_after(controller: Controller, run: Run, bot: Bot, steps: int) -> None:
    """Has the bot play, and opens the run where it stops, with the log that led there."""
    told: deque[Event] = deque(maxlen=_LOG_KEPT)
    for _ in range(steps):
        if run.outcome:
            break
        told += (event for event in run.events if event.line)
        scene = run.scene
        run.step(bot.choose(run))
        if run.scene is not scene:
            told.clear()
    controller.open_run(run)
    controller.take_events()
    lines = [line for event in told for line in controller.desk.text.tell(event).splitlines()]
    controller.desk.log.extendleft(Line(it, fresh=False) for it in reversed(lines[-_LOG_KEPT:]))

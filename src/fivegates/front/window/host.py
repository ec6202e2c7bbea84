"""The window: its loop, its size, and the mouse."""

import os
import time
from contextlib import closing

import pygame

from fivegates.art.library import CLEAR, Library
from fivegates.front.controller import Controller
from fivegates.front.controller.watch import Watch
from fivegates.front.pixel.ops import HEIGHT, WIDTH
from fivegates.front.pixel.presenter import Presenter
from fivegates.front.window.buttons import Buttons
from fivegates.front.window.speaker import Speaker
from fivegates.front.window.surfaces import Surfaces
from fivegates.kernel.errors import Error

_FRAME = 1 / 60
_PAD_IDLE = 60.0
_BLIND_DRIVERS = ("offscreen", "dummy", "evdev")


class NoWindow(Error):
    """The window cannot open."""


def run(controller: Controller) -> None:
    """Plays until the controller is done or the window is closed."""
    with closing(Window(controller)) as window:
        last = time.monotonic()
        while not controller.done:
            now = time.monotonic()
            window.turn(now - last)
            last = now
            window.rest(now)


class Window:
    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.device = _open()
        self._buttons = Buttons(controller)
        self._speaker = Speaker()
        self.presenter = Presenter(controller, audible=self._speaker.works)
        self.surfaces = Surfaces()
        self._full = self._full_setting = False
        self._exposed = True
        self._since_pad = _PAD_IDLE

    def turn(self, seconds: float) -> None:
        """Takes the input that is waiting, and shows a frame."""
        for event in pygame.event.get():
            self._take(event)
        ops = self.presenter.frame(seconds)
        self._buttons.switch_text_input()
        pygame.display.set_allow_screensaver(not self._in_use(seconds))
        self.surfaces.perform(ops, self._speaker.perform)
        if (wanted := self.controller.screen().settings.full_screen) != self._full_setting:
            self._full_setting = wanted
            self._fill_screen(wanted)
        if ops or self._exposed:
            self._show()

    def rest(self, since: float) -> None:
        """Sleeps until a frame is due or input comes. `pygame.event.wait` would block signals."""
        wait = self.presenter.wait()
        if wait is None and self._since_pad < _PAD_IDLE:
            wait = _PAD_IDLE - self._since_pad
        time.sleep(max(0.0, since + _FRAME - time.monotonic()))
        while not (self.controller.done or pygame.event.peek()):
            left = _FRAME if wait is None else since + wait - time.monotonic()
            if left <= 0:
                return
            time.sleep(min(left, _FRAME))

    def close(self) -> None:
        # Not `pygame.quit`, which would end the fonts that outlive a window.
        self._buttons.close()
        self.device.destroy()
        pygame.mixer.quit()
        pygame.display.quit()

    def place(self) -> pygame.Rect:
        """Where the canvas is in the window: as large as a whole number of times will go."""
        room = self.device.get_surface().get_rect()
        scale = max(1, min(room.w // WIDTH, room.h // HEIGHT))
        return pygame.Rect(0, 0, WIDTH * scale, HEIGHT * scale).move_to(center=room.center)

    def _in_use(self, seconds: float) -> bool:
        """In ways that the desktop does not notice: with a gamepad, or watching a replay."""
        self._since_pad += seconds
        top = self.controller.desk.pages[-1:]
        watched = any(isinstance(page, Watch) and page.wait() is not None for page in top)
        return watched or self._since_pad < _PAD_IDLE

    def _take(self, event: pygame.Event) -> None:
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERAXISMOTION):
            self._since_pad = 0.0
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.controller.stop()
            case pygame.KEYDOWN if event.key == pygame.K_F11 or (
                event.key == pygame.K_RETURN and event.mod & pygame.KMOD_ALT
            ):
                self._fill_screen(not self._full)
            case pygame.MOUSEMOTION:
                self.presenter.hover(*self._on_canvas(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self.presenter.click(*self._on_canvas(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_RIGHT:
                self.controller.press("escape")
                self.controller.release("escape")
            case pygame.MOUSEWHEEL if event.y:
                self.presenter.scroll(-event.y)
            case pygame.WINDOWLEAVE:
                self.presenter.leave()
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                self._buttons.let_go()
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._exposed = True
            case _:
                self._buttons.take(event)

    def _on_canvas(self, position: tuple[int, int]) -> tuple[int, int]:
        place = self.place()
        return (position[0] - place.x) * WIDTH // place.w, (
            position[1] - place.y
        ) * HEIGHT // place.h

    def _fill_screen(self, full: bool) -> None:
        self._full, self._exposed = full, True
        if full:
            self.device.set_fullscreen(desktop=True)
        else:
            self.device.set_windowed()

    def _show(self) -> None:
        surface, place, canvas = self.device.get_surface(), self.place(), self.surfaces.canvas
        if self._exposed:
            surface.fill("black")
            self._exposed = False
        if place.size == canvas.size:
            surface.blit(canvas, place)
        elif surface.get_masks() == canvas.get_masks() and surface.get_rect().contains(place):
            pygame.transform.scale(canvas, place.size, surface.subsurface(place))
        else:
            surface.blit(pygame.transform.scale(canvas, place.size), place)
        self.device.flip()


def _open() -> pygame.Window:
    try:
        pygame.display.init()
        # With no display SDL falls back on a driver that shows nothing.
        driver = pygame.display.get_driver()
        if driver in _BLIND_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
            raise pygame.error("no display was found")
        across, down = pygame.display.get_desktop_sizes()[0]
        scale = max(1, min(across // WIDTH, down * 9 // 10 // HEIGHT))
        window = pygame.Window("Fivegates", (WIDTH * scale, HEIGHT * scale), resizable=True)
        window.minimum_size = (WIDTH, HEIGHT)
        window.set_icon(_icon())
        window.get_surface()
    except pygame.error as error:
        pygame.display.quit()
        raise NoWindow(f"The window cannot open: {error}.") from error
    return window


def _icon() -> pygame.Surface:
    library = Library()
    grid = (library.sprite("tiles/gate") or {})["open"][0]
    pixels = b"".join(
        bytes(4) if mark == CLEAR else bytes((*library.marks[mark], 255)) for mark in "".join(grid)
    )
    image = pygame.image.frombytes(pixels, (len(grid[0]), len(grid)), "RGBA")
    return pygame.transform.scale_by(image, 4)

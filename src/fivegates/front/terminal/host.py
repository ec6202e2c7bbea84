"""The loop: read all input, let the controller act, and draw what changed."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING

from fivegates.front.screen import Screen
from fivegates.front.terminal.artist import Artist
from fivegates.front.terminal.canvas import Tiles
from fivegates.front.terminal.device import Device, suspend
from fivegates.front.terminal.diff import Differ
from fivegates.front.terminal.flashes import Flash, Flashes
from fivegates.front.terminal.keyboard import Input, Key, Mouse, Paste
from fivegates.front.terminal.layout import fits, lay_out
from fivegates.front.terminal.sheet import Sheet
from fivegates.kernel.view import Figure

if TYPE_CHECKING:
    from fivegates.front.controller import Controller

_LONGEST_WAIT = 0.25
"""Windows has no signal for a resize, so the size is looked at this often."""


def run(controller: "Controller") -> None:
    """Plays until the controller is done or the terminal hangs up."""
    device = Device()
    with suppress(EOFError):
        while not controller.done:
            with device.taken():
                reason = _Sitting(controller, device).play()
            if reason == "suspend":
                suspend()


class _Sitting:
    """Play from taking the terminal to giving it back."""

    def __init__(self, controller: "Controller", device: Device) -> None:
        self._controller, self._device = controller, device
        self._flashes = Flashes()
        self._sheet: Sheet | None = None
        self._differ: Differ | None = None

    def play(self) -> str:
        """Gives `suspend` or `resume` if it ended for that."""
        controller, device = self._controller, self._device
        self._show(controller.screen(), ())
        device.ask_for_releases()
        then = time.monotonic()
        while not controller.done:
            waits = [_LONGEST_WAIT, self._flashes.wait()]
            if fits(device.size):
                waits.append(controller.wait())
            soonest = min(wait for wait in waits if wait is not None)
            inputs = device.read(max(0, soonest - (time.monotonic() - then)))
            controller.releases = device.releases
            now = time.monotonic()
            seconds, then = now - then, now
            for reason in ("suspend", "resume"):
                if reason in inputs:
                    for each in (*device.let_go(), "blur"):
                        self._take(each)
                    return reason
            playable = fits(device.size)
            for each in inputs:
                if playable or isinstance(each, str) or (isinstance(each, Key) and not each.down):
                    self._take(each)
            if playable:
                controller.tick(seconds)
            else:
                controller.pause()
            if not controller.done:
                screen = controller.screen()
                self._show(screen, self._flashes.advance(seconds, controller.take_events(), screen))
        return ""

    def _take(self, given: Input) -> None:
        controller = self._controller
        if isinstance(given, Key) and given.down:
            controller.press(given.name, given.place, given.shifted)
        elif isinstance(given, Key):
            controller.release(given.name, given.place)
        elif isinstance(given, Paste):
            # After the keys that came before it.
            controller.tick(0)
            controller.paste(given.text)
        elif isinstance(given, Mouse):
            self._take_mouse(given)
        elif given == "blur":
            controller.pause()
        elif given == "redraw":
            self._differ = None

    def _take_mouse(self, mouse: Mouse) -> None:
        controller = self._controller
        target = self._sheet.target(mouse.x, mouse.y) if self._sheet else None
        if mouse.action in ("up", "down"):
            controller.scroll(-1 if mouse.action == "up" else 1)
        elif isinstance(target, int):
            (controller.choose if mouse.action == "click" else controller.point)(target)
        elif mouse.action == "click" and isinstance(target, Tiles):
            controller.click(*target.at(mouse.x, mouse.y))
        elif mouse.action == "click" and isinstance(target, Figure):
            controller.click_figure(target.id)
        elif mouse.action == "click" and isinstance(target, str):
            controller.click_hint(target)
        if mouse.action == "click":
            controller.clicked_between_ticks()

    def _show(self, screen: Screen, flashes: tuple[Flash, ...]) -> None:
        device, last, size = self._device, self._sheet, self._device.size
        same = last and last.screen is screen and (last.flashes, last.box[2:]) == (flashes, size)
        if same and self._differ:
            return
        ascii_only = screen.settings.ascii or not device.unicode
        if last and last.artist.theme is screen.theme and last.artist.ascii_only == ascii_only:
            artist = last.artist
        else:
            artist = Artist(screen.theme, device.depth, ascii_only, screen.read_asset)
            self._differ = None
        self._differ = self._differ or Differ(artist.library.colours, device.depth, ascii_only)
        self._sheet = lay_out(screen, size, artist, flashes, last.first_choice if last else 0)
        device.write(self._differ.update(self._sheet))
        if self._sheet.overshoot:
            # Only the layout knows where text ends; past it, scrolling back would seem dead.
            self._controller.scroll(self._sheet.overshoot)

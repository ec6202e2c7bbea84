"""Turns presses and held keys into one command for each tick of a real-time scene."""

from collections import deque

from fivegates.front.controller.desk import Desk
from fivegates.front.controller.stage import COMPASS
from fivegates.kernel.view import Clock, View

# More would let a burst of presses play on after the player has stopped.
_QUEUED = 2


class Steering:
    def __init__(self, desk: Desk, resumed: bool) -> None:
        self._desk = desk
        self._pressed: deque[str] = deque(maxlen=_QUEUED)
        self._must_stop = resumed
        """Whether the hero may be heading the way of a key that is no longer down."""

    def press(self, command: str) -> None:
        self._pressed.append(command)

    def clear(self) -> None:
        self._pressed.clear()

    def next(self, view: View, clock: Clock) -> tuple[str, bool]:
        """The command for this tick, and whether it was pressed rather than held or idle."""
        ways = {each.command for each in view.controls if each.name in COMPASS}
        if self._pressed:
            command = self._pressed.popleft()
            if command in ways:
                self._must_stop = self._desk.keyboard.releases
            return command, True
        if held := self._held(view):
            self._must_stop = True
            return held, False
        stopped, self._must_stop = self._must_stop, False
        return (clock.stop if stopped else "") or clock.command, False

    def _held(self, view: View) -> str:
        commands = {control.name: control.command for control in view.controls}
        binds = self._desk.bindings.binds
        held = [
            way
            for key in reversed(self._desk.keyboard.held)
            for way in COMPASS
            if way in commands and binds(view.scene, way, key)
        ]
        if not held:
            return ""
        upright = next((way for way in held if way in ("north", "south")), "")
        across = next((way for way in held if way in ("east", "west")), "")
        return commands.get(upright + across, commands[held[0]])

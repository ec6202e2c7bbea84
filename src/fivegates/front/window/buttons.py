"""Turns the keyboard and gamepads into the controller's key names."""

from collections.abc import Hashable
from contextlib import suppress

import pygame
from pygame._sdl2 import controller as gamepads

from fivegates.front.controller import Controller

_KEYS = {
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "escape",
    pygame.K_TAB: "tab",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    **{getattr(pygame, f"K_F{number}"): f"f{number}" for number in range(1, 13)},
}
_PAD = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_A: "enter",
    pygame.CONTROLLER_BUTTON_B: "escape",
    pygame.CONTROLLER_BUTTON_START: "tab",
    pygame.CONTROLLER_BUTTON_X: "pad_x",
    pygame.CONTROLLER_BUTTON_Y: "pad_y",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "pad_l",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "pad_r",
    pygame.CONTROLLER_BUTTON_BACK: "pad_back",
}
_STICK = {
    pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("up", "down"),
}
# A stick lets go nearer its centre than it takes hold, so that a trembling thumb does not stutter.
_PUSHED, _EASED = 16000, 11000
_LAST_LATIN = "\u024f"
_SHORTCUT = pygame.KMOD_LCTRL | pygame.KMOD_RCTRL | pygame.KMOD_LALT | pygame.KMOD_GUI


class Buttons:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._held: dict[Hashable, str] = {}
        """By the physical button, since Shift may change a key's name before it is let go."""
        self._pads: list[gamepads.Controller] = []
        controller.releases = True
        # A gamepad that cannot be opened must not stop the keyboard from playing.
        with suppress(pygame.error):
            gamepads.init()

    def take(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN:
                self._down(event.key, self._name(event))
            case pygame.KEYUP:
                self._up(event.key)
            case pygame.TEXTINPUT if self._controller.typing:
                for char in event.text:
                    self._controller.press(char)
                    self._controller.release(char)
            case pygame.CONTROLLERBUTTONDOWN:
                self._down(("pad", event.button), _PAD.get(event.button, ""))
            case pygame.CONTROLLERBUTTONUP:
                self._up(("pad", event.button))
            case pygame.CONTROLLERAXISMOTION if event.axis in _STICK:
                for sign, name in zip((-1, 1), _STICK[event.axis], strict=True):
                    if sign * event.value > _PUSHED:
                        self._down(("stick", name), name)
                    elif sign * event.value < _EASED:
                        self._up(("stick", name))
            case pygame.CONTROLLERDEVICEADDED:
                with suppress(pygame.error):
                    self._pads.append(gamepads.Controller(event.device_index))
            case pygame.CONTROLLERDEVICEREMOVED:
                self._pads = [pad for pad in self._pads if pad.attached()]
                self.let_go()

    def close(self) -> None:
        self._pads.clear()
        gamepads.quit()

    def let_go(self) -> None:
        """Releases will not come, and the player is not there: real time stops."""
        self._held.clear()
        self._controller.pause()

    def _name(self, event: pygame.Event) -> str:
        if event.key in _KEYS:
            return _KEYS[event.key]
        # While a line is typed, characters come as text, which knows dead keys and input methods.
        shortcut = event.mod & _SHORTCUT and not event.mod & (pygame.KMOD_RALT | pygame.KMOD_MODE)
        if self._controller.typing or shortcut:
            return ""
        char: str = event.unicode
        if len(char) != 1 or not char.isprintable():
            return ""
        if char > _LAST_LATIN and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
            # On a Cyrillic or Greek layout, W is still the key where an English one has it.
            return chr(ord("a") + event.scancode - pygame.KSCAN_A)
        return char

    def _down(self, button: Hashable, name: str) -> None:
        if name and button not in self._held:
            self._held[button] = name
            self._controller.press(name)

    def _up(self, button: Hashable) -> None:
        name = self._held.pop(button, "")
        if name and name not in self._held.values():
            self._controller.release(name)

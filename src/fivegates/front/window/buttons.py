"""Turns the keyboard and gamepads into the controller's key names."""

import sys
from collections.abc import Hashable
from contextlib import suppress

import pygame
from pygame._sdl2 import controller as gamepads

from fivegates.front.controller import Controller
from fivegates.front.controller.places import BY_SCANCODE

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
_SHIFTS = pygame.KMOD_SHIFT | pygame.KMOD_RALT | pygame.KMOD_MODE
# Without text input SDL does not tell what Shift types, so the themes' two symbols are found by
# place and plain character: US, Dvorak, Hebrew, Russian, French, German, Spanish and Swedish.
_WITH_SHIFT = {
    ("/", "/"): "?", ("/", "."): "?", ("m", ","): "?", ("-", "ß"): "?", ("-", "'"): "?",
    ("-", "+"): "?", ("[", "/"): "?", ("=", "="): "+", ("]", "="): "+",
}  # fmt: skip
_SCANCODES = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
_LEGENDS = [chr(code) for code in range(0x21, 0x180)]
_SHORTCUT = pygame.KMOD_LCTRL | pygame.KMOD_RCTRL | pygame.KMOD_LALT | pygame.KMOD_GUI


class Buttons:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._held: dict[Hashable, tuple[str, str]] = {}
        """A name and a place for each button that is down. Two buttons may share them."""
        self._wants_text: bool | None = None
        self._pads: list[gamepads.Controller] = []
        controller.releases = True
        # A gamepad that cannot be opened must not stop the keyboard from playing.
        with suppress(pygame.error):
            gamepads.init()
        self._read_layout()

    def take(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN:
                self._key_down(event)
            case pygame.KEYMAPCHANGED:
                self._read_layout()
            case pygame.KEYUP:
                self._up(event.scancode or event.key)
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

    def switch_text_input(self) -> None:
        """It is off in play, where an input method would eat the letters.

        It stays on for a player who has bound a symbol that SDL can name in no other way.
        """
        symbols = (it for it in self._controller.desk.bindings.characters if not _is_plain(it))
        wanted = self._controller.typing or not all(map(_place_of, symbols))
        if wanted != self._wants_text:
            self._wants_text = wanted
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()

    def _read_layout(self) -> None:
        controller = self._controller
        controller.desk.layout.forget()
        for char in _LEGENDS:
            controller.learn(_place_of(char), char)

    def _key_down(self, event: pygame.Event) -> None:
        button, place = event.scancode or event.key, BY_SCANCODE.get(event.scancode, "")
        plain = chr(event.key) if 0 < event.key <= sys.maxunicode else ""
        char: str = event.unicode or plain
        shifts = event.mod & _SHIFTS
        # Alt+Tab and its like are the desktop's. AltGr comes with Ctrl on Windows.
        if event.mod & _SHORTCUT and not shifts & ~pygame.KMOD_SHIFT:
            return
        if event.key in _KEYS:
            self._down(button, _KEYS[event.key])
        elif self._controller.typing:
            # The character comes as text, which knows dead keys and input methods.
            self._controller.learn(place, plain if shifts else char)
        elif event.mod & pygame.KMOD_SHIFT and char == plain and (place, char) in _WITH_SHIFT:
            self._down(button, _WITH_SHIFT[place, char], place, shifted=True)
        elif char.isprintable():
            self._down(button, char, place, shifted=bool(shifts) and char != plain)

    def _down(self, button: Hashable, name: str, place: str = "", shifted: bool = False) -> None:
        if (name or place) and button not in self._held:
            self._held[button] = name, place
            self._controller.press(name, place, shifted)

    def _up(self, button: Hashable) -> None:
        key = self._held.pop(button, None)
        if key and key not in self._held.values():
            self._controller.release(*key)


def _is_plain(char: str) -> bool:
    return char.isascii() and char.isalnum()


def _place_of(char: str) -> str:
    """Where the layout types it without Shift. Pygame offers this look-up only for key states."""
    return BY_SCANCODE.get(_SCANCODES[ord(char)], "")

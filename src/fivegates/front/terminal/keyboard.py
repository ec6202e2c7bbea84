"""Turns what a terminal sends into keys, clicks and reports."""

import re
from typing import Literal, NamedTuple

import blessed
from blessed.keyboard import (
    Keystroke,
    get_keyboard_codes,
    get_keyboard_sequences,
    resolve_sequence,
)

from fivegates.front.controller.places import PLACES

# Input is cut into whole sequences before blessed names them, since it would hand on an unknown
# or unannounced one as typed letters.
_TOKEN = re.compile(
    r"\x1b\[M...|\x1b\[\[[A-E]|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[@-~]|\x1b[P\]_].*?(?:\x1b\\|\x07)"
    r"|\x1b\[[0-?]*|\x1b[^\x1b]|\r\n|.",
    re.DOTALL,
)
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]*[ -/]*|\[M.{0,2}|O)?\Z")
_MOUSE = re.compile(r"\x1b\[<(\d{1,4});(\d{1,5});(\d{1,5})([Mm])")
_KITTY_FLAGS = re.compile(r"\x1b\[\?(\d{1,4})u")
# The key's own character, then the shifted one, then the one that a US keyboard has there.
_KITTY_KEY = re.compile(r"\x1b\[(\d+)(?::\d*(?::(\d+))?)?[\d:;]*u")
_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
_MOST_PASTED = 1000
_SHORT_FORM = re.compile(r"\x1bO([A-DFH])|\x1b\[(\d{1,2})~")
_FOCUS_LOST = "\x1b[O"
_NAMED = {
    *("up", "down", "left", "right", "enter", "escape", "tab", "backspace", "delete"),
    *("home", "end", "pageup", "pagedown", *(f"f{number}" for number in range(1, 13))),
}
_SPELLINGS = {"pgup": "pageup", "pgdown": "pagedown", "page_up": "pageup", "page_down": "pagedown"}
_SHORTCUTS = {"KEY_CTRL_C": "interrupt", "KEY_CTRL_Z": "stop", "KEY_CTRL_L": "redraw"}
_CHORD = 0b111110
"""Modifier bits other than Shift and the locks."""
_MOTION, _WHEEL, _BUTTON = 32, 64, 3


class Key(NamedTuple):
    name: str
    down: bool = True
    place: str = ""
    shifted: bool = False


class Paste(NamedTuple):
    text: str


class Mouse(NamedTuple):
    action: Literal["click", "move", "up", "down"]
    x: int
    y: int


class KittyFlags(NamedTuple):
    """The terminal's answer about the kitty keyboard protocol."""

    flags: int


Input = Key | Paste | Mouse | KittyFlags | str
"""A string is `blur`, `redraw`, `interrupt` (Ctrl-C), `stop` (Ctrl-Z), or what a signal means."""


def unfinished(text: str) -> bool:
    """Whether it ends with what may be the start of a sequence."""
    return bool(_UNFINISHED.search(text[-64:]))


class Keyboard:
    def __init__(self, terminal: blessed.Terminal) -> None:
        self._sequences, self._codes = get_keyboard_sequences(terminal), get_keyboard_codes()
        self._held: dict[str, Key] = {}
        self._rest = ""
        self._pasted: str | None = None
        """What has come of a paste that has not ended."""

    def read(self, text: str) -> list[Input]:
        text, self._rest = self._rest + text, ""
        inputs: list[Input] = []
        while text:
            if self._pasted is None:
                typed, begins, text = text.partition(_PASTE_BEGINS)
                inputs += self._typed(typed)
                if begins:
                    self._pasted, self._rest = "", ""
            else:
                pasted, ends, text = (self._pasted + text).partition(_PASTE_ENDS)
                # The tail may be half of the mark that ends it.
                self._pasted = pasted[:_MOST_PASTED] + pasted[_MOST_PASTED:][-len(_PASTE_ENDS) :]
                if ends:
                    inputs.append(Paste(pasted[:_MOST_PASTED]))
                    self._pasted = None
        return inputs

    def give_up(self) -> None:
        """The rest of a sequence has not come: it was Alt with O or [, or a paste cut short."""
        self._rest, self._pasted = "", None

    def _typed(self, text: str) -> list[Input]:
        tokens = _TOKEN.findall(text)
        # A slow link can split a sequence for longer than Esc waits.
        if tokens and tokens[-1] != "\x1b" and unfinished(tokens[-1]) and len(tokens[-1]) < 32:
            self._rest = tokens.pop()
        return [each for token in tokens for each in self._inputs(token)]

    def let_go(self) -> list[Input]:
        """Releases what is held, for when the real releases will go elsewhere."""
        held, self._held = self._held, {}
        return [key._replace(down=False) for key in held.values()]

    def _inputs(self, token: str) -> list[Input]:
        if len(token) == 2 and token[0] == "\x1b":
            return []  # Alt with a key.
        if token == _FOCUS_LOST:
            return [*self.let_go(), "blur"]
        if found := _MOUSE.fullmatch(token):
            button, x, y = map(int, found.groups()[:3])
            return _mouse(button, x - 1, y - 1) if found[4] == "M" else []
        if token.startswith("\x1b[M") and len(token) == 6:
            return _mouse(ord(token[3]) - 32, ord(token[4]) - 33, ord(token[5]) - 33)
        if found := _KITTY_FLAGS.fullmatch(token):
            return [KittyFlags(int(found[1]))]
        # Under NO_COLOR blessed reads no terminfo, and knows these keys only in their long forms.
        if token not in self._sequences and (found := _SHORT_FORM.fullmatch(token)):
            token = f"\x1b[{found[2]};1~" if found[2] else f"\x1b[1;1{found[1]}"
        try:
            stroke = resolve_sequence(token, self._sequences, self._codes, final=True)
            return self._keys(stroke) if len(stroke) == len(token) or token == "\r\n" else []
        except (ValueError, OverflowError):
            return []  # A key whose number is no character.

    def _keys(self, stroke: Keystroke) -> list[Input]:
        # A key pressed with Shift may be released without it, so releases go by the key's number.
        number = _KITTY_KEY.fullmatch(stroke)
        name = _name(stroke)
        which = number[1] if number else name
        if stroke.released:
            return [self._held.pop(which)._replace(down=False)] if which in self._held else []
        if stroke.repeated:
            return []
        if shortcut := _SHORTCUTS.get(stroke.name or ""):
            return [shortcut]
        key = Key(name)
        if number and len(name) == 1 and (place := chr(int(number[2] or number[1]))) in PLACES:
            key = Key(name, place=place, shifted=name != chr(int(number[1])))
        if not name:
            return []
        self._held[which] = key
        return [key]


def _name(stroke: Keystroke) -> str:
    name = (stroke.key_name or "").lower()
    for prefix in ("key_", "shift_", "kp_"):
        name = name.removeprefix(prefix)
    name = _SPELLINGS.get(name, name)
    if name in _NAMED:
        return name
    typed = stroke.key_value
    if stroke.modifiers_bits & _CHORD or len(typed) != 1 or typed < " ":
        return ""
    return "space" if typed == " " else typed


def _mouse(button: int, x: int, y: int) -> list[Input]:
    if button & _WHEEL:
        return [] if button & 2 else [Mouse("down" if button & 1 else "up", x, y)]
    if button & _MOTION:
        return [Mouse("move", x, y)]
    return [] if button & _BUTTON else [Mouse("click", x, y)]

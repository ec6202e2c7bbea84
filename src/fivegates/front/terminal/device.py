"""The terminal itself: taking it over, reading it, and always giving it back as it was."""

import codecs
import locale
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType

import blessed
from blessed._capabilities import TermcapResponse

from fivegates.front.terminal.keyboard import Input, Keyboard, KittyFlags, unfinished

_ESC_DELAY = 0.025
_LONGEST_SPLIT = 0.5
"""Seconds that a slow link may take between two parts of a sequence."""
_MOST_BYTES = 1 << 14
# The other screen, no cursor, no wrapping; then reports of clicks, motion, focus and pastes.
_TAKE = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?1004h\x1b[?2004h"
# The cursor goes home, or a terminal with no other screen would go on where drawing stopped.
_GIVE_BACK = (
    "\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1003l\x1b[?1000l"
    "\x1b[0m\x1b[2J\x1b[H\x1b[?7h\x1b[?25h\x1b[?1049l"
)
_KITTY_ASK, _KITTY_PUSH, _KITTY_POP = "\x1b[?u", "\x1b[>31u", "\x1b[<u"
_KITTY_RELEASES = 2


class _Unasking(blessed.Terminal):
    """Asks the terminal nothing as it starts: one that never answers would stall the game."""

    def __init__(self) -> None:
        # blessed has no public way to skip this query.
        super().__init__(_xtgettcap_data=TermcapResponse(supported=False))

    def detect_term_program(self, *_: object, **__: object) -> str:
        return ""


class _Woken(Exception):
    """Ends a wait for input, which Python would otherwise take up again after a signal."""


class Device:
    def __init__(self) -> None:
        self._terminal = _Unasking()
        self._keyboard = Keyboard(self._terminal)
        self._decoder = codecs.getincrementaldecoder(os.device_encoding(0) or "utf-8")("ignore")
        self._signalled: list[Input] = []
        self._waiting = self._pushed = False
        self.depth = self._terminal.number_of_colors
        self.unicode = _shows_unicode()
        self.releases = False
        self._heard = 0.0

    @property
    def size(self) -> tuple[int, int]:
        # A line that knows no size, such as a serial one, reports zero.
        return self._terminal.width or 80, self._terminal.height or 24

    def write(self, text: str) -> None:
        if text:
            sys.stdout.write(text)
            sys.stdout.flush()

    @contextmanager
    def taken(self) -> Iterator[None]:
        with ExitStack() as stack:
            for name, meaning in (
                ("SIGTSTP", "suspend"),
                ("SIGCONT", "resume"),
                ("SIGWINCH", "redraw"),
            ):
                if number := getattr(signal, name, None):
                    stack.callback(signal.signal, number, self._listen(number, meaning))
            modes = ExitStack()
            stack.callback(self._give_back, modes)
            modes.enter_context(self._terminal.cbreak())
            _pass_control_keys()
            self.write(_TAKE)
            yield

    def ask_for_releases(self) -> None:
        """The answer, if there ever is one, comes in among the keys."""
        self.write(_KITTY_ASK)

    def read(self, timeout: float) -> list[Input]:
        """All that has come, after waiting for something. Raises EOFError on a hang-up."""
        with suppress(_Woken):
            self._waiting = True
            self._terminal.kbhit(0 if self._signalled else timeout)
            self._waiting = False
        text = self._pending()
        while unfinished(text) and self._terminal.kbhit(_ESC_DELAY):
            text += self._pending()
        if text:
            if time.monotonic() - self._heard > _LONGEST_SPLIT:
                self._keyboard.give_up()
            self._heard = time.monotonic()
        signalled, self._signalled = self._signalled, []
        inputs = [*self._keyboard.read(text), *signalled]
        for answer in inputs:
            if isinstance(answer, KittyFlags):
                self._agree(answer.flags)
            # Under the kitty protocol these two come as keys, so the signals are ours to send.
            elif answer == "interrupt":
                signal.raise_signal(signal.SIGINT)
            elif answer == "stop" and sys.platform != "win32":
                os.killpg(os.getpgrp(), signal.SIGTSTP)
        return inputs

    def let_go(self) -> list[Input]:
        return self._keyboard.let_go()

    def _pending(self) -> str:
        # Decoded here, as blessed's decoder raises at a stray byte and never recovers.
        raw = ""
        try:
            while len(raw) < _MOST_BYTES and self._terminal.kbhit(0):
                raw += self._terminal.getch(decode_latin1=True)
        except OSError as error:
            raise EOFError from error
        return self._decoder.decode(raw.encode("latin-1", "ignore"))

    def _agree(self, flags: int) -> None:
        """The first answer shows that the protocol is known; the second, what was granted."""
        if self._pushed:
            self.releases = bool(flags & _KITTY_RELEASES)
        else:
            self._pushed = True
            self.write(_KITTY_PUSH + _KITTY_ASK)

    def _listen(self, number: int, meaning: str) -> "signal._HANDLER":
        def note(_: int, __: FrameType | None) -> None:
            self._signalled.append(meaning)
            if self._waiting:
                self._waiting = False
                raise _Woken

        return signal.signal(number, note)

    def _give_back(self, modes: ExitStack) -> None:
        pop = _KITTY_POP * self._pushed
        self._waiting = self._pushed = self.releases = False
        try:
            with suppress(OSError, EOFError):
                self.write(pop + _GIVE_BACK)
                self._pending()  # Or the shell would get the last reports as typing.
        finally:
            # After a hang-up there is no terminal to restore, and termios has an error of its own.
            with suppress(Exception):
                modes.close()


def _pass_control_keys() -> None:
    """Or Ctrl-S would freeze the picture while the game goes on. Leaving cbreak undoes this."""
    if sys.platform != "win32":
        import termios

        modes = termios.tcgetattr(sys.stdin)
        modes[0] &= ~termios.IXON
        modes[3] &= ~termios.IEXTEN
        termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)


def suspend() -> None:
    """Stops until the shell says to go on."""
    if sys.platform != "win32":
        signal.raise_signal(signal.SIGTSTP)


def _shows_unicode() -> bool:
    encodings = [sys.stdout.encoding]
    if sys.platform != "win32":
        encodings.append(locale.getencoding())
        # Python swaps the C locale for a UTF-8 one, but the terminal is still what it was.
        asked = os.environ.get("LC_ALL") or os.environ.get("LANG")
        if asked in ("C", "POSIX") and sys.flags.utf8_mode:
            return False
    return all(name.lower().replace("-", "") == "utf8" for name in encodings)

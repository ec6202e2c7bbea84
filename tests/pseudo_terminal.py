"""Runs a command in a pseudo-terminal, and reads its screen through pyte."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

from fivegates.front.controller.guard import MOMENT

COMMAND = (sys.executable, "-m", "fivegates")
# Only a failing test waits this long.
PATIENCE = 90
_WRAPPING, _CURSOR = 7, 25
_OWN = ("LC_ALL", "LC_CTYPE", "NO_COLOR", "FORCE_COLOR", "TERM_PROGRAM", "LINES", "COLUMNS")


class PseudoTerminal:
    """It answers no query, unless a test sends the answer."""

    def __init__(self, *command, size=(80, 24), **variables):
        self.screen = pyte.Screen(*size)
        self.sent = b""
        """All that the command has written."""
        self._stream = pyte.ByteStream(self.screen)
        self._ours, self._theirs = pty.openpty()
        self.resize(*size)
        self._modes = termios.tcgetattr(self._theirs)
        inherited = {name: value for name, value in os.environ.items() if name not in _OWN}
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=self._theirs,
            stdout=self._theirs,
            stderr=self._theirs,
            env=inherited | usual | variables,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.hang_up()
        self.process.wait()
        os.close(self._theirs)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def find(self, text):
        """The column and row where the text first stands."""
        for y, row in enumerate(self.text.split("\n")):
            if text in row:
                return row.index(text), y
        return None

    def type(self, keys):
        os.write(self._ours, keys if isinstance(keys, bytes) else keys.encode())

    def look(self):
        """Takes the time to see a new screen, before which the game ignores a press."""
        time.sleep(2 * MOMENT + 0.1 if "Same seed again" in self.text else MOMENT + 0.1)

    def click(self, x, y):
        self.look()
        self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._ours, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def hang_up(self):
        if self._ours is not None:
            os.close(self._ours)
            self._ours = None

    def read(self, timeout):
        """Takes in all that has been written, and says whether there was any."""
        before = len(self.sent)
        while select.select([self._ours], [], [], timeout)[0]:
            data = os.read(self._ours, 1 << 16)
            self.sent += data
            self._stream.feed(data)
            timeout = 0
        return len(self.sent) > before

    def skim_to(self, wanted):
        """Reads until those bytes have come, without the cost of emulating them."""
        while wanted not in self.sent:
            assert select.select([self._ours], [], [], PATIENCE)[0], f"never sent {wanted!r}"
            self.sent += os.read(self._ours, 1 << 16)

    def until(self, condition, nudge=None):
        """Waits for text on the screen or for a function to hold. `nudge` is called meanwhile."""
        holds = condition if callable(condition) else lambda: condition in self.text
        deadline = time.monotonic() + PATIENCE
        while not holds():
            ended = self.process.poll() is not None
            if nudge and not ended:
                nudge()
            heard = self.read(0.05)
            hopeful = time.monotonic() < deadline and (heard or not ended)
            assert hopeful or holds(), f"never saw {condition!r}:\n{self.text}"

    def finish(self):
        """The exit status."""
        self.until(lambda: self.process.poll() is not None)
        self.read(0)
        return self.process.returncode

    @property
    def restored(self):
        """Whether echo, cursor, wrapping, mouse, focus reports and screen are as they began."""
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.sent))
        on = {int(mode) for mode, state in modes.items() if state == b"h"}
        return (
            termios.tcgetattr(self._ours) == self._modes
            and on == {_WRAPPING, _CURSOR}
            and self.sent.count(b"\x1b[>31u") == self.sent.count(b"\x1b[<u")
        )


def play(game, *arguments, **keywords):
    options = ("--ui", "terminal", "--seed", 1, "--pace", 0)
    return PseudoTerminal(*COMMAND, "play", game, *options, *arguments, **keywords)

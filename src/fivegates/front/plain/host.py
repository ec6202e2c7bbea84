import sys
import time
from typing import TextIO

from fivegates.front import describe
from fivegates.front.controller import Controller, travel
from fivegates.front.controller.watch import Watch
from fivegates.front.lines import read_line
from fivegates.front.printable import printable
from fivegates.front.screen import Screen
from fivegates.kernel.view import Map

_POLL_SECONDS = 0.02


def run(controller: Controller, reader: TextIO, writer: TextIO) -> None:
    """Plays until the game or the input ends."""
    teller = _Teller(controller, writer)
    controller.desk.attended = reader.isatty()
    while True:
        teller.tell_news()
        if controller.done:
            return
        if (seconds := controller.wait()) is not None:
            started = time.monotonic()
            if _typed_within(reader, seconds):
                controller.line(read_line(reader), by_hand=True)
            controller.tick(max(time.monotonic() - started, 0.0))
            continue
        teller.tell_screen()
        started = time.monotonic()
        line = read_line(reader)
        if not line:
            writer.write("\n" if reader.isatty() else "")
            watched = controller.desk.pages[-1]
            if not isinstance(watched, Watch):
                return
            # With nobody at the keys, a replay just plays.
            watched.paused = False
        else:
            controller.desk.notice = ""
            controller.tick(time.monotonic() - started)
            teller.tell_news()
            controller.line(line.rstrip("\r\n"), by_hand=reader.isatty())


def _typed_within(reader: TextIO, seconds: float) -> bool:
    """Waits. A person can cut that short with Enter; a pipe's lines are for what comes next."""
    if not reader.isatty():
        time.sleep(seconds)
        return False
    if sys.platform == "win32":
        import msvcrt

        # Windows can select only on sockets, so the keyboard is polled.
        deadline = time.monotonic() + seconds
        while not msvcrt.kbhit():
            if (left := deadline - time.monotonic()) <= 0:
                return False
            time.sleep(min(left, _POLL_SECONDS))
        return True
    import select

    return bool(select.select([reader], [], [], seconds)[0])


class _Teller:
    def __init__(self, controller: Controller, writer: TextIO) -> None:
        self._controller, self._writer = controller, writer
        self._told: list[str] = []
        self._map_drawn = ""
        self._answered = False

    def tell_news(self) -> None:
        desk = self._controller.desk
        self._write([*desk.unread, desk.notice])
        self._answered |= bool(desk.notice or desk.unread)
        desk.unread, desk.notice = [], ""
        desk.events.clear()

    def tell_screen(self) -> None:
        screen = self._controller.screen()
        lines = self._dialog(screen) if screen.dialog else self._view(screen)
        if screen.menu:
            lines += describe.menu_lines(screen.menu, self._controller.desk.text)
        # Hearing an unchanged screen again would bury the answer just given.
        if not (self._answered and lines == self._told):
            self._write(["", *lines], keep_blank=True)
        self._told, self._answered = lines, False
        self._writer.write("> " if self._writer.isatty() else "")
        self._writer.flush()

    def _dialog(self, screen: Screen) -> list[str]:
        dialog, say = screen.dialog, self._controller.desk.say
        assert dialog is not None
        lines = [dialog.title, *dialog.text]
        if dialog.entry and dialog.entry.placeholder:
            lines.append(say("plain.entry", default=dialog.entry.placeholder))
        return lines

    def _view(self, screen: Screen) -> list[str]:
        view, desk = screen.view, self._controller.desk
        is_drawn = isinstance(view.stage, Map) and not view.speaker
        place = getattr(view.stage, "id", "") if is_drawn else self._map_drawn
        is_new = place != self._map_drawn
        lines = describe.view_lines(view, screen.theme, desk.text, is_new, desk.letters)
        self._map_drawn = place
        if screen.status:
            lines.append(screen.status)
        if isinstance(desk.pages[-1], Watch):
            return [*lines, desk.say("plain.how_watch")]
        words = [*map(describe.word, view.controls), *view.words, *travel.words(view, desk)]
        if view.clock:
            words.append(view.clock.command)
        if screen.menu:
            offered = {choice.command for choice in screen.menu.choices}
            words = [word for word in words if word not in offered]
        if self._controller.run and not view.speaker:
            lines.append(
                desk.say("plain.words", words=", ".join(dict.fromkeys([*words, "help", "quit"])))
            )
        return lines

    def _write(self, lines: list[str], keep_blank: bool = False) -> None:
        self._writer.writelines(f"{printable(line)}\n" for line in lines if line or keep_blank)
        self._writer.flush()

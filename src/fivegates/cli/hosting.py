"""Runs the controller in a front end, and sees that the run is saved however that ends."""

import math
import os
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import click

from fivegates.authoring.edits import Edits
from fivegates.cli.streams import StreamFailed
from fivegates.front.controller import Controller
from fivegates.front.home.folder import FolderStore, home_folder
from fivegates.front.language.choice import system_languages
from fivegates.front.printable import printable
from fivegates.installed import GAMES
from fivegates.kernel.errors import BadUsage, Error, suggestion
from fivegates.kernel.shell import command_line
from fivegates.packs.catalogs import asked_code

UIS = ("window", "terminal", "plain")

ui_option = click.option(
    "--ui", metavar="|".join(UIS), help="By default the first of these that can open."
)
pace_option = click.option(
    "--pace", type=click.FloatRange(0, 10), metavar="X", help="Scales delays; 0 removes them."
)
lang_option = click.option(
    "--lang", metavar="CODE", help="Such as fr. By default the setting, or else the system's."
)


class _Signalled(BaseException):
    """Unwinds the host, which restores its device on the way."""


def chosen_ui(typed: str | None, valid: tuple[str, ...] = UIS) -> str:
    if typed is None:
        return "window" if _has_display() else _text_ui()
    ui = typed.strip().lower()
    if ui not in valid:
        raise BadUsage(f"Unknown front end {typed!r}. {suggestion(ui, valid)}")
    if ui == "terminal" and _text_ui() != "terminal":
        raise BadUsage("The terminal front end needs a terminal. For pipes, use --ui plain.")
    return ui


def _has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _text_ui() -> str:
    capable = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return "terminal" if capable else "plain"


def host(
    ui: str,
    pace: float | None,
    lang: str | None,
    begin: Callable[[Controller], None],
    edits: Edits | None = None,
) -> None:
    """`begin` opens the first page."""
    if pace is not None and math.isnan(pace):
        raise BadUsage("--pace is a number from 0 to 10.")
    parts = (GAMES, FolderStore(home_folder()), pace, ui == "plain")
    if edits:
        from fivegates.cli.reloading import Reloading

        controller: Controller = Reloading(edits, *parts)
    else:
        controller = Controller(*parts)
    controller.desk.set_language("" if lang is None else asked_code(lang), system_languages())
    controller.desk.program = _program()
    with _signals_stop(controller):
        try:
            with suppress(_Signalled):
                begin(controller)
                _show(ui, controller)
        except Error:
            controller.close()
            raise
        except StreamFailed:
            if not controller.stopped:
                controller.close()
                raise
        except Exception as error:
            # A terminal that has hung up fails in many ways, none of them a fault of the run.
            if not controller.stopped:
                raise controller.abandon(error) from error
        controller.stop()
        farewell = controller.close()
    with suppress(OSError):
        if controller.desk.notice not in farewell:
            click.echo(printable(controller.desk.notice), err=True)
        if farewell:
            click.echo(printable(farewell))


def _program() -> str:
    """After `make play`, the command is in no folder of the PATH."""
    if shutil.which("fivegates"):
        return "fivegates"
    as_module = sys.argv[0].endswith(".py")
    return command_line(*((sys.executable, "-m", "fivegates") if as_module else sys.argv[:1]))


def _show(ui: str, controller: Controller) -> None:
    if ui == "window":
        from fivegates.front.window import host as window

        try:
            window.run(controller)
            return
        except window.NoWindow as reason:
            ui = _text_ui()
            click.echo(printable(f"{reason} Playing in {ui} mode instead."), err=True)
            controller.releases = False
            controller.desk.by_line = ui == "plain"
            if ui == "plain":
                controller.desk.unread += (line.text for line in controller.desk.log)
    if ui == "terminal":
        from fivegates.front.terminal import host as terminal

        terminal.run(controller)
    else:
        from fivegates.front.plain import host as plain

        plain.run(controller, sys.stdin, sys.stdout)


@contextmanager
def _signals_stop(controller: Controller) -> Iterator[None]:
    def handle(number: int, frame: object) -> None:
        # Raising in mid-step would leave half a step to be saved, and a second signal must not
        # cut short the restoring and saving that the first began.
        unwind = not (controller.busy or controller.stopped)
        controller.stop()
        if unwind:
            raise _Signalled

    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = [signal.signal(number, handle) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)

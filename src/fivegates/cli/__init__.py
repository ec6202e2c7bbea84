"""The command line. Each command's module is imported only when it is called, to start at once."""

import gc
import os
import sys
from importlib import import_module

import click

from fivegates.front.printable import printable
from fivegates.kernel.errors import BadUsage, Error, suggestion

_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_MODULES = {
    "play": "play",
    "resume": "play",
    "replay": "replay",
    "show": "show",
    "scores": "scores",
    "screenshot": "screenshot",
    "simulate": "simulate",
    "odds": "odds",
    "tune": "tune",
    "new": "new",
    "check": "check",
    "export": "export",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.strip().lower()
        if name not in _MODULES:
            raise BadUsage(f"Unknown command {cmd_name!r}. {suggestion(name, _MODULES)}")
        command: click.Command = getattr(import_module(f"fivegates.cli.{_MODULES[name]}"), name)
        return command


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option("--ui", metavar="window|terminal|plain", help="Where the launcher opens.")
@click.option("--pace", type=click.FloatRange(0, 10), metavar="X", help="Scales delays.")
@click.version_option(package_name="fivegates")
@click.pass_context
def fivegates(context: click.Context, ui: str | None, pace: float | None) -> None:
    """Plays, tests and changes Fivegates games. With no command, opens the launcher."""
    if context.invoked_subcommand is None:
        from fivegates.cli.play import launch

        launch(ui, pace)


def main() -> None:
    # Starting up makes many objects and little garbage, so the collector is called less often.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # Names and packs may hold characters that the locale cannot.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        fivegates(prog_name="fivegates")
    except Error as error:
        for line in str(error).split("\n"):
            click.echo(printable(line), err=True)
        sys.exit(2 if isinstance(error, BadUsage) else 1)
    except BrokenPipeError:
        # Whoever read our output has gone; keep the flush at exit from complaining too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

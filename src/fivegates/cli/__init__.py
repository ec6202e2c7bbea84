"""The command line. Each command's module is imported only when it is called, to start at once."""

import gc
import sys
from importlib import import_module

import click

from fivegates.cli import streams
from fivegates.front.home.folder import user_cache
from fivegates.front.printable import printable
from fivegates.kernel.errors import BadUsage, Error, suggestion
from fivegates.packs.cache import kept_in

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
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
    "prove": "prove",
    "upgrade": "upgrade",
    "translate": "translate",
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
@click.option("--lang", metavar="CODE", help="The language, such as fr.")
@click.version_option(package_name="fivegates")
@click.pass_context
def fivegates(context: click.Context, ui: str | None, pace: float | None, lang: str | None) -> None:
    """Plays, tests and changes Fivegates games. With no command, opens the launcher."""
    if (context.invoked_subcommand or "play") in ("play", "resume"):
        context.with_resource(kept_in(user_cache() / "content"))
    if context.invoked_subcommand is None:
        from fivegates.cli.play import launch

        launch(ui, pace, lang)


def main() -> None:
    # Starting up makes many objects and little garbage, so the collector is called less often.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    streams.prepare()
    try:
        try:
            fivegates(prog_name="fivegates")
        finally:
            streams.finish()
    except (Error, OSError) as error:
        if told := _told(error):
            click.echo("\n".join(map(printable, told.split("\n"))), err=True)
        sys.exit(2 if isinstance(error, BadUsage) else 1)


def _told(error: Error | OSError) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'The system refused'}: {error.strerror}."
    return str(error)

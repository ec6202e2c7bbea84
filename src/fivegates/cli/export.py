from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from fivegates import catalog
from fivegates.authoring import export_folder, export_runtime, proving
from fivegates.authoring.export import build
from fivegates.authoring.export_bytecode import with_bytecode
from fivegates.cli.game_arguments import Chosen, choose, game_flags
from fivegates.front.printable import printable
from fivegates.kernel.errors import BadUsage


@click.command()
@click.argument("game")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@game_flags
@click.option("--serve", is_flag=True, help="Then opens the site, for this computer only.")
@click.option("--zip", "packed", is_flag=True, help="Also writes DIR.zip, ready for itch.io.")
@click.option(
    "--runtime",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A local copy of Pyodide, in place of a download.",
)
def export(
    game: str,
    folder: Path,
    sets: Sequence[str],
    packs: Sequence[str],
    tweaks: Sequence[str],
    serve: bool,
    packed: bool,
    runtime: Path | None,
) -> None:
    """Writes a game as a static web site. The GAME `all` gives the launcher."""
    if game.strip().lower() != "all":
        chosen = choose(game, sets, packs, tweaks)
        games, options = [chosen.game], chosen.options
        _warn_if_stuck(chosen)
    elif sets or packs or tweaks:
        raise BadUsage("--set, --pack and --tweak are for one game. Name it in place of `all`.")
    else:
        games, options = [catalog.load(name) for name in catalog.game_ids()], {}
    # Refusals come before the download.
    export_folder.check_folder(folder)
    archive = export_folder.zip_beside(folder) if packed else None
    site = build(games, options, with_bytecode(export_runtime.obtain(runtime, _say)))
    export_folder.write_folder(folder, site)
    _say(f"Wrote the site to {folder} ({sum(map(len, site.values())) / 1e6:.1f} MB).")
    if archive:
        export_folder.write_zip(archive, site)
        _say(f"Wrote {archive}. On itch.io, upload it as an HTML game.")
    if serve:
        _serve(folder)
    else:
        _say("Put it on any static host, or add --serve to try it here.")


def _warn_if_stuck(chosen: Chosen) -> None:
    if proving.is_tale(chosen.game):
        found = proving.Findings(chosen.game, chosen.packs, plays=0)
        for line in (f"Warning: {found.headline()}", *found.faults()) * (found.verdict == "stuck"):
            click.echo(printable(line), err=True)


def _serve(folder: Path) -> None:
    import webbrowser

    from fivegates.authoring.export_serve import server
    from fivegates.cli.hosting import chosen_ui

    with server(folder) as serving, suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{serving.server_port}/"
        _say(f"Serving it at {address} until you press Ctrl+C.")
        # With no display, a text browser would take over the terminal.
        if chosen_ui(None) == "window":
            webbrowser.open(address)
        serving.serve_forever()


def _say(line: str) -> None:
    click.echo(printable(line))

from pathlib import Path

import click

from fivegates import catalog
from fivegates.authoring.new import start_pack
from fivegates.front.printable import printable
from fivegates.kernel.errors import BadUsage


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--from", "game", required=True, metavar="GAME", help="The game to change, or a pack to copy."
)
@click.option("--full", is_flag=True, help="Copy all of the game's content.")
def new(folder: Path, game: str, full: bool) -> None:
    """Starts a pack: a folder of changes to a game."""
    model = next(iter(catalog.pack_paths(game, ())), None)
    if model and full:
        raise BadUsage("A pack is always copied whole, so --full goes only with a game's id.")
    names = start_pack(folder, catalog.load(game), full=full, model=model)
    # An id would win over a folder of its name.
    named = f"./{folder}" if str(folder).lower() in catalog.game_ids() else str(folder)
    typed = f'"{named}"' if " " in named else named
    lines = [
        f"Started a pack in {named}:",
        *(f"  {name}" for name in names),
        f"Play it as you edit:  fivegates play {typed} --watch",
        f"List its faults:      fivegates check {typed}",
    ]
    click.echo("\n".join(map(printable, lines)))

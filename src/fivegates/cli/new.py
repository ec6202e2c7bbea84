from pathlib import Path

import click

from fivegates import catalog
from fivegates.authoring.new import start_pack
from fivegates.front.printable import printable


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--from", "game", required=True, metavar="GAME", help="The id of the game to change.")
@click.option("--full", is_flag=True, help="Copy all of the game's content.")
def new(folder: Path, game: str, full: bool) -> None:
    """Starts a pack: a folder of changes to a game."""
    names = start_pack(folder, catalog.load(catalog.blueprint(game).id), full=full)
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

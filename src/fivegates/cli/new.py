from collections.abc import Sequence
from pathlib import Path

import click

from fivegates import catalog
from fivegates.authoring.new import start_pack
from fivegates.cli.game_arguments import choose, game_flags
from fivegates.front.printable import printable
from fivegates.kernel.errors import BadUsage
from fivegates.kernel.shell import command_line


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--from", "game", required=True, metavar="GAME", help="The game to change, or a pack to copy."
)
@click.option("--full", is_flag=True, help="Copy all of the game's content.")
@game_flags
def new(
    folder: Path,
    game: str,
    full: bool,
    sets: Sequence[str],
    packs: Sequence[str],
    tweaks: Sequence[str],
) -> None:
    """Starts a pack: a folder of changes to a game."""
    chosen = choose(game, sets, packs, tweaks)
    if full and (chosen.packs or tweaks):
        raise BadUsage("--full copies a game's own files, so it takes an id and no pack or tweak.")
    model = chosen.packs[0] if len(chosen.packs) == 1 and not tweaks else None
    names = start_pack(folder, chosen.game, full=full, model=model)
    # An id would win over a folder of its name.
    named = (
        f"./{folder}"
        if str(folder).lower() in (*catalog.game_ids(), *catalog.BASES)
        else str(folder)
    )
    # A pack holds no options, so they go on into the commands to type.
    typed = command_line(named, *(word for pair in sets for word in ("--set", pair)))
    lines = [
        f"Started a pack in {named}:",
        *(f"  {name}" for name in names),
        f"Play it as you edit:  fivegates play {typed} --watch",
        f"List its faults:      fivegates check {typed}",
    ]
    click.echo("\n".join(map(printable, lines)))

from collections.abc import Sequence

import click
from wcwidth import ljust, width

from fivegates import catalog
from fivegates.cli.game_arguments import choose, game_flags
from fivegates.front.home import scores as kept
from fivegates.front.home.folder import FolderStore, home_folder
from fivegates.front.printable import printable
from fivegates.kernel.errors import BadUsage


@click.command()
@click.argument("game", required=False)
@game_flags
def scores(
    game: str | None, sets: Sequence[str], packs: Sequence[str], tweaks: Sequence[str]
) -> None:
    """Lists the best runs of a game, or of all."""
    if game is None and (sets or packs or tweaks):
        raise BadUsage("--set, --pack and --tweak change a game. Name one: fivegates scores GAME")
    store = FolderStore(home_folder())
    for name in catalog.game_ids() if game is None else [game]:
        each, options, *_ = choose(name, sets, packs, tweaks)
        click.echo(printable(each.about.title))
        if not each.ranks(options):
            click.echo("  " + printable(each.text("front.never_scores")))
            continue
        board = kept.board(store, each.id)
        for fault in board.faults:
            click.echo(printable(fault), err=True)
        rows = [tuple(map(printable, row)) for row in kept.table(board.scores, each.text)]
        widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            click.echo("  " + "  ".join(map(ljust, row, widths)).rstrip())
        if not rows:
            click.echo("  " + printable(each.text("front.no_scores")))

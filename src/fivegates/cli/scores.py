import click
from wcwidth import ljust, width

from fivegates import catalog
from fivegates.front.home import scores as kept
from fivegates.front.home.folder import FolderStore, home_folder
from fivegates.front.printable import printable


@click.command()
@click.argument("game", required=False)
def scores(game: str | None) -> None:
    """Lists the best runs of a game, or of all."""
    store = FolderStore(home_folder())
    for each in map(catalog.load, catalog.game_ids() if game is None else [game]):
        board = kept.board(store, each.id)
        for fault in board.faults:
            click.echo(printable(fault), err=True)
        click.echo(printable(each.about.title))
        rows = [tuple(map(printable, row)) for row in kept.table(board.scores, each.text)]
        widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            click.echo("  " + "  ".join(map(ljust, row, widths)).rstrip())
        if not rows:
            click.echo("  " + printable(each.text("front.no_scores")))

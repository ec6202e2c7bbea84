import json
from pathlib import Path

import click

from fivegates.authoring import proving
from fivegates.cli.game_arguments import Chosen, takes_game
from fivegates.cli.progress import progress_bar
from fivegates.front.printable import printable
from fivegates.kernel import files
from fivegates.kernel.errors import BadFile
from fivegates.tale.proof.search import MOST_STATES

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@takes_game
@click.option("--json", "as_json", is_flag=True, help="Prints one JSON object.")
@click.option("--report", type=_FILE, metavar="FILE.html", help="Draws the maps, story and traps.")
@click.option(
    "--recordings",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Writes a recording of the walk to each ending and each trap.",
)
@click.option(
    "--fights",
    type=click.IntRange(0, 10_000),
    default=proving.FIGHTS,
    metavar="N",
    help=f"How often the skilled bot plays each fight; by default {proving.FIGHTS}.",
)
@click.option(
    "--states",
    type=click.IntRange(1),
    default=MOST_STATES,
    metavar="N",
    help=f"Gives up past this many; by default {MOST_STATES:,}.",
)
def prove(
    chosen: Chosen,
    as_json: bool,
    report: Path | None,
    recordings: Path | None,
    fights: int,
    states: int,
) -> None:
    """Says whether a tale can always be finished. Only the verdict `sound` exits with 0."""
    proving.demand_tale(chosen.game)
    with progress_bar(None, "Searching states") as progress:
        found = proving.Findings(chosen.game, chosen.packs, states, fights, progress)
    with progress_bar(None, "Walking to the endings and fights"):
        answer = found.as_dict()
    written = found.record(recordings) if recordings else {}
    if report:
        from fivegates.authoring.proof_report import page

        files.write(report, page(found).encode())
    if as_json:
        click.echo(json.dumps(answer | {"recordings": written}))
    else:
        click.echo("\n".join(map(printable, found.lines())))
    if found.verdict != "sound":
        raise BadFile("")

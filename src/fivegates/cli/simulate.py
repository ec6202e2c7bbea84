import shlex
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

import click

from fivegates.cli import lab_arguments as lab
from fivegates.cli.game_arguments import Chosen, takes_game
from fivegates.lab import vary
from fivegates.lab.findings import Findings
from fivegates.lab.simulation import Simulation

_CHARTED_RUNS = 300


@click.command()
@takes_game
@click.option(
    "--runs", type=click.IntRange(1), default=1000, show_default=True, metavar="N",
    help="How many seeds to play.",
)  # fmt: skip
@lab.plays_bots
@click.option(
    "--vary", "spans", multiple=True, metavar="PATH=A:B[:STEP]",
    help="A content number to sweep; at most two.",
)  # fmt: skip
@click.option("--report", metavar="FILE.html", help="Write a page with charts.")
@lab.json_option
def simulate(
    chosen: Chosen,
    runs: int,
    bot: str,
    seed: str,
    jobs: int | None,
    max_steps: int,
    cluster: str | None,
    spans: Sequence[str],
    report: str | None,
    as_json: bool,
) -> None:
    """Has bots play many seeds, and tells how they fared."""
    game, interrupted = chosen.game, False
    grid = vary.grid([vary.span(game, written) for written in spans])
    # What a user's bot prints must not land in the JSON.
    with redirect_stdout(sys.stderr):
        setup = lab.setup_for(chosen, bot, seed, max_steps)
        if report is not None:
            from fivegates.lab import report as page

            page.prepare(report)
            setup = setup._replace(charted=max(_CHARTED_RUNS // len(grid), 1))
        simulation = Simulation([vary.varied(game, values) for values in grid], setup)
        try:
            with (
                lab.workers_for(jobs, cluster) as workers,
                lab.progress_bar(runs * len(grid)) as bar,
            ):
                simulation.play(runs, workers, bar)
        except KeyboardInterrupt:
            interrupted = True
    findings = Findings(game, setup, grid, simulation.tallies, interrupted)
    watch = f"fivegates play {lab.game_as_typed()} --bot {shlex.quote(setup.bot)} --seed SEED"
    if as_json:
        lab.print_json(findings.to_dict())
    else:
        advice = [f"To watch one: {watch}"] if findings.total.runs and not spans else []
        # The answer comes last, where it cannot scroll away.
        lab.print_blocks([*findings.tables(), advice, [findings.headline(), *findings.verdict()]])
    if report is not None and findings.total.runs:
        page.write(findings, report)
        click.echo(f"Wrote {click.format_filename(report)}.", err=True)
    if interrupted:
        sys.exit(lab.INTERRUPTED)

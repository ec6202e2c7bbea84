import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

import click

from fivegates.cli import lab_arguments as lab
from fivegates.cli.game_arguments import Chosen, choose, takes_game
from fivegates.cli.progress import progress_bar
from fivegates.kernel.errors import BadUsage
from fivegates.kernel.shell import command_line
from fivegates.lab import vary
from fivegates.lab.batch import Variant
from fivegates.lab.bots import bot_named
from fivegates.lab.comparison import Comparison
from fivegates.lab.findings import Findings
from fivegates.lab.simulation import Simulation

_CHARTED_RUNS = 300
# Timing builds a view at every prompt, which costs several times the play itself.
_TIMED_LEAST, _TIMED_ONE_IN, _TIMED_MOST = 5, 50, 100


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
@click.option("--against", metavar="PACK", help="Another version, to play on the same seeds.")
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
    against: str | None,
    report: str | None,
    as_json: bool,
) -> None:
    """Has bots play many seeds, and tells how they fared."""
    game, interrupted = chosen.game, False
    grid = vary.grid([vary.span(game, written) for written in spans])
    if against is not None and spans:
        raise BadUsage("--against compares two versions and --vary many. Give one of them.")
    variants = [vary.varied(game, values) for values in grid]
    # What a user's bot prints must not land in the JSON.
    with redirect_stdout(sys.stderr):
        setup = lab.setup_for(chosen, bot, seed, max_steps)
        if not spans:
            timed = min(max(runs // _TIMED_ONE_IN, _TIMED_LEAST), _TIMED_MOST)
            setup = setup._replace(surveyed=True, timed=timed, paired=against is not None)
        if against is not None:
            other = choose(against, click.get_current_context().params["sets"], (), ()).game
            bot_named(other, setup.bot, setup.seed)
            variants.append(Variant.of(other))
        if report is not None:
            from fivegates.lab import report as page

            page.prepare(report)
            setup = setup._replace(charted=max(_CHARTED_RUNS // len(grid), 1))
        simulation = Simulation(variants, setup)
        try:
            with (
                lab.workers_for(jobs, cluster) as workers,
                progress_bar(runs * len(variants)) as bar,
            ):
                simulation.play(runs, workers, bar)
        except KeyboardInterrupt:
            interrupted = True
    tallies, comparison = simulation.tallies, None
    if against is not None and tallies[1].runs:
        comparison = Comparison(("this", against), *tallies)
    findings = Findings(game, setup, grid, tallies[: len(grid)], interrupted, comparison)
    watch = f"fivegates play {lab.game_as_typed()} --bot {command_line(setup.bot)} --seed SEED"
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

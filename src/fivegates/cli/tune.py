import math
import sys
from contextlib import redirect_stdout

import click

from fivegates.cli import lab_arguments as lab
from fivegates.cli.game_arguments import Chosen, takes_game
from fivegates.cli.progress import progress_bar
from fivegates.kernel.answer import Table
from fivegates.kernel.errors import BadUsage, Error
from fivegates.lab import vary
from fivegates.lab.tally import Tally
from fivegates.lab.tuning import Tuned, Tuner, most_runs, pack_line


@click.command()
@takes_game
@click.option("--vary", "written", required=True, metavar="PATH=A:B", help="The number to find.")
@click.option("--target", "wanted", required=True, metavar="X", help="Such as 0.8, or 80%.")
@click.option(
    "--metric", default="win_rate", show_default=True, metavar="NAME",
    help="Or the mean of score, steps or a statistic.",
)  # fmt: skip
@click.option(
    "--runs", type=click.IntRange(1), default=1000, show_default=True, metavar="N",
    help="The most seeds for one value.",
)  # fmt: skip
@lab.plays_bots
@lab.json_option
def tune(
    chosen: Chosen,
    written: str,
    wanted: str,
    metric: str,
    runs: int,
    bot: str,
    seed: str,
    jobs: int | None,
    max_steps: int,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Finds the value of a content number that gives a win rate, or a mean score or statistic."""
    game, metric = chosen.game, metric.strip().lower()
    span, target = vary.span(game, written), _target(wanted.strip(), metric)
    with redirect_stdout(sys.stderr):
        setup = lab.setup_for(chosen, bot, seed, max_steps)
        try:
            limit = most_runs(span, runs)
            click.echo(f"This may take up to {limit:,} runs, and usually takes fewer.", err=True)
            with lab.workers_for(jobs, cluster) as workers, progress_bar(limit) as bar:
                tuned = Tuner(game, setup, span, runs, workers, bar).find(metric, target)
        except KeyboardInterrupt:
            click.echo("Stopped before a value was found.", err=True)
            sys.exit(lab.INTERRUPTED)
    line = pack_line(game, span.path, tuned.value)
    least, most = tuned.fresh.interval(tuned.metric)
    confirmed = least <= target <= most
    if as_json:
        lab.print_json(
            {
                "path": span.path,
                "value": tuned.value,
                "win_rate": tuned.fresh.win_rate,
                "metric": tuned.metric,
                "target": target,
                "mean": tuned.fresh.mean(tuned.metric),
                "interval": (least, most),
                "runs": tuned.fresh.runs,
                "reached": tuned.reached,
                "confirmed": confirmed,
                "cliff": tuned.cliff
                and [
                    {"value": it, "mean": tuned.tried[it].mean(tuned.metric)} for it in tuned.cliff
                ],
                "most_runs": limit,
                "line": line,
            }
        )
    else:
        rows = [(str(value), *_measured(tuned, it)) for value, it in tuned.tried.items()]
        mean, interval, count = _measured(tuned, tuned.fresh)
        result = [f"{span.path} = {tuned.value} gives {mean} ({interval}) on {count} fresh seeds."]
        if tuned.cliff:
            before, after = (
                f"{_measured(tuned, tuned.tried[it])[0]} at {it}" for it in tuned.cliff
            )
            result.append(f"That is the edge of a cliff: {before}, and {after}.")
            finer = "Take shorter steps" if span.values.step > 1 else "Vary a finer number"
            result.append(f"Neither gives {_shown(tuned, target)}. {finer}.")
        elif tuned.reached and not confirmed:
            result.append(f"That misses {_shown(tuned, target)}, but no value tried came nearer.")
        headings = (span.path, tuned.metric.replace("_", " "), "95% interval", "runs")
        table = Table(f"{game.about.title}: values tried by the {setup.bot} bot", headings, rows)
        advice = ["Put this at the top of a content file in your pack:", line]
        lab.print_blocks([table, result, advice if tuned.reached and not tuned.cliff else []])
    if not tuned.reached:
        raise Error(
            f"The target {_shown(tuned, target)} is out of reach for {span.path} from "
            f"{span.values[0]} to {span.values[-1]}. Widen the range, or vary another number."
        )


def _target(written: str, metric: str) -> float:
    try:
        target = float(written.removesuffix("%")) / (100 if written.endswith("%") else 1)
    except ValueError:
        target = math.nan
    if not math.isfinite(target):
        raise BadUsage(f"--target takes a number, not {written!r}.")
    if metric == "win_rate" and not 0 <= target <= 1:
        raise BadUsage(f"A win rate is from 0 to 1, or 0% to 100%, not {written}.")
    return target


def _shown(tuned: Tuned, number: float) -> str:
    return f"{number:.1%}" if tuned.metric == "win_rate" else f"{number:,.2f}"


def _measured(tuned: Tuned, tally: Tally) -> tuple[str, str, str]:
    interval = " to ".join(_shown(tuned, end) for end in tally.interval(tuned.metric))
    return _shown(tuned, tally.mean(tuned.metric)), interval, f"{tally.runs:,}"

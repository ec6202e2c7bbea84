"""What the lab's commands share: who plays, where, and how progress and tables are shown."""

import json
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any

import click

from fivegates.cli.game_arguments import Chosen
from fivegates.front.printable import printable
from fivegates.kernel.answer import Table
from fivegates.kernel.errors import BadUsage
from fivegates.kernel.game import seed_text
from fivegates.kernel.shell import command_line
from fivegates.lab import workers
from fivegates.lab.batch import Setup
from fivegates.lab.bots import bot_named
from fivegates.lab.table import as_lines

INTERRUPTED = 130
_USUAL = Setup({})
# The most that a process pool can hold on Windows.
_MOST_JOBS = 61 if sys.platform == "win32" else 1024

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def plays_bots(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.option(
            "--bot", default=_USUAL.bot, metavar="NAME",
            help="skilled (the default), careless, random, search, or your own as module:name.",
        ),
        click.option("--seed", default=_USUAL.seed, metavar="S", help="Runs get S-0, S-1 and on."),
        click.option(
            "--jobs", type=click.IntRange(1, _MOST_JOBS), metavar="J",
            help="Processes; by default, one for each core.",
        ),
        click.option(
            "--max-steps", type=click.IntRange(1), default=_USUAL.max_steps, metavar="N",
            show_default=True, help="A longer run counts as unfinished.",
        ),
        click.option("--cluster", metavar="ADDRESS", help="A Dask scheduler to play on."),
    ]  # fmt: skip
    for option in reversed(options):
        command = option(command)
    return command


def setup_for(chosen: Chosen, bot: str, seed: str, max_steps: int) -> Setup:
    setup = Setup(chosen.options, bot.strip() if ":" in bot else bot.strip().lower())
    setup = setup._replace(seed=seed_text(seed), max_steps=max_steps)
    # A wrong name is told at once, not by every worker.
    bot_named(chosen.game, setup.bot, setup.seed)
    return setup


def workers_for(jobs: int | None, cluster: str | None) -> AbstractContextManager[workers.Workers]:
    if cluster is None:
        return workers.processes(jobs or min(workers.cores(), _MOST_JOBS))
    if jobs:
        raise BadUsage("A cluster has its own workers. Give --jobs or --cluster, not both.")
    return workers.cluster(cluster, lambda news: click.echo(printable(news), err=True))


def game_as_typed() -> str:
    """GAME with its --pack, --tweak and --set, to put in a command that is suggested."""
    given = click.get_current_context().params
    words = [given["game"]]
    for flag in ("pack", "tweak", "set"):
        for value in given[f"{flag}s"]:
            words += (f"--{flag}", value)
    return command_line(*words)


def print_json(found: dict[str, Any]) -> None:
    click.echo(json.dumps(found, indent=2))


def print_blocks(blocks: Iterable[Table | list[str]]) -> None:
    lines = (as_lines(block) if isinstance(block, Table) else block for block in blocks)
    click.echo("\n\n".join("\n".join(map(printable, each)) for each in lines if each))

import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fivegates import catalog
from fivegates.authoring.oversights import oversights
from fivegates.cli.game_arguments import Chosen, choose, game_flags
from fivegates.cli.progress import progress_bar
from fivegates.front.printable import printable
from fivegates.kernel.errors import BadFile, BadUsage
from fivegates.kernel.shell import command_line
from fivegates.packs.faults import ContentFaults
from fivegates.packs.pack import read_pack
from fivegates.packs.resolve import check_own
from fivegates.packs.storage import MANIFEST

# The prover and the bots are imported only when they are wanted, which keeps --static quick.
if TYPE_CHECKING:
    from fivegates.authoring.check import Playtest


@click.command()
@click.argument("game", metavar="DIR")
@game_flags
@click.option("--static", is_flag=True, help="Only the faults that need no play and no proof.")
@click.option(
    "--seconds", type=click.FloatRange(0), default=20, show_default=True, metavar="S",
    help="The processor time after which bots stop.",
)  # fmt: skip
def check(
    game: str,
    sets: Sequence[str],
    packs: Sequence[str],
    tweaks: Sequence[str],
    static: bool,
    seconds: float,
) -> None:
    """Lists every fault in a pack as file:line: message, then has bots play it briefly."""
    is_id = game.strip().lower() in catalog.game_ids()
    try:
        chosen = choose(game if is_id else Path(game), sets, packs, tweaks)
        if is_id:
            check_own(catalog.blueprint(game))
    except ContentFaults as faults:
        _say(str(faults).split("\n"))
        raise _failure(game, faults.count, faults.hold_back) from None
    sources = [source for path in chosen.packs for source in read_pack(path).sources]
    if overlooked := [*oversights(chosen.game), *(it for each in sources for it in each.warnings)]:
        _say(str(ContentFaults(overlooked, sources)).split("\n"))
    if static:
        _say([f"{game}: no faults that show without play."])
        return
    _prove(game, chosen)
    _play(game, chosen, Path(packs[-1] if packs else game) / MANIFEST, seconds)


def _prove(game: str, chosen: Chosen) -> None:
    from fivegates.authoring import proving

    if proving.is_tale(chosen.game):
        with progress_bar(None, "Searching states") as progress:
            found = proving.Findings(chosen.game, chosen.packs, plays=0, progress=progress)
        _say([found.headline(), *found.faults()])
        if found.verdict == "stuck":
            raise _failure(game, len(found.proof.traps))


def _play(game: str, chosen: Chosen, place: Path, seconds: float) -> None:
    from fivegates.authoring.check import STEPS, UNTRIED, Playtest, plans, playtest

    planned, until, tried = plans(chosen.game, chosen.options), time.process_time() + seconds, []
    with progress_bar(len(planned)) as bar:
        for trial, bot, seed, _ in planned:
            unplayed = Playtest(bot, seed, trial.options, UNTRIED)
            in_time = time.process_time() < until
            tried.append(playtest(trial, bot, seed, until) if in_time else unplayed)
            if bar:
                bar(1)
    if failed := {test.failure.partition(" (seed ")[0]: test for test in tried if test.failure}:
        # What stops every run from starting takes no particular bot or seed to see.
        repeats = len(failed) > 1 or _starts(chosen)
        _say([f"{place}:1: {it.failure}{_repeat(it) * repeats}" for it in failed.values()])
        raise _failure(game, len(failed))
    lines = [
        f"{game}: no faults. Bots played briefly; a run over {STEPS} steps is left unfinished:"
    ]
    played = [test for plan, test in zip(planned, tried, strict=True) if not plan.option]
    for bot in chosen.game.bot_names:
        outcomes = Counter(test.outcome for test in played if test.bot == bot)
        lines.append(f"  {bot}: {', '.join(f'{n} {word}' for word, n in outcomes.most_common())}")
    missed: dict[str, list[str]] = {}
    for plan, test in zip(planned, tried, strict=True):
        if plan.option and test.outcome == UNTRIED:
            missed.setdefault(plan.option, []).append(str(test.options[plan.option]))
    lines += (f"  {name}, not tried: {', '.join(values)}" for name, values in missed.items())
    if any(test.outcome == UNTRIED for test in tried):
        lines.append(f"Play stopped after {seconds:g} seconds. To try the rest, raise --seconds.")
    _say(lines)


def _starts(chosen: Chosen) -> bool:
    """False if the game itself says why it cannot."""
    try:
        chosen.game.start(0, **chosen.options)
    except Exception as error:
        return not isinstance(error, BadUsage)
    return True


def _repeat(test: "Playtest") -> str:
    sets = (word for name, value in test.options.items() for word in ("--set", f"{name}={value}"))
    flags = command_line("--bot", test.bot, "--seed", str(test.seed), *sets)
    return f"; seen in play with {flags}"


def _failure(game: str, count: int, hold_back: bool = False) -> BadFile:
    faults, these = ("fault", "it is") if count == 1 else ("faults", "they are")
    waiting = f" Further checks wait until {these} mended." if hold_back else ""
    return BadFile(f"{game}: {count} {faults}.{waiting}")


def _say(lines: list[str]) -> None:
    click.echo("\n".join(map(printable, lines)))

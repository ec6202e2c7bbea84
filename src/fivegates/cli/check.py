from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from fivegates import catalog
from fivegates.authoring.check import STEPS, Playtest, openings, oversights, playtests
from fivegates.cli.game_arguments import choose, game_flags
from fivegates.front.printable import printable
from fivegates.kernel.errors import BadFile
from fivegates.packs.faults import ContentFaults
from fivegates.packs.pack import read_pack
from fivegates.packs.shelf import MANIFEST


@click.command()
@click.argument("game", metavar="DIR")
@game_flags
def check(game: str, sets: Sequence[str], packs: Sequence[str], tweaks: Sequence[str]) -> None:
    """Lists every fault in a pack as file:line: message, then has bots play it briefly."""
    is_id = game.strip().lower() in catalog.game_ids()
    try:
        chosen = choose(game if is_id else Path(game), sets, packs, tweaks)
    except ContentFaults as faults:
        _say(str(faults).split("\n"))
        raise _failure(game, faults.count) from None
    if overlooked := oversights(chosen.game):
        sources = [source for path in chosen.packs for source in read_pack(path).sources]
        _say(str(ContentFaults(overlooked, sources)).split("\n"))
    played = list(playtests(chosen.game, chosen.options))
    tried = [*played, *openings(chosen.game, chosen.options)]
    if failed := {test.failure.partition(" (seed ")[0]: test for test in tried if test.failure}:
        place = Path(packs[-1] if packs else game) / MANIFEST
        _say([f"{place}:1: {test.failure}; {_repeat(test)}" for test in failed.values()])
        raise _failure(game, len(failed))
    lines = [
        f"{game}: no faults. Bots played briefly; a run over {STEPS} steps is left unfinished:"
    ]
    for bot in chosen.game.bot_names:
        outcomes = Counter(test.outcome for test in played if test.bot == bot)
        lines.append(f"  {bot}: {', '.join(f'{n} {word}' for word, n in outcomes.most_common())}")
    _say(lines)


def _repeat(test: Playtest) -> str:
    sets = "".join(f" --set {name}={value}" for name, value in test.options.items())
    return f"seen in play with --bot {test.bot} --seed {test.seed}{sets}"


def _failure(game: str, count: int) -> BadFile:
    return BadFile(f"{game}: {count} {'fault' if count == 1 else 'faults'}.")


def _say(lines: list[str]) -> None:
    click.echo("\n".join(map(printable, lines)))

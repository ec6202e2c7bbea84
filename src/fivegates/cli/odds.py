import sys
from contextlib import redirect_stdout
from typing import Any

import click

from fivegates import catalog
from fivegates.cli import lab_arguments as lab
from fivegates.cli.game_arguments import Chosen, takes_game
from fivegates.cli.progress import progress_bar
from fivegates.kernel.errors import BadFile, BadUsage
from fivegates.kernel.odds import Unsolvable
from fivegates.kernel.run import Run
from fivegates.lab.batch import MAX_STEPS
from fivegates.lab.encounter import Encounter
from fivegates.lab.intervals import between, wilson


@click.command()
@takes_game
@click.option("--encounter", metavar="ID", help="One fight of any game. A wrong id lists them.")
@click.option("--from", "save", metavar="SAVE", help="Has the party in a save fight it.")
@click.option(
    "--bot", metavar="NAME", help="Plays it with this bot, even if it could be solved.",
)  # fmt: skip
@click.option(
    "--runs", type=click.IntRange(1), default=200, show_default=True, metavar="N",
    help="How often a bot plays it.",
)  # fmt: skip
@click.option("--seed", default="0", metavar="S", help="For the party's start, and a bot's runs.")
@lab.json_option
def odds(
    chosen: Chosen,
    encounter: str | None,
    save: str | None,
    bot: str | None,
    runs: int,
    seed: str,
    as_json: bool,
) -> None:
    """Works out exact chances, by playing every branch of the dice."""
    if encounter is None:
        if save is not None or bot is not None:
            raise BadUsage("--from and --bot go with --encounter ID.")
        _whole_game(chosen, as_json)
        return
    with redirect_stdout(sys.stderr):
        fight = Encounter(_resumed(chosen, save) if save else _begun(chosen, seed), encounter)
        facts, lines = _one_fight(chosen, fight, bot, runs, seed)
    party = f"in {save}" if save else f"as it sets out on seed {seed}"
    held = f", with {', '.join(names)}" if (names := fight.holdings()) else ""
    if as_json:
        lab.print_json({"game": chosen.game.id, "encounter": fight.id, **facts})
    else:
        lab.print_blocks([[f"{fight.id}, against the party {party}{held}", *lines]])


def _begun(chosen: Chosen, seed: str) -> Run:
    return chosen.game.start(seed, **chosen.options)


def _resumed(chosen: Chosen, save: str) -> Run:
    """In the game as it is named now, so that a save can try out an edited pack or a tweak."""
    if chosen.options:
        raise BadUsage("A save has its own options. Give --from or --set, not both.")
    saved = catalog.resume(save)
    if saved.game.id != chosen.game.id:
        raise BadUsage(f"{save} is a save of {saved.game.id}, not of {chosen.game.id}.")
    changes = chosen.game.changes
    if not (changes.packs or changes.tweaks):
        return saved
    try:
        return chosen.game.restore(saved.snapshot())
    except BadFile as error:
        raise BadFile(f"{save} does not fit these packs and tweaks: {error}.") from None


def _one_fight(
    chosen: Chosen, fight: Encounter, bot: str | None, runs: int, seed: str
) -> tuple[dict[str, Any], list[str]]:
    if bot is None and (win := fight.exact()) is not None:
        facts = {"method": "exact", "win": win, "interval": (win, win)}
        return facts, [f"Exact: the best play wins with a chance of {win:.6f}"]
    setup = lab.setup_for(chosen, bot or "skilled", seed, MAX_STEPS)
    with progress_bar(runs) as bar:
        found = fight.estimate(setup, runs, bar)
    win, interval = found.won / runs, wilson(found.won, runs)
    lines = [
        f"Estimated: the {setup.bot} bot wins {win:.1%} of {runs:,} tries "
        f"(95% interval {between(interval)})"
    ]
    if undecided := runs - found.won - found.lost:
        lines.append(f"{undecided:,} were left undecided, and count as not won")
    return {
        "method": "bot",
        "bot": setup.bot,
        "win": win,
        "interval": interval,
        **found._asdict(),
    }, lines


def _whole_game(chosen: Chosen, as_json: bool) -> None:
    game = chosen.game
    try:
        if game.blueprint.odds is None:
            raise Unsolvable(f"{game.about.title} has too many states for exact odds.")
        answer = game.blueprint.odds(game, chosen.options)
    except Unsolvable as error:
        estimate = f"fivegates simulate {lab.game_as_typed()}"
        advice = f"For one fight, add --encounter ID. For an estimate, run: {estimate}"
        raise Unsolvable(f"{error} {advice}") from None
    if as_json:
        lab.print_json({"game": game.id, **answer.facts})
    else:
        lab.print_blocks([[f"{game.about.title}: exact odds"], *answer.tables])

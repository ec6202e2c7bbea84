"""Compares today's code with release 0.1.0, step by step, on runs that the release's bots played.

The release's runs are kept in the user's cache folder, so only the first comparison plays them.
"""

import sys
from collections import Counter

import click
from released import compare, plans


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(plans.GAMES))
@click.option("--runs", default=20, show_default=True, help="How many of each game.")
@click.option("--run", "only", type=int, multiple=True, help="Just the run with this number.")
@click.option("--remix", is_flag=True, help="Play under random packs and tweaks.")
@click.option("--practice", default="", help="Just practice runs whose encounter starts so.")
@click.option("--start/--no-start", default=True, help="Play each run from its start.")
@click.option("--saves/--no-saves", default=True, help="Go on from each of the release's saves.")
@click.option("--show", default=3, show_default=True, help="Differences to print for each game.")
def main(
    games: tuple[str, ...],
    runs: int,
    only: tuple[int, ...],
    remix: bool,
    practice: str,
    start: bool,
    saves: bool,
    show: int,
) -> None:
    failed = False
    for game in games or plans.GAMES:
        chosen = plans.plans(game, only or range(runs))
        chosen = [it for it in chosen if it.options.get("practice", "").startswith(practice)]
        chosen = plans.remixes(game, [it.seed for it in chosen]) if remix else chosen
        wrong, excused, steps, saved = [], Counter[str](), 0, 0
        for released in compare.played(chosen):
            found = compare.differences(released, start, saves)
            steps += len(released.steps[1:])
            if released.failure:
                where = f"{game} run {released.plan.seed}, step {len(released.steps)}"
                print(f"{where}: the release itself failed: {released.failure}", flush=True)
            saved += len(released.saves) * saves
            excused.update({it.excuse for it in found if it.excuse})
            if unexcused := [it for it in found if not it.excuse]:
                wrong.append(released.plan.seed)
                if len(wrong) <= show:
                    print(unexcused[0].report, flush=True)
        verdict = f"{len(wrong)} DIFFER: {wrong}" if wrong else "none differs"
        print(f"{game}: {len(chosen)} runs, {steps} steps, {saved} saves; {verdict}", flush=True)
        for cause, count in excused.items():
            print(f"  {count} excused from a corrected result on: {cause}")
        failed |= bool(wrong)
    sys.exit(failed)


if __name__ == "__main__":
    main()

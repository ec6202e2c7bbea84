"""The campaign's balance in one table: python tools/campaign_figures.py --runs 200

Other arguments are as for `fivegates simulate`. Each hero has seeds of their own, since a
world that is hard for one is hard for all, and the intervals take runs to be independent.
"""

import click

import fivegates
from fivegates.cli import lab_arguments as lab
from fivegates.cli.game_arguments import choose, game_flags
from fivegates.cli.progress import progress_bar
from fivegates.kernel.answer import Table
from fivegates.lab import questions
from fivegates.lab.batch import Setup, Variant
from fivegates.lab.intervals import between
from fivegates.lab.simulation import Simulation
from fivegates.lab.tally import Tally

OWN_BOTS = {"first": "campaign_figures:FirstCommand", "picks": "campaign_figures:SearchesPicks"}

BUILDS = {
    "warrior": {
        "butcher": ["gash", "whirl", "rip", "red_feast"],
        "berserker": ["reckless", "war_cry", "last_stand", "headtaker"],
        "brawler": ["shove", "skull_crack", "elbows"],
    },
    "sorcerer": {
        "pyre": ["kindle", "flashover", "wildfire", "cauterise"],
        "winter": ["frostbite", "glacier", "ice_mail"],
        "storm": ["arc", "siphon", "overload", "thunderclap"],
    },
    "paladin": {
        "bastion": ["bulwark", "shield_slam", "aegis", "rebuke"],
        "judge": ["accuse", "smite", "verdict", "false_dawn"],
        "martyr": ["briar_oath", "lay_hands", "penance"],
    },
}


class FirstCommand:
    """`skilled`, but for battles and duels, where it plays the first command listed."""

    def __init__(self, game, seed):
        self.skilled = game.bot("skilled", seed)

    def choose(self, run):
        if run.scene_type.name in ("battle", "duel"):
            return run.commands()[0]
        return self.skilled.choose(run)


class SearchesPicks:
    """`skilled`, but for techniques and relics on offer, which `search-skilled` picks."""

    def __init__(self, game, seed):
        self.skilled, self.search = game.bot("skilled", seed), game.bot("search-skilled", seed)

    def choose(self, run):
        command = self.skilled.choose(run)
        is_offer = command.startswith(("take ", "learn ")) and "skip" in run.commands()
        return self.search.choose(run) if is_offer else command


def share(part, whole):
    return f"{part / whole:.0%}" if whole else "-"


def rate(tally):
    return f"{tally.win_rate:.1%} ({between(tally.interval())})"


def figures(skilled, lair):
    facts, lost = skilled.survey.to_dict(), skilled.outcomes["lost"]
    stays, pace = facts["stays"], facts["pace"]
    for name, stay in sorted(stays.items(), key=lambda it: -it[1]["lost"]):
        if stay["lost"]:
            yield f"Share of deaths: {name}", share(stay["lost"], lost)
    if stay := stays.get(lair):
        yield f"Wins with life under 35% before {lair}", share(stay["won_low_before"], stay["won"])
        yield f"Gold unspent at {lair}", share(stay["gold_unspent"], stay["gold_earned"])
    else:
        yield f"No run reached {lair!r}; see --lair", "-"
    yield "Turn-based prompts with one legal command", share(pace["forced"], pace["prompts"])
    yield "Minutes of a win, estimated", f"{pace['minutes_of_a_win'] or 0:.0f}"
    yield "Further minutes to read every choice once", f"{pace['reading_of_a_win'] or 0:.0f}"


def extremes(tally, game):
    """Of the techniques and relics, counted once a run, those always taken and those never."""
    taught = {f"skills.{key}" for it in game.content.heroes.values() for key in it.techniques}
    things = tally.survey.to_dict()["things"]
    things = [it for it in things if it["kind"] == "relic" or it["path"] in taught]
    for word, part in (("always", 1), ("never", 0)):
        for it in things:
            if it["taken"] == part * it["offered"]:
                yield f"picks {word} takes {it['name']}", f"offered in {it['offered']} runs"


def builds(options, seed, runs, workers):
    """`skilled`, offered only the techniques of one build."""
    with progress_bar(runs * sum(map(len, BUILDS.values()))) as bar:
        for hero, own in BUILDS.items():
            for name, techniques in own.items():
                narrowed = fivegates.load(
                    "campaign", tweaks={f"heroes.{hero}.techniques": techniques}
                )
                setup = Setup({**options, "hero": hero}, "skilled", seed)
                [tally] = Simulation([Variant.of(narrowed)], setup).play(runs, workers, bar)
                yield f"skilled wins as {hero}, {name}", rate(tally)


@click.command(help=__doc__)
@game_flags
@click.option("--runs", default=500, help="For each bot, shared among the heroes.")
@click.option("--seed", default="figures")
@click.option("--jobs", type=int)
@click.option("--bots", default="skilled,first,careless,random", help="Of these and picks.")
@click.option("--lair", default="The Lair", help="The name of the last place.")
@click.option("--tables", is_flag=True, help="Also the skilled bot's places, relics and skills.")
@click.option("--builds", "per_build", default=0, help="Runs for each of the nine builds.")
def main(sets, packs, tweaks, runs, seed, jobs, bots, lair, tables, per_build):
    game, options, *_ = choose("campaign", sets, packs, tweaks)
    picks = next(it.choices for it in game.options if it.name == "hero")
    heroes = [options["hero"]] if "hero" in options else [it.value for it in picks]
    each, names = max(runs // len(heroes), 1), bots.split(",") if bots else []
    rows, blocks = [], []
    with (
        lab.workers_for(jobs, None) as workers,
        progress_bar(each * len(heroes) * len(names)) as bar,
    ):
        for name in names:
            total, followed = Tally(), name == "skilled"
            for hero in heroes:
                setup = Setup({**options, "hero": hero}, OWN_BOTS.get(name, name), f"{seed}-{hero}")
                setup = setup._replace(surveyed=followed or name == "picks", timed=3 * followed)
                [tally] = Simulation([Variant.of(game)], setup).play(each, workers, bar)
                total += tally
                rows += [(f"skilled wins as {hero}", rate(tally))] * followed
            rows.append((f"{name} wins", rate(total)))
            rows += extremes(total, game) if name == "picks" else ()
            if followed:
                rows += figures(total, lair)
                blocks += questions.tables(total.survey.to_dict(), total.runs) if tables else ()
    if per_build:
        with lab.workers_for(jobs, None) as workers:
            rows += builds(options, seed, per_build, workers)
    title = f"{game.about.title}: {each} seeds for each hero and bot"
    lab.print_blocks([*(it for it in blocks if it.rows), Table(title, (), rows)])


if __name__ == "__main__":
    main()

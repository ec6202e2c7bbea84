"""A step of the caves and a tick of the cat: today's code against release 0.1.0.

Each version has a process of its own. They take turns at the same commands, which the release's
bot chose, so only the rules are timed. Then they take turns at the same batches of `simulate`,
where each one's own bot plays. Arguments pick games: `bench_release.py cat`.
"""

import json
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from ratios import report

import fivegates
from fivegates import catalog
from fivegates.lab import batch

ROUNDS = 31
RUNS = 4
SIMULATED_RUNS = 100
CASES = (
    ("a step of the caves", "caves", {"hero": "warrior"}),
    ("a step of the caves, with the wizard", "caves", {"hero": "wizard"}),
    ("a tick of the cat", "cat", {"goal": 1}),
)
SIMULATED = (("cat", 1.5), ("campaign", 1.5))


@cache
def loaded(game):
    """The campaign in its first edition, which is all that the release has."""
    if game == "campaign" and hasattr(catalog, "load_edition"):
        return catalog.load_edition(1, game)
    return fivegates.load(game)


def replay(runs):
    """The seconds that their steps took, and how they ended."""
    seconds, ends = 0.0, []
    for game, seed, options, commands in runs:
        run = loaded(game).start(seed, **options)
        start = time.process_time()
        for command in commands:
            run.step(command)
        seconds += time.process_time() - start
        ends.append((run.outcome, run.score, run.dice.state))
    return seconds, ends


def simulate(game, number):
    """The seconds that `simulate` spends on its run of that number, and all that it tallies."""
    variant, start = batch.Variant.of(loaded(game)), time.process_time()
    tally, _ = batch.play(variant, batch.Setup({}), range(number, number + 1))
    seconds, told = time.process_time() - start, tally.to_dict()
    # The campaign now counts more kinds of thing, so only its course can be compared.
    return seconds, [told["score"], told["steps"]] if game == "campaign" else told


def serve():
    for line in sys.stdin:
        job, *arguments = json.loads(line)
        print(json.dumps({"replay": replay, "simulate": simulate}[job](*arguments)), flush=True)


def ask(server, job):
    print(json.dumps(job), file=server.stdin, flush=True)
    return json.loads(server.stdout.readline())


def timed(what, jobs, today, release, unlike=None):
    """Today's seconds and the release's, for each job. Jobs that end differently stop the
    benchmark, unless there is a list to note them in."""
    pairs = []
    for turn, job in enumerate(jobs):
        order = (today, release) if turn % 2 else (release, today)
        answers = {server: ask(server, job) for server in order}
        (own, own_ends), (peer, peer_ends) = answers[today], answers[release]
        if own_ends != peer_ends:
            if unlike is None:
                sys.exit(f"The two played {what} differently: see tools/compare_release.py.")
            unlike.append(job)
        pairs.append((own, peer))
    return pairs


def bench_simulate(game, target, today, release):
    """Over all runs together, so that loading the game and filling caches count too."""
    jobs = [("simulate", game, number) for number in range(SIMULATED_RUNS)]
    unlike = []
    own, peer = map(sum, zip(*timed(game, jobs, today, release, unlike), strict=True))
    figure = (
        f"{peer / own:.2f}x the release's speed ({own:.1f} s against {peer:.1f} s);"
        f" {len(unlike)} went differently"
    )
    met = peer / own >= target and not unlike
    report(f"simulate {game}, {SIMULATED_RUNS} runs", figure, f"{target}x, all alike", met)


def bench(what, runs, today, release):
    pairs = timed(what, [("replay", runs)] * ROUNDS, today, release)
    steps = sum(len(commands) for *_, commands in runs)
    own, peer = (statistics.median(it) / steps * 1e6 for it in zip(*pairs, strict=True))
    low, ratio, high = statistics.quantiles(now / then for now, then in pairs)
    figure = (
        f"{ratio:.2f}x the release's cost ({own:.1f} µs against {peer:.1f} µs;"
        f" half of the rounds within {low:.2f}x to {high:.2f}x)"
    )
    report(what, figure, "1x at most", round(ratio, 2) <= 1)


def main(games):
    sys.path.insert(0, str(Path(__file__).parents[1] / "tools"))
    from released import compare, plans, process

    command = [sys.executable, __file__, "serve"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as servers:
        today, release = (
            servers.enter_context(subprocess.Popen(command, env=env, **pipes))
            for env in (None, process.environment())
        )
        for what, game, options in CASES:
            if games and game not in games:
                continue
            chosen = [plans.Plan(game, seed, options=options) for seed in range(RUNS)]
            runs = [
                (game, it.plan.seed, options, [step.command for step in it.steps[1:]])
                for it in compare.played(chosen)
            ]
            bench(what, runs, today, release)
        for game, target in SIMULATED:
            if not games or game in games:
                bench_simulate(game, target, today, release)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["serve"] else main(sys.argv[1:])

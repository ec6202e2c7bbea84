"""Caves-v0 beside NetHack and MiniGrid; `make_vec` and `simulate` with two jobs beside one.

The games differ: NetHack is far deeper and its observations larger. The ratios tell what a step
costs a learner, not which engine is better. The peers go in an environment of their own, which
the first run makes under build/.
"""

import random
import subprocess
import sys
import time
import venv
from itertools import cycle, islice
from pathlib import Path

from ratios import report, turn_about

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / "build" / "bench-lab"
PYTHON = HOME / ("Scripts" if sys.platform == "win32" else "bin") / "python"
PEERS = ("nle==1.3.0", "minigrid==3.3.0")

OURS, NETHACK, MINIGRID = "fivegates/Caves-v0", "NetHackScore-v0", "MiniGrid-MultiRoom-N6-v0"
GAMES, STEPS, ROUNDS = 20, 500, 150
VECTOR, VECTOR_STEPS = 64, 200
ONE_JOB_SECONDS = 25


def make(name):
    """All three are stepped through the same wrappers, with Gymnasium's checker off."""
    import gymnasium
    from gymnasium.wrappers import OrderEnforcing, TimeLimit

    return TimeLimit(OrderEnforcing(gymnasium.make(name).unwrapped), 100_000)


def skilled_game(env, seed):
    """A whole game as the seed, its options and its actions. Warriors and wizards take turns."""
    options, actions = {"hero": ("warrior", "wizard")[seed % 2]}, []
    env.reset(seed=seed, options=options)
    run = env.unwrapped.run
    bot = run.game.bot("skilled", seed)
    while not run.outcome:
        command = bot.choose(run)
        if command == "explore":
            # It has no action, so the hero takes the step that exploring would, or waits.
            trial = run.copy()
            trial.step(command)
            command = trial.scene.facing if trial.scene.tile != run.scene.tile else "rest"
        actions.append(env.unwrapped.action_for(command))
        env.step(actions[-1])
    return seed, options, actions


def replaying(env, games):
    """Yields after each step."""
    for seed, options, actions in cycle(games):
        env.reset(seed=seed, options=options)
        for action in actions:
            over = env.step(action)[2]
            yield
        assert over


def at_random(env):
    """The peers have no skilled player. Their actions are drawn beforehand too."""
    actions = random.Random(0).choices(range(env.action_space.n), k=100_003)
    env.reset(seed=0)
    for action in cycle(actions):
        _, _, over, cut, _ = env.step(action)
        if over or cut:
            env.reset()
        yield


def environments():
    """Steps a second of processor time, resets counted. Short turns even out any drift."""
    import minigrid  # noqa: F401
    import nle  # noqa: F401

    import fivegates.gym  # noqa: F401

    env = make(OURS)
    games = [skilled_game(env, seed) for seed in range(GAMES)]
    players = [replaying(env, games), at_random(make(NETHACK)), at_random(make(MINIGRID))]
    seconds = [0.0] * len(players)
    for _ in range(ROUNDS):
        for index, player in enumerate(players):
            began = time.process_time()
            for _ in islice(player, STEPS):
                pass
            seconds[index] += time.process_time() - began
    ours, *peers = (STEPS * ROUNDS / it for it in seconds)
    for name, peer, target in zip((NETHACK, MINIGRID), peers, (1, 3), strict=True):
        figure = f"{ours / peer:.2f}x ({ours:,.0f} and {peer:,.0f} a second)"
        report(
            f"whole games of Caves-v0 against {name}", figure, f"{target}x", ours / peer >= target
        )


def vectors():
    """By the wall clock, with random legal actions, once the jobs have started."""
    import numpy as np

    from fivegates.gym import make_vec

    def player(envs):
        luck, masks = np.random.default_rng(0), [envs.reset(seed=0)[1]["action_mask"]]

        def play():
            for _ in range(VECTOR_STEPS):
                actions = (luck.random(masks[0].shape) * masks[0]).argmax(axis=1)
                masks[0] = envs.step(actions)[4]["action_mask"]

        return play

    for name in (OURS, "fivegates/Caves-v1"):
        both = [make_vec(name, VECTOR, jobs) for jobs in (1, 2)]
        one, two = turn_about(*map(player, both), rounds=5, clock=time.perf_counter)
        for envs in both:
            envs.close()
        figure = f"{one / two:.2f}x ({VECTOR * VECTOR_STEPS / two:,.0f} steps a second)"
        report(
            f"make_vec of {VECTOR} {name}, two jobs against one", figure, "1.7x", one / two >= 1.7
        )


def simulate(runs, jobs):
    """The whole command by the wall clock, start-up included."""
    command = [sys.executable, "-m", "fivegates", "simulate", "caves", f"--runs={runs}"]
    began = time.perf_counter()
    subprocess.run([*command, f"--jobs={jobs}"], check=True, capture_output=True)
    return time.perf_counter() - began


def jobs():
    runs = 8
    while (seconds := simulate(runs, 1)) < ONE_JOB_SECONDS / 4:
        runs *= 2
    runs = round(runs * ONE_JOB_SECONDS / seconds)
    one, two = turn_about(
        lambda: simulate(runs, 1), lambda: simulate(runs, 2), rounds=3, clock=time.perf_counter
    )
    figure = f"{one / two:.2f}x ({runs} runs in {two:.1f} s and {one:.1f} s)"
    report("simulate caves, two jobs against one", figure, "1.7x", one / two >= 1.7)


def survey():
    """What following the party costs, with one run in 50 timed, as `simulate` has it."""
    import fivegates
    from fivegates.lab.batch import Setup, Variant, play

    plain, followed = Setup({}), Setup({}, surveyed=True, timed=1)
    for game in ("castle", "caves", "cat"):
        variant = Variant.of(fivegates.load(game))
        play(variant, followed, range(1))
        rounds = [
            [cpu(play, variant, setup, range(number, number + 1)) for setup in (plain, followed)]
            for number in range(50)
        ]
        without, with_it = map(sum, zip(*rounds, strict=True))
        figure = f"{with_it / without:.2f}x the cost of play alone"
        report(f"simulate {game}, following the party", figure, "1.3x", with_it <= 1.3 * without)


def cpu(job, *arguments):
    began = time.process_time()
    job(*arguments)
    return time.process_time() - began


def install_peers():
    wanted = " ".join(PEERS) + (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    stamp = HOME / "installed"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    print(f"Installing {' and '.join(PEERS)} in {HOME}; this happens once.", flush=True)
    venv.create(HOME, clear=True, symlinks=sys.platform != "win32", with_pip=True)
    pip = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    subprocess.run([*pip, "-e", f"{ROOT}[rl]", *PEERS], check=True)
    stamp.write_text(wanted, encoding="utf-8")


if __name__ == "__main__":
    parts = sys.argv[1:] or ["environments", "vectors", "jobs", "survey"]
    if "environments" in parts:
        if Path(sys.prefix).resolve() == HOME.resolve():
            environments()
        else:
            install_peers()
            subprocess.run([PYTHON, __file__, "environments"], check=True)
    if "vectors" in parts:
        vectors()
    if "jobs" in parts:
        jobs()
    if "survey" in parts:
        survey()

"""Caves-v0 beside NetHack and MiniGrid, and `simulate` with two jobs beside one.

The games differ: NetHack is far deeper and its observations larger. The ratios tell what a step
costs a learner, not which engine is better. The peers go in an environment of their own, which
the first run makes under build/.
"""

import random
import subprocess
import sys
import time
import venv
from functools import cache
from pathlib import Path

from ratios import report, turn_about

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / "build" / "bench-lab"
PYTHON = HOME / ("Scripts" if sys.platform == "win32" else "bin") / "python"
PEERS = ("nle==1.3.0", "minigrid==3.3.0")

OURS, NETHACK, MINIGRID = "fivegates/Caves-v0", "NetHackScore-v0", "MiniGrid-MultiRoom-N6-v0"
STEPS, RESETS, ROUNDS = 500, 3, 150
ONE_JOB_SECONDS = 25


@cache
def allowed(mask):
    return [action for action, legal in enumerate(mask) if legal]


class Learner:
    """Plays at random in an environment as `gymnasium.make` gives it, wrappers included."""

    def __init__(self, name):
        import gymnasium

        self.env, self.dice = gymnasium.make(name), random.Random(0)
        self.actions = range(self.env.action_space.n)
        self.info = self.env.reset(seed=0)[1]

    def step(self):
        """The seconds of CPU that `STEPS` steps take, less any resets between them."""
        began, resetting = time.process_time(), 0.0
        for _ in range(STEPS):
            # An illegal action would cost Fivegates nothing, so it takes only legal ones.
            mask = self.info.get("action_mask")
            action = self.dice.choice(self.actions if mask is None else allowed(mask.tobytes()))
            _, _, over, cut, self.info = self.env.step(action)
            if over or cut:
                paused = time.process_time()
                self.info = self.env.reset()[1]
                resetting += time.process_time() - paused
        return time.process_time() - began - resetting

    def reset(self):
        began = time.process_time()
        for _ in range(RESETS):
            self.info = self.env.reset()[1]
        return time.process_time() - began


def rates(count, *jobs):
    """Each job's count a second over all rounds. Short turns even out the machine's own drift."""
    rounds = [[job() for job in jobs] for _ in range(ROUNDS)]
    return [count * ROUNDS / sum(taken) for taken in zip(*rounds, strict=True)]


def environments():
    import minigrid  # noqa: F401
    import nle  # noqa: F401

    import fivegates.gym  # noqa: F401

    learners = [Learner(name) for name in (OURS, NETHACK, MINIGRID)]
    ours, *peers = rates(STEPS, *(learner.step for learner in learners))
    for name, peer, target in zip((NETHACK, MINIGRID), peers, (1.5, 3), strict=True):
        figure = f"{ours / peer:.2f}x ({ours:,.0f} and {peer:,.0f} a second)"
        report(f"Caves-v0 steps against {name}", figure, f"{target}x", ours / peer >= target)
    ours, peer = rates(RESETS, learners[0].reset, learners[1].reset)
    figure = f"{ours / peer:.2f}x ({ours:,.0f} and {peer:,.0f} a second)"
    report(f"Caves-v0 resets against {NETHACK}", figure, "1x", ours >= peer)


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
    parts = sys.argv[1:] or ["environments", "jobs"]
    if "environments" in parts:
        if Path(sys.prefix).resolve() == HOME.resolve():
            environments()
        else:
            install_peers()
            subprocess.run([PYTHON, __file__, "environments"], check=True)
    if "jobs" in parts:
        jobs()

"""`check` on examples/lost-bell: `--static` against a load, and all of it against release 0.1.0.

Each is a whole process, timed by the processor time that it used. Each version checks the example
as it shipped it. Steps are counted in a further run, so that counting costs the timed ones nothing.
"""

import io
import os
import subprocess
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path

from ratios import report, turn_about

ROOT = Path(__file__).resolve().parents[1]
PACK = "examples/lost-bell"
COUNTING = """
import atexit, sys
from fivegates.cli import main
from fivegates.kit.trial import Trial

play, steps = Trial.play, [0]

def counted(*arguments):
    for run, command in play(*arguments):
        steps[0] += bool(command)
        yield run, command

Trial.play = counted
atexit.register(lambda: print(steps[0]))
sys.argv = ["fivegates", "check", sys.argv[1]]
main()
"""


def python(*arguments, env=None):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout


def children():
    times = os.times()
    return times.children_user + times.children_system


def main(folder):
    sys.path.insert(0, str(ROOT / "tools"))
    from released import process

    archive = ["git", "-C", ROOT, "archive", "--format=zip", process.COMMIT, PACK]
    zipfile.ZipFile(io.BytesIO(subprocess.check_output(archive))).extractall(folder)
    versions = (ROOT / PACK, None), (folder / PACK, process.environment())
    # These also compile what the timed runs import.
    steps, old_steps = (
        int(python("-c", COUNTING, pack, env=env).split()[-1]) for pack, env in versions
    )
    check = partial(python, "-m", "fivegates", "check")
    load = partial(python, "-c", "import fivegates, sys; fivegates.load(sys.argv[1])", ROOT / PACK)
    static, loaded = turn_about(
        partial(check, ROOT / PACK, "--static"), load, rounds=7, clock=children
    )
    figure = f"{static / loaded:.2f}x ({static:.2f} s against {loaded:.2f} s)"
    report("check --static against a load", figure, "under 2x", static < 2 * loaded)
    own, peer = turn_about(
        *(partial(check, pack, env=env) for pack, env in versions), rounds=3, clock=children
    )
    figure = (
        f"{peer / own:.2f}x the release's speed ({own:.1f} s for {steps:,} steps, "
        f"against {peer:.1f} s for {old_steps:,})"
    )
    report("check", figure, "2x, with no fewer steps", peer >= 2 * own and steps >= old_steps)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

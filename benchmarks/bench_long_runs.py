"""Each game for ten times a usual run, through the controller: late in the run against early."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from ratios import report, turn_about

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "release"))
from test_long_runs import FRAME_SECONDS, LAPS, MOST_MEMORY_GROWTH, MOST_SAVE_GROWTH, PLANS, LongRun

MOST_SLOWING = 1.3


def compare(what, early, late, unit, most):
    figure = f"{late / early:.2f}x ({late:,.0f} {unit} late against {early:,.0f} early)"
    report(what, figure, f"{most}x at most", late <= most * early)


def autosave(session):
    session.saved_at = -1
    session.save()


def bench(game, folder):
    long = LongRun(game, PLANS[game], folder)
    steps, sizes, autosaves = [], [], []
    for _ in range(LAPS):
        seconds, size = long.play(long.plan.lap)
        steps.append(seconds * 1e6)
        sizes.append(size)
        autosaves += turn_about(partial(autosave, long.page.session), rounds=3)
    over = f"{game}, over {long.run.steps:,} steps"
    compare(f"a step of {over}", *long.early_and_late(steps), "µs", MOST_SLOWING)
    compare(f"a save of {over}", *long.early_and_late(sizes), "bytes", MOST_SAVE_GROWTH)
    early, late = long.early_and_late(autosaves)
    figure = (
        f"{late * 1000:.1f} ms late against {early * 1000:.1f} early,"
        f" ending with {len(long.page.recorder.dump()) // 1000:,} kB of recording"
    )
    report(f"an autosave of {game}", figure, "a frame at most", late <= FRAME_SECONDS)
    (grown, recording), traced = long.memory_growth(), long.plan.traced
    figure = f"{grown:+,} bytes, besides {recording / traced:.0f} bytes a step of recording"
    what = f"memory of {game}, over {traced:,} steps more"
    report(what, figure, f"{MOST_MEMORY_GROWTH:,} at most", grown <= MOST_MEMORY_GROWTH)


if __name__ == "__main__":
    for game in sys.argv[1:] or PLANS:
        with tempfile.TemporaryDirectory() as home:
            bench(game, Path(home))

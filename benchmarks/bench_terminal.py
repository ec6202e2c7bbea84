"""The terminal front end: how soon it shows, and how little it writes. Needs a POSIX terminal."""

import os
import resource
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from ratios import report, turn_about

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from pseudo_terminal import PseudoTerminal, play

BARE = """
import blessed
terminal = blessed.Terminal()
with terminal.fullscreen(), terminal.cbreak(), terminal.hidden_cursor():
    print(terminal.home + terminal.bold("help"), flush=True)
    terminal.inkey()
"""


def first_frame(start):
    """Runs until the frame's last word has been written."""
    with start() as terminal:
        terminal.skim_to(b"help")


def children_seconds():
    """Processor time, which other load on the machine does not stretch."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def bench_first_frame():
    # The peer would otherwise wait for answers that this terminal never gives.
    bare = partial(PseudoTerminal, sys.executable, "-c", BARE, BLESSED_QUERY_TIMEOUT_SECONDS="0")
    games = ("castle", "party", "dragon", "caves", "cat", "campaign", "ferry")
    starts = [bare, *(partial(play, game) for game in games)]
    peer, *ours = turn_about(*(partial(first_frame, s) for s in starts), clock=children_seconds)
    for game, seconds in zip(games, ours, strict=True):
        figure = f"{seconds / peer:.2f}x a bare blessed program's {peer * 1000:.0f} ms"
        report(f"first frame of {game}", figure, "2x at most", seconds <= 2 * peer)


def bench_step():
    with play("dragon", "--set", "levels=false") as terminal:
        for text in ("1 Play", "What do you say?"):
            terminal.until(text)
            terminal.look()
            terminal.type("\r")
        terminal.until("PL")
        sizes = []
        for key in "ssssddwaws":
            time.sleep(0.3)
            terminal.read(0)
            before, start = len(terminal.sent), terminal.find("PL")
            terminal.type(key)
            time.sleep(0.3)
            terminal.read(0)
            if terminal.find("PL") != start:
                sizes.append(len(terminal.sent) - before)
    figure = f"{min(sizes)} to {max(sizes)} bytes in true colour, over {len(sizes)} steps"
    report("a step in the dragon's first room", figure, "under 300", max(sizes) < 300)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FIVEGATES_HOME"] = home
        # An install has compiled modules, as blessed does. The first round writes them for both.
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(home, "compiled"))
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        bench_first_frame()
        bench_step()

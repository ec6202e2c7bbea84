"""An autosave at step 20,000 against one at step 200, in a folder and in a browser's storage."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from ratios import report

import fivegates
from fivegates.front.controller import Controller
from fivegates.front.home.folder import FolderStore
from fivegates.front.web.store import BrowserStore
from fivegates.installed import GAMES

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from web.local_storage import Storage

EARLY, LATE = 200, 20_000
ROUNDS, STEPS_BETWEEN = 100, 2
# What two runs at the same step differ by.
NOISE = 1.1
FIGHTERS = ("hero", "monsters.troll", "monsters.gelfling", "monsters.belf")
# Runs that do not end.
RUNS = {
    "castle": ({f"{each}.hits": 10**6 for each in FIGHTERS}, {}),
    "caves": ({}, {"sandbox": True}),
}


class Player:
    def __init__(self, run, store, steps):
        controller = Controller(GAMES, store)
        controller.open_run(run)
        self.session, self.bot = controller.desk.pages[-1].session, run.game.bot()
        while self.session.run.steps < steps:
            self.autosave_after(20)

    def autosave_after(self, steps):
        session = self.session
        for _ in range(steps):
            session.recorder.step(self.bot.choose(session.run))
        start = time.process_time()
        assert session.save()
        return time.process_time() - start


def bench(game_id, place, new_store):
    tweaks, options = RUNS[game_id]
    run = fivegates.load(game_id, tweaks=tweaks).start(0, **options)
    older = Player(run, new_store("late"), LATE)
    # A crowded cave makes a larger save at any step, so the young run starts from the same place.
    twin = run.copy()
    twin.steps = 0
    players = [Player(twin, new_store("early"), EARLY), older]
    rounds = [[each.autosave_after(STEPS_BETWEEN) for each in players] for _ in range(ROUNDS)]
    early, late = map(statistics.median, zip(*rounds, strict=True))
    what = f"an autosave of {game_id} in {place}, step {LATE:,} against {EARLY}"
    figure = f"{late / early:.2f}x ({late * 1000:.2f} ms against {early * 1000:.2f})"
    report(what, figure, f"{NOISE}x at most", late <= NOISE * early)


if __name__ == "__main__":
    for game in RUNS:
        with tempfile.TemporaryDirectory() as home:
            bench(game, "a folder", lambda name, home=home: FolderStore(Path(home, name)))
        bench(game, "a browser's store", lambda name: BrowserStore(Storage(), name))

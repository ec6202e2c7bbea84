"""One run of each game, ten times as long as usual. `bench_long_runs.py` times the same runs."""

import gc
import time
import tracemalloc
from functools import lru_cache
from statistics import mean
from typing import NamedTuple

import msgspec
import pytest

import fivegates
from fivegates.front.controller import Controller
from fivegates.front.home.folder import FolderStore
from fivegates.installed import GAMES
from fivegates.kernel import replay, save
from fivegates.kernel.view import WAYS
from fivegates.scenes.crawl import state
from fivegates.scenes.crawl.scene import Crawl
from fivegates.scenes.duel.content import Multipliers
from fivegates.scenes.duel.view import FORECASTS_KEPT
from fivegates.scenes.journey.scene import Journey

LAPS = 10
KEY_SECONDS = 0.1
FRAME_SECONDS = 1 / 60
MOST_SAVE_GROWTH = 1.15
MOST_MEMORY_GROWTH = 16_000
"""Bytes. A reading swings by less with what is in play."""
_CACHE = type(lru_cache(int))


class Plan(NamedTuple):
    lap: int
    """At least the steps of the skilled bot's usual run."""
    shown: int
    """The steps at the end of each lap that get a view, which costs far more than a step."""
    traced: int
    """The steps over which memory is compared."""
    tweaks: dict
    options: dict
    bot: str = "skilled"
    opening: int = 1
    """The laps to leave out: caches fill in them, and the heroes gather what they can carry."""


_STURDY = {f"monsters.{kind}.hits": 3000 for kind in ("troll", "gelfling", "belf")}
PLANS = {
    # These three are finite: the campaign stalls before its dragon, and the others fight for long.
    "campaign": Plan(4000, 100, 3000, {"threat.night_per_point": 10**6}, {}),
    "castle": Plan(1000, 50, 3000, {"hero.hits": 10**6, **_STURDY}, {}),
    "dragon": Plan(1000, 100, 3000, {"hero.hp": 10**6, "enemies.dragon.hp": 10**6}, {}, "careless"),
    # A spell is known for good, so the save grows until the catalogue's last, at level 30.
    "party": Plan(300, 60, 300, {}, {"goal": 999, "team": "brannoc,orrin,aurel"}, opening=4),
    "caves": Plan(1000, 200, 2500, {}, {"sandbox": True}),
    "cat": Plan(9600, 600, 6000, {"cat.lives": 10**5}, {"goal": 99}),
}


class LongRun:
    """A bot at the real controller. Every step is recorded, and autosaved to a folder."""

    def __init__(self, game_id, plan, folder):
        self.plan = plan
        game = fivegates.load(game_id, tweaks=plan.tweaks)
        self.run, self.bot = game.start(seed=0, **plan.options), game.bot(plan.bot, 0)
        self.controller = Controller(GAMES, FolderStore(folder))
        self.controller.open_run(self.run)
        self.page = self.controller.desk.pages[-1]

    def play(self, steps):
        """Returns the mean seconds of a shown step, less the bot's, and the mean size of a save."""
        run, end, seconds, sizes = self.run, self.run.steps + steps, [], []
        while run.steps < end:
            command = self._choose()
            if end - run.steps > self.plan.shown:
                self._step_unseen(command)
            else:
                start = time.process_time()
                self._step_shown(command)
                seconds.append(time.process_time() - start)
            self.controller.take_events()
            if run.steps % (self.plan.lap // 50) == 0:
                sizes.append(len(save.dump(run)))
        assert run.outcome is None
        assert not self.controller.desk.notice
        return mean(seconds), mean(sizes)

    def _choose(self):
        scene = self.run.scene
        if isinstance(scene, Journey) and scene.gates == 5 and not scene.picking(self.run):
            shunned = [site.at for site in scene.open_sites()] + scene.danger_spots(self.run)
            (x, y), commands = scene.at, self.run.commands()
            ways = [way for way, (dx, dy) in WAYS.items() if (x + dx, y + dy) not in shunned]
            return self.bot.dice.pick([way for way in ways if way in commands])
        return self.bot.choose(self.run)

    def _step_shown(self, command):
        clock = self.page.view().clock
        if not clock or command != clock.command:
            self.page.act(command)
        self.controller.tick(self.controller.wait() if clock else KEY_SECONDS)

    def _step_unseen(self, command):
        self.page.recorder.step(command)
        self.page.stepped()
        self.page.session.tick(FRAME_SECONDS, live=True)

    def early_and_late(self, laps):
        return mean(laps[self.plan.opening :][:3]), mean(laps[-3:])

    def memory_growth(self):
        """Plays on, and returns the bytes gained apart from the recording, and the recording's."""
        tracemalloc.start()
        try:
            # What replaces an object from before tracing began would count as growth.
            self.play(self.plan.traced)
            before, _ = self._memory()
            self.play(self.plan.traced)
            after, recording = self._memory()
        finally:
            tracemalloc.stop()
        return after - before, recording

    def _memory(self):
        """Traced bytes apart from the recording, and those of the recording, which this drops."""
        _empty_bounded_caches()
        if isinstance(scene := self.run.scene, Crawl):
            # What a visit works out about its tiles lasts until the next cave.
            scene.begin_visit(self.run)
        if (log := self.controller.desk.log).maxlen:
            log.clear()
        whole = _traced()
        self.run.history.clear()
        self.page.recorder.chapters[:] = [replay.Chapter(msgspec.Raw(b"null"), self.run.steps)]
        self.page.session.autosave._recording._mark = None  # Its file starts over too.
        rest = _traced()
        return rest, whole - rest


def _empty_bounded_caches():
    """They may take longer than any run to reach their limits."""
    for each in gc.get_objects():
        if type(each) is _CACHE and each.cache_info().maxsize:
            each.cache_clear()
        elif type(each) is state.Visit:
            for kept in (each.waves, each.sights):
                assert len(kept) <= state.KEPT
                kept.clear()
        elif type(each) is Multipliers:
            assert len(each.forecasts) <= FORECASTS_KEPT
            each.forecasts.clear()


def _traced():
    gc.collect()
    return tracemalloc.get_traced_memory()[0]


@pytest.mark.sweep
@pytest.mark.parametrize("game_id", PLANS)
def test_nothing_but_the_recording_grows_in_a_long_run(game_id, home):
    # Only the clock needs many views, or the cat's full crowd.
    plan, thinned = PLANS[game_id], {"monsters.most": 15} if game_id == "cat" else {}
    plan = plan._replace(shown=plan.shown // 5, tweaks=plan.tweaks | thinned)
    long = LongRun(game_id, plan, home)
    early, late = long.early_and_late([long.play(plan.lap)[1] for _ in range(LAPS)])
    assert late <= early * MOST_SAVE_GROWTH
    assert long.memory_growth()[0] <= MOST_MEMORY_GROWTH

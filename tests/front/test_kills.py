"""A process plays through the real controller and is killed at random, over and over."""

import json
import os
import random
import signal
import time
from functools import cache

import pytest
from front.driving import unopened
from msgspec.structs import replace
from playing import finish

import fivegates
from fivegates import catalog
from fivegates.front.home import saves, scores
from fivegates.front.home.folder import FolderStore
from fivegates.front.home.settings_file import SettingsFile
from fivegates.kernel import playback, replay

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

GAME = fivegates.load("castle")
KILLS_IN_A_HOME = 25


@cache
def script(seed):
    """The commands of a whole run, and the digest before each and at the end."""
    run = GAME.start(seed)
    commands, digests = finish(run.copy()).history, [run.digest()]
    for command in commands:
        run.step(command)
        digests.append(run.digest())
    return commands, digests


def play_for_ever(store, trial, tell):
    """Tells of each thing once the game has taken it as kept."""
    hands = random.Random(trial)
    while True:
        controller = unopened(store)
        going = [each for each in saves.listed(store) if not each.cover.slot]
        if going:
            controller.open_save(going[0].name)
        else:
            controller.open_run(GAME.start(hands.randrange(10**9)))
        desk, run, page = controller.desk, controller.run, controller.desk.pages[-1]
        for command in script(run.seed)[0][run.steps :][: hands.randint(1, 30)]:
            page.act(command)
            if run.outcome:
                tell("score", run.digest(), run.score)
                tell("run", run.seed, run.steps)
                break
            assert page.session.save()
            tell("run", run.seed, run.steps)
            if hands.random() < 0.2:
                page.session.save_slot("Slot")
                tell("slot", "", page.session.cover().time, run.seed, run.steps)
            if hands.random() < 0.2:
                count = int(desk.stored.name.removeprefix("Player") or 0) + 1
                desk.change(replace(desk.stored, name=f"Player{count}"))
                tell("settings", "", count)
            assert desk.notice in ("", "Saved as Slot.")
        controller.close()


def killed(store, trial):
    """What the process told before it died."""
    listen, report = os.pipe()
    if (child := os.fork()) == 0:
        try:
            play_for_ever(
                store, trial, lambda *it: os.write(report, f"{json.dumps(it)}\n".encode())
            )
        finally:
            os._exit(1)
    os.close(report)
    moments = random.Random(trial)
    with os.fdopen(listen, "rb") as pipe:
        lines = [pipe.readline() for _ in range(moments.randrange(25))]
        time.sleep(moments.uniform(0, 0.02))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        return [json.loads(line) for line in lines + pipe.readlines()]


@cache
def recorded(data):
    """A recording's seed and length. It holds every step from the first."""
    recording = replay.parse(data)
    seed = json.loads(bytes(recording.chapters[0].state))["seed"]
    verdict = playback.verify(recording, GAME)
    assert (verdict.differs, verdict.digest) == (None, script(seed)[1][verdict.steps])
    return seed, verdict.steps


def assert_kept(store, told):
    in_recordings = {}
    for seed, steps in (recorded(store.read(name)) for name in store.names("recordings")):
        in_recordings[seed] = max(steps, in_recordings.get(seed, 0))
    reached = {seed: n for seed, n in in_recordings.items() if n == len(script(seed)[0])}
    slots = []
    for each in saves.listed(store):
        run, cover, _, warning = saves.open_save(store, each.name, catalog.load_changed)
        assert (warning, run.digest()) == ("", script(run.seed)[1][run.steps])
        if cover.slot:
            slots.append((cover.time, run.seed, run.steps))
        else:
            reached[run.seed] = max(run.steps, reached.get(run.seed, 0))
    board, settings = scores.board(store, "castle"), SettingsFile(store)
    assert (board.faults, settings.fault) == ([], "")
    for (kind, key), facts in told.items():
        if kind == "run":
            assert min(reached[key], in_recordings[key]) >= facts[0]
        elif kind == "slot":
            ((when, *place),) = slots
            assert place == facts[1:] or when >= facts[0]
        elif kind == "settings":
            assert int(settings.settings.name.removeprefix("Player")) >= facts[0]
        elif key not in [each.run for each in board.scores]:
            assert board.scores[scores.KEPT - 1].score >= facts[0]


def assert_kills_lose_nothing(home, trials, monkeypatch):
    monkeypatch.setattr(replay, "CHAPTER_STEPS", 7)
    told = {}
    for trial in trials:
        for kind, key, *facts in killed(FolderStore(home), trial):
            told[kind, key] = facts
        assert_kept(FolderStore(home), told)
    return {kind for kind, _ in told}


def test_a_few_kills_lose_nothing_that_was_called_saved(home, monkeypatch):
    assert "run" in assert_kills_lose_nothing(home, range(8), monkeypatch)


@pytest.mark.sweep
@pytest.mark.parametrize("first", range(0, 1000, KILLS_IN_A_HOME))
def test_a_thousand_kills_lose_nothing_that_was_called_saved(home, monkeypatch, first):
    kinds = assert_kills_lose_nothing(home, range(first, first + KILLS_IN_A_HOME), monkeypatch)
    assert kinds == {"run", "slot", "settings", "score"}

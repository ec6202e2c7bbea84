import json
import os
import random

import pytest
from front.driving import pick, playing, saves_in, tap
from playing import cli, finish

import fivegates
from fivegates.front.controller import Controller
from fivegates.front.home import saves
from fivegates.front.home.store import MemoryStore
from fivegates.installed import GAMES
from fivegates.kernel import playback, replay
from fivegates.scenes.rooms.scene import Rooms

KEYS = [
    *"wasdfuptgrbxemio?l.[]123",
    *["up", "down", "left", "right", "enter", "space"] * 6,
    *["escape"] * 3,
    "tab",
]


@pytest.fixture
def short_chapters(monkeypatch):
    monkeypatch.setattr(replay, "CHAPTER_STEPS", 10)


def recorded(seed=5):
    run = finish(fivegates.load("castle").start(seed))
    return run, json.loads(replay.Recorder.of_history(run).dump())


def parsed(document):
    return replay.parse(json.dumps(document).encode())


def watching(document, game, store=None):
    controller = Controller(GAMES, store or MemoryStore())
    controller.open_replay(playback.Playback(parsed(document), game))
    return controller


@pytest.mark.parametrize("releases", [False, True])
@pytest.mark.parametrize("game_id", fivegates.game_ids())
def test_random_keys_and_clicks_always_give_a_replay_that_verifies(game_id, releases):
    hands, store, game = random.Random(releases), MemoryStore(), fivegates.load(game_id)
    controller = Controller(GAMES, store, pace=0.25)
    controller.releases = releases
    controller.open_launcher()
    for _ in range(500):
        if controller.run is None:
            controller.open_run(game.start(hands.randrange(99)))
        key = hands.choice(KEYS)
        (controller.release if hands.random() < 0.2 else controller.press)(key)
        if hands.random() < 0.05:
            controller.click(hands.randrange(-1, 40), hands.randrange(-1, 22))
        controller.tick(hands.choice((0.0, 0.02, 0.12, 0.6)))
        controller.screen()
    controller.close()
    steps = 0
    for name in store.names("recordings"):
        verdict = playback.verify(replay.parse(store.read(name)), game)
        assert verdict.differs is None
        steps += verdict.steps
    assert steps > 10


def test_verify_names_the_first_step_that_differs(tmp_path, short_chapters):
    run, document = recorded()
    (path := tmp_path / "run.json").write_text(json.dumps(document))
    assert f"all {run.steps} steps match" in cli("replay", path, "--verify").stdout
    chapter = document["chapters"][1]
    chapter["checks"] = chapter["checks"][:8] + "zzzz" + chapter["checks"][12:]
    for changed, reason in [
        ({}, "the file is damaged"),
        ({"content": "other"}, "content has changed"),
    ]:
        path.write_text(json.dumps(document | changed))
        checked = cli("replay", path, "--verify")
        assert checked.returncode == 1
        assert "first differs at step 13" in checked.stderr
        assert reason in checked.stderr


def test_under_changed_content_a_replay_goes_from_snapshot_to_snapshot(short_chapters):
    run, document = recorded()
    controller = watching(document, fivegates.load("castle", tweaks={"treasure.most": 5}))
    assert "skips to the next snapshot" in controller.screen().notice
    while controller.wait() is not None:
        controller.tick(1)
    assert controller.run.digest() == run.digest()


def test_a_replay_pauses_steps_seeks_and_changes_speed(short_chapters):
    run, document = recorded()
    controller = watching(document, run.game)
    controller.tick(1)
    assert controller.run.steps == 1
    tap(controller, "space", ".", ".")
    controller.tick(60)
    assert controller.run.steps == 3
    tap(controller, *["right"] * 9, "left")
    steps = 3 + 8 * (run.steps // 20)
    assert controller.run.digest() == finish(run.game.start(5), steps=steps).digest()
    tap(controller, "up", "up")
    controller.press("space")
    controller.tick(0)
    assert "speed 4x" in controller.screen().status
    assert controller.wait() == 1 / 4 / (1 if controller.run.view().clock else 3)


def test_help_in_a_replay_lists_the_replays_keys_and_not_the_games():
    run, document = recorded()
    controller = watching(document, run.game)
    tap(controller, "?")
    text = str(controller.screen().dialog)
    assert "skip ahead" in text and "take over" in text
    assert "north" not in text


def test_the_viewer_can_take_over_and_the_run_stays_unranked():
    run, document = recorded()
    store = MemoryStore()
    controller = watching(document, run.game, store)
    tap(controller, "space", ".", "t")
    controller.close()
    (name,) = saves_in(store)
    taken = saves.open_save(store, name, GAMES.load_changed).run
    assert (taken.steps, taken.ranked) == (1, False)


def test_plain_mode_shows_a_replay_and_takes_its_words(tmp_path):
    run, document = recorded()
    (path := tmp_path / "run.json").write_text(json.dumps(document))
    shown = cli("replay", path, "--ui", "plain", "--pace", 0, typed="seek 20\nstep 2\n").stdout
    assert f"step 22 of {run.steps}, paused" in shown
    assert shown.splitlines()[-1].startswith(f"You {run.outcome}")


def test_a_bot_shown_playing_can_be_recorded(tmp_path):
    path = tmp_path / "bot.json"
    flags = ("--ui", "plain", "--pace", 0, "--seed", 5, "--record", path)
    assert cli("play", "castle", "--bot", "skilled", *flags).stdout.splitlines()[-1][:4] == "You "
    assert recorded()[0].digest() in cli("replay", path, "--verify").stdout


def test_a_recording_that_lags_its_save_goes_on_from_a_new_snapshot():
    store = MemoryStore()
    controller = playing(fivegates.load("castle").start(5), store)
    controller.close()
    (name,) = store.names("recordings")
    stale = store.read(name)
    for _ in range(2):
        store.write(name, stale)
        controller = Controller(GAMES, store, pace=0)
        controller.open_launcher()
        pick(controller, "Continue")
        tap(controller, "enter")
        run = controller.run
        controller.close()
    verdict = playback.verify(replay.parse(store.read(name)), run.game)
    assert (verdict.differs, verdict.digest) == (None, run.digest())


def test_an_unexpected_error_keeps_the_last_save_and_writes_a_replay_of_it(monkeypatch):
    def broken(self, run, command):
        run.score = -1
        raise ZeroDivisionError("made up")

    store = MemoryStore()
    controller = playing(fivegates.load("castle").start(5), store, pace=0)
    controller.tick(0)
    controller.tick(5)
    good, game = controller.run.digest(), controller.run.game
    monkeypatch.setattr(Rooms, "apply", broken)
    with pytest.raises(ZeroDivisionError) as raised:
        tap(controller, "enter")
    told = str(controller.abandon(raised.value))
    controller.close()
    assert saves.open_save(store, saves_in(store)[0], GAMES.load_changed).run.digest() == good
    (name,) = (name for name in store.names("crashes") if name.endswith(".json"))
    assert name in told
    with pytest.raises(fivegates.Error, match=r"Step \d+ .*ZeroDivisionError"):
        playback.verify(replay.parse(store.read(name)), game)


def test_replay_with_no_file_takes_the_recording_written_last(home):
    (home / "recordings").mkdir(parents=True)
    for name, seed, written in (("a", 1, 10), ("b", 2, 30), ("c", 3, 20)):
        recorded(seed)[0].save_recording(path := home / "recordings" / f"{name}.json")
        os.utime(path, (written, written))
    assert recorded(2)[0].digest() in cli("replay", "--verify").stdout

import errno
import itertools
import json
import os
import pathlib
import signal
import subprocess
import sys

import pytest
from front.driving import labels_of, launched, look, pick, playing, saves_in, tap, unopened
from playing import cli, finish

import fivegates
from fivegates import catalog
from fivegates.front.home import saves
from fivegates.front.home.autosave import Autosave
from fivegates.front.home.folder import FolderStore
from fivegates.front.home.store import MemoryStore
from fivegates.kernel import documents, files, playback, replay, save


def castle(steps=0, seed=5):
    return finish(fivegates.load("castle").start(seed), steps=steps)


def latest(store):
    return saves.open_save(store, saves.listed(store)[0].name, catalog.load_changed)


def written(store, *step_counts):
    kept = Autosave(store, castle())
    for steps in step_counts:
        play_to(kept, steps)
        kept.write(save.SaveSummary())
    return kept


def play_to(autosave, steps):
    for command in castle(steps).history[autosave.recorder.run.steps :]:
        autosave.recorder.step(command)


def test_a_run_is_autosaved_within_seconds_of_a_move():
    store = MemoryStore()
    controller = playing(castle(), store, pace=0)
    controller.tick(0)
    look(controller)
    controller.tick(controller.wait())
    assert latest(store).run.digest() == controller.run.digest()
    assert controller.wait() is None


def test_the_launcher_continues_a_run_left_in_mid_fight():
    store, run = MemoryStore(), castle(1)
    assert playing(run, store).close() == "Saved. To go on: fivegates resume"
    controller = launched(store)
    pick(controller, "Continue")
    assert controller.run.view().scene == "swings"
    assert controller.run.digest() == run.digest()


def test_a_run_that_ends_leaves_its_recording_and_no_save():
    store = MemoryStore()
    playing(castle(), store).close()
    controller = launched(store, pace=0)
    pick(controller, "Continue")
    while not controller.run.outcome:
        tap(controller, "enter")
    assert store.names("saves") == []
    (name,) = store.names("recordings")
    verdict = playback.verify(replay.parse(store.read(name)), controller.run.game)
    assert verdict == (controller.run.steps, None, "", controller.run.digest(), 0)


def test_a_named_slot_outlives_the_run_and_is_replaced_by_its_name():
    store = MemoryStore()
    controller = playing(castle(), store, pace=0)
    for _ in range(2):
        tap(controller, "tab")
        pick(controller, "Save under a name")
        tap(controller, *"../x", "enter")
    slot_digest = controller.run.digest()
    while not controller.run.outcome:
        tap(controller, "enter")
    (name,) = saves_in(store)
    assert ".." not in name
    assert (latest(store).cover.slot, latest(store).run.digest()) == ("../x", slot_digest)


def test_saves_can_be_deleted_from_the_launcher():
    store = MemoryStore()
    written(store, 1, 2)
    controller = launched(store)
    pick(controller, "Saved runs", "Castle", "Delete", "Delete")
    assert store.names("saves") == []
    assert "Continue" not in labels_of(controller)


def test_a_damaged_save_falls_back_says_so_and_stays_untouched():
    store = MemoryStore()
    name = written(store, 1, 2).name
    store.write(name, damaged := store.read(name)[:50])
    controller = launched(store, pace=0)
    pick(controller, "Continue")
    assert controller.run.steps == 1
    assert "damaged, so this is the one before it" in controller.screen().notice
    while not controller.run.outcome:
        tap(controller, "enter")
    assert store.read(name) == damaged


def test_unreadable_files_never_block_the_launcher(home):
    store = FolderStore(home)
    written(store, 3)
    for name in ("saves/empty.json", "scores/castle.json", "settings.toml"):
        store.write(name, b"\xff\x00[")
    (home / "saves/folder.json").mkdir()
    controller = launched(store)
    pick(controller, "Continue")
    assert controller.run.steps == 3


def test_two_games_that_resume_one_save_both_keep_their_runs(home):
    store = FolderStore(home)
    written(store, 1)
    first, second = launched(store, pace=0), launched(store)
    pick(first, "Continue")
    pick(second, "Continue")
    first.tick(0)
    second.tick(0)
    second.tick(1)
    digests = {first.run.digest(), second.run.digest()}
    first.close(), second.close()
    kept = {fivegates.resume(home / name).digest() for name in saves_in(store)}
    assert kept == digests
    assert len(kept) == 2


def test_a_full_disk_warns_and_play_goes_on(home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    controller = playing(castle(), FolderStore(home), pace=0)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        controller.tick(0)
        controller.tick(5)
        assert "The run is not saved" in controller.screen().notice
        assert "No space left" in controller.screen().notice
        steps = controller.run.steps
        tap(controller, "enter", "q")
        assert labels_of(controller) == ["Cancel", "Leave anyway"]
    assert controller.run.steps > steps
    digest = controller.run.digest()
    controller.close()
    assert latest(FolderStore(home)).run.digest() == digest


def test_a_home_that_cannot_be_written_still_lets_a_game_be_finished(home):
    home.write_text("a file where the folder should be")
    played = cli("play", "castle", "--ui", "plain", "--pace", 0, typed="\n" * 500)
    assert played.returncode == 0
    assert "Cannot write" in played.stdout + played.stderr
    assert played.stdout.splitlines()[-1].startswith(("You won", "You lost"))


class Failing:
    """Counts every call that a write makes to the disk, and fails the chosen one."""

    def __init__(self, patch, at):
        self.calls, self.at = 0, at
        for owner, name in [(os, "fsync"), *((pathlib.Path, it) for it in ("mkdir", "replace"))]:
            patch.setattr(owner, name, self.wrapped(getattr(owner, name)))
        real_open = self.wrapped(pathlib.Path.open)
        patch.setattr(pathlib.Path, "open", lambda path, mode: self.stream(real_open(path, mode)))

    def wrapped(self, call, before=lambda *arguments: None):
        def maybe(*arguments, **keywords):
            self.calls += 1
            if self.calls == self.at:
                before(*arguments)
                raise OSError(errno.EIO, "Input/output error")
            return call(*arguments, **keywords)

        return maybe

    def stream(self, real):
        failing = self

        class Stream:
            write = staticmethod(failing.wrapped(real.write, lambda data: real.write(data[:40])))
            flush = staticmethod(failing.wrapped(real.flush))
            read, fileno = real.read, real.fileno

            def __enter__(self):
                return self

            def __exit__(self, *error):
                real.close()

        return Stream()


def test_a_failure_at_any_step_of_a_write_loses_only_that_write(tmp_path):
    outcomes = []
    for at in range(1, 100):
        store = FolderStore(tmp_path / str(at))
        play_to(kept := written(store, 1, 2), 3)
        with pytest.MonkeyPatch.context() as patch:
            failing = Failing(patch, at)
            try:
                kept.write(save.SaveSummary(time=1))
                outcomes.append(3)
            except fivegates.BadFile:
                outcomes.append(2)
        opened = latest(store)
        assert (opened.run.steps, opened.warning) == (outcomes[-1], "")
        assert not list(store.root.rglob("*.tmp"))
        play_to(kept, 4)
        kept.write(save.SaveSummary(time=2))
        assert latest(store).run.steps == 4
        recording = replay.parse(store.read(saves.recording_name(kept.name)))
        assert playback.verify(recording, castle().game)[:2] == (4, None)
        if failing.calls < at:
            break
    assert outcomes.count(2) >= 5
    assert outcomes[-1] == 3


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_saves_the_run(home, number):
    command = [sys.executable, "-m", "fivegates", "play", "castle", "--ui", "plain", "--pace", "0"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*command, "--seed", "5"], text=True, **pipes) as process:
        process.stdin.write("\n\n\n")
        process.stdin.flush()
        next(line for line in process.stdout if "Wander" in line)
        process.send_signal(number)
        assert process.wait(60) == 0
        assert process.stderr.read() == ""
    assert latest(FolderStore(home)).run.view().scene == "rooms"


def test_the_end_of_input_saves_and_resume_goes_on_to_the_same_ending():
    flags = ("--ui", "plain", "--pace", 0)
    whole = cli("play", "castle", "--seed", 5, *flags, typed="\n" * 500).stdout
    assert "Saved" in cli("play", "castle", "--seed", 5, *flags, typed="\n" * 4).stdout
    assert cli("resume", *flags, typed="\n" * 500).stdout.splitlines()[-1] == whole.splitlines()[-1]


@pytest.mark.parametrize("seed", [0, -1, 2**64, "night owl", "\x1b[2J", "é\udcff"])
def test_seeds_round_trip(tmp_path, seed):
    game = fivegates.load("castle")
    run = castle(5, seed)
    run.save(tmp_path / "save.json")
    resumed = fivegates.resume(tmp_path / "save.json")
    assert resumed.digest() == run.digest()
    assert game.start(resumed.seed).digest() == game.start(seed).digest()


def edited(tmp_path, change, run=None):
    document = json.loads(save.dump(run or castle(2)))
    change(document)
    (path := tmp_path / "edited.json").write_text(json.dumps(document))
    return path


def test_a_save_states_its_format_game_packs_and_tweaks(tmp_path):
    pack = tmp_path / "pack"
    pack.mkdir()
    (pack / "pack.toml").write_text('format = 1\nid = "tough"\ngame = "castle"')
    (pack / "more.toml").write_text("monsters.troll.hits = 99")
    fivegates.load(pack, tweaks={"hero.hits": "40"}).start(1).save(path := tmp_path / "save.json")
    (pack / "more.toml").unlink()
    document = json.loads(path.read_text())
    assert (document["format"], document["game"]) == (2, "castle")
    assert document["changes"]["tweaks"] == {"hero.hits": 40}
    assert [each["id"] for each in document["changes"]["packs"]] == ["tough"]
    assert fivegates.resume(path).game.content.monsters["troll"].hits == 99


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda it: it.update(format=99), "format 99.*upgrade"),
        (lambda it: it.update(game="chess"), "'chess', which is not installed"),
        (lambda it: it.update(kind="recording"), "not a save"),
        (lambda it: it["state"]["stack"][0].update(room="attic"), "impossible.*room"),
        (lambda it: it["state"]["shared"]["actors"]["hero"].update(hp=51), "impossible.*life"),
    ],
)
def test_a_save_that_cannot_be_played_is_refused_by_name(tmp_path, change, reason):
    with pytest.raises(fivegates.BadFile, match=reason):
        fivegates.resume(edited(tmp_path, change))


def test_migrations_run_in_order_on_saves_and_recordings(tmp_path, monkeypatch):
    def renaming(old, new):
        def migrate(document):
            for state in documents.states(document):
                state[new] = state.pop(old)

        return migrate

    run = castle(2)
    old_save = edited(tmp_path, renaming("score", "points"), run)
    old_recording = json.loads(replay.Recorder.of_history(run).dump())
    renaming("score", "points")(old_recording)
    monkeypatch.setattr(
        documents,
        "MIGRATIONS",
        [*documents.MIGRATIONS, renaming("points", "x"), renaming("x", "score")],
    )
    assert fivegates.resume(old_save).digest() == run.digest()
    recording = replay.parse(json.dumps(old_recording).encode())
    assert playback.verify(recording, run.game).digest == run.digest()
    assert json.loads(save.dump(run))["format"] == 4


def test_files_past_the_size_or_nesting_limit_are_refused(tmp_path):
    path = tmp_path / "save.json"
    with path.open("wb") as stream:
        stream.truncate(files.LARGEST_FILE + 1)
    with pytest.raises(fivegates.BadFile, match="size limit of 64 MiB"):
        fivegates.resume(path)
    path.write_bytes(b'{"a":"]]\\"]",' + b"[" * 1_000_000)
    with pytest.raises(fivegates.BadFile, match="deeper than the limit of 64"):
        fivegates.resume(path)


def test_brackets_in_a_name_are_no_nesting(tmp_path):
    fivegates.load("castle").start("[" * 100 + '\\"').save(tmp_path / "save.json")
    assert fivegates.resume(tmp_path / "save.json").seed.startswith("[[[")


@pytest.fixture
def ticking(monkeypatch):
    """Each save is later than the one before, however fast they come."""
    monkeypatch.setattr(saves, "now", itertools.count(1).__next__)


def test_an_older_run_that_is_continued_becomes_the_latest_without_a_move(ticking):
    store, older = MemoryStore(), castle(1)
    playing(older, store).close()
    playing(castle(seed=6), store).close()
    controller = unopened(store)
    controller.open_save(saves.listed(store)[1].name)
    controller.close()
    assert (latest(store).run.digest(), len(saves_in(store))) == (older.digest(), 2)


def test_resume_takes_the_name_of_a_save(home):
    store, run = FolderStore(home), fivegates.load("party").start(1)
    saves.write_slot(store, run, save.SaveSummary(1, "Before the boss"))
    saves.write_slot(store, castle(), save.SaveSummary(2, "Later"))
    assert "== The heroes ==" in cli("resume", " before THE boss", "--ui", "plain").stdout
    mistyped = cli("resume", "Before the bos", "--ui", "plain")
    assert mistyped.returncode == 1
    assert "Did you mean 'Before the boss'?" in mistyped.stderr


def test_a_resumed_cat_stands_still_until_a_key_is_down():
    def place(run):
        view = run.view()
        return next((it.x, it.y) for it in view.figures if it.id == view.stage.focus)

    controller = playing(fivegates.load("cat").start(1), store := MemoryStore())
    controller.releases = True
    controller.press("right")
    for _ in range(3):
        controller.tick(0.1)
    controller.pause()
    controller = launched(store)
    controller.releases = True
    pick(controller, "Continue")
    tap(controller, "escape")
    stood, steps = place(controller.run), controller.run.steps
    for _ in range(8):
        controller.tick(0.1)
    assert (place(controller.run), controller.run.steps > steps) == (stood, True)

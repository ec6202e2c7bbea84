import json
import os
import sys
import types

import pytest
from front.driving import labels_of, launched, pick, playing, saves_in, tap, unopened
from playing import cli, finish
from web.local_storage import Storage

import fivegates
from fivegates.front.home.folder import FolderStore
from fivegates.front.home.store import MemoryStore
from fivegates.front.web.store import BrowserStore
from fivegates.kernel import files, playback, replay

STURDY = ("hero", "monsters.troll", "monsters.gelfling", "monsters.belf")
ENDLESS = fivegates.load("castle", tweaks={f"{each}.hits": 10**6 for each in STURDY})


def saved_after(controller, steps):
    page = controller.desk.pages[-1]
    for _ in range(steps):
        page.recorder.step(page.run.commands()[0])
    assert page.session.save()


def verified(data):
    verdict = playback.verify(replay.parse(data), ENDLESS)
    assert verdict.differs is None
    return verdict.steps


def test_an_autosave_in_a_browser_writes_no_more_late_in_a_run_than_early():
    storage, most = Storage(), []
    controller = playing(ENDLESS.start(1), store := BrowserStore(storage, "all"))
    for steps in (200, 18_000):
        saved_after(controller, steps)
        sizes = []
        for _ in range(100):
            before = storage.written
            saved_after(controller, 20)
            sizes.append(storage.written - before)
        most.append(sorted(sizes)[-2])
    assert most[1] <= 1.2 * most[0]
    (name,) = store.names("recordings")
    assert verified(store.read(name)) == 22_200
    store.delete(name)
    assert not [key for key in storage.items if "recordings" in key]


def test_recordings_on_disk_are_added_to_in_play_and_left_as_plain_json(home, tmp_path):
    controller = unopened(FolderStore(home))
    controller.open_run(ENDLESS.start(1), record=tmp_path / "copy.json")
    saved_after(controller, 990)
    paths = [*(home / "recordings").iterdir(), tmp_path / "copy.json"]
    before = [(path.stat().st_ino, path.read_bytes()) for path in paths]
    saved_after(controller, 20)
    for path, (inode, data) in zip(paths, before, strict=True):
        assert (path.stat().st_ino, path.read_bytes()[: len(data)]) == (inode, data)
        assert "all 1010 steps match" in cli("replay", path, "--verify").stdout
    controller.close()
    for path in paths:
        assert json.loads(path.read_bytes())["chapters"][-1]["step"] == 1010


def test_a_torn_addition_is_left_out_and_other_damage_is_refused():
    controller = playing(ENDLESS.start(1), store := MemoryStore())
    sizes = []
    for _ in range(3):
        saved_after(controller, 2)
        sizes.append(len(data := store.read(store.names("recordings")[0])))
    assert {verified(data[:size]) for size in range(sizes[1], sizes[2])} == {4}
    for damaged in (data[: sizes[1] - 5] + data[sizes[1] :], data[: sizes[0]] + data[sizes[1] :]):
        with pytest.raises(fivegates.BadFile, match="damaged"):
            replay.parse(damaged)


def test_a_recording_that_is_deleted_or_torn_in_play_is_written_whole_again(home):
    controller = playing(ENDLESS.start(1), FolderStore(home))
    saved_after(controller, 2)
    (path,) = (home / "recordings").iterdir()
    for spoil in (path.unlink, lambda: path.write_bytes(path.read_bytes() + b"\x1e[[0,")):
        spoil()
        saved_after(controller, 2)
        assert verified(path.read_bytes()) == controller.run.steps


def test_a_recording_that_cannot_be_gone_on_with_is_kept():
    playing(ENDLESS.start(1), store := MemoryStore()).close()
    store.write(store.names("recordings")[0], b"{damaged")
    pick(controller := launched(store), "Continue")
    saved_after(controller, 2)
    assert b"{damaged" in store.files.values()
    assert len(store.names("recordings")) == 2


def test_the_save_stays_if_the_score_cannot_be_written(home):
    controller = playing(fivegates.load("castle").start(5), store := FolderStore(home))
    saved_after(controller, 1)
    (home / "scores").write_text("in the way")
    for command in finish(controller.run.copy()).history[1:]:
        controller.desk.pages[-1].act(command)
    assert "The score is not kept" in controller.screen().notice
    assert len(saves_in(store)) == 1


@pytest.mark.parametrize("store", [BrowserStore(Storage(room=0), "all"), MemoryStore(lasts=False)])
def test_nothing_is_called_saved_where_nothing_can_be_kept(store):
    controller, seen = playing(ENDLESS.start(1), store), []
    for keys in (["q"], ["escape", "tab"], ["5", "enter"], ["tab", "7"]):
        tap(controller, *keys)
        screen = controller.screen()
        seen += (screen.notice, *(screen.dialog.text if screen.dialog else ()))
    assert labels_of(controller) == ["Cancel", "Leave anyway"]
    assert "saved" not in " ".join(seen).lower().replace("not saved", "")


def test_old_drafts_are_cleared_and_a_write_under_way_is_not(home, tmp_path):
    def draft(path, age):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("{")
        os.utime(path, (then := path.stat().st_mtime - age, then))
        return path

    old = [draft(home / it / ".0123456789ab.tmp", 3600) for it in ("", "saves", "scores")]
    old.append(draft(tmp_path / ".fivegates-0123456789ab.tmp", 3600))
    kept = [draft(home / "saves/.ba9876543210.tmp", 5), draft(tmp_path / ".theirs.tmp", 3600)]
    playing(run := ENDLESS.start(1), FolderStore(home)).close()
    run.save(tmp_path / "mine.json")
    assert [path for path in old + kept if path.exists()] == kept


def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch):
    asked = []
    fcntl = types.SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda file, what: asked.append(what))
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    files.write(tmp_path / "file", b"a")
    assert files.append(tmp_path / "file", 1, b"b")
    assert asked == [51] * 3

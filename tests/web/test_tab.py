"""The page's Python side, over a stand-in for the browser's storage."""

import base64
import json
import re
from pathlib import Path
from random import Random

import msgspec
import pytest
from front.driving import labels_of, look, pick
from packs.making import write_pack
from packs.sound_making import HEAD, recorded
from web.local_storage import Storage

import fivegates
from fivegates.front import web
from fivegates.front.home import saves, scores
from fivegates.front.pixel import ops
from fivegates.front.web.site import Site
from fivegates.front.web.start import open_tab
from fivegates.front.web.store import BrowserStore
from fivegates.kernel import replay, save
from fivegates.kernel.save import Changes, Pack


def opened(storage, query="", games=("castle",), **site):
    site = Site(games, options={"name": "Ann", "weapon": "axe"}, **site)
    tab = open_tab(msgspec.json.encode(site).decode(), storage, query)
    tab.controller.desk.change(msgspec.structs.replace(tab.controller.desk.stored, music=0))
    return tab


def press(tab, *keys):
    for key in keys:
        look(tab.controller)
        tab.controller.press(key)
        tab.controller.release(key)
        frame = json.loads(tab.frame(0))
    return frame


def test_looking_away_saves_at_once_and_the_download_resumes_on_the_desktop(tmp_path):
    storage = Storage()
    tab = opened(storage, "?seed=red+fox", changes=Changes(tweaks={"hero.hits": 77}))
    press(tab, "enter", "up")
    tab.look_away()
    later = opened(storage)
    saved = next(file for file in json.loads(later.files()) if file["kind"] == "saves")
    path = tmp_path / "save.json"
    path.write_bytes(base64.b64decode(json.loads(later.download(saved["name"]))["data"]))
    run = fivegates.resume(path)
    assert run.digest() == tab.controller.run.digest()
    assert (run.seed, run.game.content.hero.hits) == ("red fox", 77)
    assert json.loads(tab.share())["query"] == "seed=red+fox"


def test_sites_on_one_host_keep_their_saves_apart():
    storage = Storage()
    tab = opened(storage)
    press(tab, "enter")
    tab.look_away()
    assert json.loads(opened(storage).files())
    assert not json.loads(opened(storage, changes=Changes((Pack("mine", {}),))).files())


def test_a_launchers_link_names_the_game():
    games = ("castle", "dragon")
    tab = opened(Storage(), "?game=Castle&seed=5", games)
    press(tab, "enter")
    assert json.loads(tab.share())["query"] == "game=castle&seed=5"
    for query, told in (("?game=dragn", "Did you mean 'dragon'?"), ("?seed=5", "no game")):
        screen = opened(Storage(), query, games).controller.screen()
        assert screen.view.scene == "launcher"
        assert told in screen.notice


def test_leaving_a_run_brings_back_the_title_and_quitting_that_is_told_to_the_page():
    tab = opened(Storage())
    assert not press(tab, "enter", "q", "enter")["quit"]
    assert "continue" in [choice.command for choice in tab.controller.screen().menu.choices]
    assert press(tab, "end", "enter")["quit"]


@pytest.mark.parametrize("text", ["", "{", '{"kind": "recording", "format": 1}'])
def test_a_picked_file_that_is_no_save_leaves_the_run_alone(text):
    tab = opened(Storage())
    press(tab, "enter")
    run = tab.controller.run
    assert "Cannot resume mine.json" in tab.open_file("mine.json", text)
    assert tab.controller.run is run


def test_full_storage_gives_up_the_oldest_recordings_of_ended_runs_and_never_a_save():
    store, noise = BrowserStore(Storage(room=6000), "all"), Random(1).randbytes(1000)
    going, older, newer = "cat-20200101-1-a", "party-20210101-1-a", "castle-20220101-1-a"
    for name in (f"saves/{going}", *(f"recordings/{run}" for run in (going, older, newer))):
        store.write(name, noise)
    store.write("saves/second", noise)
    assert store.names("recordings") == [f"recordings/{newer}", f"recordings/{going}"]
    store.write("saves/third", noise)
    with pytest.raises(fivegates.BadFile, match="storage is full"):
        store.write("saves/fourth", noise)
    assert [store.read(name) for name in store.names("saves")] == [noise] * 3
    assert store.names("recordings") == [f"recordings/{going}"]


def test_a_damaged_entry_is_listed_as_such():
    storage = Storage()
    storage.write("fivegates/castle/saves/old.json", "é?")
    assert "damaged" in json.loads(opened(storage).files())[0]["label"]


def test_a_save_from_an_earlier_export_takes_the_sites_new_assets(tmp_path):
    def tab_with(kind):
        files = {"pack.toml": HEAD, "theme.toml": 'music.gates = "a.ogg"', "a.ogg": recorded(kind)}
        game = fivegates.load(write_pack(tmp_path, files))
        site = Site(("castle",), game.changes, assets=dict.fromkeys(game.assets, b""))
        return game, open_tab(msgspec.json.encode(site).decode(), storage, "")

    storage = Storage()
    game, tab = tab_with("ogg")
    tab.controller.open_run(game.start(1))
    tab.look_away()
    game, tab = tab_with("mp3")
    pick(tab.controller, "Continue")
    screen = tab.controller.screen()
    assert tab.controller.run
    assert (screen.theme.music, screen.notice) == (game.theme.music, "")
    assert not [key for key in storage.listed() if "asset" in key]


def test_the_page_carries_out_every_operation_at_the_presenters_sizes():
    page = Path(web.__file__).with_name("page")
    code = "".join((page / name).read_text("utf-8") for name in ("surfaces.js", "speaker.js"))
    names = re.findall(r"^ {4}([a-z]+) ", ops.__doc__, re.MULTILINE)
    assert len(names) > 10
    assert set(names) <= set(re.findall(r"^ {2}(?:async )?(\w+)\(", code, re.MULTILINE))
    for name in ("WIDTH", "HEIGHT", "RATE"):
        assert f"const {name} = {getattr(ops, name)};" in code


def downloaded(tab, kind):
    first = next(file for file in json.loads(tab.files()) if file["kind"] == kind)
    return base64.b64decode(json.loads(tab.download(first["name"]))["data"])


def test_with_full_storage_the_run_in_play_can_be_downloaded_and_is_not_replaced(tmp_path):
    storage = Storage()
    tab = opened(storage, "?seed=5")
    press(tab, "enter")
    tab.look_away()
    older, storage.room = downloaded(tab, "saves"), 0
    press(tab, "up")
    tab.look_away()
    run = tab.controller.run
    assert run.steps and tab.has_unsaved_run()
    (tmp_path / "save").write_bytes(downloaded(tab, "saves"))
    assert fivegates.resume(tmp_path / "save").digest() == run.digest()
    assert json.loads(downloaded(tab, "recordings"))["chapters"][-1]["step"] == run.steps
    assert "not saved" in tab.open_file("older.json", older.decode())
    assert tab.controller.run is run


def test_nothing_is_given_up_for_a_write_that_fails_all_the_same():
    storage = Storage(room=3000)
    store, noise = BrowserStore(storage, "all"), Random(1).randbytes
    store.write("recordings/cat-20200101-1-a", noise(1000))
    before = dict(storage.items)
    for name, size in (("saves/large", 3000), ("saves/small.bak", 1500)):
        with pytest.raises(fivegates.BadFile, match="storage is full"):
            store.write(name, noise(size))
    assert storage.items == before


def test_a_site_of_one_game_lists_loads_and_deletes_named_saves():
    tab = opened(Storage(), changes=Changes((Pack("mine", {}),)))
    controller = tab.controller
    assert labels_of(controller) == ["Play", "Saved runs", "Settings", "Quit"]
    pick(controller, "Play")
    digest = controller.run.digest()
    for typed in ("save", "Door", "quit", "ok"):
        controller.line(typed)
    tab.frame(0)
    pick(controller, "Saved runs", "Castle Adventure: Door", "Continue")
    assert controller.run.digest() == digest
    for typed in ("quit", "ok"):
        controller.line(typed)
    tab.frame(0)
    pick(controller, "Saved runs", "Castle Adventure: Door", "Delete", "Delete", "Saved runs")
    assert set(labels_of(controller)) == {"Castle Adventure"}


def test_a_reload_of_a_seed_link_points_at_that_seeds_run():
    storage = Storage()
    for seed in ("owl", "fox"):
        controller = (tab := opened(storage, f"?seed={seed}")).controller
        assert labels_of(controller)[controller.screen().cursor] == "Play"
        pick(controller, "Play")
        tab.look_away()
    controller = opened(storage, "?seed=owl").controller
    assert labels_of(controller)[controller.screen().cursor] == "Continue"
    pick(controller, "Continue")
    assert controller.run.seed == "owl"


def test_share_keeps_a_titles_link_and_gives_none_for_a_save_with_other_packs():
    games = ("castle", "dragon")
    for query in ("game=castle&seed=red+fox", "game=castle", ""):
        assert json.loads(opened(Storage(), query, games).share())["query"] == query
    tab = opened(Storage(), "game=castle&seed=1", games)
    tweaked = fivegates.load("castle", tweaks={"hero.hits": 77}).start(1)
    assert tab.open_file("mine.json", save.dump(tweaked).decode()) == ""
    assert "no link leads to it" in json.loads(tab.share())["fault"]


def test_what_the_first_release_stored_in_a_browser_opens():
    storage = Storage()
    storage.items.update(json.loads(Path(__file__).with_name("storage-0.1.0.json").read_bytes()))
    tab = open_tab(json.dumps({"games": ["castle", "caves"]}), storage, "")
    controller = tab.controller
    assert (controller.desk.stored.music, controller.desk.notice) == (20, "")
    assert [it.seed for it in scores.board(controller.desk.store, "castle").scores] == ["5"]
    assert [it.cover.slot for it in saves.listed(controller.desk.store)] == ["", "Door"]
    pick(controller, "Continue")
    assert controller.run.steps == 30
    controller.line("north")
    tab.look_away()
    recording = replay.parse(downloaded(tab, "recordings"))
    assert sum(len(chapter.commands) for chapter in recording.chapters) == 31
    assert len(controller.desk.store.names("recordings")) == 2

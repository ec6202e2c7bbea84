"""The page's Python side, over a stand-in for the browser's storage."""

import base64
import json
import re
from pathlib import Path
from random import Random

import msgspec
import pytest

import fivegates
from fivegates.front import web
from fivegates.front.pixel import ops
from fivegates.front.web.site import Site
from fivegates.front.web.start import open_tab
from fivegates.front.web.store import BrowserStore
from fivegates.kernel.save import Changes, Pack


class Storage:
    def __init__(self, room=10**7):
        self.items, self.room = {}, room
        self.read, self.listed = self.items.get, lambda: list(self.items)

    def write(self, key, text):
        fits = sum(map(len, (self.items | {key: text}).values())) <= self.room
        if fits:
            self.items[key] = text
        return fits

    def remove(self, key):
        self.items.pop(key, None)


def opened(storage, query="", games=("castle",), **site):
    site = Site(games, options={"name": "Ann", "weapon": "axe"}, **site)
    tab = open_tab(msgspec.json.encode(site).decode(), storage, query)
    tab.controller.desk.change(msgspec.structs.replace(tab.controller.desk.stored, music=0))
    return tab


def press(tab, *keys):
    for key in keys:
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
    assert tab.link() == "seed=red+fox"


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
    assert tab.link() == "game=castle&seed=5"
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


def test_the_page_carries_out_every_operation_at_the_presenters_sizes():
    page = Path(web.__file__).with_name("page")
    code = "".join((page / name).read_text("utf-8") for name in ("surfaces.js", "speaker.js"))
    names = re.findall(r"^ {4}([a-z]+) ", ops.__doc__, re.MULTILINE)
    assert len(names) > 10
    assert set(names) <= set(re.findall(r"^ {2}(\w+)\(", code, re.MULTILINE))
    for name in ("WIDTH", "HEIGHT", "RATE"):
        assert f"const {name} = {getattr(ops, name)};" in code

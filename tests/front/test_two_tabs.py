"""Two tabs of a site, or two processes with one home."""

import itertools
import random

import pytest
from front.driving import labels_of, launched, pick, playing, saves_in, tap
from msgspec.structs import replace
from web.local_storage import Storage

import fivegates
from fivegates.front.controller.play import Play
from fivegates.front.home import saves, scores
from fivegates.front.home.folder import FolderStore
from fivegates.front.home.settings_file import SettingsFile
from fivegates.front.home.store import MemoryStore
from fivegates.front.web import store as browser
from fivegates.kernel import playback, replay, save

CASTLE = fivegates.load("castle")


def move(controller, steps):
    page = controller.desk.pages[-1]
    for _ in range(steps):
        if not page.run.outcome:
            page.act(page.run.commands()[0])


def two_on_one_run():
    store = MemoryStore()
    move(first := playing(CASTLE.start(5), store), 3)
    first.close()
    a, b = launched(store), launched(store)
    pick(a, "Continue")
    pick(b, "Continue")
    return store, a, b


def recorded_steps(store):
    recordings = (replay.parse(store.read(name)) for name in store.names("recordings"))
    verdicts = [playback.verify(recording, CASTLE) for recording in recordings]
    assert [it.differs for it in verdicts] == [None] * len(verdicts)
    return sorted(it.steps for it in verdicts)


def test_a_stale_tab_changes_only_the_settings_that_it_was_asked_to():
    store = MemoryStore()
    a, b = launched(store), playing(CASTLE.start(5), store)
    a.desk.change(replace(a.desk.stored, music=20, keys={"all": {"log": ("k",)}}))
    tap(b, "o")
    b.desk.change(replace(b.desk.stored, keys={"all": {"log": ("k",), "help": ("h",)}}))
    a.desk.change(replace(a.desk.stored, keys={"all": {"log": ("j",)}}))
    kept = SettingsFile(store).settings
    assert (kept.music, kept.odds) == (20, True)
    assert kept.keys == {"all": {"log": ("j",), "help": ("h",)}}
    a.desk.change(replace(a.desk.stored, keys={}))
    assert SettingsFile(store).settings.keys == {}


def test_settings_spoilt_or_mended_while_the_game_is_open():
    store = MemoryStore()
    controller = playing(CASTLE.start(5), store)
    store.write("settings.toml", b"music = ")
    tap(controller, "o")
    assert "This change is not kept" in controller.screen().notice
    assert store.read("settings.toml") == b"music = "
    store.write("settings.toml", b"music = 20")
    controller.desk.change(replace(controller.desk.stored, sounds=40))
    kept = SettingsFile(store).settings
    assert (kept.music, kept.odds, kept.sounds) == (20, True, 40)


def test_closing_a_tab_that_made_no_move_leaves_the_run_as_the_other_played_it():
    store, a, b = two_on_one_run()
    move(a, 27)
    tap(a, "tab")
    assert b.close().startswith("Saved")
    assert (recorded_steps(store), len(saves_in(store))) == ([30], 1)


def test_tabs_that_both_move_part_ways_and_say_so():
    store, a, b = two_on_one_run()
    move(a, 27)
    a.close()
    move(b, 2)
    tap(b, "tab")
    assert "each has its own save" in b.screen().notice
    assert (recorded_steps(store), len(saves_in(store))) == ([5, 30], 2)


@pytest.mark.parametrize("how", ["finished", "deleted"])
def test_a_run_that_is_gone_from_the_store_is_written_again_before_it_is_called_saved(how):
    store, a, b = two_on_one_run()
    if how == "finished":
        move(a, 1000)
    else:
        a.desk.go_home()
        pick(a, "Saved runs", "Castle Adventure", "Delete", "Delete")
        assert a.close() == ""
    assert saves_in(store) == []
    tap(b, "q")
    assert "Your run is saved" in b.screen().dialog.text[0]
    (name,) = saves_in(store)
    assert save.parse(store.read(name)).state == save.parse(save.dump(b.run)).state


class Household:
    """Two players' hands, and all that they have been told is kept."""

    def __init__(self, seed, new_store):
        self.hands, self.new_store = random.Random(seed), new_store
        self.tabs = [launched(new_store()), launched(new_store())]
        self.before = {}
        """For each digest that play reached, the one that it came from."""
        self.runs, self.slots, self.scores, self.settings = set(), {}, set(), {}
        self.numbers = itertools.count(1)

    def act(self):
        index = self.hands.randrange(2)
        tab = self.tabs[index]
        tab.desk.notice = ""
        if isinstance(tab.desk.pages[-1], Play):
            deeds = [*[self.move] * 4, *[self.autosave] * 2, self.ask_to_quit, self.name_a_save]
        else:
            deeds = [self.start, *[self.go_on] * 4, self.delete]
        if self.hands.random() < 0.12:
            if self.hands.random() < 0.5 and (run := tab.run) and tab.close().startswith("Saved"):
                self.runs.add(run.digest())
            self.tabs[index] = launched(self.new_store())
        else:
            self.hands.choice([*deeds, self.change_a_setting])(tab)

    def start(self, tab):
        tab.open_run(CASTLE.start(next(self.numbers)))

    def go_on(self, tab):
        if listed := saves.listed(tab.desk.store):
            tab.open_save(self.hands.choice(listed[:2]).name)

    def delete(self, tab):
        """What the player deletes is no longer owed."""
        for each in saves.listed(tab.desk.store)[:1]:
            self.runs -= self.ancestors([self.digest_in(each.name)])
            self.slots.pop(each.cover.slot, None)
            saves.delete(tab.desk.store, each.name)

    def move(self, tab):
        page, run = tab.desk.pages[-1], tab.run
        for _ in range(self.hands.choice((1, 3, 30))):
            digest = run.digest()
            page.act(self.hands.choice(run.commands()))
            self.before[run.digest()] = digest
            if run.outcome:
                if "of your best runs" in tab.screen().view.text[-1]:
                    self.scores.add((run.score, run.digest()))
                    self.runs -= self.ancestors([run.digest()])
                tab.desk.go_home()
                break

    def autosave(self, tab):
        if tab.desk.pages[-1].session.save():
            self.runs.add(tab.run.digest())

    def ask_to_quit(self, tab):
        tab.line("quit")
        if "is saved" in " ".join(tab.screen().dialog.text):
            self.runs.add(tab.run.digest())
        tab.choose(labels_of(tab).index("Cancel"))

    def name_a_save(self, tab):
        name = self.hands.choice("ab")
        tab.line("save")
        tab.line(name)
        if f"Saved as {name}" in tab.screen().notice:
            self.slots[name] = tab.run.digest()

    def change_a_setting(self, tab):
        scope, key = f"scope{next(self.numbers)}", self.hands.choice("xyz")
        keys = {**tab.desk.stored.keys, scope: {"act": (key,)}}
        tab.desk.change(replace(tab.desk.stored, keys=keys))
        if not tab.desk.notice:
            self.settings[scope] = keys[scope]

    def digest_in(self, name):
        return CASTLE.thaw(bytes(save.parse(self.new_store().read(name)).state)).digest()

    def ancestors(self, digests):
        found = set()
        for digest in digests:
            while digest and digest not in found:
                found.add(digest)
                digest = self.before.get(digest)
        return found

    def assert_all_kept(self):
        store = self.new_store()
        listed = saves.listed(store)
        held = {each.name: self.digest_in(each.name) for each in listed}
        assert self.runs <= self.ancestors(held.values())
        named = {each.cover.slot: held[each.name] for each in listed}
        assert self.slots.items() <= named.items()
        best = scores.board(store, "castle").scores
        for points, digest in self.scores:
            assert digest in [it.run for it in best] or best[scores.KEPT - 1].score >= points
        assert self.settings.items() <= SettingsFile(store).settings.keys.items()

    def assert_all_recorded(self):
        store, ends = self.new_store(), []
        for name in store.names("recordings"):
            verdict = playback.verify(replay.parse(store.read(name)), CASTLE)
            assert verdict.differs is None
            assert verdict.steps == len(self.ancestors([verdict.digest])) - 1 - self.start_of(name)
            ends.append(verdict.digest)
        assert self.runs | {digest for _, digest in self.scores} <= self.ancestors(ends)

    def start_of(self, name):
        """A run that goes on from a named save is recorded from there."""
        return replay.parse(self.new_store().read(name)).chapters[0].step


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.sweep) for seed in range(3, 30))]
)
@pytest.mark.parametrize("place", ["folder", "browser", "browser that fills up"])
def test_two_tabs_at_random_lose_nothing_that_was_called_saved(seed, place, home, monkeypatch):
    monkeypatch.setattr(replay, "CHAPTER_STEPS", 7)
    monkeypatch.setattr(browser, "_PIECE_BYTES", 100)
    monkeypatch.setattr(saves, "now", itertools.count(1).__next__)
    storage = Storage()

    def new_store():
        return FolderStore(home) if place == "folder" else browser.BrowserStore(storage, "all")

    household = Household(seed, new_store)
    for turn in range(150):
        if place == "browser that fills up" and turn % 10 == 0:
            storage.room = storage.used + household.hands.choice((0, 300, 10**6))
        household.act()
        household.assert_all_kept()
        if place != "browser that fills up" and turn % 10 == 9:
            household.assert_all_recorded()
    assert household.before
    assert household.settings

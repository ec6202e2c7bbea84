"""The Last Ferry: proved, won, played to each ending, saved in a cutscene, and in French."""

import re
import shutil
from collections import deque
from contextlib import nullcontext, suppress
from itertools import permutations
from pathlib import Path

import pyte
import pytest
from blessed import Terminal
from ferry_walks import ENDINGS, ferry, the_long_way, walk_to
from front.driving import look, playing, unopened
from playing import cli, finish
from window_player import Player

import fivegates
from fivegates.authoring import translate
from fivegates.front import describe
from fivegates.front.controller.cutscene import Cutscene
from fivegates.front.language.choice import catalogs_for
from fivegates.front.language.wording import Wording
from fivegates.front.terminal import host
from fivegates.front.terminal.colours import TRUE_COLOUR
from fivegates.front.terminal.keyboard import Keyboard
from fivegates.kernel.text import Text
from fivegates.lab.pace import Pace
from fivegates.packs import catalogs
from fivegates.tale.proof.verdict import proof_of

each_ending = pytest.mark.parametrize("ending", ENDINGS)
PAGE = Path(__file__).parents[2] / "docs/games/ferry.md"
TYPED = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "enter": "\r"}


def test_it_is_sound_with_nothing_unreached():
    proof = proof_of(fivegates.load("ferry"))
    assert (proof.verdict, proof.endings) == ("sound", list(ENDINGS))
    assert not any(proof.unreached.values())
    assert len(proof.states) < 4000
    assert f"{len(proof.states):,} states" in PAGE.read_text(encoding="utf-8")


def test_its_folder_is_an_ordinary_pack(tmp_path):
    game = fivegates.load(shutil.copytree(ferry().blueprint.folder, tmp_path / "mine"))
    assert (game.id, game.content, game.assets) == ("tale", ferry().content, ferry().assets)


@pytest.mark.parametrize("seeds", [2, pytest.param(100, marks=pytest.mark.sweep)])
def test_the_skilled_bot_wins(seeds):
    runs = (finish(ferry().start(seed), seed=seed, steps=3000) for seed in range(seeds))
    assert {run.outcome for run in runs} == {"won"}


def test_the_long_way_takes_as_long_as_the_manual_says():
    pace = Pace()
    for run, command in the_long_way():
        pace.take(run, command)
    assert run.outcome == "won"
    minutes = sum(it for key, it in pace.counts.items() if "microseconds" in key) / 60e6
    assert 25 <= minutes <= 40 and f"{minutes:.0f} minutes" in PAGE.read_text(encoding="utf-8")


def test_the_mills_three_clues_leave_only_the_order_that_drains_the_lane():
    for order in permutations((1, 2, 3, 4)):
        run = ferry().start(0, at="mill:winch", vars="hour=1")
        for command in ("next", "go winch", *(f"answer {it}" for it in order)):
            run.step(command)
        faith, hope, charity, maud = map(order.index, (1, 2, 3, 4))
        fits = faith != 0 and hope == maud + 1 and abs(faith - charity) != 1
        assert ("The floor shakes" in run.view().text[0]) == fits


@each_ending
def test_plain_mode_reaches(ending):
    walk = walk_to(ending)
    typed = "\n".join(["1", *walk.commands]) + "\n"
    told = cli("play", "ferry", "--ui", "plain", "--seed", walk.seed, typed=typed).stdout
    assert f"{walk.title}\n{ferry().content.endings[ending].text}" in told


class Typist:
    """A terminal at which each key is typed once the screen before it has been seen."""

    size, unicode, depth, releases = (80, 24), True, TRUE_COLOUR, False
    taken = nullcontext

    def __init__(self, controller, keys):
        self.controller, self.keys = controller, deque(keys)
        self.keyboard = Keyboard(Terminal("xterm-256color", force_styling=True))
        self.written = []
        self.write = self.written.append

    def ask_for_releases(self):
        pass

    def read(self, timeout):
        if not self.keys:
            raise EOFError
        key = self.keys.popleft()
        self.controller.tick(1)
        look(self.controller)
        return self.keyboard.read(TYPED.get(key, key))


@each_ending
def test_the_terminal_reaches(ending, monkeypatch):
    walk = walk_to(ending)
    controller = playing(run := ferry().start(walk.seed), pace=0)
    typist = Typist(controller, walk.keys)
    monkeypatch.setattr(host, "Device", lambda: typist)
    host.run(controller)
    assert run.digest() == walk.digest
    screen = pyte.Screen(*typist.size)
    pyte.Stream(screen).feed("".join(typist.written[-3:]))
    assert walk.title in "\n".join(screen.display)


@each_ending
def test_the_window_reaches(ending):
    walk = walk_to(ending)
    player = Player(playing(run := ferry().start(walk.seed)))
    try:
        for key in walk.keys:
            player.tap(key)
            while isinstance(player.controller.desk.pages[-1], Cutscene):
                player.wait(2)
        player.wait(1, frames=3)
        assert (run.digest(), player.screen.view.title) == (walk.digest, walk.title)
    finally:
        player.window.close()


@pytest.mark.parametrize("words", ["Thirty-nine, forty", "Please send on", "rocking the goose"])
def test_a_save_made_inside_a_cutscene_plays_on_to_the_same_end(words, tmp_path):
    walk = walk_to("aboard")
    run, commands = ferry().start(walk.seed), deque(walk.commands)
    while words not in " ".join(run.view().text):
        run.step(commands.popleft())
    run.save(tmp_path / "save.json")
    resumed = fivegates.resume(tmp_path / "save.json")
    assert resumed.view() == run.view()
    for command in commands:
        resumed.step(command)
    assert resumed.digest() == walk.digest


def french():
    game = ferry()
    return {line for it in catalogs_for("fr", game.theme, game.assets.get) for line in it.lines}


def in_french(run):
    controller = unopened(pace=0)
    controller.desk.set_language("fr", ())
    controller.open_run(run)
    return controller.desk.text


def test_all_its_content_is_in_french():
    lines = french()
    missed = [it for it in translate.originals(ferry()) if not it[0] and it not in lines]
    assert missed == [], "translate these in games/ferry/locale/fr.po"


def test_every_line_that_play_shows_is_in_french(monkeypatch):
    game, used, told = ferry(), set(), set()
    shopper = game.start(1, at="stores:voss", vars="party.pocock,quest.hedge=heard")
    errands = (
        "journal, back, travel, back, go nobody, go voss, answer 3, buy oilskin, buy sweep, next, "
        "buy bun, sell, sell umbrella, sell mouse, leave, pack, drink bun, unequip boathook, "
        "equip boathook, next, leave"
    )
    plays = [(game.start(it.seed), it.commands) for it in map(walk_to, ENDINGS)]
    filled = Text.filled
    monkeypatch.setattr(Text, "filled", lambda *it: (used.add(it[1]), filled(*it))[1])
    for run, commands in [*plays, (shopper, errands.split(", "))]:
        text = in_french(run)
        for command in commands:
            with suppress(fivegates.Refused):
                run.step(command)
            # In English, each line is asked for by its key.
            used.add(f"{run.view().scene}.help")
            used.update(it.line for it in run.events)
            view = text.view(run)
            told |= {view.title, *view.text, *map(text.tell, run.events)}
            told |= {describe.hud_line(view, text), *describe.figures(view, text, in_full=True)}
            told.update(describe.menu_lines(view.menu, text) if view.menu else ())
    assert {"battle.ask", "duel.ask", "market.bought", "belongings.ask", "tale.journal"} <= used
    lines, templates = french(), game.text.templates
    missed = [key for key in used & templates.keys() if (key, templates[key]) not in lines]
    assert missed == [], "translate these in games/ferry/locale/fr.po"
    english = re.compile(r"\b(the|and|you|of|to|is|for|with|Mr|Mrs|Miss)\b", re.IGNORECASE)
    assert [it for it in told if english.search(it)] == []


def test_a_line_that_is_in_french_already_is_not_translated_again():
    lines = {("", "bat"): "chauve-souris", ("duel.beats", "Beats"): "Bat"}
    text = Wording(ferry().text, [catalogs.Catalog(lines, None)])
    assert (text.phrase("bat"), text.phrase(text("duel.beats"))) == ("chauve-souris", "Bat")

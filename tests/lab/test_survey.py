"""What `simulate` says of things, places, stories and pace, held against runs played by hand."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from playing import cli, packed
from tale.tales import room

import fivegates
from fivegates.catalog import load_edition
from fivegates.kernel.observer import observer_for
from fivegates.lab import intervals
from fivegates.lab.batch import Setup, Variant, play
from fivegates.lab.pace import Pace

TALE = """
start.gold = 30
start.script = [{ quest = "errand", stage = "asked" }, { give = "pebble" }]

[items.pebble]
name = "Pebble"
[items.crown]
name = "Crown"
[items.oar]
name = "Oar"
price = 500

[quests.errand]
name = "Errand"
stages.asked = "Go east."
[quests.secret]
name = "Secret"
stages.heard = "Nobody tells of it."

[endings.home]
outcome = "won"
title = "Home"
[endings.moon]
outcome = "won"
title = "Moon"

[maps.yard]
name = "The Yard"
tiles = '''
#####
#@sd#
#...#
#####
'''
things.shop = { mark = "s", look = "merchant", script = [{ shop = ["oar"] }] }
things.door = { mark = "d", look = "chest", script = [
  { gold = -10 }, { quest = "errand", stage = "done" }, { end = "home" },
] }
"""


def surveyed(game, runs, bot="skilled", **options):
    setup = Setup(options, bot, surveyed=True, timed=runs, max_steps=3000)
    return play(Variant.of(game), setup, range(runs))[0].survey.to_dict()


def steps(game, number, bot="skilled"):
    run, player = game.start(f"0-{number}"), game.bot(bot, f"0-{number}")
    while run.outcome is None and run.steps < 3000:
        yield run
        run.step(player.choose(run))
    yield run


def test_a_tale_tells_of_its_endings_quests_and_things(tmp_path):
    (tmp_path / "pack.toml").write_text('format = 2\nid = "yard"\ngame = "tale"\n')
    (tmp_path / "tale.toml").write_text(TALE)
    found = surveyed(fivegates.load(tmp_path), 12, "random")
    assert found["endings"] == {"home": 12, "moon": 0}
    assert found["quests"] == {"errand": {"done": 12}, "secret": {"not begun": 12}}
    assert "items.crown" in found["never"]["offered"]
    assert found["never"]["taken"] == ["items.oar"]
    [pebble] = (it for it in found["things"] if it["id"] == "pebble")
    assert (pebble["taken"], pebble["used"]) == (12, None)
    yard = surveyed(fivegates.load(tmp_path), 1)["stays"]["The Yard"]
    assert (yard["gold_earned"], yard["gold_unspent"]) == (30, 20)


def test_wins_with_and_without_a_weapon_and_the_lowest_life():
    game, won, held, lows = fivegates.load("castle"), Counter(), Counter(), []
    for number in range(40):
        *_, run = steps(game, number)
        hero = run.shared.actors["hero"]
        held[hero.gear["weapon"]] += 1
        won[hero.gear["weapon"]] += run.outcome == "won"
        lows += [hero.hp / hero.max_hp] * (run.outcome == "won")
    found = surveyed(game, 40)
    assert {it["path"] for it in found["things"]} == set(held)
    for it in found["things"]:
        ours, wins = held[it["path"]], won[it["path"]]
        assert (it["taken"], it["with"]["win_rate"]) == (ours, wins / ours)
        assert it["without"]["interval"] == intervals.wilson(won.total() - wins, 40 - ours)
    assert found["life"]["lowest_in_wins"] == pytest.approx(sum(lows) / len(lows), abs=0.001)
    assert found["life"]["low_wins"] == sum(low < 0.35 for low in lows)
    assert sum(it["lost"] for it in found["stays"].values()) == 40 - won.total()


def test_uses_are_those_that_happened_and_none_that_a_bot_imagined():
    game = load_edition(1, "campaign")
    *_, run = steps(game, 0)
    relics = [it for it in surveyed(game, 1)["things"] if it["kind"] == "relic"]
    assert any(it["uses"] for it in relics)
    assert any(it["offered"] and not it["taken"] for it in relics)
    for it in relics:
        assert it["taken"] == run.stats.get(f"relic {it['id']}", 0)
        assert (it["uses"] or 0) == run.stats.get(f"used {it['name']}", 0)


def test_prompts_with_one_answer_are_counted_but_not_a_clocks_steps():
    game = fivegates.load("dragon")
    answers = [len(it.commands()) for it in steps(game, 0) if it.scene_type.name == "duel"]
    scenes = surveyed(game, 1)["pace"]["scenes"]
    assert (scenes["duel"]["prompts"], scenes["duel"]["forced"]) == (len(answers), answers.count(1))
    frames = sum(it.scene_type.name == "walk" for it in steps(game, 0))
    assert scenes["walk"]["prompts"] == 0
    rate = next(it.view().clock.rate for it in steps(game, 0) if it.scene_type.name == "walk")
    assert scenes["walk"]["minutes"] == pytest.approx(frames / rate / 60, rel=0.001)


def test_a_menus_clauses_are_read_once_whatever_their_numbers():
    choices = (
        '{ label = "Pay 5 gold. It is dear, and it is 2 days old", do = [] }, '
        '{ label = "Pay 9 gold. It is dear, but fresh", do = [] }'
    )
    asking = f'mark = "D", script = [{{ ask = "So?", choices = [{choices}] }}]'
    run, pace = packed("tale", room("@D", door=asking)).start(0), Pace()
    run.step("east")
    for _ in range(2):
        pace.take(run, run.commands()[0])
    # The first label has 12 words, and the second adds "but fresh".
    assert pace.counts["tale", "reading"] == 14 * 250_000


@pytest.mark.parametrize("name", fivegates.catalog.BUILT_IN)
def test_looking_on_changes_nothing(name):
    game = fivegates.load(name)
    watched, alone, bot = game.start(1), game.start(1), game.bot("careless", 1)
    observer = observer_for(watched)
    while alone.outcome is None and alone.steps < 200:
        command = bot.choose(alone)
        alone.step(command)
        watched.step(command)
        observer.look()
    assert watched.digest() == alone.digest()
    assert observer.stays


def test_two_versions_are_paired_by_seed():
    tweaks = {"hero.hits": 30}
    harder, usual = fivegates.load("castle", tweaks=tweaks), fivegates.load("castle")
    pairs = Counter(
        tuple([*steps(game, number)][-1].outcome for game in (harder, usual))
        for number in range(60)
    )
    arguments = "--tweak", "hero.hits=30", "--against", "castle", "--runs", 60, "--jobs", 1
    against = json.loads(cli("simulate", "castle", *arguments, "--json").stdout)["against"]
    assert against["only_won_here"] == pairs["won", "lost"]
    assert against["only_won_there"] == pairs["lost", "won"] > 0
    assert against["difference_interval"][0] < against["difference"] < 0
    assert "Harder than castle" in cli("simulate", "castle", *arguments).stdout


@pytest.mark.sweep
def test_the_campaigns_figures_come_in_one_table():
    script = Path(__file__).parents[2] / "tools" / "campaign_figures.py"
    command = [sys.executable, script, "--runs", "3", "--jobs", "2", "--tables"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "first wins" in printed
    assert "Gold unspent at" in printed

"""What a player of The Nine Caves is shown and told, walks, saves, and the bots."""

import math

import msgspec
import numpy as np
import pytest
from drawn_caves import CLASSES, GAME, QUIET, hero, spot, staged, turns, walk
from playing import finish, packed, refused, told

import fivegates
from fivegates.rules.actor import ActiveStatus, Actor, enlist
from fivegates.scenes.crawl import observation
from fivegates.scenes.crawl.scene import Crawl


def test_the_view_remembers_tiles_but_not_enemies():
    run = staged("@.#g", "#.#.", "#.#.", "#...")
    run.step("east")
    run.step("south")
    view = run.view()
    assert (view.stage.rows[0][:4], view.stage.lit[0][3]) == ("..# ", " ")
    assert [figure.id for figure in view.figures] == ["hero"]
    run = staged("@" + "." * 20)
    for _ in range(15):
        run.step("east")
    assert (run.view().stage.rows[0][0], run.view().stage.lit[0][0]) == (".", " ")


def test_look_and_chart_tell_what_is_known():
    run = staged("@.!", ">.g")
    run.step("look")
    assert "Goblin (30 HP, hits you for 2 to 7): 1 south 2 east" in told(run)
    run.step("chart")
    assert told(run) == "Ropefall (1): 1 of 2 exits found, to Goblin Larder (2)."


def test_exploring_ends_with_the_whole_cave_seen_and_its_potions_gathered():
    for seed in range(3):
        run = QUIET.start(seed)
        while "whole cave" not in (why := walk(run, "explore")):
            assert "You stop" in why
        cave = run.scene.caves["1"]
        assert not cave.floor - cave.seen
        assert len(hero(run).items) == 5


def test_a_draught_names_the_part_of_the_cave_with_an_unseen_exit():
    run = staged("@" + "." * 25 + ">")
    assert {part.label: part for part in run.view().hud}["Draughts"].value == "N, SE"
    assert "for the exit" in walk(run, "explore")
    assert {part.label: part for part in run.view().hud}["Draughts"].value == "SE"


def test_travel_runs_on_a_clock_until_it_arrives_or_is_interrupted():
    run = staged("@....>")
    run.step("travel")
    run.step(run.view().menu.choices[0].command)
    assert (run.view().clock.command, spot(run)) == ("onward", (1, 0))
    run.step("look")
    assert run.view().clock is None
    assert walk(run, "travel 5 0") == "You have arrived."
    assert (spot(run), turns(run)) == ((5, 0), 5)


CRACK = (
    "....@#####",
    ".####>...#",
    ".#######.#",
    ".........#",
)


def test_travel_to_a_place_seen_through_a_crack_finds_the_way_round():
    run = staged(*CRACK)
    assert walk(run, "travel 5 1") == "You have arrived."
    assert spot(run) == (5, 1)


def test_a_script_that_only_goes_onward_stops_at_the_rock_as_it_always_did():
    run = staged(*CRACK)
    run.step("travel 5 1")
    while run.scene.doing:
        run.step("onward")
    assert "rock bars" in told(run)


@pytest.mark.parametrize("gap", [4, 5])
def test_exploring_leaves_the_hero_the_first_blow(gap):
    run = staged("@" + "." * gap + "g" + "." * 20 + ">")
    run.scene.foes[0].noticed = True
    assert "within reach" in walk(run, "explore")
    before = turns(run)
    assert "within reach" in walk(run, "explore")
    assert (hero(run).hp, turns(run)) == (hero(run).max_hp, before)


def test_walks_stop_for_a_new_enemy_and_for_damage():
    run = staged("@" + "." * 20 + "g")
    assert "You stop for the Goblin" in walk(run, "explore")
    assert "noticed" in [event.kind for event in run.events]
    run = staged("#g#", "@....")
    run.scene.foes[0].noticed = True
    assert "hurt" in walk(run, "travel 4 1")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("north", "rock to the north"),
        ("attack", "3 MP and you have 0"),
        ("use", "no potions"),
        ("exit", "no exit underfoot"),
        ("weapon", "no weapon"),
        ("travel", "Explore first"),
        ("travel 3", "a column and a row"),
        ("travel 60 1", "off the map"),
        ("travel 40 40", "not seen"),
        ("travel 0 1", "solid rock"),
        ("onward", "not on your way"),
        ("atack", "does nothing here"),
    ],
)
def test_refusals_say_why_and_cost_nothing(command, why):
    run = staged("@g", hero="wizard")
    hero(run).stats["mana"] = 0
    assert why in refused(run, command)


def test_the_observation_shows_only_what_is_in_sight():
    run = staged(">@!/)g#g")
    seen = np.frombuffer(observation.observe(run.scene, run), np.uint8).reshape(observation.SHAPE)
    assert seen[8, 7:16].tolist() == [3, 2, 4, 5, 6, 8, 1, 0, 0]
    assert (seen[9, 8], seen[17, 0]) == (observation.WALL, hero(run).hp)


def test_kept_observations_never_go_stale():
    run, bot = GAME.start(6), GAME.bot()
    while run.outcome is None and run.steps < 500:
        fresh = run.copy()
        assert observation.observe(run.scene, run) == observation.observe(fresh.scene, fresh)
        run.step(bot.choose(run))


def test_a_borrowed_hero_keeps_its_belongings_and_its_abilities_act():
    game = packed("caves", 'statuses.charm = { name = "Charm", on.turn_end = [{ heal = 1 }] }')
    run = game.start(1)
    guest = Actor("guest", "Guest", "wizard", 100, 300, level=9, items=["rope"])
    guest.statuses.append(ActiveStatus("charm"))
    guest.gear["weapon"] = "heirloom"
    enlist(run, guest)
    run.stack.clear()
    run.follow(Crawl("guest", "wizard"))
    run.step("rest")
    assert "no potions" in refused(run, "drop")
    assert (guest.hp, guest.items, guest.gear) == (106, ["rope"], {"weapon": "heirloom"})
    assert game.restore(run.snapshot()).view() == run.view()


@pytest.mark.parametrize(
    ("field", "value"),
    [("tile", 3), ("cursor", 4), ("route", [70]), ("potions", {"5": "health"}), ("room", "9")],
)
def test_impossible_saves_are_refused(field, value):
    state = msgspec.json.decode(GAME.start(1).snapshot())
    state["stack"][0][field] = value
    with pytest.raises(fivegates.Error, match="impossible"):
        GAME.restore(msgspec.json.encode(state))


def test_rooms_with_no_way_out_are_refused():
    with pytest.raises(fivegates.Error, match="no chain of exits"):
        fivegates.load("caves", tweaks={"rooms.6.exits": ["6"]})


@pytest.mark.sweep
@pytest.mark.parametrize("name", CLASSES)
def test_the_skilled_bot_wins_between_40_and_90_percent(name):
    runs = [finish(GAME.start(seed, hero=name), seed=seed) for seed in range(5000, 5100)]
    assert 40 <= sum(run.outcome == "won" for run in runs) <= 90


@pytest.mark.parametrize(
    "tweaks",
    [
        {"digging.width": 16, "digging.height": 17, "digging.least_fill": 10, "loot.gear": 40},
        {"digging.exit_distance": {"least": 100, "most": 100}, "draughts": False},
        {"classes.wizard.sight": 12, "digging.width": 16, "spawning.most": 40},
        {"classes.wizard.sight": 1, "enemies.goblin.levels": [2, 2], "rest.mp": 0},
    ],
)
def test_extreme_content_plays_and_saves(tweaks):
    game = fivegates.load("caves", tweaks=tweaks)
    for bot in ("random", "skilled"):
        run = finish(game.start(1, hero="wizard", sandbox=True), bot, steps=400)
        assert game.restore(run.snapshot()).view() == run.view()
        assert len(observation.observe(run.scene, run)) == math.prod(observation.SHAPE)

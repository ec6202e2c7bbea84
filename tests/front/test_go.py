"""Plain mode's `go THING`, on maps whose scenes have no travel of their own."""

import re

import pytest
from front.driving import playing
from front.test_lines import transcript

import fivegates
from fivegates.front.ground import tile_of
from fivegates.front.letters import Letters
from fivegates.rules.actor import ActiveStatus, actors
from fivegates.rules.effects import statuses
from fivegates.scenes.arena import clock
from fivegates.scenes.arena.ground import UNIT

CAMPAIGN = fivegates.load("campaign")


def vault(tempo="step"):
    return CAMPAIGN.start(1, hero="warrior", practice="vaults.vault", tempo=tempo)


def tiles(run, name):
    view = run.view()
    return [tile_of(it, view.stage) for it in view.figures if it.name == name]


def go(run, where):
    controller = playing(run, by_line=True, pace=0)
    controller.desk.unread.clear()
    controller.line(f"go {where}")
    return " ".join((*controller.desk.unread, controller.desk.notice))


def test_the_word_is_offered_and_explained_only_where_the_scene_has_no_travel():
    told = transcript(vault(), "help")
    assert "go THING, help, quit" in told and "go THING:  walk to" in told
    assert "go THING" not in transcript(fivegates.load("caves").start(1), "help")


@pytest.mark.parametrize("tempo", ["step", "real"])
def test_it_walks_to_the_thing_and_stands_there(tempo):
    run = vault(tempo)
    go(run, "to the flap")
    assert tiles(run, "Hild") == tiles(run, "cat flap")
    assert run.scene.heading == "stop"


def test_it_takes_the_namesake_that_is_the_shortest_walk_away():
    run = vault()
    run.scene.foes.clear()
    x, y = run.scene.tile
    behind_a_wall, in_the_open = (x + 4, y), (x - 3, y + 5)
    run.scene.lying_keys[:] = [behind_a_wall, in_the_open]
    go(run, "key")
    assert tiles(run, "key") == [behind_a_wall]


def test_it_goes_round_a_coin_on_the_way():
    run = vault()
    x, y = run.scene.tile
    run.scene.lying_coins.append((x, y - 1))
    go(run, f"{x} {y - 2}")
    assert run.scene.tile == (x, y - 2) and (x, y - 1) in tiles(run, "coin")


def test_it_stops_as_a_foe_comes_near():
    run = vault()
    assert "You stop: Sentry is" in go(run, "door")
    assert run.steps and run.scene.tile not in tiles(run, "Auditor's door")


def test_it_stops_short_of_marked_ground_and_enters_it_when_told_again():
    run = vault()
    run.scene.foes.clear()
    run.scene.wave_in = 10_000
    ring = {tile for zone in run.view().stage.zones for tile in zone.tiles}
    assert "You stop short of marked ground" in go(run, "strongbox")
    assert run.scene.tile not in ring
    go(run, "strongbox")
    assert run.scene.prize_taken


@pytest.mark.parametrize(
    ("where", "why"),
    [("", "one of: Auditor's door"), ("moon", "Go where?"), ("0 0", "No way"), ("24 3", "already")],
)
def test_a_refusal_says_why_and_takes_no_time(where, why):
    run = vault("real")
    assert why in go(run, where) and not run.steps


def test_it_walks_up_to_a_foe_but_not_into_it():
    run = CAMPAIGN.start(1, hero="warrior", practice="vaults.dragon", tempo="step")
    run.scene.slam_ready = 10_000
    told = " ".join(go(run, "dragon") for _ in range(4))
    assert "Dragon is 2 steps away" in told and "4 steps away" not in told
    assert "hits you" not in told


def test_a_foe_that_is_left_behind_does_not_stop_it():
    run = vault()
    x, y = run.scene.tile
    sleeper = next(it for it in run.scene.monsters if it.actor.kind == "teller")
    sleeper.x, sleeper.y = run.scene.x + UNIT, run.scene.y
    sleeper.actor.abilities, run.scene.monsters = [], [sleeper]
    assert "You stop" not in go(run, f"{x} {y - 2}") and run.scene.tile == (x, y - 2)


def test_a_wound_that_merely_bleeds_does_not_stop_it():
    run = vault()
    run.scene.foes.clear()
    hero = actors(run)["warrior"]
    statuses.put(run, hero, ActiveStatus("bleed", turns=3, amount=2))
    clock.wind(run.scene, run, run.scene.rules(run))
    assert "You stop" not in go(run, "key") and hero.hp < hero.max_hp


def test_the_deep_takes_the_vaults_word_and_the_vault_the_deeps():
    run = CAMPAIGN.start(1, hero="warrior", practice="deeps.deep")
    x, y = tiles(run, "Hild")[0]
    go(run, f"{x + 1} {y}")
    assert run.history[0] == f"travel {x + 1} {y}"
    assert "Cross behind it" in transcript(vault(), "look").partition("You can type")[2]


def test_the_map_draws_marked_ground_and_a_patrol_says_its_way():
    told = transcript(vault(), "wait", "map")
    assert "! dangerous ground" in told and "!Sx" in told
    assert re.search(r"Sentry: .*marching (east|west)", told)


def test_marked_ground_keeps_its_sign_when_another_kind_has_gone():
    view, letters = vault().view(), Letters()
    first, second = (letters.of_ground(view, view.stage, it) for it in ("earshot", "danger"))
    assert first != second == letters.of_ground(view, view.stage, "danger")


def test_a_big_foe_is_as_far_as_its_nearest_tile():
    run = CAMPAIGN.start(1, hero="warrior", practice="vaults.dragon", tempo="step")
    run.scene.x, run.scene.y = run.scene.boss.x - UNIT, run.scene.boss.y
    assert re.search(r"Dragon: 1 east\b", transcript(run))


def test_step_mode_tells_that_an_attack_needs_no_waiting():
    assert "no need to wait" in transcript(vault(), "help")
    assert "no need to wait" not in transcript(vault("real"), "help")

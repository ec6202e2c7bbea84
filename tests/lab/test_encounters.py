import json

import pytest
from playing import cli

import fivegates
from fivegates.catalog import load_edition
from fivegates.lab.batch import Setup
from fivegates.lab.encounter import Encounter
from fivegates.lab.intervals import wilson


def odds(*arguments):
    done = cli("odds", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_duel_is_exact_and_a_save_brings_its_wounds(tmp_path):
    fresh = odds("dragon", "--encounter", "dragon")
    assert (fresh["method"], fresh["win"]) == ("exact", pytest.approx(0.651927, abs=1e-6))
    run = fivegates.load("dragon").start(1)
    run.shared.actors["hero"].hp = 3
    run.save(tmp_path / "hurt.json")
    hurt = "dragon", "--encounter", "dragon", "--from", tmp_path / "hurt.json"
    assert 0 < odds(*hurt)["win"] < 0.6
    assert odds(*hurt, "--tweak", "enemies.dragon.damage=1")["win"] > 0.9
    assert "not of castle" in cli("odds", "castle", *hurt[1:]).stderr


def test_a_bots_estimate_holds_the_exact_chance():
    run = fivegates.load("castle", tweaks={"hero.hits": 6}).start(0, weapon="axe")
    fight = Encounter(run, "troll")
    low, high = wilson(fight.estimate(Setup({}), 400, None).won, 400)
    assert 0.05 < low < fight.exact() < high < 0.95


@pytest.mark.parametrize("name", [*fivegates.catalog.BUILT_IN])
def test_a_fight_of_any_game_is_played_to_its_end(name):
    run = fivegates.load(name).start(0)
    before, root = run.digest(), run.stack[0]
    known = list(run.game.scene_types[type(root)].encounters(root, run))
    for key in known[0], known[-1]:
        found = Encounter(run, key).estimate(Setup({}, "careless"), 2, None)
        assert found.won + found.lost == 2
    assert run.digest() == before


def test_a_fight_that_cannot_be_solved_says_so_and_feels_the_partys_strength():
    found = odds(
        "party", "--encounter", next(iter(fivegates.load("party").content.monsters)), "--runs", 5
    )
    assert (found["method"], found["bot"], found["runs"]) == ("bot", "skilled", 5)
    game = load_edition(1, "campaign")
    key, weak, setup = next(iter(game.content.roads)), game.start(0), Setup({})
    weak.shared.actors["warrior"].hp = weak.shared.actors["warrior"].max_hp = 1
    wins = [
        Encounter(it, f"roads.{key}").estimate(setup, 6, None).won for it in (weak, game.start(0))
    ]
    assert wins[0] < wins[1]


def test_an_unknown_encounter_is_explained():
    with pytest.raises(fivegates.BadUsage, match="Did you mean 'troll'"):
        Encounter(fivegates.load("castle").start(0), "trol")

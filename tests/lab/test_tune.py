import json

import pytest
import tomli
from playing import cli

import fivegates
from fivegates.lab import vary
from fivegates.lab.batch import Setup
from fivegates.lab.tuning import Tuner, pack_line
from fivegates.lab.workers import HERE
from fivegates.packs.tweaks import as_tree


def tune(written, metric, target, runs):
    game = fivegates.load("castle")
    setup = Setup({"weapon": "axe"})
    return Tuner(game, setup, vary.span(game, written), runs, HERE).find(metric, target)


@pytest.mark.sweep
def test_the_value_found_has_the_exact_odds_asked_for():
    tuned = tune("hero.hits=5:90", "win_rate", 0.4, 250)
    game = fivegates.load("castle", tweaks={"hero.hits": tuned.value})
    assert tuned.reached
    assert game.blueprint.odds(game, {}).facts["win"]["axe"] == pytest.approx(0.4, abs=0.07)
    assert tuned.fresh.runs == 250
    assert tuned.fresh.sums != tuned.tried[tuned.value].sums


def test_a_statistic_that_falls_with_the_value_is_tuned():
    tuned = tune("monsters.troll.hits=1:200", "rooms", 3, 60)
    assert (tuned.reached, tuned.metric) == (True, "stats.rooms")
    assert tuned.fresh.mean("stats.rooms") == pytest.approx(3, abs=0.7)


def test_an_unknown_metric_is_explained():
    with pytest.raises(fivegates.BadUsage, match="Did you mean 'swings'"):
        tune("hero.hits=1:2", "swing", 3, 5)


def test_a_target_out_of_reach_fails_and_gives_the_nearest():
    arguments = "--vary=hero.hits=5:20", "--target=90%", "--runs=50", "--jobs=1", "--json"
    done = cli("tune", "castle", *arguments)
    found = json.loads(done.stdout)
    assert (done.returncode, found["reached"], found["value"]) == (1, False, 20)
    assert "out of reach" in done.stderr


@pytest.mark.parametrize("target", ["80", "nan", "most"])
def test_a_target_that_is_no_win_rate_is_wrong_usage(target):
    done = cli("tune", "castle", "--vary=hero.hits=5:20", "--target", target)
    assert done.returncode == 2
    assert target in done.stderr


@pytest.mark.parametrize("path", ["hero.hits", "hero.abilities.0.amount"])
def test_the_line_for_a_pack_sets_the_value(tmp_path, path):
    ability = {"name": 'Old "Luck"', "trigger": "start", "effect": "heal", "amount": 1}
    tweaks = {"hero.abilities": [ability]}
    line = pack_line(fivegates.load("castle", tweaks=tweaks), path, 7)
    assert list(tomli.loads(line)) == ["hero"]
    (tmp_path / "pack.toml").write_text('format = 1\nid = "x"\ngame = "castle"', encoding="utf-8")
    (tmp_path / "tuned.toml").write_text(line, encoding="utf-8")
    hero = as_tree(fivegates.load(tmp_path))["hero"]
    assert (hero["on"]["fight_start"][0]["heal"] if "abilities" in path else hero["hits"]) == 7


def test_a_cliff_is_told_and_no_more_runs_are_played_than_was_said():
    # Where no blow misses, the hero lasts if one blow fells a monster, and seldom if it takes two.
    sure = {f"monster_weapons.{key}.chance": 100 for key in ("beff", "geff", "troth")}
    sure |= {f"monster_weapons.{key}.damage": 1 for key in ("beff", "geff", "troth")}
    sure |= {"weapons.axe.chance": 100, "hero.hits": 6}
    sure |= {f"monsters.{key}.hits": 151 for key in fivegates.load("castle").content.monsters}
    tweaks = [f"--tweak={path}={value}" for path, value in sure.items()]
    arguments = (
        "--vary=weapons.axe.damage=100:200",
        "--target=50%",
        "--runs=30",
        "--jobs=1",
        "--set=weapon=axe",
    )
    done = cli("tune", "castle", *tweaks, *arguments, "--json")
    found = json.loads(done.stdout)
    below, above = found["cliff"]
    assert (below["value"], above["value"], above["mean"]) == (150, 151, 1)
    assert below["mean"] < 0.2
    assert f"up to {found['most_runs']:,} runs" in done.stderr
    assert "edge of a cliff" in cli("tune", "castle", *tweaks, *arguments).stdout
    game, played = fivegates.load("castle", tweaks=sure), []
    span = vary.span(game, "weapons.axe.damage=100:200")
    Tuner(game, Setup({"weapon": "axe"}), span, 30, HERE, played.append).find("win_rate", 0.5)
    assert found["most_runs"] - 30 <= sum(played) <= found["most_runs"]


def test_a_slope_is_no_cliff():
    assert tune("hero.hits=5:90", "win_rate", 0.4, 60).cliff is None

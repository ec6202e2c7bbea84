import shlex
from pathlib import Path

from playing import cli

import fivegates
from fivegates.authoring.check import UNTRIED, Playtest, playtest
from fivegates.cli.check import _repeat
from fivegates.kit.trial import Trial

LOST_BELL = Path(__file__).parents[2] / "examples" / "lost-bell"


def test_a_static_check_finds_a_files_faults_and_plays_nothing(tmp_path):
    done = cli("check", LOST_BELL, "--static")
    assert (done.returncode, "skilled" in done.stdout) == (0, False)
    (tmp_path / "pack.toml").write_text('format = 2\nid = "p"\ngame = "castle"\n')
    (tmp_path / "c.toml").write_text("hero.hit = 3\n")
    done = cli("check", tmp_path, "--static")
    assert (done.returncode, "c.toml:1:" in done.stdout) == (1, True)


def test_a_check_out_of_time_says_what_it_did_not_try():
    printed = cli("check", "castle", "--seconds", 0).stdout
    assert "skilled: 3 not tried" in printed
    assert "weapon, not tried: " in printed
    assert "raise --seconds" in printed
    assert "not tried" not in cli("check", "castle").stdout


def test_time_runs_out_within_a_run_too():
    trial = Trial(fivegates.load("castle"), {}, 1, 2000)
    assert playtest(trial, "skilled", 0, until=0).outcome == UNTRIED


def test_the_flags_that_repeat_a_failure_can_be_pasted():
    failure = Playtest("skilled", 3, {"name": "Al O'Bo"}, "lost")
    flags = shlex.split(_repeat(failure).removeprefix("; seen in play with "))
    assert flags == ["--bot", "skilled", "--seed", "3", "--set", "name=Al O'Bo"]

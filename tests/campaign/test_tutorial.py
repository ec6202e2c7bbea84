"""Follows docs/adventure.md word for word in an empty folder."""

import re
import shlex
from pathlib import Path

import pytest
from playing import cli, finish

import fivegates

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/lost-bell"
STEP = re.compile(r"(?:Write `(\S+)`:\n\n)?```(?:sh|toml)\n(.*?)```", re.DOTALL)


@pytest.mark.sweep
def test_the_tutorial_builds_the_example(tmp_path):
    for file, block in STEP.findall((ROOT / "docs/adventure.md").read_text(encoding="utf-8")):
        if file:
            (tmp_path / file).write_text(block, encoding="utf-8")
            continue
        for program, *arguments in map(shlex.split, block.splitlines()):
            if program == "rm":
                (tmp_path / arguments[0]).unlink()
            else:
                ran = cli(*arguments, cwd=tmp_path)
                assert ran.returncode == 0, ran.stdout + ran.stderr
    built = fivegates.load(tmp_path / "lost-bell")
    assert built.changes == fivegates.load(EXAMPLE).changes


@pytest.mark.sweep
def test_the_example_is_won_only_with_the_key_and_mostly_by_skill():
    game = fivegates.load(EXAMPLE)
    wins = {}
    for bot in ("skilled", "careless"):
        runs = [finish(game.start(seed), bot, seed, steps=5000) for seed in range(12)]
        assert all(run.outcome for run in runs)
        assert all("relic clapper" in run.stats for run in runs if run.outcome == "won")
        wins[bot] = sum(run.outcome == "won" for run in runs)
    assert wins["skilled"] >= 8 > wins["careless"]

"""Follows the lab's pages as a reader would, in an empty folder."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from playing import cli

DOCS = Path(__file__).parents[2] / "docs"


def follow(page, folder):
    """Writes each named file, runs each command and script, and counts the commands."""
    commands = 0
    text = (DOCS / page).read_text(encoding="utf-8")
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.M | re.S):
        if named := re.match(r"# (\S+\.\w+)\n", block):
            (folder / named[1]).parent.mkdir(exist_ok=True)
            (folder / named[1]).write_text(block, encoding="utf-8")
        elif language == "python":
            subprocess.run([sys.executable, "-c", block], cwd=folder, check=True, timeout=300)
        elif language == "console":
            for exchange in block.split("$ fivegates ")[1:]:
                typed, *shown = exchange.splitlines()
                done = cli(*shlex.split(typed), cwd=folder)
                assert done.returncode == any(it.startswith("stuck:") for it in shown), done.stderr
                assert set(shown) <= set(done.stdout.splitlines()), f"{typed}\n{done.stdout}"
                commands += 1
    return commands


@pytest.mark.sweep
def test_the_balancing_tutorial_prints_what_it_shows(tmp_path):
    assert follow("balancing.md", tmp_path) == 14
    assert (tmp_path / "dragon.html").exists()


@pytest.mark.sweep
def test_the_examples_for_bot_authors_run(tmp_path):
    assert follow("bots.md", tmp_path) == 1


@pytest.mark.sweep
def test_the_example_for_learners_runs(tmp_path):
    assert follow("learning.md", tmp_path) == 0

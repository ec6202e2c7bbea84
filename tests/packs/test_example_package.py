"""examples/well, on the path with the entry point that its pyproject.toml declares."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from playing import cli

WELL = Path(__file__).parents[2] / "examples" / "well"


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    project = tomllib.loads((WELL / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    ((group, points),) = project["entry-points"].items()
    info = tmp_path / "site" / "fivegates_well-0.1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {project['name']}\n", encoding="utf-8")
    lines = [f"[{group}]", *(f"{name} = {target}" for name, target in points.items())]
    (info / "entry_points.txt").write_text("\n".join(lines), encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (info.parent, WELL / "src"))))


def test_it_passes_the_inherited_suite_and_its_golden_playthrough():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    done = subprocess.run(command, cwd=WELL, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


def test_it_plays_in_plain_mode():
    done = cli("play", "well", "--ui", "plain", "--seed", "1", typed="\n" + "down\nup\n" * 9)
    assert "You climb out with" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("You lost")


def test_it_takes_packs(tmp_path):
    assert cli("new", tmp_path / "p", "--from", "well").returncode == 0
    assert "no faults" in cli("check", tmp_path / "p").stdout

"""Windows's own Python under Wine. `make test-wine` installs what these need."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest
from playing import cli
from virtual_screen import virtual_screen

import fivegates

pytestmark = pytest.mark.wine

PATIENCE = 300
PLAIN = ("--ui", "plain", "--pace", "0")
COMMAND = r"C:\my games\Scripts\fivegates.exe"


class Windows:
    def __init__(self, prefix, display):
        self.drive = prefix / "drive_c"
        self.env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHON", "SDL_", "FIVEGATES_"))
        } | {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "DISPLAY": display}
        # Wine would offer to download .NET and a browser engine, and complain of its own sound.
        self.env["WINEDLLOVERRIDES"] = "mscoree,mshtml,winealsa.drv="

    def start(self, *words, cwd=None):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(
            ["wine", *map(str, words)], env=self.env, cwd=cwd, encoding="cp1252", **pipes
        )

    def run(self, *words, typed="", cwd=None):
        process = self.start(*words, cwd=cwd)
        out, err = process.communicate(typed, PATIENCE)
        assert process.returncode == 0, err
        return out

    def kept(self, folder):
        """The player's files, in their usual place."""
        return sorted(self.drive.glob(f"users/*/AppData/Local/fivegates/{folder}/*.json"))

    def xdotool(self, *words):
        subprocess.run(["xdotool", *words], env=self.env, check=True, timeout=PATIENCE)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("wine")
    with virtual_screen() as display:
        windows = Windows(prefix, display)
        try:
            subprocess.run(["wine", "winecfg", "-v", "win10"], env=windows.env, check=True)
            # One server for all: Wine's services would hold the pipes of whatever started them.
            keeper = subprocess.Popen(
                ["wine", "cmd"], env=windows.env, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
            )
            windows.run(os.environ["WINDOWS_PYTHON"], "-m", "venv", r"C:\my games")
            windows.run(r"C:\my games\Scripts\pip.exe", "install", Path(__file__).parents[2])
            yield windows
            keeper.communicate()
        finally:
            # It ends only what runs in this prefix.
            subprocess.run(["wineserver", "-k"], env=windows.env)


@pytest.fixture
def windows(installed):
    for file in installed.kept("*"):
        file.unlink()
    return installed


def test_plain_mode_plays_saves_and_resumes_as_on_linux(windows):
    typed = "play\nwizard\nZoë\nnorth\nsave\nCON\nwest\n"
    told = windows.run(COMMAND, "play", "caves", "--seed", 7, *PLAIN, typed=typed)
    assert "Saved as CON" in told
    assert told.splitlines()[-1] == f'Saved. To go on: "{COMMAND.removesuffix(".exe")}" resume'
    windows.run(COMMAND, "resume", *PLAIN, typed="south\n")
    expected = fivegates.load("caves").start(7, hero="wizard", name="Zoë")
    digests = [expected.step(way) and expected.digest() for way in ("north", "west", "south")]
    assert {fivegates.resume(it).digest() for it in windows.kept("saves")} == {*digests[::2]}
    assert f"all 3 steps match. Digest {digests[2]}" in windows.run(COMMAND, "replay", "--verify")


def test_the_window_takes_keys_and_saves(windows):
    windows.run(COMMAND, "play", "caves", "--seed", 7, *PLAIN, typed="play\nwizard\nAsh\n")
    (save,) = windows.kept("saves")
    game = windows.start(COMMAND, "resume")
    windows.xdotool(
        "search", "--sync", "--onlyvisible", "--name", "Fivegates", "windowfocus", "--sync"
    )
    deadline = time.monotonic() + PATIENCE
    while fivegates.resume(save).steps < 4:
        assert game.poll() is None and time.monotonic() < deadline
        windows.xdotool("key", "--delay", "300", "w", "Down")
    while game.poll() is None:
        assert time.monotonic() < deadline
        windows.xdotool("key", "--delay", "1500", "q", "Return")
    out, err = game.communicate()
    assert (game.returncode, out[:6], err) == (0, "Saved.", "")
    assert (
        fivegates.resume(save).digest()
        in cli("replay", *windows.kept("recordings"), "--verify").stdout
    )


def test_two_workers_give_linuxs_results(windows):
    arguments = "simulate", "party", "--runs=12", "--json"
    on_windows = json.loads(windows.run(COMMAND, *arguments, "--jobs=2"))
    assert on_windows == json.loads(cli(*arguments, "--jobs=1").stdout)


def test_a_suggested_command_can_be_pasted_into_cmd(windows, tmp_path):
    # No `%`: Wine's cmd expands even `^%OS^%`.
    name = 'A&B "C" D\\'
    told = windows.run(
        COMMAND, "new", "my pack", "--from=castle", f"--set=name={name}", cwd=tmp_path
    )
    arguments = told.partition("fivegates check ")[2].strip()
    shown = windows.run("cmd", typed=f'"{COMMAND}" show {arguments}\n', cwd=tmp_path)
    assert f"name = {json.dumps(name)}" in shown


def test_a_reader_that_leaves_gets_no_traceback(windows):
    command = windows.start(COMMAND, "show", "campaign")
    command.stdout.close()
    assert command.communicate(timeout=PATIENCE)[1] == ""

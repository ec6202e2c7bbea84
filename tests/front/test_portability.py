"""Play needs nothing that only POSIX has, and depends on no locale."""

import io
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import platformdirs
import pytest
from front.driving import playing

import fivegates
from fivegates.cli import hosting
from fivegates.front.home.folder import home_folder
from fivegates.front.plain import host
from fivegates.kernel import files

# The standard library's own POSIX halves are loaded first, since Windows has others in their place.
WITHOUT_POSIX = """
import asyncio, os, select, signal, subprocess, sys, tempfile, warnings

for name in ("fcntl", "grp", "pty", "pwd", "readline", "resource", "termios", "tty"):
    sys.modules[name] = None
for module, names in {
    os: "fork getpgrp getuid killpg sched_getaffinity O_NOFOLLOW O_NONBLOCK O_DIRECTORY",
    select: "select poll epoll",
    signal: "SIGALRM SIGCONT SIGHUP SIGPIPE SIGQUIT SIGTSTP SIGWINCH alarm pthread_sigmask",
}.items():
    for name in names.split():
        vars(module).pop(name, None)


def open_no_folder(path, *rest, opens=os.open, **keywords):
    if os.path.isdir(path):
        raise PermissionError(13, "Permission denied")
    return opens(path, *rest, **keywords)


os.open = open_no_folder
warnings.filterwarnings("ignore", "only soft file lock")

from fivegates.cli import main

main()
"""
PLAIN = ("--ui", "plain", "--pace", "0")


def without_posix(*arguments, typed=""):
    strict = ("-X", "warn_default_encoding", "-W", "error::EncodingWarning")
    ran = subprocess.run(
        [sys.executable, *strict, "-c", WITHOUT_POSIX, *arguments],
        input=typed.encode("cp1252"),
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        timeout=300,
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
    return ran.stdout.decode("cp1252")


@pytest.mark.parametrize("game", fivegates.game_ids())
def test_every_game_plays_and_saves_without_posix(game):
    told = without_posix("play", game, *PLAIN, "--seed", "1", typed="\r\n" * 6 + "help\r\n")
    assert "Help:" in told
    assert told.splitlines()[-1].startswith("Saved")


def test_a_run_is_resumed_scored_and_verified_without_posix():
    without_posix("play", "castle", *PLAIN, "--seed", "5", typed="\r\nZoë\r\n\r\n")
    assert without_posix("resume", *PLAIN, typed="\r\n" * 500).splitlines()[-1].startswith("You ")
    assert "Zoë" in without_posix("scores", "castle")
    assert without_posix("replay", "--verify").startswith("Verified")


def test_on_windows_a_write_outlasts_a_reader_but_not_a_refusal(tmp_path, monkeypatch):
    refusals, rename = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def refusing(draft, target):
        if refusals:
            raise refusals.pop()
        return rename(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=lambda seconds: None))
    files.write(tmp_path / "save", b"first")
    refusals += [PermissionError(13, "Access is denied")] * 99
    with pytest.raises(fivegates.BadFile, match="Access is denied"):
        files.write(tmp_path / "save", b"second")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("save", b"first")]


def test_a_name_that_the_system_cannot_hold_is_a_bad_file():
    for use in (fivegates.resume, fivegates.load("castle").start(1).save):
        with pytest.raises(fivegates.BadFile, match="null"):
            use("a\0b")


def test_on_windows_enter_skips_ahead_in_plain_mode(monkeypatch):
    class Console(io.StringIO):
        def isatty(self):
            return True

    typed, shown = Console("\n"), io.StringIO()
    keyboard = SimpleNamespace(kbhit=lambda: typed.tell() == 0)
    monkeypatch.setitem(sys.modules, "msvcrt", keyboard)
    monkeypatch.setattr(host, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(host, "time", SimpleNamespace(monotonic=lambda: 0, sleep=pytest.fail))
    run = fivegates.load("castle").start(5)
    host.run(playing(run, by_line=True), typed, shown)
    assert "Which way?" in shown.getvalue()
    assert run.stats["rooms"] == 1


@pytest.mark.parametrize(
    ("platform", "variable", "is_tty", "ui"),
    [
        ("linux", "DISPLAY", False, "window"),
        ("linux", "WAYLAND_DISPLAY", True, "window"),
        ("linux", "", True, "terminal"),
        ("linux", "", False, "plain"),
        ("darwin", "", True, "window"),
        ("darwin", "SSH_CONNECTION", True, "terminal"),
        ("win32", "", False, "window"),
    ],
)
def test_the_default_is_the_window_then_the_terminal_then_plain(
    monkeypatch, platform, variable, is_tty, ui
):
    stream = SimpleNamespace(isatty=lambda: is_tty)
    system = SimpleNamespace(platform=platform, stdin=stream, stdout=stream)
    monkeypatch.setattr(hosting, "sys", system)
    monkeypatch.setattr(hosting, "os", SimpleNamespace(environ={variable: "set"}))
    assert hosting.chosen_ui(None) == ui


def test_with_no_home_given_files_go_to_the_platforms_user_folder(monkeypatch):
    monkeypatch.delenv("FIVEGATES_HOME")
    assert home_folder() == platformdirs.user_data_path("fivegates", appauthor=False)

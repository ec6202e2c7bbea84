"""The terminal is given back as it was, whatever ends the game, and odd terminals still play."""

import os
import re
import shlex
import signal
import sys

import pytest
from pseudo_terminal import COMMAND, PseudoTerminal, play

CASTLE = ("castle", "--set", "name=Ada", "--set", "weapon=sword", "--tweak", "hero.hits=900")
# No monsters come, so the cat is safe for as long as a slow machine needs.
CAT = ("cat", "--set", "name=Tom", "--set", "goal=1", "--set", "mode=live")
CALM_CAT = (*CAT, "--tweak", "monsters.most=0")
BROKEN = """
from fivegates.cli import main
from fivegates.front.terminal import layout
layout.draw_lineup = lambda *_: 1 / 0
main()
"""


def begin(terminal, first="Which way?"):
    terminal.until("1 Play")
    assert not terminal.restored
    terminal.type("\r")
    terminal.until(first)


def grant_releases(terminal):
    terminal.until(lambda: b"\x1b[?u" in terminal.sent)
    terminal.type("\x1b[?0u")
    terminal.until(lambda: b"\x1b[>31u" in terminal.sent)
    terminal.type("\x1b[?31u")


@pytest.mark.parametrize("ending", ["Ctrl-C", "Ctrl-\\", "Ctrl-C as a kitty key", "SIGTERM"])
def test_an_interrupted_game_restores_the_terminal_and_is_saved(ending, home):
    with play(*CASTLE) as terminal:
        begin(terminal)
        if ending == "SIGTERM":
            terminal.process.terminate()
        elif ending == "Ctrl-C":
            terminal.type("\x03")
        elif ending == "Ctrl-\\":
            terminal.type("\x1c")
        else:
            grant_releases(terminal)
            terminal.type("\x1b[99;5u")
        terminal.finish()
        assert terminal.restored
        assert b"Traceback" not in terminal.sent
    assert list(home.glob("saves/*.json"))


def test_an_error_restores_the_terminal_before_it_is_told():
    with PseudoTerminal(
        sys.executable, "-c", BROKEN, "play", *CASTLE, "--ui", "terminal"
    ) as terminal:
        terminal.until("1 Play")
        terminal.type("\r")
        assert terminal.finish() == 1
        assert terminal.restored
        assert b"ZeroDivisionError" in terminal.sent.rpartition(b"\x1b[?1049l")[2]


@pytest.mark.sweep
def test_a_hang_up_ends_the_game_and_saves_it(home):
    with play(*CASTLE) as terminal:
        begin(terminal)
        terminal.hang_up()
        assert terminal.process.wait(60) == 0
    assert list(home.glob("saves/*.json"))


@pytest.mark.parametrize("kitty", [False, True])
def test_ctrl_z_restores_the_terminal_and_fg_draws_it_again(kitty):
    game = shlex.join((*COMMAND, "play", *CASTLE, "--ui", "terminal", "--pace", "0"))
    with PseudoTerminal("sh", "-mc", f"{game}; echo at the shell; read line; fg") as terminal:
        begin(terminal)
        if kitty:
            grant_releases(terminal)
        terminal.type("\x1b[122;5u" if kitty else "\x1a")
        terminal.until("at the shell")
        assert terminal.restored
        assert "Which way?" not in terminal.text
        terminal.type("\n")
        terminal.until("Which way?")
        assert not terminal.restored
        terminal.type("\x03")
        terminal.finish()
        assert terminal.restored


@pytest.mark.sweep
def test_continuing_after_a_stop_that_cannot_be_caught_draws_all_again():
    with play(*CASTLE) as terminal:
        terminal.until("? help")
        terminal.process.send_signal(signal.SIGSTOP)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.screen.reset()
        terminal.process.send_signal(signal.SIGCONT)
        terminal.until("1 Play")


def test_nothing_is_asked_before_the_first_frame_and_stray_bytes_do_no_harm():
    with play(*CASTLE) as terminal:
        terminal.until(lambda: b"\x1b[?u" in terminal.sent)
        before = terminal.sent.partition(b"\x1b[?u")[0]
        assert b"help" in before
        assert set(re.findall(rb"\x1b\[[0-?]*(.)", before)) <= set(b"h l m H J".split())
        assert not re.search(rb"\x1b[^\[]", before)
        terminal.type(b"\xff\xc3(\x1b[9999999999u\x1b[1;2;3z")
        begin(terminal)


def test_a_paste_is_not_played_and_ctrl_s_does_not_freeze_the_picture():
    with play(*CASTLE) as terminal:
        begin(terminal)
        terminal.look()
        terminal.type("\x13\x1b[200~q\r\x1b[201~")
        terminal.until("Pasted text is not played.")
        assert "Which way?" in terminal.text


def test_a_small_terminal_pauses_the_game_and_says_so():
    with play(*CALM_CAT) as terminal:
        begin(terminal, "Lives")
        terminal.resize(1, 1)
        terminal.until(lambda: terminal.text == "…")
        terminal.resize(79, 24)
        terminal.until("Enlarge to 80x24; this is 79x24")
        terminal.resize(300, 100)
        terminal.until(lambda: "Lives" in terminal.text and "Paused" in terminal.text)


def test_losing_focus_pauses_real_time():
    with play(*CALM_CAT) as terminal:
        begin(terminal, "Lives")
        terminal.type("\x1b[O")
        terminal.until("Paused")


def test_letting_go_of_an_arrow_stops_the_cat_where_releases_are_reported(tmp_path):
    recording = tmp_path / "run.json"
    with play(*CALM_CAT, "--record", recording) as terminal:
        grant_releases(terminal)
        begin(terminal, "^^")
        start = terminal.find("^^")
        terminal.type("\x1b[1;1:1C")
        terminal.until(lambda: terminal.find("^^") not in (start, None))
        terminal.type("\x1b[1;1:3C\x1b[98;;98u")
        # The bomb's countdown shows that ticks have passed since.
        terminal.until(lambda: re.search(r"Bomb +[1-5]s", terminal.text))
        terminal.process.terminate()
        terminal.finish()
    assert re.search(r"\beast\b.*\bstop\b", recording.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("variables", "used", "unused"),
    [
        ({}, rb"38;2;", rb"38;5;"),
        ({"COLORTERM": ""}, rb"38;5;", rb"38;2;"),
        ({"COLORTERM": "", "TERM": "xterm-16color"}, rb"[\[;]9\d[;m]", rb"[34]8;"),
        ({"NO_COLOR": "1"}, rb"[\[;]7m", rb"[\[;](?:[349]|10)\d[;\d]*m"),
        ({"LC_ALL": "C"}, rb"\+---", rb"[\x80-\xff]"),
        ({"LANG": "C"}, rb"\+---", rb"[\x80-\xff]"),
    ],
)
def test_colours_and_characters_follow_the_environment(variables, used, unused):
    with play(*CASTLE, **variables) as terminal:
        terminal.until("? help")
        assert re.search(used, terminal.sent)
        assert not re.search(unused, terminal.sent)


def test_the_ascii_setting_holds_and_a_packs_escape_codes_stay_text(home):
    home.mkdir()
    (home / "settings.toml").write_text("ascii = true\n", encoding="utf-8")
    with play(*CASTLE, "--tweak", "about.greeting=Hé\x1b]0;owned\x07") as terminal:
        terminal.until("He?]0;owned?")
        assert terminal.sent.isascii()
        assert not terminal.screen.title

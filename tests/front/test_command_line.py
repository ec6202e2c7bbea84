import pytest
from playing import cli

import fivegates

PLAIN = ("--ui", "plain", "--pace", 0)


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        ("plya", 2, "Did you mean 'play'?"),
        ("play castel", 2, "Did you mean 'castle'?"),
        ("play castle --ui plian", 2, "Did you mean 'plain'?"),
        ("play castle --ui terminal", 2, "use --ui plain"),
        ("play castle --set wepon=axe", 2, "Did you mean 'weapon'?"),
        ("play castle --set weapon=sord", 2, "Did you mean 'sword'?"),
        ("play castle --set weapon", 2, "OPTION=VALUE"),
        ("play castle --set name=", 2, "cannot be empty"),
        ("play cat --set goal=0", 2, "the nearest to 0 is 1"),
        ("play castle --tweak hero.hit=3", 2, "Did you mean 'hero.hits'?"),
        ("play castle --tweak weapons.axe.chance=150", 2, "nearest valid value is 100"),
        ("play castle --pace -1", 2, "0<=x<=10"),
        ("play castle --pace nan", 2, "0 to 10"),
        ("play castle --bot skiled", 2, "Did you mean 'skilled'?"),
        ("play castle --record nowhere/run.json", 1, "no folder nowhere"),
        ("play castle --pack nowhere", 1, "nowhere"),
        ("show castle monsters.trol", 2, "Did you mean 'monsters.troll'?"),
        ("resume", 1, "no saved run"),
        ("resume nowhere.json", 1, "no such file"),
        ("replay", 1, "no recording yet"),
        ("replay nowhere.json", 1, "Cannot read nowhere.json"),
    ],
)
def test_a_mistake_gets_a_short_message_and_no_traceback(tmp_path, arguments, status, told):
    ran = cli(*arguments.split(), cwd=tmp_path)
    assert (ran.returncode, ran.stdout) == (status, "")
    assert told in ran.stderr
    assert len(ran.stderr.splitlines()) <= 4


def test_show_lists_options_and_tweaked_content():
    shown = cli("show", " Castle ", "--tweak", "HERO.hits=40", "--set", "weapon=AXE").stdout
    assert 'weapon = "axe"  (sword, axe, spear, random)' in shown
    assert "hero.hits = 40" in shown
    assert cli("show", "castle", "weapons.axe.chance").stdout == "weapons.axe.chance = 50\n"


def test_the_launcher_runs_a_game_in_plain_mode_and_comes_back():
    typed = "castle\nplay\nAsh\naxe\nquitGame\nOK\ncontinue\nquit\nok\nquit\n"
    ran = cli("--ui", "plain", "--pace", 0, typed=typed)
    assert ran.returncode == 0
    assert ran.stdout.count("== Fivegates ==") == 3
    assert ran.stdout.count("== Guard Room ==") == 2


def test_plain_mode_writes_no_escape_codes_whatever_it_is_given():
    evil = "\x1b[2J\x9b\x07"
    flags = (
        "--seed",
        evil,
        "--tweak",
        f"monsters.troll.name=T{evil}",
        "--tweak",
        f"about.title={evil}",
    )
    ran = cli("play", "castle", *PLAIN, *flags, typed=f"\n{evil}\n\n\n{evil}\nhelp\n" + "\n" * 500)
    assert "control character" in ran.stdout
    assert "?[2J" in ran.stdout
    assert not set(ran.stdout + ran.stderr) & set("\x1b\x9b\x07")


def test_wrong_words_and_numbers_cost_nothing():
    start = ("play", "castle", *PLAIN, "--seed", 5)
    clean = cli(*start, typed="\n" * 500).stdout
    messy = cli(*start, typed="7\n\n  \n\n\n0\n99\nnrth\nsouth\nquit\n\n" + "\n" * 500).stdout
    for told in (
        "from 1 to 2",
        "cannot be empty",
        "from 1 to 5",
        "mean north",
        "wall to the south",
    ):
        assert told in messy
    assert messy.splitlines()[-1] == clean.splitlines()[-1]


@pytest.mark.parametrize("game_id", fivegates.game_ids())
def test_every_game_starts_in_plain_mode_and_saves_at_the_end_of_input(game_id):
    ran = cli("play", game_id, *PLAIN, "--seed", 1, typed="\n" * 6 + "help\nmap\ninspect\nlog\n")
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.splitlines()[-1].startswith(("Saved", "You "))

"""--set, --pack and --tweak go with every command that takes a game."""

import click
import pytest
from packs.making import write_pack
from playing import cli

import fivegates
from fivegates.authoring.new import start_pack
from fivegates.cli import fivegates as command_line
from fivegates.front.home import scores
from fivegates.front.home.folder import FolderStore
from fivegates.packs.tweaks import as_tree


def test_every_command_that_takes_a_game_takes_its_flags():
    context, taking = click.Context(command_line), 0
    for name in command_line.list_commands(context):
        takes = {each.name for each in command_line.get_command(context, name).params}
        if "game" in takes:
            taking += 1
            assert takes >= {"sets", "packs", "tweaks"}, name
    assert taking == 11


def test_scores_are_listed_only_for_runs_that_can_earn_one(home, tmp_path):
    scores.enter(FolderStore(home), "castle", scores.Score(77, "Ash", "won", "1", "2026-01-01", ""))
    assert "Ash" in cli("scores", "castle", "--set", "weapon=axe").stdout
    pack = write_pack(tmp_path / "p", {"a.toml": "hero.hits = 7"})
    for changed in (["castle", "--tweak", "hero.hits=7"], [pack], ["caves", "--set", "debug=yes"]):
        listed = cli("scores", *changed).stdout
        assert "earn no score" in listed
        assert "Ash" not in listed
    assert cli("scores", "--set", "weapon=axe").returncode == 2


def test_a_new_pack_holds_the_sum_of_its_packs_and_tweaks(tmp_path):
    troll = '{ name = "Trøll \\"II\\"", hits = 9, look = "troll" }'
    content = f'monsters = {{ remove = ["troll"], troll = {troll} }}\nweapons.remove = ["axe"]'
    pack = write_pack(tmp_path / "p", {"a.toml": content})
    flags = ("--pack", pack, "--tweak", "hero.hits=7", "--set", "name=Old Ash")
    done = cli("new", tmp_path / "sum", "--from", "castle", *flags)
    assert "--set 'name=Old Ash' --watch" in done.stdout
    made, wanted = (
        fivegates.load(tmp_path / "sum"),
        fivegates.load(pack, tweaks={"hero.hits": 7}),
    )
    assert as_tree(made) == as_tree(wanted)
    assert list(made.content.monsters) == ["gelfling", "belf", "troll"]
    assert cli("new", tmp_path / "full", "--from", "castle", "--full", *flags).returncode == 2


@pytest.mark.parametrize("game", fivegates.game_ids())
def test_any_games_pack_can_be_written_as_one_file(tmp_path, game):
    start_pack(tmp_path / "starter", fivegates.load(game))
    wanted = fivegates.load(tmp_path / "starter", tweaks={"about.title": "Mine"})
    start_pack(tmp_path / "sum", wanted)
    made = fivegates.load(tmp_path / "sum")
    assert as_tree(made) == as_tree(wanted)
    assert made.start(1).digest() == wanted.start(1).digest()

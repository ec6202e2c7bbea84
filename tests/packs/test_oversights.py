import pytest
from packs.making import write_pack
from playing import cli

import fivegates
from fivegates.authoring.oversights import oversights

IMP = 'name = "Imp"\nlook = "{look}"\nmark = "!"\n'


def pack(folder, game, content):
    return write_pack(folder, {"a.toml": content}, game)


@pytest.mark.parametrize("game", fivegates.game_ids())
def test_no_game_has_an_enemy_that_is_never_met(game):
    assert oversights(fivegates.load(game)) == []


def test_check_warns_of_an_enemy_on_no_map_and_passes(tmp_path):
    imp = "[enemies.imp]\n" + IMP.format(look="slime") + "hp = 1\ndamage = 1"
    done = cli("check", pack(tmp_path / "p", "dragon", imp))
    warning = done.stdout.splitlines()[0]
    assert warning.startswith(f"{tmp_path / 'p' / 'a.toml'}:4: enemies.imp.mark: warning: no map")
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("game", "imp", "barred"),
    [
        ("cat", "[kinds.imp]\n" + IMP.format(look="rat"), "weight = 0"),
        (
            "caves",
            "[enemies.imp]\n" + IMP.format(look="goblin") + "hp = 1\ndice = 1\nbonus = 0\n",
            "[spawning]\nchance = 0",
        ),
    ],
    ids=["cat", "caves"],
)
def test_an_enemy_that_spawns_needs_no_place(tmp_path, game, imp, barred):
    assert oversights(fivegates.load(pack(tmp_path / "spawns", game, imp))) == []
    [found] = oversights(fivegates.load(pack(tmp_path / "never", game, imp + barred)))
    assert found.path.endswith(".imp.mark")

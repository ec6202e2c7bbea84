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


def ability(trigger, effect, more=""):
    return f'{{ name = "X", trigger = "{trigger}", effect = "{effect}", amount = 5{more} }}'


ACTS = ability("after_blow", "leech")
NO_BLOW = ability("start", "leech")
NO_FOE = ability("turn_end", "heal", ', when = "foe_wounded"')


@pytest.mark.parametrize(
    ("game", "path", "value", "within"),
    [
        ("castle", "hero.abilities", f"[{ACTS}, {NO_BLOW}]", ".1"),
        ("castle", "monsters.troll.abilities", f"[{NO_FOE}, {ACTS}]", ".0"),
        ("campaign", "companions.tam.lends", f"[{NO_BLOW}]", ".0"),
        ("campaign", "items.spells.ember.abilities", f"[{ability('start', 'heal')}]", ".0"),
        ("castle", "hero.count", "2", ""),
        ("cat", "boss.weight", "2", ""),
        ("cat", "boss.mark", '"Z"', ""),
        ("cat", "boss.hearing", "2", ""),
        ("campaign", "roads.road.walk.frames_per_second", "2", ""),
        ("campaign", "roads.road.walk.levels", "{ experience = 1, hp = 1, damage = 1 }", ""),
        ("campaign", "roads.road.walk.enemies.fencer.experience", "2", ""),
    ],
)
def test_an_old_pack_loads_with_a_warning_of_what_is_idle(tmp_path, game, path, value, within):
    old = write_pack(tmp_path, {"a.toml": f"{path} = {value}"}, game, version=1)
    assert [it.path for it in oversights(fivegates.load(old))] == [path + within]


def test_check_names_the_line_of_an_old_ability_that_can_never_act_and_passes(tmp_path):
    text = f"[hero]\nhits = 9\nabilities = [{NO_BLOW}]"
    done = cli("check", write_pack(tmp_path, {"a.toml": text}, version=1), "--static")
    assert "a.toml:3: hero.abilities.0: warning: this ability can never act" in done.stdout
    assert done.returncode == 0

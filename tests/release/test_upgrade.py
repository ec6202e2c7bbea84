"""`fivegates upgrade`, and which edition a game is loaded in."""

import shutil
from pathlib import Path

import pytest
from packs.making import faults_of, write_pack
from playing import cli, finish
from released import plans, process

import fivegates
from fivegates.authoring.upgrade import upgrade_pack

HERE = Path(__file__).parent
THORNS = """\
# Ouch.
[monsters.troll]
hits = 20 # tough
abilities = [{ name = "Ow", trigger = "after_blow", role = "taking", effect = "wound", amount = 1 }]
"""


def contents(folder):
    return {it.relative_to(folder): it.read_bytes() for it in folder.rglob("*") if it.is_file()}


def test_it_rewrites_what_changed_and_keeps_comments_and_a_copy(tmp_path):
    pack = write_pack(tmp_path / "mine", {"a.toml": THORNS, "b.toml": "hero.hits  = 9"}, version=1)
    before, played = contents(pack), finish(fivegates.load(pack).start(3))
    done = cli("upgrade", pack)
    assert (done.returncode, done.stderr) == (0, "")
    assert "a.toml" in done.stdout and "b.toml" not in done.stdout
    text = (pack / "a.toml").read_text()
    assert "# Ouch." in text and "# tough" in text and "taken = " in text
    assert contents(tmp_path / "mine.format-1") == before
    assert finish(fivegates.load(pack).start(3)).digest() == played.digest()
    assert "already" in cli("upgrade", pack).stdout


@pytest.mark.parametrize("game", plans.GAMES)
@pytest.mark.parametrize("kind", ["sample", "whole", "remix"])
def test_an_upgraded_pack_gives_the_same_game(tmp_path, game, kind):
    text = {
        "sample": lambda: (HERE / "packs" / f"{game}.toml").read_text(encoding="utf-8"),
        "whole": lambda: process.result("remix:whole", game),
        "remix": lambda: process.result("remix:remix", {"game": game, "seed": 1, "within": [""]})[
            "pack"
        ],
    }[kind]()
    pack = write_pack(tmp_path / "mine", {"a.toml": text}, game, version=1)
    old = fivegates.load(pack)
    upgrade_pack(pack)
    new = fivegates.load(pack)
    assert new.changes.packs[0].format == 2
    assert (new.content, new.effects, new.about) == (old.content, old.effects, old.about)


def test_a_pack_with_files_of_every_kind_upgrades(tmp_path):
    pack = shutil.copytree(HERE / "frozen/0.1.0/pack", tmp_path / "mine")
    old = fivegates.load(pack)
    upgrade_pack(pack)
    assert (fivegates.load(pack).content, fivegates.load(pack).theme) == (old.content, old.theme)


def test_a_faulty_pack_is_refused_at_its_own_line_and_left_alone(tmp_path):
    pack = write_pack(tmp_path / "mine", {"a.toml": THORNS.replace("wound", "wond")}, version=1)
    before, done = contents(pack), cli("upgrade", pack)
    assert done.returncode == 1
    assert "a.toml:4: monsters.troll.abilities.0.effect: 'wond' is unknown" in done.stderr
    assert contents(pack) == before and len(list(tmp_path.iterdir())) == 1


def test_the_old_vocabulary_is_refused_in_format_2(tmp_path):
    (fault,) = faults_of(write_pack(tmp_path, {"a.toml": THORNS}))
    assert "a.toml:4: monsters.troll.abilities: unknown key" in fault


def test_an_old_pack_cannot_lie_over_a_new_one(tmp_path):
    new, old = write_pack(tmp_path / "new", {}), write_pack(tmp_path / "old", {}, version=1)
    assert fivegates.load("castle", [old, new]).changes.edition == 1
    (fault,) = faults_of("castle", packs=[new, old])
    assert "fivegates upgrade" in fault


def test_a_tweak_picks_the_edition_that_can_read_it():
    old = fivegates.load("campaign", tweaks={"relics.thorn_ring.abilities.0.amount": "5"})
    new = fivegates.load("campaign", tweaks={"relics.thorn_ring.on.taken.0.damage": "5"})
    assert (old.changes.edition, new.changes.edition) == (1, 0)
    assert old.content.relics["thorn_ring"].on == new.content.relics["thorn_ring"].on
    with pytest.raises(fivegates.BadUsage, match=r"abilities\.0\.amount: must be a whole number"):
        fivegates.load("campaign", tweaks={"relics.thorn_ring.abilities.0.amount": "lots"})

"""A renamed content key strands no pack, tweak or save."""

import pytest
from msgspec.structs import replace
from packs.making import write_pack

import fivegates
from fivegates.games.castle import game as castle
from fivegates.kernel.save import Changes, Pack
from fivegates.packs.resolve import from_changes


@pytest.fixture(autouse=True)
def renamed(monkeypatch):
    names = {"hero.life": "hero.hits", "beasts": "monsters"}
    monkeypatch.setattr(castle, "GAME", replace(castle.GAME, renamed=names))


def figures(game):
    return game.content.hero.hits, game.content.monsters["troll"].hits


def test_old_tweaks_are_carried_along():
    game = fivegates.load("castle", tweaks={"hero.life": 7, "beasts.troll.hits": 8})
    assert figures(game) == (7, 8)
    assert list(game.changes.tweaks) == ["hero.hits", "monsters.troll.hits"]


def test_old_packs_are_carried_along(tmp_path):
    pack = write_pack(tmp_path, {"a.toml": "hero.life = 7\nbeasts.troll.hits = 8"})
    assert figures(fivegates.load(pack)) == (7, 8)


def test_the_changes_in_an_old_save_are_carried_along():
    changes = Changes((Pack("old", {"beasts": {"troll": {"hits": 8}}}),), {"hero.life": 7})
    assert figures(from_changes(castle.GAME, changes)) == (7, 8)

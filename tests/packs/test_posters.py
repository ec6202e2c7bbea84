"""What the launcher reads of a game, and what a browser is given in place of its folder."""

import shutil

import pytest
from front.driving import labels_of, pick
from msgspec.structs import replace
from PIL import Image

import fivegates
from fivegates import catalog
from fivegates.front.controller import Controller
from fivegates.front.home.store import MemoryStore
from fivegates.installed import GAMES
from fivegates.packs import resolve
from fivegates.packs.poster import poster_of
from fivegates.packs.reader import PREPARED, prepared


@pytest.mark.parametrize("game_id", fivegates.game_ids())
def test_a_poster_agrees_with_its_game(game_id):
    poster, game = catalog.poster(game_id), fivegates.load(game_id)
    assert (poster.about, poster.theme.keys) == (game.about, game.theme.keys)
    assert poster.theme.looks == {game.about.look: game.theme.looks[game.about.look]}
    assert poster.theme.translations == game.theme.translations
    assert poster.assets.keys() == set(poster.theme.asset_names())


def test_a_poster_opens_no_file_but_its_emblems(tmp_path):
    ferry = catalog.blueprint("ferry")
    folder = shutil.copytree(
        ferry.folder, tmp_path / "game", ignore=shutil.ignore_patterns("maps", "art", "locale")
    )
    (folder / "z.toml").write_text('theme.looks.ferry.sprite = "mine.png"', encoding="utf-8")
    Image.new("RGB", (16, 16), "red").save(folder / "mine.png")
    poster = poster_of(replace(ferry, folder=folder))
    assert poster.theme.looks["ferry"].sprite in poster.theme.sprites
    assert len(poster.assets.keys() - poster.theme.translations.keys()) == 1


def test_a_game_that_will_not_load_says_so_when_it_is_picked():
    def load(game_id):
        raise fivegates.BadFile("Its map is gone.")

    controller = Controller(GAMES._replace(load=load), MemoryStore())
    controller.open_launcher()
    pick(controller, "The Last Ferry")
    assert "Its map is gone." in repr(controller.screen())
    assert "Coin Cat" in labels_of(controller)


def test_a_prepared_folder_gives_the_same_game_with_none_of_its_files(tmp_path):
    game = fivegates.load("ferry")
    (tmp_path / PREPARED).write_bytes(prepared(game.blueprint.folder))
    again = resolve.from_files(replace(game.blueprint, folder=tmp_path), [], {})
    assert (again.content, again.theme) == (game.content, game.theme)

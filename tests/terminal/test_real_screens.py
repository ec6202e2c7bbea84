"""The games' own screens at the least size."""

import pytest
from front.driving import playing

import fivegates
from fivegates.front.terminal.artist import Artist
from fivegates.front.terminal.layout import LEAST, lay_out


def rows_of(run):
    screen = playing(run.copy()).screen()
    sheet = lay_out(screen, LEAST, Artist(screen.theme, 0, False))
    return ["".join(cell for cell, _ in row) for row in sheet.rows]


@pytest.mark.parametrize("category", ["weapons", "armors", "potions", "spells"])
def test_a_market_shelf_shows_all_its_keys_and_cuts_no_row(category):
    run = fivegates.load("party").start(1, team="brannoc,orrin")
    for command in ("up", "hero 1", category):
        run.step(command)
    *rows, hints = rows_of(run)
    assert all(it in hints for it in ("Left/Right hero", "C shelf", "V sell", "X leave", "? help"))
    assert "…" not in "".join(rows)


@pytest.mark.parametrize("hero", ["warrior", "wizard"])
def test_the_caves_sidebar_cuts_no_text(hero):
    game = fivegates.load("caves")
    run, bot = game.start(2, hero=hero), game.bot("skilled", 1)
    while run.outcome is None and run.steps < 1500:
        run.step(bot.choose(run))
        if run.steps % 100 == 0:
            assert "…" not in "".join(row[-26:] for row in rows_of(run))

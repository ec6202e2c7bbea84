"""The installed games, as a controller reaches them."""

from fivegates import catalog
from fivegates.front.controller import Games
from fivegates.packs.resolve import shell

GAMES = Games(catalog.game_ids, catalog.poster, catalog.load, catalog.load_changed, shell)

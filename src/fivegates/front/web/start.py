"""Wires a tab together, as the command line does a window."""

from functools import cache

import msgspec

from fivegates import catalog
from fivegates.front.controller import Games
from fivegates.front.home.store import MemoryStore
from fivegates.front.web.site import Site
from fivegates.front.web.store import BrowserStore, Storage
from fivegates.front.web.tab import Tab
from fivegates.kernel.errors import BadFile
from fivegates.kernel.game import Game
from fivegates.kernel.save import Changes
from fivegates.packs.resolve import shell


def open_tab(site_json: str, storage: Storage | None, query: str) -> Tab:
    site = msgspec.json.decode(site_json, type=Site)

    @cache
    def load(game_id: str) -> Game:
        return catalog.load_changed(game_id, site.changes)

    def load_changed(game_id: str, changes: Changes) -> Game:
        if game_id not in site.games:
            raise BadFile(f"it is for the game {game_id[:40]!r}, which this site does not hold")
        return load(game_id) if changes == site.changes else catalog.load_changed(game_id, changes)

    games = Games(lambda: list(site.games), load, load_changed, shell)
    store = MemoryStore() if storage is None else BrowserStore(storage, site.name)
    tab = Tab(site, games, store, query)
    if storage is None:
        tab.controller.warn("This browser keeps nothing. Download your save before you leave.")
    return tab

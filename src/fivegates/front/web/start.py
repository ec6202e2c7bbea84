"""Wires a tab together, as the command line does a window."""

from functools import cache

import msgspec
from msgspec.structs import replace

from fivegates import catalog
from fivegates.front.controller import Games
from fivegates.front.home.store import MemoryStore
from fivegates.front.web.site import Site
from fivegates.front.web.store import BrowserStore, Storage
from fivegates.front.web.tab import Tab
from fivegates.kernel.errors import BadFile
from fivegates.kernel.game import Game
from fivegates.kernel.save import Changes
from fivegates.kernel.theme import Theme
from fivegates.packs.resolve import shell


def open_tab(site_json: str, storage: Storage | None, query: str, languages: str = "") -> Tab:
    site = msgspec.json.decode(site_json, type=Site)

    @cache
    def load(game_id: str) -> Game:
        return catalog.load_changed(game_id, site.changes)

    def load_changed(game_id: str, changes: Changes) -> Game:
        if game_id not in site.games:
            raise BadFile(f"it is for the game {game_id[:40]!r}, which this site does not hold")
        if changes == site.changes:
            return load(game_id)
        game = catalog.load_changed(game_id, changes)
        outdated = not site.assets.keys() >= set(game.theme.asset_names())
        if outdated and changes.pack_ids == site.changes.pack_ids:
            return replace(game, theme=_renewed(game.theme, load(game_id).theme))
        return game

    games = Games(
        lambda: list(site.games), catalog.poster, load, load_changed, shell, lambda: site.assets
    )
    store = MemoryStore(lasts=False) if storage is None else BrowserStore(storage, site.name)
    tab = Tab(site, games, store, query, languages.split(","))
    if storage is None:
        tab.controller.warn(tab.controller.desk.say("not_lasting"))
    return tab


def _renewed(saved: Theme, current: Theme) -> Theme:
    """A site has only the assets of its latest export, which are the best stand-ins for older."""
    tables = ("looks", "cards", "sprites", "sounds", "music", "scenery", "translations")
    return replace(saved, **{it: getattr(saved, it) | getattr(current, it) for it in tables})

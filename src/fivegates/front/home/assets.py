"""The assets that saves and recordings name, stored once beside them."""

from collections.abc import Mapping
from contextlib import suppress

from fivegates.front.home.store import Store
from fivegates.kernel.assets import kind_of, name_of
from fivegates.kernel.errors import BadFile
from fivegates.kernel.game import Game, Poster


class Assets:
    def __init__(self, store: Store, published: Mapping[str, bytes]) -> None:
        """`published` come with the program at every start, so they are never stored."""
        self._store, self._published = store, published
        self._held = dict(published)

    def add(self, game: Game | Poster) -> None:
        self._held |= game.assets

    def read(self, name: str) -> bytes | None:
        return self._held[name] if name in self._held else self._stored(name)

    def keep(self, game: Game) -> None:
        """Stores what a run of this game needs in order to outlast its packs."""
        for name in game.theme.asset_names() if game.changes.packs else ():
            if name in self._held and name not in self._published and not self._stored(name):
                self._store.write(f"assets/{name}", self._held[name])

    def has_all(self, game: Game) -> bool:
        return all(self.read(name) is not None for name in game.theme.asset_names())

    def _stored(self, name: str) -> bytes | None:
        with suppress(BadFile):
            data = self._store.read(f"assets/{name}") if kind_of(name) else None
            if data and name_of(data, kind_of(name)) == name:
                return data
        return None

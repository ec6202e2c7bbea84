"""Save files: listing, opening and replacing them. Each has the good save before it as a backup."""

import os
import time
from contextlib import suppress
from typing import NamedTuple

from fivegates.front.home.store import Store
from fivegates.kernel import save
from fivegates.kernel.documents import NewerFormat
from fivegates.kernel.errors import BadFile
from fivegates.kernel.game import Game
from fivegates.kernel.run import Run

BACKUP = ".bak"


class Listed(NamedTuple):
    name: str
    game: str
    cover: save.SaveSummary
    fault: str
    """Why neither the file nor its backup can be read; empty if one can."""
    packs: tuple[str, ...] = ()
    seed: str = ""

    @property
    def title(self) -> str:
        return self.cover.title or self.game.capitalize()

    def is_of(self, game: Game) -> bool:
        """With other packs it is another game to the player."""
        return (self.game, self.packs) == (game.id, game.changes.pack_ids)


class Opened(NamedTuple):
    run: Run
    cover: save.SaveSummary
    data: bytes
    warning: str


def now() -> int:
    return time.time_ns() // 1_000_000


def listed(store: Store) -> list[Listed]:
    """Every save, the latest first and the unreadable last."""
    names = dict.fromkeys(name.removesuffix(BACKUP) for name in store.names("saves"))
    found = [_listed(store, name) for name in names if name.endswith(".json")]
    return sorted(found, key=lambda each: (bool(each.fault), -each.cover.time))


def _listed(store: Store, name: str) -> Listed:
    faults = []
    for candidate in (name, name + BACKUP):
        try:
            saved = save.parse(read(store, candidate))
            return Listed(name, saved.game, saved.cover, "", saved.changes.pack_ids, saved.seed)
        except BadFile as error:
            faults.append(str(error))
    return Listed(name, "", save.SaveSummary(), faults[0])


def open_save(store: Store, name: str, load: save.Loader) -> Opened:
    """The run in a save, or in the one before it if that is damaged."""
    try:
        return _open(store, name, load, "")
    except BadFile as error:
        reason = f"Cannot resume {store.where(name)}: {str(error).rstrip('.')}."
        if not isinstance(error, NewerFormat):
            with suppress(BadFile):
                return _open(store, name + BACKUP, load, reason)
        raise BadFile(reason) from None


def _open(store: Store, name: str, load: save.Loader, warning: str) -> Opened:
    data = read(store, name)
    saved = save.parse(data)
    return Opened(save.restore(saved, load), saved.cover, data, warning)


def read(store: Store, name: str) -> bytes:
    data = store.read(name)
    if data is None:
        raise BadFile("there is no such file")
    return data


def delete(store: Store, name: str) -> None:
    """The caller holds the store's lock."""
    store.delete(name + BACKUP)
    store.delete(name)


def replace(store: Store, name: str, before: bytes, data: bytes) -> None:
    """The caller holds the store's lock. No room for a backup is no reason to lose the save."""
    if before:
        with suppress(BadFile):
            store.write(name + BACKUP, before)
    store.write(name, data)


def new_name(game_id: str) -> str:
    # Nothing that a player typed goes into a file's name.
    return f"saves/{game_id}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.json"


def recording_name(name: str) -> str:
    return name.replace("saves/", "recordings/", 1)


def write_slot(store: Store, run: Run, cover: save.SaveSummary) -> None:
    """Saves under the cover's slot name, over the game's earlier save of that name."""
    with store.locked():
        name, before = new_name(run.game.id), b""
        for each in listed(store):
            if each.is_of(run.game) and each.cover.slot.casefold() == cover.slot.casefold():
                with suppress(BadFile):
                    data = read(store, each.name)
                    save.parse(data)
                    name, before = each.name, data
                    break
        replace(store, name, before, save.dump(run, cover))

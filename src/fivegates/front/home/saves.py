"""Each run has a save file of its own, the good save before it, and a recording.

A file is only ever replaced by the game that last wrote or read exactly those bytes. So a damaged
file stays as it is, and two games that resume one save part ways instead of overwriting each other.
"""

import os
import time
from contextlib import suppress
from typing import NamedTuple

from fivegates.front.home.store import Store
from fivegates.kernel import replay, save
from fivegates.kernel.documents import NewerFormat
from fivegates.kernel.errors import BadFile
from fivegates.kernel.game import Game
from fivegates.kernel.run import Run

BACKUP = ".bak"


class Listed(NamedTuple):
    name: str
    game: str
    cover: save.Cover
    fault: str
    """Why neither the file nor its backup can be read; empty if one can."""
    packs: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.cover.title or self.game.capitalize()

    def is_of(self, game: Game) -> bool:
        """With other packs it is another game to the player."""
        return (self.game, self.packs) == (game.id, game.changes.pack_ids)


class Opened(NamedTuple):
    run: Run
    cover: save.Cover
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
            saved = save.parse(_read(store, candidate))
            return Listed(name, saved.game, saved.cover, "", saved.changes.pack_ids)
        except BadFile as error:
            faults.append(str(error))
    return Listed(name, "", save.Cover(), faults[0])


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
    data = _read(store, name)
    saved = save.parse(data)
    return Opened(save.restore(saved, load), saved.cover, data, warning)


def _read(store: Store, name: str) -> bytes:
    data = store.read(name)
    if data is None:
        raise BadFile("there is no such file")
    return data


def delete(store: Store, name: str) -> None:
    store.delete(name + BACKUP)
    store.delete(name)


class RunFiles:
    """The files of one run."""

    def __init__(self, store: Store, game_id: str, name: str = "", data: bytes = b"") -> None:
        self._store = store
        self._game_id = game_id
        self.name = name or self._new_name()
        self._written = data or None

    @property
    def recording_name(self) -> str:
        return self.name.replace("saves/", "recordings/", 1)

    def is_latest(self) -> bool:
        return [each.name for each in listed(self._store)[:1]] == [self.name]

    def earlier_recording(self) -> replay.Recording | None:
        with suppress(BadFile):
            return replay.parse(_read(self._store, self.recording_name))
        return None

    def write(self, data: bytes) -> None:
        with self._store.locked():
            self._claim()
            if self._written:
                self._store.write(self.name + BACKUP, self._written)
            self._store.write(self.name, data)
        self._written = data

    def write_recording(self, data: bytes) -> None:
        self._store.write(self.recording_name, data)

    def retire(self) -> None:
        """Removes the save of a run that has ended. Its recording stays."""
        with self._store.locked():
            self._claim()
            delete(self._store, self.name)
        self._written = None

    def _claim(self) -> None:
        with suppress(BadFile):
            if self._store.read(self.name) == self._written:
                return
        self.name, self._written = self._new_name(), None

    def _new_name(self) -> str:
        # Nothing that a player typed goes into a file's name.
        return f"saves/{self._game_id}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.json"


def write_slot(store: Store, run: Run, cover: save.Cover) -> None:
    """Saves under the cover's slot name, over the game's earlier save of that name."""
    files = RunFiles(store, run.game.id)
    for each in listed(store):
        if each.is_of(run.game) and each.cover.slot.casefold() == cover.slot.casefold():
            with suppress(BadFile):
                data = _read(store, each.name)
                save.parse(data)
                files = RunFiles(store, run.game.id, each.name, data)
                break
    files.write(save.dump(run, cover))

"""What a player has met and done in a game, over all their runs. It only ever grows."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from fivegates.front.home import records
from fivegates.front.home.store import Store
from fivegates.kernel import documents


class _BookFile(msgspec.Struct):
    kind: str
    format: int
    marks: list[str]


class Book(NamedTuple):
    marks: set[str]
    faults: list[str]
    name: str


def read(store: Store, game_id: str) -> Book:
    document, faults, name = records.read(store, f"{game_id}.book", "book", _BookFile)
    return Book(set(document.marks if document else ()), faults, name)


def add(store: Store, game_id: str, marks: Iterable[str]) -> set[str]:
    """Merges with whatever another window has written. Gives those that were new."""
    with store.locked():
        known = read(store, game_id)
        if new := set(marks) - known.marks:
            document = _BookFile("book", documents.current_format(), sorted(known.marks | new))
            records.write(store, known.name, document)
    return new

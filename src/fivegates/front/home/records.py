"""Files that gather over many runs. A damaged one is left as it is, and the next takes over."""

from itertools import count
from typing import Generic, NamedTuple, TypeVar

import msgspec

from fivegates.front.home.store import Store
from fivegates.kernel import documents
from fivegates.kernel.errors import BadFile

T = TypeVar("T")


class Found(NamedTuple, Generic[T]):
    document: T | None
    faults: list[str]
    name: str
    """The file to write: the first that is not damaged."""


def read(store: Store, stem: str, kind: str, shape: type[T]) -> Found[T]:
    faults: list[str] = []
    for number in count(1):
        name = f"scores/{stem}.json" if number == 1 else f"scores/{stem}.{number}.json"
        try:
            data = store.read(name)
            document = None if data is None else documents.parse(data, kind, shape)
            break
        except BadFile as error:
            why = str(error).rstrip(".")
            faults.append(f"Cannot read the {kind} in {store.where(name)}: {why}.")
    return Found(document, faults, name)


def write(store: Store, name: str, document: msgspec.Struct) -> None:
    store.write(name, msgspec.json.format(msgspec.json.encode(document)))

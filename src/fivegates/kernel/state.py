"""All of a run that changes, as one record, and its JSON. Copies, digests and saves share it."""

import base64
import operator
from collections.abc import Iterable
from functools import reduce
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from fivegates.kernel.dice import Dice
from fivegates.kernel.options import Setting

SceneT = TypeVar("SceneT")
SharedT = TypeVar("SharedT")


class State(msgspec.Struct, Generic[SceneT, SharedT], forbid_unknown_fields=True):
    seed: str
    options: dict[str, Setting]
    dice: Dice
    shared: SharedT
    stack: Annotated[list[SceneT], msgspec.Meta(min_length=1)]
    steps: Annotated[int, msgspec.Meta(ge=0)]
    score: int
    stats: dict[str, int]


def _pack(value: Any) -> str:
    if not hasattr(value, "__bytes__"):
        raise TypeError(f"a {type(value).__name__} cannot be saved: give it __bytes__")
    return base64.b64encode(bytes(value)).decode()


def _unpack(kind: Any, saved: Any) -> Any:
    return kind.from_bytes(base64.b64decode(saved, validate=True))


encode = msgspec.json.Encoder(enc_hook=_pack).encode


def decoder(scenes: Iterable[type], shared: type) -> "msgspec.json.Decoder[State[Any, Any]]":
    generic: Any = State
    return msgspec.json.Decoder(generic[reduce(operator.or_, scenes), shared], dec_hook=_unpack)

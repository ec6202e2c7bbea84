"""The JSON that users keep: its limits, its format version, and the migrations between versions."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any, TypeVar

import msgspec

from fivegates.kernel.errors import BadFile

T = TypeVar("T")
Tree = dict[str, Any]

DEEPEST = 64
EARLIER_RULES = 0
"""No game's `rules_version`. A migrated state no longer fits the checks that were made of it."""

MIGRATIONS: list[Callable[[Tree], None]] = []
"""Entry n changes a document of format n + 1 into format n + 2, in place. Only ever append.

A migration sees every kind of document; `states` finds the runs in saves and recordings alike.
"""

_STRING = re.compile(rb'"[^"]*(?:"|\Z)')
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def current_format() -> int:
    return len(MIGRATIONS) + 1


def states(document: Tree) -> list[Tree]:
    holders = document.get("chapters", [document])
    return [holder["state"] for holder in holders if "state" in holder]


class _Head(msgspec.Struct):
    kind: str
    format: int


def parse(data: bytes, kind: str, shape: type[T]) -> T:
    """A document of the given kind, brought up to today's format."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    if _nests_too_deep(data):
        raise BadFile(f"it nests deeper than the limit of {DEEPEST}")
    try:
        head = msgspec.json.decode(data, type=_Head)
        if head.kind != kind:
            raise BadFile(f"it is a {head.kind[:20]!r} file, not a {kind}")
        if head.format != current_format():
            data = _migrated(data, head.format)
        return msgspec.json.decode(data, type=shape)
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise BadFile(f"it is damaged, or not a Fivegates {kind} ({error})") from None


class NewerFormat(BadFile):
    """A sound file that only a later Fivegates can read."""


def _migrated(data: bytes, version: int) -> bytes:
    if version > current_format():
        raise NewerFormat(
            f"it has format {version}, and this Fivegates reads up to {current_format()}; "
            "upgrade Fivegates to open it"
        )
    if version < 1:
        raise BadFile(f"there is no format {version}")
    document = msgspec.json.decode(data)
    try:
        before = msgspec.json.encode(states(document))
        for migrate in MIGRATIONS[version - 1 :]:
            migrate(document)
        if msgspec.json.encode(states(document)) != before:
            document["rules"] = EARLIER_RULES
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise BadFile(f"it is damaged: format {version} holds no such {error}") from None
    document["format"] = current_format()
    return msgspec.json.encode(document)


def _nests_too_deep(data: bytes) -> bool:
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    brackets = _STRING.sub(b"", unescaped).translate(None, _NOT_BRACKETS)
    depths = accumulate(1 if byte in b"[{" else -1 for byte in brackets)
    return any(depth > DEEPEST for depth in depths)

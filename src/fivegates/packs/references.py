"""Finds what is wrong with content whose types are right."""

from collections.abc import Iterator
from typing import Any

import msgspec

from fivegates.kernel.content import Fault, Record, dangling
from fivegates.kernel.theme import Theme
from fivegates.packs.tree import entries, join


def reference_faults(node: Any, theme: Theme | None, path: str) -> Iterator[Fault]:
    """What each record finds wrong with itself, and the theme keys that lead nowhere."""
    is_record = isinstance(node, Record)
    children = entries(node)
    if is_record:
        children = dict(
            zip(node.__struct_encode_fields__, msgspec.structs.astuple(node), strict=True)
        )
    within: list[Fault] = []
    for name, child in children.items():
        if not isinstance(child, str | int):
            within += reference_faults(child, theme, join(path, name))
        elif theme and is_record and (kind := name.rpartition("_")[2]) in ("look", "card"):
            table = theme.looks if kind == "look" else theme.cards
            if isinstance(child, str) and child not in table and (child or _needs(node, name)):
                within += dangling(join(path, name), child, table, f"{kind} in the theme named")
    yield from within
    if is_record:
        try:
            yield from (Fault(join(path, own), message) for own, message in node.faults())
        except (LookupError, ValueError, ArithmeticError):
            # A record's checks may take for granted that its parts are sound.
            if not within:
                raise


def _needs(record: Record, name: str) -> bool:
    """Whether a field must name something: only one that is empty by default may be."""
    fields = reversed(record.__struct_fields__)
    return dict(zip(fields, reversed(record.__struct_defaults__), strict=False)).get(name) != ""

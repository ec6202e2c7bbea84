"""Finds the line of a file on which a value stands."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import tomli

from fivegates.packs.decoding import numbered_names
from fivegates.packs.source import Source
from fivegates.packs.tree import entries, nodes

_ROW = re.compile(r"\brow (\d+)")


def line_of(source: Source, parts: Sequence[str], message: str) -> int:
    """A message that names a row of a map is placed on that row."""
    own = parts[source.under.count(".") + 1 :] if source.under else parts
    if source.under.startswith("lists."):
        names = numbered_names(source.text)
        return names[int(own[0])][0] if own else 1
    node, line = _metadata(source.text), 1
    for depth, part in enumerate(own, 1):
        children = entries(node["value"] if _is_value(node) else node)
        if part not in children:
            break
        node = children[part]
        line = _first_line(node) or line
        if not _is_value(node):
            line = _header_line(source.text, own[:depth], _first_line(node)) or line
    if (row := _ROW.search(message)) and _is_value(node) and isinstance(node["value"], str):
        written = enumerate(node["value_raw"].strip("\"'").split("\n"), line)
        rows = [number for number, text in written if text.strip()]
        if 0 < int(row[1]) <= len(rows):
            return rows[int(row[1]) - 1]
    return line


@lru_cache(maxsize=8)
def _metadata(text: str) -> Any:
    import toml_rs

    try:
        return toml_rs.load_with_metadata(text).meta["nodes"]
    except ValueError:
        # It is stricter than tomli about a few things, such as the size of numbers.
        return {}


def _is_value(node: Any) -> bool:
    """toml-rs describes values, and gives tables that have a header as bare dictionaries."""
    return isinstance(node.get("key_line", node.get("value_line")), int | tuple)


def _first_line(node: Any) -> int:
    if _is_value(node):
        line = node.get("key_line") or node["value_line"]
        return int(line[0] if isinstance(line, tuple) else line)
    return min(filter(None, map(_first_line, node.values())), default=0)


def _header_line(text: str, parts: Sequence[str], first_value: int) -> int:
    """The header of a table, or else of its first table within; 0 if it has none."""
    names = [part for part in parts if not part.isdigit()]
    found = [
        (len(keys) > len(names), -number if first_value else number, number)
        for number, keys in _headers(text)
        if keys[: len(names)] == names and (number < first_value or not first_value)
    ]
    return min(found)[-1] if found else 0


@lru_cache(maxsize=8)
def _headers(text: str) -> list[tuple[int, list[str]]]:
    headers = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip().startswith("["):
            try:
                *_, (keys, _) = nodes(tomli.loads(line))
            except tomli.TOMLDecodeError:
                continue
            headers.append((number, [key for key in keys if not key.isdigit()]))
    return headers

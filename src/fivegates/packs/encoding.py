"""Content as TOML with one line for each value, so that lines can be added to any file."""

from collections.abc import Iterator, Sequence

import tomlkit
from tomlkit.items import Item

from fivegates.packs.tree import Tree


def item(node: object) -> Item:
    """A field that holds nothing is left out, since TOML has no value for that."""
    if isinstance(node, dict):
        table = tomlkit.inline_table()
        table.update({str(key): item(it) for key, it in node.items() if it is not None})
        return table
    if isinstance(node, list | tuple):
        array = tomlkit.array()
        array.extend(map(item, node))
        return array
    return tomlkit.item(node)


def line(parts: Sequence[str], value: object) -> str:
    return f"{tomlkit.key(parts).as_string()} = {item(value).as_string()}"


def lines(table: Tree, parts: Sequence[str] = ()) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from lines(value, [*parts, key])
        else:
            yield line([*parts, key], value) + "\n"

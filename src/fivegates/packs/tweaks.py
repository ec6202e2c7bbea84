"""Content by path: listing it, and changing one value."""

import tomllib
from collections.abc import Mapping
from typing import Any

import msgspec

from fivegates.kernel.errors import BadUsage, suggestion
from fivegates.kernel.game import Game
from fivegates.packs.tree import Tree, at, entries, join, replaced, steps, without


def as_tree(game: Game) -> Tree:
    """All of a game's content as plain tables, defaults included."""
    text: Tree = {}
    for key, template in game.text.templates.items():
        *groups, name = key.split(".")
        table = text
        for group in groups:
            table = table.setdefault(group, {})
        table[name] = template
    tree: Tree = msgspec.to_builtins(game.content)
    tree.update(msgspec.to_builtins({"about": game.about, "text": text, "theme": game.theme}))
    return tree


def value_at(tree: Tree, path: str) -> Any:
    parts = steps(tree, path)
    walked, node = join(*parts), at(tree, parts)
    if walked != path or not path:
        rest = path.removeprefix(walked).lstrip(".").split(".")[1:]
        options = [join(walked, name, *rest) for name in entries(node)] or [walked]
        raise BadUsage(f"Unknown content path {path!r}. {suggestion(path, options)}")
    return node


def current_path(path: str, renamed: Mapping[str, str]) -> str:
    path = path.strip().lower()
    for old, new in renamed.items():
        if f"{path}.".startswith(f"{old}."):
            path = new + path.removeprefix(old)
    return path


def typed(tree: Tree, path: str, given: Any) -> Any:
    """Text from a command line is read as TOML, unless text is what the path holds."""
    holds_text = isinstance(value_at(tree, path), str)
    if holds_text or not isinstance(given, str):
        return given
    try:
        return tomllib.loads(f"value = {given}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError, ValueError):
        return given


def tweaked(tree: Tree, tweaks: Mapping[str, Any]) -> Tree:
    for path, value in tweaks.items():
        value_at(tree, path)
        tree = replaced(tree, steps(tree, path), value)
    return tree


def with_renames(tree: Tree, renamed: Mapping[str, str]) -> Tree:
    """An old pack's content under today's names."""
    for old, new in renamed.items():
        parts = old.split(".")
        if (value := at(tree, parts)) is not None:
            tree = replaced(without(tree, parts), new.split("."), value)
    return tree

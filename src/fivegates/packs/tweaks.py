"""Content by path: listing it, and changing one value."""

from collections.abc import Mapping
from typing import Any

import msgspec
import tomli

from fivegates.kernel.errors import BadUsage, suggestion
from fivegates.kernel.game import Game
from fivegates.packs.tree import Tree, at, entries, join, replaced, steps, without

UNKNOWN = "Unknown content path"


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
    tree.update(msgspec.to_builtins(game.effects) or {})
    tree.update(msgspec.to_builtins({"about": game.about, "text": text, "theme": game.theme}))
    return tree


def value_at(tree: Tree, path: str) -> Any:
    parts = steps(tree, path)
    walked, node = join(*parts), at(tree, parts)
    if walked != path or not path:
        rest = path.removeprefix(walked).lstrip(".").split(".")[1:]
        options = [join(walked, name, *rest) for name in entries(node)] or [walked]
        listed_by = f"fivegates show GAME {walked}".rstrip()
        raise BadUsage(f"{UNKNOWN} {path!r}. {suggestion(path, options, listed_by)}")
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
        return tomli.loads(f"value = {given}")["value"]
    except (tomli.TOMLDecodeError, RecursionError, ValueError):
        return given


def tweaked(tree: Tree, tweaks: Mapping[str, Any]) -> Tree:
    for path, value in tweaks.items():
        value = _completed(path, value_at(tree, path), value)
        tree = replaced(tree, steps(tree, path), value)
    return tree


def _completed(path: str, old: Any, new: Any) -> Any:
    """No line, look, card or key can be removed, and each version has more of them.

    So a tweak of a whole table of them keeps those that it leaves out.
    """
    nested = f"{path}.".startswith(("text.", "theme.keys."))
    grows = nested or path in ("theme", "theme.looks", "theme.cards")
    if not (grows and isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: _completed(join(path, key), old.get(key), it) for key, it in new.items()}


def with_renames(tree: Tree, renamed: Mapping[str, str]) -> Tree:
    """An old pack's content under today's names."""
    for old, new in renamed.items():
        parts = old.split(".")
        if (value := at(tree, parts)) is not None:
            tree = replaced(without(tree, parts), new.split("."), value)
    return tree

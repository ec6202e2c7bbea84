"""Rewrites the files of a format 1 pack in today's vocabulary, keeping comments and layout."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit

from fivegates.packs import encoding
from fivegates.packs.tree import REMOVE, Tree, at, merged, without
from fivegates.upgrades.content import rewrites, tables
from fivegates.upgrades.editions import FIRST, SHOWN

EXTRA = "content/upgraded.toml"
_HEADING = "# What the upgrade to format 2 could not put beside the lines that it came from.\n"


def manifest(text: str, version: int) -> str:
    document = tomlkit.parse(text)
    document.update(format=version, edition=FIRST)
    return document.as_string()


def rewritten(
    game: str, files: Mapping[str, str], pack: Tree, base: Tree, wanted: Tree
) -> dict[str, str]:
    """The files that change, by name. `pack` is all that they hold, and laying the result over
    `base` gives `wanted`."""
    documents = {name: tomlkit.parse(text) for name, text in files.items()}
    emptied = [it for document in documents.values() for it in _strip(game, document)]
    list(_strip(game, pack))
    laid = merged(base, pack, [])
    missing = {
        key: _difference({key: laid.get(key)}, {key: value}, pack, key in SHOWN).get(key, {})
        for key, value in wanted.items()
    }
    for path, table in sorted(emptied, key=lambda it: -len(it[0])):
        parts = path.split(".")
        for key, value in (at(missing, parts) or {}).items():
            if key not in table or key == REMOVE:
                value = [*table.get(key, ()), *value] if key == REMOVE else value
                table[key] = encoding.item(value)
                missing = without(missing, [*parts, key])
    texts = {name: document.as_string() for name, document in documents.items()}
    if extra := "".join(encoding.lines(_pruned(missing))):
        texts[EXTRA] = _HEADING + extra + texts.get(EXTRA, "")
    return {name: text for name, text in texts.items() if text != files.get(name)}


def _strip(game: str, tree: Tree) -> Iterator[tuple[str, Tree]]:
    """Deletes the old fields, and gives each table that had one."""
    for rewrite in rewrites(game):
        old = rewrite.fields.__struct_fields__
        for path, table in tables(tree, rewrite.pattern):
            if any(key in old for key in table.get(REMOVE, ())):
                table[REMOVE] = [key for key in table[REMOVE] if key not in old]
            if held := [key for key in old if key in table]:
                for key in held:
                    del table[key]
                yield path, table


def _difference(laid: Tree, wanted: Tree, pack: Any, is_shown: bool) -> Tree:
    """What must yet be laid on. The pack's own wording and art stand as they are."""
    gone = [key for key in laid if key not in wanted and not is_shown]
    changes: Tree = {REMOVE: gone} if gone else {}
    for key, value in wanted.items():
        own = at(pack, [key])
        if isinstance(value, dict) and isinstance(laid.get(key), dict):
            if within := _difference(laid[key], value, own, is_shown):
                changes[key] = within
        elif value is None or (is_shown and own is not None):
            continue
        elif laid.get(key) is None or encoding.line([key], value) != encoding.line(
            [key], laid[key]
        ):
            changes[key] = value
    return changes


def _pruned(table: Tree) -> Tree:
    """Without the tables that have nothing left to add."""
    inner = {key: _pruned(it) if isinstance(it, dict) else it for key, it in table.items()}
    return {key: it for key, it in inner.items() if it != {}}

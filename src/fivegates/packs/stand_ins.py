"""Makes do with a theme that has wrong keys or types, so that the other checks can go on."""

from typing import Any

import msgspec

from fivegates.kernel.theme import Theme
from fivegates.packs.tree import Tree

_SILENCE = {"step_ms": 100, "voices": [{"notes": "."}]}
# For the tables whose entries are named elsewhere, and so must not go missing.
_STAND_INS: Tree = {
    "looks": {},
    "cards": {"picture": ""},
    "sprites": {"idle": ["."]},
    "sounds": _SILENCE,
    "music": _SILENCE,
}


def patched_theme(written: Any, original: Tree) -> Theme:
    """Each faulty entry gives way to the game's own, to a stand-in, or to nothing."""
    tables: Tree = {}
    for table in Theme.__struct_fields__:
        own, entries = original.get(table, {}), isinstance(written, dict) and written.get(table)
        tables[table] = {}
        for key, entry in (entries if isinstance(entries, dict) else own).items():
            tried = (entry, own.get(key), _STAND_INS.get(table))
            if fitting := [it for it in tried if _fits(table, key, it)]:
                tables[table][key] = fitting[0]
    return msgspec.convert(tables, Theme)


def _fits(table: str, key: str, entry: object) -> bool:
    try:
        msgspec.convert({table: {key: entry}}, Theme)
    except msgspec.ValidationError:
        return False
    return True

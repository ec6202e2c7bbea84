"""What packs and tweaks have made of a game, written as one content file."""

from typing import Any

from fivegates.kernel.game import Game
from fivegates.packs import encoding
from fivegates.packs.tree import EVERYTHING, REMOVE, Tree
from fivegates.packs.tweaks import as_tree


def as_toml(original: Game, changed: Game) -> str:
    """Laid over `original`, it gives the content of `changed`."""
    return "".join(encoding.lines(_difference(_set(as_tree(original)), _set(as_tree(changed)))))


def _set(node: Any) -> Any:
    """Without the fields that hold nothing, for which TOML has no value."""
    if isinstance(node, dict):
        return {key: _set(child) for key, child in node.items() if child is not None}
    return [*map(_set, node)] if isinstance(node, list | tuple) else node


def _difference(before: Tree, after: Tree) -> Tree:
    gone = [key for key in before if key not in after]
    # Dice pick entries by their place, so a table in a new order is written out whole.
    if [key for key in before if key in after] != [key for key in after if key in before]:
        return {REMOVE: [EVERYTHING], **after}
    changes: Tree = {REMOVE: gone} if gone else {}
    for key, new in after.items():
        old = before.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            if within := _difference(old, new):
                changes[key] = within
        elif new != old:
            changes[key] = new
    return changes

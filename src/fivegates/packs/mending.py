"""Stands sound values in for faulty ones, so that one fault does not hide those behind it."""

from collections.abc import Iterable, Sequence
from typing import Any

from fivegates.kernel.content import Fault
from fivegates.packs.tree import REMOVE, Tree, at, entries, join, replaced, steps, without


def mended(tree: Tree, original: Tree, faults: Iterable[Fault]) -> tuple[Tree, bool]:
    """The tree with each fault replaced or dropped, and whether any value had to be guessed."""
    guessed = False
    # From the back, since dropping an entry of a list renumbers those after it.
    for fault in reversed(list(faults)):
        parts = steps(tree, fault.path)
        present = join(*parts) == fault.path
        if not present:
            parts += fault.path.removeprefix(join(*parts)).lstrip(".").split(".")
        if REMOVE in parts:
            continue
        value = at(original, parts)
        if value is None and not present and parts[1:]:
            value, guessed = _borrowed(original.get(parts[0]), parts[1:]), True
        # A list's entries have no names, and a dropped table may be missed elsewhere.
        guessed |= any(isinstance(at(tree, parts[:n]), list | tuple) for n in range(len(parts)))
        guessed |= value is None and isinstance(at(tree, parts), dict | list)
        if value is not None:
            tree = replaced(tree, parts, value)
        elif present:
            tree = without(tree, parts)
    return tree, guessed


def _borrowed(node: Any, parts: Sequence[str]) -> Any:
    """The same field of another record: the troll's `hits` for a new monster's."""
    if len(parts) == 1:
        return entries(node).get(parts[0])
    children = entries(node)
    near = [children[parts[0]]] if parts[0] in children else []
    found = (_borrowed(child, parts[1:]) for child in (*near, *children.values()))
    return next((value for value in found if value is not None), None)

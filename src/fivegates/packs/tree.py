"""Content before it has types: nested tables, laid over one another and addressed by path."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from fivegates.kernel.content import Fault, dangling
from fivegates.kernel.content import join as join

Tree = dict[str, Any]

REMOVE = "remove"
EVERYTHING = "*"
LIKE = "like"


def merged(
    base: Tree, over: Tree, faults: list[Fault], path: str = "", is_copy: bool = False
) -> Tree:
    """Tables merge by id, anything else replaces, and `remove = [...]` deletes entries first.

    Within an entry that is `like` another, what is not there yet is left to `with_likes` to remove.
    """
    result = dict(base)
    is_copy = is_copy or isinstance(over.get(LIKE, base.get(LIKE)), str)
    removed = over.get(REMOVE, [])
    if removed != [] and not (
        isinstance(removed, list) and all(isinstance(name, str) for name in removed)
    ):
        faults.append(Fault(join(path, REMOVE), 'must be a list of ids, such as ["troll"]'))
        removed = []
    for index, name in enumerate(removed):
        if name == EVERYTHING:
            result = {REMOVE: [name]} if is_copy else {}
        elif is_copy and name not in base:
            result[REMOVE] = [*result.get(REMOVE, ()), name]
        else:
            faults.extend(dangling(join(path, REMOVE, index), name, base, "entry"))
            result.pop(name, None)
    for key, value in over.items():
        if key == REMOVE:
            continue
        if isinstance(value, dict):
            below = result[key] if isinstance(result.get(key), dict) else {}
            value = merged(below, value, faults, _under(path, key), is_copy)
        result[key] = value
    return result


def with_likes(table: Tree, faults: list[Fault], path: str = "") -> Tree:
    """An entry with `like = "other"` is laid over that entry of the same table."""
    result, copies = dict(table), Tree()
    for key, entry in table.items():
        if isinstance(entry, dict):
            whole = _copy(table, (key,), copies, faults, path) if LIKE in entry else entry
            result[key] = with_likes(whole, faults, _under(path, key))
    return result


def _copy(table: Tree, chain: tuple[str, ...], made: Tree, faults: list[Fault], path: str) -> Any:
    """The last entry of `chain`, in which each is like the next. `made` has those done so far."""
    entry = table[key := chain[-1]]
    if key not in made and isinstance(entry.get(LIKE), str):
        other, own = entry[LIKE], {name: it for name, it in entry.items() if name != LIKE}
        others = [it for it in table if isinstance(table[it], dict) and it not in chain]
        faults.extend(dangling(join(path, key, LIKE), other, others, "other entry"))
        below = _copy(table, (*chain, other), made, faults, path) if other in others else {}
        made[key] = merged(below, own, faults, join(path, key))
    elif key not in made and LIKE in entry:
        # A mistyped `like` is one fault: what waited to be removed must not be a second.
        made[key] = merged({}, entry, [])
    return made.get(key, entry)


def _under(path: str, key: str) -> str:
    """`join` for two texts, which every table of a game goes through."""
    return f"{path}.{key}" if path and key else path or key


def without_echoes(tree: Tree, faults: list[Fault]) -> list[Fault]:
    """Leaves out each fault that an entry only has from the one that it is `like`.

    Where `like` is not an id, nothing was copied, and what the entry lacks is no further fault.
    """
    known = {(fault.path, fault.message) for fault in faults}
    paths = {fault.path for fault in faults}

    def is_echo(fault: Fault) -> bool:
        parts = fault.path.split(".")
        for depth in range(1, len(parts)):
            entry = at(tree, parts[:depth])
            other = entry.get(LIKE) if isinstance(entry, dict) else None
            if other is None or parts[depth] == LIKE:
                continue
            if not isinstance(other, str):
                if join(*parts[:depth], LIKE) in paths:
                    return True
            elif other != parts[depth - 1]:
                original = join(*parts[: depth - 1], other, *parts[depth:])
                if (original, fault.message) in known:
                    return True
        return False

    return [fault for fault in faults if not is_echo(fault)] or faults


def entries(node: Any) -> dict[str, Any]:
    """What lies directly under a table or a list, by the part of a path that leads there."""
    if isinstance(node, list | tuple):
        return {str(index): item for index, item in enumerate(node)}
    return node if isinstance(node, dict) else {}


def steps(node: Any, path: str) -> list[str]:
    """The keys along a path, as far as they exist. A key may hold dots, as a map's marks do."""
    children = entries(node)
    keys = [key for key in children if f"{path}.".startswith(f"{key}.")] if path else []
    routes = ([key, *steps(children[key], path[len(key) + 1 :])] for key in keys)
    return max(routes, key=lambda route: len(".".join(route)), default=[])


def at(node: Any, parts: Iterable[str]) -> Any:
    """The value at a path, or None."""
    for part in parts:
        node = entries(node).get(part)
    return node


def nodes(node: Any, parts: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Every table, list and value under `node`, with the keys that lead to it."""
    for key, child in entries(node).items():
        yield (*parts, key), child
        if not isinstance(child, str | int):
            yield from nodes(child, (*parts, key))


def leaves(node: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Every value by its path. A list counts as one value unless it holds tables."""
    children = entries(node)
    if children and (isinstance(node, dict) or isinstance(children["0"], dict)):
        for key, child in children.items():
            yield from leaves(child, join(path, key))
    else:
        yield path, node


def replaced(node: Any, parts: Sequence[str], value: Any) -> Any:
    """A copy of `node` with the value at a path changed."""
    if not parts:
        return value
    head, *rest = parts
    if isinstance(node, list | tuple):
        return [
            replaced(old, rest, value) if key == head else old for key, old in entries(node).items()
        ]
    return {**entries(node), head: replaced(entries(node).get(head), rest, value)}


def without(node: Any, parts: Sequence[str]) -> Any:
    """A copy of `node` that lacks the entry at a path."""
    holder = at(node, parts[:-1])
    rest = {key: child for key, child in entries(holder).items() if key != parts[-1]}
    return replaced(node, parts[:-1], rest if isinstance(holder, dict) else list(rest.values()))


def flattened(node: Tree, path: str = "") -> Tree:
    flat: Tree = {}
    for key, child in node.items():
        here = f"{path}.{key}" if path else key
        if isinstance(child, dict):
            flat.update(flattened(child, here))
        else:
            flat[here] = child
    return flat

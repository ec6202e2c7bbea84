"""Content that nobody wrote but anyone could have: random changes that the release accepts."""

import random
from collections.abc import Iterator
from typing import Any, get_args

import msgspec
import toml_rs
from msgspec import inspect

import fivegates
from fivegates.packs.tweaks import as_tree, tweaked
from fivegates.rules.actor import MODIFIERS, Condition, EffectName, Trigger

Edit = tuple[str, Any]

MOST_VALUES = 60
MOST_HOLDERS = 25
_WHOLE = ("digging", "spawning", "rest", "loot")
"""Tables that the Deep leaves to their defaults, so that a pack has nothing to merge them into."""


def remix(given: dict[str, Any]) -> dict[str, Any]:
    """Changes under any of the paths `within`, both as tweaks and as the TOML of a pack."""
    luck, game = random.Random(given["seed"]), fivegates.load(given["game"])
    tree = as_tree(game)
    values: list[Edit] = []
    holders: list[Edit] = []
    for path, kind, value in _fields(inspect.type_info(game.blueprint.content), tree, ""):
        if not path.startswith(tuple(given["within"])):
            continue
        if path.endswith((".abilities", ".lends")):
            holders.append((path, [_ability(luck) for _ in range(luck.randint(1, 2))]))
        elif (other := _other(luck, kind, value)) not in (None, value):
            values.append((path, other))
    edits = luck.sample(values, min(len(values) // 5, MOST_VALUES))
    edits += luck.sample(holders, min((len(holders) + 1) // 2, MOST_HOLDERS))
    tweaks = _accepted(game.id, {}, edits)
    return {"tweaks": tweaks, "pack": as_toml(_changes(tree, tweaked(tree, tweaks)))}


def whole(game: str) -> str:
    """A pack that sets all that the game's content, text and theme hold."""
    return as_toml(as_tree(fivegates.load(game)))


def as_toml(tree: Any) -> str:
    def without_unset(node: Any) -> Any:
        if isinstance(node, dict):
            return {key: without_unset(it) for key, it in node.items() if it is not None}
        return [without_unset(it) for it in node] if isinstance(node, list | tuple) else node

    return toml_rs.dumps(without_unset(tree))


def _fields(kind: inspect.Type, value: Any, path: str) -> Iterator[tuple[str, inspect.Type, Any]]:
    under = f"{path}." if path else ""
    match kind:
        case inspect.Metadata():
            yield from _fields(kind.type, value, path)
        case inspect.UnionType():
            for each in kind.types:
                yield from _fields(each, value, path)
        case inspect.StructType() if isinstance(value, dict):
            for it in kind.fields:
                yield from _fields(it.type, value[it.encode_name], under + it.encode_name)
        case inspect.DictType() if value:
            for key, it in value.items():
                yield from _fields(kind.value_type, it, under + key)
        case _:
            yield path, kind, value
            if isinstance(kind, inspect.VarTupleType) and isinstance(value, list | tuple):
                for index, it in enumerate(value):
                    yield from _fields(kind.item_type, it, f"{under}{index}")


def _other(luck: random.Random, kind: inspect.Type, value: Any) -> Any:
    match kind:
        case inspect.BoolType():
            return not value
        case inspect.LiteralType():
            return luck.choice(kind.values)
        case inspect.IntType() if isinstance(value, int):
            return value * luck.randint(70, 130) // 100 + luck.randint(0, 2)
    return None


def _ability(luck: random.Random) -> dict[str, Any]:
    effect = luck.choice(get_args(EffectName))
    trigger, role = luck.choice(get_args(Trigger)), luck.choice(("dealing", "taking"))
    if effect in MODIFIERS:
        trigger = "before_blow"
    if effect == "revive":
        trigger, role = "defeated", "taking"
    low, high = {
        "add": (-3, 5), "plunder": (-9, 9), "scale": (50, 160), "cap": (15, 50),
        "finish": (10, 30), "leech": (10, 60), "revive": (1, 20),
    }.get(effect, (1, 4))  # fmt: skip
    return {
        "name": f"Odd {effect}",
        "trigger": trigger,
        "effect": effect,
        "amount": luck.randint(low, high),
        "role": role,
        "chance": luck.choice((100, 100, 40)),
        "when": luck.choice(("always", luck.choice(get_args(Condition)))),
        "gold": luck.choice((0, 20, 50)),
    }


def _accepted(game: str, tweaks: dict[str, Any], edits: list[Edit]) -> dict[str, Any]:
    """The tweaks, and those of the edits that the release accepts with them."""
    try:
        fivegates.load(game, tweaks=tweaks | dict(edits))
    except fivegates.Error:
        if half := len(edits) // 2:
            return _accepted(game, _accepted(game, tweaks, edits[:half]), edits[half:])
        return tweaks
    return tweaks | dict(edits)


def _changes(before: Any, after: Any) -> Any:
    """What a pack must hold: tables merge, and anything else is replaced whole."""
    if not (isinstance(before, dict) and isinstance(after, dict)):
        return after
    encode = msgspec.json.encode
    return {
        key: it if key in _WHOLE else _changes(before[key], it)
        for key, it in after.items()
        if encode(it) != encode(before[key])
    }

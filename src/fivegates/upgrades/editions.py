"""The first edition: each game's content as release 0.1.0 had it, under format 1 packs and tweaks.

An old pack is laid over the old content, and then the sum is upgraded. Every start asks here
whether it has an old pack, so the code that upgrades is imported only for one.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from fivegates.kernel.content import Fault
from fivegates.kernel.save import Changes, Pack
from fivegates.packs import tweaks as tweaking
from fivegates.packs.tree import Tree, at, join, merged, replaced, steps

FIRST = 1
"""Both the edition and the format of packs."""

_GAMES = ("campaign", "castle", "party", "dragon", "caves", "cat")
SHOWN = ("about", "text", "theme")
_RENAMED = {
    "text.battle.desperate": "text.skill.desperate",
    "text.battle.did_flee": "text.ability.fled_with",
    "text.battle.did_burst": "text.ability.burst",
    "text.journey.item": "text.story.given",
    **{f"text.journey.{it}": f"text.story.{it}" for it in ("told", "paid", "gold", "joined")},
    "text.item.ice": "elements.ice.name",
    "text.item.fire": "elements.fire.name",
    "text.item.lightning": "elements.lightning.name",
}


def has_first_edition(game: str) -> bool:
    return game in _GAMES


def old_packs(game: str, changes: Changes) -> list[Pack]:
    """Another package's game had none of what changed, so its packs are laid as they are."""
    return [it for it in changes.packs if it.format == FIRST and has_first_edition(game)]


@cache
def released(game: str) -> Tree:
    """With every default filled in, so that each old tweak finds its path."""
    path = Path(__file__).with_name("first_edition") / f"{game}.json"
    return msgspec.json.decode(path.read_bytes(), type=Tree)


def laid(game: str, packs: Iterable[Tree], faults: list[Fault]) -> Tree:
    """The old content under old packs, still in format 1."""
    from fivegates.upgrades.content import completed

    tree = released(game)
    for pack in packs:
        tree = merged(tree, pack, faults)
    return tree if tree is released(game) else completed(game, tree)


def tweaks_of(tree: Tree, given: Mapping[str, Any]) -> dict[str, Any]:
    """Those whose paths are in this format 1 tree, with their values read."""
    paths = {path.strip().lower(): value for path, value in given.items()}
    known = (path for path in paths if path and join(*steps(tree, path)) == path)
    return {path: tweaking.typed(tree, path, paths[path]) for path in known}


def as_today(game: str, tree: Tree, today: Tree, defaults: Tree, faults: list[Fault]) -> Tree:
    """A format 1 tree upgraded. `today` is the newest edition, `defaults` what its scenes bring.

    Wording and art are today's, wherever the tree has not changed them.
    """
    from fivegates.upgrades.content import upgraded

    before = released(game)
    rules = upgraded(game, {key: it for key, it in tree.items() if key not in SHOWN}, faults)
    shown = {key: _improved(before[key], tree.get(key), today[key]) for key in SHOWN}
    whole = merged(defaults, rules, faults) | shown
    for was, now in _RENAMED.items():
        if (line := at(tree, was.split("."))) not in (None, at(before, was.split("."))):
            whole = replaced(whole, now.split("."), line)
    return whole


def _improved(before: Any, changed: Any, today: Any) -> Any:
    if not all(isinstance(each, dict) for each in (before, changed, today)):
        return today if changed == before else changed
    kept = {
        key: _improved(before[key], it, today[key]) if key in before and key in today else it
        for key, it in changed.items()
    }
    return kept | {key: it for key, it in today.items() if key not in before and key not in kept}

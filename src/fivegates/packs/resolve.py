"""Lays a game's content in order: the base, its scenes' defaults, its own, packs, then tweaks."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from fivegates.kernel.content import About, Fault
from fivegates.kernel.errors import BadUsage
from fivegates.kernel.game import Blueprint, Game
from fivegates.kernel.save import Changes, Pack
from fivegates.kernel.text import Text
from fivegates.kernel.theme import Theme
from fivegates.packs import limits
from fivegates.packs import tweaks as tweaking
from fivegates.packs.art import art_faults
from fivegates.packs.convert import MISSING, converted, reference_faults
from fivegates.packs.faults import ContentFaults
from fivegates.packs.mending import mended
from fivegates.packs.named import naming_faults
from fivegates.packs.pack import PackFiles
from fivegates.packs.reader import BASE, built_in
from fivegates.packs.source import Source
from fivegates.packs.tree import Tree, flattened, merged

_MENDINGS = 4
# Around a guessed value, only these are surely the author's faults.
_SURE = re.compile(r"there is no |row \d")


def own_sources(blueprint: Blueprint) -> list[Source]:
    defaults = [kind.defaults for kind in blueprint.scenes if kind.defaults]
    return [source for path in (BASE, *defaults, blueprint.folder) for source in built_in(path)]


def from_files(blueprint: Blueprint, packs: Sequence[PackFiles], tweaks: Mapping[str, Any]) -> Game:
    for pack in packs:
        if pack.manifest.game != blueprint.id:
            raise pack.refusal("game", f"the pack is for {pack.manifest.game}, not {blueprint.id}.")
    sources = [source for pack in packs for source in pack.sources]
    faults = [fault for source in sources for fault in source.faults]
    trees = tuple(Pack(pack.manifest.id, pack.gathered(faults)) for pack in packs)
    return from_changes(blueprint, Changes(trees, dict(tweaks)), sources, faults)


def from_changes(
    blueprint: Blueprint,
    changes: Changes,
    sources: Sequence[Source] = (),
    found: Sequence[Fault] = (),
) -> Game:
    """`sources` are the files of the changes, and `found` the faults of reading them."""
    own = own_sources(blueprint)
    if any(source.unreadable or source.faults for source in own):
        raise ContentFaults([fault for source in own for fault in source.faults], own)
    faults = list(found)
    original = tree = laid(own)
    for pack in changes.packs:
        tree = merged(tree, tweaking.with_renames(pack.tree, blueprint.renamed), faults)
    if any(source.unreadable for source in sources):
        # What the other files miss or refer to may be in the one that cannot be read.
        _typed(blueprint, tree, changes, faults)
        raise ContentFaults([fault for fault in faults if fault.message != MISSING], sources, own)
    game = _checked(blueprint, tree, original, Changes(changes.packs), faults)
    if game is None:
        raise ContentFaults(faults, sources, own) if changes.packs else ContentFaults(faults, own)
    return _tweaked(game, original, changes.tweaks) if changes.tweaks else game


@cache
def shell() -> tuple[Text, Theme]:
    """The text and theme of the screens outside any game."""
    sources = built_in(BASE)
    tree = laid(sources)
    faults: list[Fault] = []
    theme = converted(tree.get("theme", {}), Theme, "theme", faults)
    if theme is None or any(source.unreadable for source in sources):
        raise ContentFaults(faults, sources)
    return Text(flattened(tree["text"])), theme


def laid(sources: Iterable[Source]) -> Tree:
    whole: Tree = {}
    for source in sources:
        whole = merged(whole, source.tree, [])
    return whole


def _tweaked(game: Game, original: Tree, given: Mapping[str, Any]) -> Game:
    tree, tweaks = tweaking.as_tree(game), {}
    for path, value in given.items():
        path = tweaking.current_path(path, game.blueprint.renamed)
        tweaks[path] = tweaking.typed(tree, path, value)
    # Reading the art takes longer than all the rest, and sweeps load a game for each value.
    art = any(path.partition(".")[0] == "theme" for path in tweaks)
    faults: list[Fault] = []
    changes = Changes(game.changes.packs, tweaks)
    changed = _checked(
        game.blueprint, tweaking.tweaked(tree, tweaks), original, changes, faults, art
    )
    if changed is None:
        raise BadUsage(str(ContentFaults(faults, [])))
    return changed


def _checked(
    blueprint: Blueprint,
    tree: Tree,
    original: Tree,
    changes: Changes,
    faults: list[Fault],
    art: bool = True,
) -> Game | None:
    """The game, or None with every fault that can be found added to `faults`."""
    game = _typed(blueprint, tree, changes, faults)
    guessed, pending = False, faults
    for _ in range(_MENDINGS):
        if game or tree is original or len(pending) > limits.LISTED_FAULTS:
            break
        tree, guess = mended(tree, original, pending)
        guessed, pending = guessed or guess, []
        game = _typed(blueprint, tree, changes, pending)
    if game is None:
        return None
    behind: list[Fault] = []
    for path, record in (("about", game.about), ("theme", game.theme), ("", game.content)):
        behind += reference_faults(record, game.theme, path)
    if tree is not original:
        layers = [source.tree for source in own_sources(blueprint)]
        behind += naming_faults(layers, original, tree, game.text.templates, game.theme)
    if art and tree.get("theme") != original["theme"]:
        behind += art_faults(game.theme)
    if guessed:
        behind = [it for it in behind if it.path.startswith("text.") or _SURE.search(it.message)]
    _add_unrelated(faults, behind)
    return None if faults else game


def _add_unrelated(faults: list[Fault], more: list[Fault]) -> None:
    """What lies at or around a known fault is likely to follow from it."""
    known = [f"{fault.path}." for fault in faults[: limits.LISTED_FAULTS]]
    for fault in more:
        path = f"{fault.path}."
        if not any(path.startswith(other) or other.startswith(path) for other in known):
            faults.append(fault)


def _typed(blueprint: Blueprint, tree: Tree, changes: Changes, faults: list[Fault]) -> Game | None:
    rest, wrong = dict(tree), list[Fault]()
    about = converted(rest.pop("about", {}), About, "about", wrong)
    theme = converted(rest.pop("theme", {}), Theme, "theme", wrong)
    tables = converted(rest.pop("text", {}), dict[str, Any], "text", wrong)
    text = converted(flattened(tables or {}), dict[str, str], "text", wrong)
    content = converted(rest, blueprint.content, "", wrong)
    _add_unrelated(faults, wrong)
    if about is None or theme is None or text is None or content is None or wrong:
        return None
    return Game(
        blueprint=blueprint,
        about=about,
        content=content,
        text=Text(text),
        theme=theme,
        changes=changes,
    )

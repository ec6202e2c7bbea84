"""Lays a game's content in order: the base, its scenes' defaults, its own, packs, then tweaks."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from fivegates.kernel.content import About, Fault
from fivegates.kernel.errors import BadFile, BadUsage
from fivegates.kernel.game import Blueprint, Game
from fivegates.kernel.save import Changes, Pack
from fivegates.kernel.text import Text
from fivegates.kernel.theme import Theme
from fivegates.packs import tweaks as tweaking
from fivegates.packs.art import art_faults
from fivegates.packs.convert import converted, reference_faults
from fivegates.packs.faults import ContentFaults
from fivegates.packs.pack import PackFiles
from fivegates.packs.sources import BASE, Source, built_in
from fivegates.packs.tree import Tree, flattened, merged


def own_sources(blueprint: Blueprint) -> list[Source]:
    defaults = [kind.defaults for kind in blueprint.scenes if kind.defaults]
    return [source for path in (BASE, *defaults, blueprint.folder) for source in built_in(path)]


def from_files(blueprint: Blueprint, packs: Sequence[PackFiles], tweaks: Mapping[str, Any]) -> Game:
    for pack in packs:
        if pack.manifest.game != blueprint.id:
            raise BadFile(
                f"The pack {pack.manifest.id!r} is for {pack.manifest.game}, not {blueprint.id}."
            )
    sources = [source for pack in packs for source in pack.sources]
    trees = tuple(Pack(pack.manifest.id, _gathered(pack.sources)) for pack in packs)
    return from_changes(blueprint, Changes(trees, dict(tweaks)), sources)


def from_changes(blueprint: Blueprint, changes: Changes, sources: Sequence[Source] = ()) -> Game:
    own = own_sources(blueprint)
    faults: list[Fault] = []
    original = tree = _laid(source.tree for source in own)
    for pack in changes.packs:
        tree = merged(tree, tweaking.with_renames(pack.tree, blueprint.renamed), faults)
    game = _typed(blueprint, tree, original, Changes(changes.packs), faults)
    if game is None:
        raise ContentFaults(faults, [*own, *sources])
    if not changes.tweaks:
        return game
    tree = tweaking.as_tree(game)
    tweaks = {}
    for path, given in changes.tweaks.items():
        path = tweaking.current_path(path, blueprint.renamed)
        tweaks[path] = tweaking.typed(tree, path, given)
    tree = tweaking.tweaked(tree, tweaks)
    game = _typed(blueprint, tree, original, Changes(changes.packs, tweaks), faults)
    if game is None:
        raise BadUsage(str(ContentFaults(faults, [])))
    return game


@cache
def shell() -> tuple[Text, Theme]:
    """The text and theme of the screens outside any game."""
    tree = _laid(source.tree for source in built_in(BASE))
    faults: list[Fault] = []
    theme = converted(tree["theme"], Theme, "theme", faults)
    if theme is None:
        raise ContentFaults(faults, built_in(BASE))
    return Text(flattened(tree["text"])), theme


def _laid(trees: Iterable[Tree]) -> Tree:
    whole: Tree = {}
    for tree in trees:
        whole = merged(whole, tree, [])
    return whole


def _gathered(sources: Sequence[Source]) -> Tree:
    """A pack's files as one tree, with their `remove` lists kept for when it is laid."""

    def gather(into: Tree, tree: Tree) -> Tree:
        for key, value in tree.items():
            held = into.get(key)
            if isinstance(value, dict):
                value = gather(held if isinstance(held, dict) else {}, value)
            elif key == "remove" and isinstance(held, list) and isinstance(value, list):
                value = held + value
            into[key] = value
        return into

    whole: Tree = {}
    for source in sources:
        gather(whole, source.tree)
    return whole


def _typed(
    blueprint: Blueprint, tree: Tree, original: Tree, changes: Changes, faults: list[Fault]
) -> Game | None:
    rest = dict(tree)
    about = converted(rest.pop("about", {}), About, "about", faults)
    theme = converted(rest.pop("theme", {}), Theme, "theme", faults)
    tables = converted(rest.pop("text", {}), dict[str, Any], "text", faults)
    text = converted(flattened(tables or {}), dict[str, str], "text", faults)
    content = converted(rest, blueprint.content, "", faults)
    if about is None or theme is None or text is None or content is None:
        return None
    for path, record in (("about", about), ("theme", theme), ("", content)):
        faults.extend(reference_faults(record, theme, path))
    if tree is not original:
        faults.extend(_lost_keys(original, text, theme))
    if tree.get("theme") != original["theme"]:
        faults.extend(art_faults(theme))
    if faults:
        return None
    return Game(
        blueprint=blueprint,
        about=about,
        content=content,
        text=Text(text),
        theme=theme,
        changes=changes,
    )


def _lost_keys(original: Tree, text: Mapping[str, str], theme: Theme) -> Iterable[Fault]:
    """The code names lines, looks and cards by key, so a pack may change them but not drop them."""
    for path, before, now in (
        ("text", flattened(original["text"]), text),
        ("theme.looks", original["theme"]["looks"], theme.looks),
        ("theme.cards", original["theme"]["cards"], theme.cards),
    ):
        for key in before:
            if key not in now:
                yield Fault(f"{path}.{key}", "cannot be removed, only changed")

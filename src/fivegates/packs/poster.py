"""Reads only what the launcher shows of a game, so that a large one costs it next to nothing."""

import msgspec

from fivegates.kernel.content import About, Fault
from fivegates.kernel.conversion import converted
from fivegates.kernel.game import Blueprint, Poster
from fivegates.kernel.theme import Theme
from fivegates.packs.faults import ContentFaults
from fivegates.packs.reader import Reader, built_in
from fivegates.packs.resolve import default_sources, laid
from fivegates.packs.source import Source
from fivegates.packs.storage import Folder
from fivegates.packs.tree import Tree

_SHOWN: tuple[str, ...] = ("about", "theme")


def poster_of(blueprint: Blueprint) -> Poster:
    sources = [*default_sources(blueprint), *built_in(blueprint.folder, skim=True)]
    shown = ({key: it.tree[key] for key in _SHOWN if key in it.tree} for it in sources)
    tree, faults = laid(Source("", "", it) for it in shown), list[Fault]()
    if not (about := converted(tree.get("about", {}), About, "about", faults)):
        raise ContentFaults(faults, sources)
    part = {"theme": _cut_down(tree["theme"], about.look)}
    named = Source("", msgspec.json.encode(part).decode(), part)
    read = Reader(Folder(blueprint.folder)).with_files(named)
    faults += read.faults
    theme = converted(read.tree["theme"], Theme, "theme", faults)
    if theme and about.look not in theme.looks:
        faults.append(Fault("about.look", f"there is no look {about.look!r}."))
    if faults or not theme:
        raise ContentFaults(faults, sources)
    assets = {name: data for source in (*sources, read) for name, data in source.assets.items()}
    return Poster(blueprint.id, about, theme, assets)


def _cut_down(theme: Tree, emblem: str) -> Tree:
    look, sprites = theme["looks"].get(emblem), theme.get("sprites", {})
    drawn = look.get("sprite") if isinstance(look, dict) else None
    return {
        "looks": {emblem: look} if look else {},
        "sprites": {key: sprites[key] for key in (drawn, f"{drawn}_big") if key in sprites},
        "keys": theme["keys"],
        "translations": theme.get("translations", {}),
    }

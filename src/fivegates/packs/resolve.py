"""Lays a game's content in order: the base, its scenes' defaults, its own, packs, then tweaks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from fivegates.kernel.content import About, Fault
from fivegates.kernel.conversion import MISSING, converted
from fivegates.kernel.errors import BadUsage
from fivegates.kernel.game import Blueprint, Game
from fivegates.kernel.save import Changes, Pack
from fivegates.kernel.text import Text
from fivegates.kernel.theme import Theme
from fivegates.packs import limits
from fivegates.packs import tweaks as tweaking
from fivegates.packs.art import art_faults, sound_faults
from fivegates.packs.faults import ContentFaults
from fivegates.packs.named import naming_faults
from fivegates.packs.pack import PackFiles
from fivegates.packs.reader import BASE, built_in
from fivegates.packs.references import reference_faults
from fivegates.packs.source import Source
from fivegates.packs.stand_ins import patched_theme
from fivegates.packs.tree import Tree, flattened, join, merged, steps, with_likes, without_echoes
from fivegates.upgrades import editions

_SHIPPED = Path(__file__).parents[1] / "games"


def own_sources(blueprint: Blueprint) -> list[Source]:
    return [*default_sources(blueprint), *built_in(blueprint.folder)]


def default_sources(blueprint: Blueprint) -> list[Source]:
    paths = [BASE, *([blueprint.effects.defaults] if blueprint.effects else [])]
    paths += (kind.defaults for kind in blueprint.scenes if kind.defaults)
    paths += blueprint.bases
    return [source for path in paths for source in built_in(path)]


def from_files(
    blueprint: Blueprint, packs: Sequence[PackFiles], tweaks: Mapping[str, Any], edition: int = 0
) -> Game:
    for below, pack in zip([None, *packs], packs, strict=False):
        if pack.manifest.game != blueprint.id:
            raise pack.refusal("game", f"the pack is for {pack.manifest.game}, not {blueprint.id}.")
        older = below and below.manifest.format > pack.manifest.format
        if older and editions.has_first_edition(blueprint.id):
            mend = "Name it first, or rewrite it with `fivegates upgrade`."
            raise pack.refusal("format", f"an older pack cannot be laid over a newer one. {mend}")
    sources = [source for pack in packs for source in pack.sources]
    faults = [fault for source in sources for fault in source.faults]
    trees = tuple(Pack(it.manifest.id, it.gathered(faults), it.manifest.format) for it in packs)
    edition = max([edition, *(pack.manifest.edition for pack in packs)])
    return from_changes(blueprint, Changes(trees, dict(tweaks), edition), sources, faults)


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
    faults, old = list(found), editions.old_packs(blueprint.id, changes)
    first = editions.has_first_edition(blueprint.id) and bool(old or changes.edition)
    bare = Changes(changes.packs, edition=editions.FIRST * first)
    original = tree = first_edition(blueprint, [], {}, []) if first else laid(own)
    if old:
        tree = first_edition(blueprint, old, {}, faults)
    for pack in changes.packs[len(old) :]:
        tree = merged(tree, tweaking.with_renames(pack.tree, blueprint.renamed), faults)
    if any(source.unreadable for source in sources):
        # What the other files miss or refer to may be in the one that cannot be read.
        _typed(blueprint, tree, faults)
        faults = [fault for fault in faults if fault.message != MISSING]
        raise ContentFaults(faults, sources, own, hold_back=True)
    shipped = tree is original and not first and blueprint.folder.parent == _SHIPPED
    game = _checked(blueprint, tree, original, bare, faults, sense=not shipped)
    if game is None:
        _typed(blueprint, tree, mistyped := list[Fault]())
        files = (sources, own) if changes.packs else (own, ())
        raise ContentFaults(faults, *files, hold_back=bool(mistyped))
    return _tweaked_in_any_format(game, original, changes.tweaks) if changes.tweaks else game


def check_own(blueprint: Blueprint) -> None:
    """Loading trusts the sense of the games that ship, since checking it is half of their start."""
    own, faults = own_sources(blueprint), list[Fault]()
    tree = laid(own)
    if _checked(blueprint, tree, tree, Changes(), faults) is None:
        raise ContentFaults(faults, own)


def tree_with(game: Game, path: str) -> Tree:
    """A game's content as plain tables: in format 1, if only that has the path."""
    tree = tweaking.as_tree(game)
    if join(*steps(tree, path)) == path:
        return tree
    old = _old_tree(game)
    old = tweaking.tweaked(old, editions.tweaks_of(old, game.changes.tweaks))
    return old if join(*steps(old, path)) == path else tree


def _old_tree(game: Game) -> Tree:
    """Its content in format 1; empty if it has none, or a newer pack lies over it."""
    packs = editions.old_packs(game.id, game.changes)
    if len(packs) < len(game.changes.packs) or not editions.has_first_edition(game.id):
        return {}
    return editions.laid(game.id, _trees(game.blueprint, packs), [])


def _trees(blueprint: Blueprint, packs: Iterable[Pack]) -> list[Tree]:
    return [tweaking.with_renames(pack.tree, blueprint.renamed) for pack in packs]


def first_edition(
    blueprint: Blueprint, packs: Sequence[Pack], tweaks: Mapping[str, Any], faults: list[Fault]
) -> Tree:
    old = tweaking.tweaked(editions.laid(blueprint.id, _trees(blueprint, packs), faults), tweaks)
    today, defaults = laid(own_sources(blueprint)), laid(default_sources(blueprint))
    return editions.as_today(blueprint.id, old, today, defaults, faults)


def _tweaked_in_any_format(game: Game, original: Tree, given: Mapping[str, Any]) -> Game:
    """Tweaks do not name their format, so one that only format 1 can read is taken for that."""
    attempts: list[Callable[[], Game | None]] = [
        partial(_tweaked, game, original, given),
        partial(_tweaked_as_old, game, given),
    ]
    errors = []
    for attempt in reversed(attempts) if game.changes.edition else attempts:
        try:
            if changed := attempt():
                return changed
        except BadUsage as error:
            errors.append(error)
    # A path that is unknown to one format says less than what the other finds wrong with it.
    raise min(errors, key=lambda error: str(error).startswith(tweaking.UNKNOWN))


def _tweaked_as_old(game: Game, given: Mapping[str, Any]) -> Game | None:
    blueprint, packs, faults = game.blueprint, game.changes.packs, list[Fault]()
    given = {tweaking.current_path(path, blueprint.renamed): it for path, it in given.items()}
    if not (old := editions.tweaks_of(_old_tree(game), given)):
        return None
    tree, original = (
        first_edition(blueprint, packs, old, faults),
        first_edition(blueprint, [], {}, []),
    )
    art = any(path.partition(".")[0] == "theme" for path in old)
    changed = _checked(blueprint, tree, original, Changes(packs, old, editions.FIRST), faults, art)
    if changed is None:
        raise BadUsage(str(ContentFaults(faults, [])))
    rest = {path: value for path, value in given.items() if path not in old}
    return _tweaked(changed, original, rest) if rest else changed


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
    changes = replace(game.changes, tweaks=game.changes.tweaks | tweaks)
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
    sense: bool = True,
) -> Game | None:
    """The game, or None with its faults added. A part's sense is checked once its types hold."""
    about, theme, text, effects, content = _typed(blueprint, tree, faults)
    if theme is None:
        theme = patched_theme(tree.get("theme"), original["theme"])
    behind: list[Fault] = []
    for path, record in (("about", about), ("theme", theme), ("", content), ("", effects)):
        behind += reference_faults(record, theme, path) if record and sense else ()
    game = None
    if about and text and content and (effects or not blueprint.effects):
        game = Game(
            blueprint=blueprint,
            about=about,
            content=content,
            text=text,
            theme=theme,
            changes=changes,
            effects=effects,
        )
        for record in filter(None, (effects, content)):
            behind += record.faults_in(game) if sense else ()
    if text and tree is not original:
        layers = [source.tree for source in own_sources(blueprint)]
        behind += naming_faults(layers, original, tree, text.templates, theme)
    if art and tree.get("theme") != original["theme"]:
        behind += art_faults(theme)
    if game and tree is not original and (sounds := getattr(content, "sounds", None)):
        behind += sound_faults(theme, sounds(game))
    _add_unrelated(faults, behind)
    faults[:] = without_echoes(tree, faults)
    return None if faults else game


def _add_unrelated(faults: list[Fault], more: list[Fault]) -> None:
    """What lies at or around a known fault is likely to follow from it."""
    known = [f"{fault.path}." for fault in faults[: limits.LISTED_FAULTS]]
    for fault in more:
        path = f"{fault.path}."
        if not any(path.startswith(other) or other.startswith(path) for other in known):
            faults.append(fault)


def _typed(
    blueprint: Blueprint, tree: Tree, faults: list[Fault]
) -> tuple[About | None, Theme | None, Text | None, Any, Any]:
    """With the effects and the game's own content last. A part with a wrong type is None."""
    rest, wrong = dict(tree), list[Fault]()
    about = converted(rest.pop("about", {}), About, "about", wrong)
    theme = converted(rest.pop("theme", {}), Theme, "theme", wrong)
    tables = converted(rest.pop("text", {}), dict[str, Any], "text", wrong)
    text = converted(flattened(tables or {}), dict[str, str], "text", wrong)
    effects, rest = None, with_likes(rest, wrong)
    if kind := blueprint.effects:
        shared = {key: rest.pop(key) for key in kind.__struct_fields__ if key in rest}
        effects = converted(shared, kind, "", wrong)
    content = converted(rest, blueprint.content, "", wrong)
    _add_unrelated(faults, wrong)
    return about, theme, None if tables is None or text is None else Text(text), effects, content

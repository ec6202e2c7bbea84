"""Rewrites the whole of a game's format 1 content in today's vocabulary."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any, NamedTuple

import msgspec

from fivegates.kernel.content import Fault, Record, dangling
from fivegates.kernel.conversion import converted
from fivegates.packs.references import reference_faults
from fivegates.packs.tree import Tree, join
from fivegates.upgrades import arena, crawl, steps, story
from fivegates.upgrades import old_records as old

HEROES = {
    "campaign": ("heroes.*", "companions.*"),
    "party": ("heroes.*",),
    "castle": ("hero",),
    "dragon": ("hero",),
}
ENEMIES = {
    "campaign": (
        *("keeps.*.monsters.*", "keeps.*.bosses.*", "keeps.*.dangers.*", "fields.*.monsters.*"),
        *("roads.*.walk.enemies.*", "roads.*.duel.foe", "deeps.*.caves.enemies.*"),
        *("vaults.*.arena.kinds.*", "vaults.*.arena.boss"),
    ),
    "party": ("monsters.*",),
    "castle": ("monsters.*",),
    "dragon": ("enemies.*",),
    "caves": ("enemies.*",),
    "cat": ("kinds.*", "boss"),
}
ARENAS = {"campaign": "vaults.*.arena", "cat": ""}
POTIONS = {"campaign": "items.potions.*", "party": "potions.*"}


class Place(NamedTuple):
    """A table that has just lost its old fields."""

    root: Tree
    path: str
    table: Tree
    faults: list[Fault]


class Rewrite(NamedTuple):
    pattern: str
    """The path of the tables that it applies to; `*` stands for any id."""
    fields: type[Record]
    write: Callable[[Any, Place], None]


def tables(node: Any, pattern: str, path: str = "") -> Iterator[tuple[str, Tree]]:
    if isinstance(node, dict) and not pattern:
        yield path, node
    elif isinstance(node, dict):
        head, _, rest = pattern.partition(".")
        for key in list(node) if head == "*" else [head]:
            yield from tables(node.get(key), rest, join(path, key))


def completed(game: str, tree: Tree) -> Tree:
    """With the defaults of the old fields filled in, so that a tweak can name them."""
    tree = deepcopy(tree)
    for rewrite in rewrites(game):
        for path, table in tables(tree, rewrite.pattern):
            if (found := _read(rewrite.fields, path, table, [])) is not None:
                table.update(msgspec.json.decode(msgspec.json.encode(found)))
    return tree


def upgraded(game: str, tree: Tree, faults: list[Fault]) -> Tree:
    """What is wrong with the old fields goes to `faults`, under the paths that they had."""
    tree = deepcopy(tree) | {"effect_order": "gained"}
    for rewrite in rewrites(game):
        for path, table in tables(tree, rewrite.pattern):
            found = _read(rewrite.fields, path, table, faults)
            for key in rewrite.fields.__struct_fields__:
                table.pop(key, None)
            if found is not None:
                rewrite.write(found, Place(tree, path, table, faults))
    return tree


def _read(fields: type[Record], path: str, table: Tree, faults: list[Fault]) -> Record | None:
    given = {key: table[key] for key in fields.__struct_fields__ if key in table}
    found = converted(given, fields, path, faults)
    wrong = list(reference_faults(found, None, path))
    faults += wrong
    return None if wrong else found


def rewrites(game: str) -> Iterator[Rewrite]:
    able = [*HEROES.get(game, ()), *ENEMIES[game]]
    if game in POTIONS:
        yield Rewrite(POTIONS[game], old.Potion, _potion)
    if game == "castle":
        yield Rewrite("hero", old.Counted, never_read)
    if game == "caves":
        yield Rewrite("potions.*", crawl.Potion, lambda it, at: at.table.update(do=it.steps()))
        # Its hero's mana had another name, so no ember could be made from it.
        yield Rewrite("wilds", Record, lambda _, at: at.table.update(ember_mana=0))
    if game == "party":
        yield Rewrite("battle", old.Habits, _habits_by_kind)
        yield Rewrite("encounters", old.Encounters, _threat)
        yield Rewrite("spells.schools.*", old.School, _school)
    if game == "campaign":
        able.remove("fields.*.monsters.*")
        able += ("relics.*", "items.weapons.*", "items.armors.*", "items.spells.*")
        yield Rewrite("roads.*.walk", old.Route, never_read)
        yield Rewrite("roads.*.walk.enemies.*", old.Duellist, never_read)
        yield Rewrite(story.CHOICES, story.Choice, lambda it, at: it.write(at.table, at.root))
        yield Rewrite("heroes.*", old.Lender, lambda lender, place: None)
        yield Rewrite("companions.*", old.Lender, _lender)
        yield Rewrite("items.spells.*", old.Spell, _spell)
        yield Rewrite("items", Record, lambda _, it: it.table.update(spells_anywhere=False))
        yield Rewrite("fields.*.battle", old.Habits, lambda habits, place: None)
        yield Rewrite(
            "fields.*.monsters.*", old.Habit, lambda it, at: at.table.update(steps.cycles(it))
        )
        for kind in ("keeps", "fields", "roads", "deeps", "vaults"):
            yield Rewrite(f"{kind}.*", old.Encounter, _threat)
    if game in ARENAS:
        yield Rewrite(join(ARENAS[game], "boss"), arena.Boss, never_read)
        yield Rewrite(join(ARENAS[game], "pace"), arena.Pace, _pace)
        yield Rewrite(ARENAS[game], Record, lambda _, it: arena.as_released(it.table))
        yield Rewrite("vaults.*", arena.Vault, lambda it, at: at.table.update(look=it.cat.look))
    for pattern in able:
        yield Rewrite(pattern, old.Able, _abilities)


def never_read(fields: Record, place: Place) -> None:
    """For fields that format 1 took and nothing read."""


def acts_at(path: str, ability: old.Ability) -> bool:
    """A spell lent its abilities only to its own blow."""
    is_spell = path.startswith("items.spells.")
    return steps.can_act(ability) and (steps.has_blow(ability) or not is_spell)


def _abilities(able: old.Able, place: Place) -> None:
    abilities = [it for it in able.abilities if acts_at(place.path, it)]
    if on := steps.hooks(abilities, place.table.get("name")):
        place.table["on"] = on


def _lender(lender: old.Lender, place: Place) -> None:
    if lender.lends and (on := steps.hooks(lender.lends, lender.lends[0].name)):
        place.table["lends"] = {"name": lender.lends[0].name, "on": on}


def _potion(potion: old.Potion, place: Place) -> None:
    key = place.path.rpartition(".")[2]
    place.table["do"] = steps.draught(key, potion)
    for status, ability in steps.boons(key, potion).items():
        place.table["target"] = "self"
        boon = steps.boon(ability, place.table.get("look", ""))
        place.root.setdefault("statuses", {})[status] = boon


def _spell(spell: old.Spell, place: Place) -> None:
    place.table.update(cost={"mana": spell.cost}, do=steps.casting(spell))


def _school(school: old.School, place: Place) -> None:
    place.table["inflict"] = steps.LOWERED[school.lowers]


def _pace(pace: arena.Pace, place: Place) -> None:
    place.table["free_actions"] = pace.free_paws


def _threat(scaled: old.Encounter | old.Encounters, place: Place) -> None:
    place.table["threat"] = scaled.might


def _habits_by_kind(rules: old.Habits, place: Place) -> None:
    kinds = [path.removeprefix("kinds.") for path, _ in tables(place.root, "kinds.*")]
    for kind, habit in rules.habits.items():
        place.faults.extend(dangling(f"battle.habits.{kind}", kind, kinds, "kind"))
        for _, monster in tables(place.root, "monsters.*"):
            if monster.get("kind") == kind:
                monster.update(steps.cycles(habit))

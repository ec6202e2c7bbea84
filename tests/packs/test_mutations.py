"""Whatever a pack says, it is refused, or it plays without a crash."""

import random

import msgspec
import pytest

import fivegates
from fivegates import catalog
from fivegates.authoring.check import playtest
from fivegates.kernel.save import Changes, Pack
from fivegates.kit.trial import Trial
from fivegates.packs.tree import REMOVE, at, nodes, replaced
from fivegates.packs.tweaks import as_tree


def other_values(value, words, dice):
    match value:
        case bool():
            return [not value]
        case int():
            return [-1, 0, 1, 2, value - 1, value + 1, value * 3, 100, 255, 1000, 1_000_000]
        case str() if value.count("\n") > 3:
            spot, rows = dice.randrange(len(value)), value.split()
            marked = value[:spot] + dice.choice(value) + value[spot + 1 :]
            swapped = value.replace(dice.choice(sorted(set(value))), dice.choice(value))
            return ["", marked, swapped, "\n".join(rows[1:]), "\n".join(rows[:-1]), rows[1]]
        case str():
            return ["", "unheard_of", "² {", dice.choice(words), dice.choice(words)]
        case list():
            return [[], value[:1], value[1:], value[:-1], value[::-1], value * 2]
        case dict() if value:
            first, some = next(iter(value)), dice.choice(list(value))
            return [
                {REMOVE: [some]},
                {REMOVE: list(value)[1:]},
                {REMOVE: ["*"]},
                {"x": value[first]},
            ]
    return [0]


def mutant(whole, dice):
    """A pack's tree with a few changes. Lists replace, so one that is changed is copied whole."""
    content = {key: table for key, table in whole.items() if key not in ("text", "theme")}
    places = [found for found in nodes(content) if found[0][0] != "lists" or len(found[0]) < 4]
    tree = {}
    for _ in range(dice.choice((1, 1, 2, 3))):
        parts, value = dice.choice(places if dice.random() < 0.93 else list(nodes(whole)))
        words = [old for where, old in places if where[-1] == parts[-1] and isinstance(old, str)]
        for depth in range(1, len(parts)):
            if isinstance(outer := at(whole, parts[:depth]), list):
                tree = replaced(tree, parts[:depth], outer)
                break
        tree = replaced(tree, parts, dice.choice(other_values(value, words or [""], dice)))
    return tree


def crashes(game_id, seeds):
    """What went wrong with each mutant that loaded, and "" where nothing did."""
    whole = msgspec.json.decode(msgspec.json.encode(as_tree(fivegates.load(game_id))))
    for seed in seeds:
        dice = random.Random(seed)
        tree = mutant(whole, dice)
        try:
            game = catalog.load_changed(game_id, Changes((Pack("mutant", tree),)))
        except fivegates.BadFile:
            continue
        options = {
            option.name: dice.choice(option.choices).value
            for option in game.options
            if option.type == "choice" and option.choices
        }
        test = playtest(Trial(game, options, 1, 300), dice.choice(game.bot_names), seed)
        yield test.failure and f"seed {seed}: {test.failure} with {tree!r:.300}"


@pytest.mark.parametrize("count", [16, pytest.param(150, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("game", fivegates.game_ids())
def test_mutated_packs_are_refused_or_play(game, count):
    played = list(crashes(game, range(count)))
    assert not any(played), "\n".join(filter(None, played))
    assert 0 < len(played) < count

"""Trying every branch of the dice, against chances worked out by other means."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest

import fivegates
from fivegates.kernel.odds import Tree, Unsolvable, branches

GAME = fivegates.load("castle")


@pytest.mark.parametrize(
    ("roll", "chances"),
    [
        (
            lambda dice: dice.between(1, 6) + dice.between(1, 6),
            {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)},
        ),
        (lambda dice: dice.chance(30) and dice.below(2) + 1, {False: 0.7, 1: 0.15, 2: 0.15}),
        (lambda dice: dice.weighted((1, 0, 3)), {0: 0.25, 2: 0.75}),
        (lambda dice: (dice.chance(-5), dice.chance(120)), {(False, True): 1}),
        (lambda dice: tuple(dice.shuffled("abc")), dict.fromkeys(permutations("abc"), 1 / 6)),
        (lambda dice: "no roll", {"no roll": 1}),
    ],
)
def test_branches_give_each_result_its_chance(roll, chances):
    found = Counter()
    for chance, _, result in branches(GAME.start(1), lambda run: roll(run.dice)):
        found[result] += chance
    assert dict(found) == pytest.approx(chances)


def by_recurrence(run):
    """The chance of winning a castle fight, with the rounds in which both miss summed away."""
    hero, foe = run.scene.fighters(run)
    p, q = (Fraction(run.scene.weapon(run, each).chance, 100) for each in (hero, foe))

    @cache
    def win(mine, theirs, my_turn):
        if min(mine, theirs) <= 0:
            return int(mine > 0)
        i_hit = p * win(mine, theirs - hero.stats["damage"], False)
        it_hits = q * win(mine - foe.stats["damage"], theirs, True)
        first = i_hit + (1 - p) * it_hits if my_turn else it_hits + (1 - q) * i_hit
        return first / (1 - (1 - p) * (1 - q))

    return float(win(hero.hp, foe.hp, run.scene.heros_turn))


@pytest.mark.parametrize("seed", range(8))
def test_a_fights_odds_match_its_recurrence_and_leave_the_run_alone(seed):
    run = fivegates.load("castle", tweaks={"hero.hits": 11}).start(seed)
    tree, before = Tree(), run.digest()
    root = tree.grow(run)
    exact = by_recurrence(run)
    assert tree.solve().worth[root] == pytest.approx(exact, abs=1e-12)
    losing = tree.solve(lambda end: float(end.result == "lost")).worth[root]
    assert losing == pytest.approx(1 - exact, abs=1e-12)
    assert run.digest() == before


def test_a_scene_with_no_key_is_unsolvable():
    with pytest.raises(Unsolvable, match="dialogue scene has no exact odds"):
        Tree().grow(fivegates.load("dragon").start(1))


def test_too_many_states_are_unsolvable_and_leave_no_half_tree():
    tree = Tree(most_branches=10)
    with pytest.raises(Unsolvable, match="too many states"):
        tree.grow(GAME.start(1))
    assert tree.moves == {}

from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from fivegates.kernel.dice import Dice


def rolls(dice, count=8):
    return [dice.below(1000) for _ in range(count)]


def test_the_generator_gives_the_reference_values_of_splitmix64():
    dice = Dice(0, 0)
    assert [dice.below(1 << 64) for _ in range(3)] == [
        0xE220A8397B1DCDAF,
        0x6E789E6AA1B965F4,
        0x06C45D188009454F,
    ]


def test_a_seed_decides_the_rolls():
    assert rolls(Dice.seeded("7")) == rolls(Dice.seeded("7")) != rolls(Dice.seeded("8"))


def test_a_stream_depends_on_seed_and_name_but_not_on_rolls_made():
    dice = Dice.seeded("7")
    first = rolls(dice.stream("level 1"))
    rolls(dice)
    assert rolls(dice.stream("level 1")) == first
    assert rolls(dice.stream("level 2")) != first
    assert rolls(Dice.seeded("8").stream("level 1")) != first


@given(st.text("7 aé猫"), st.integers(1, 1 << 70))
def test_below_stays_below_for_any_seed(seed, bound):
    assert 0 <= Dice.seeded(seed).below(bound) < bound


@pytest.mark.parametrize(
    ("roll", "weights"),
    [
        (lambda dice: dice.below(7), dict.fromkeys(range(7), 1)),
        (lambda dice: dice.between(-1, 2), dict.fromkeys((-1, 0, 1, 2), 1)),
        (lambda dice: dice.pick("abc"), dict.fromkeys("abc", 1)),
        (lambda dice: dice.chance(35), {True: 35, False: 65}),
        (lambda dice: dice.chance(1, 8), {True: 1, False: 7}),
        (lambda dice: dice.weighted((0, 1, 0, 3, 0)), {1: 1, 3: 3}),
        (lambda dice: tuple(dice.shuffled("abc")), dict.fromkeys(permutations("abc"), 1)),
        (lambda dice: dice.noise(1)[0], dict.fromkeys(range(256), 1)),
    ],
    ids=["below", "between", "pick", "percent", "one-in-8", "weighted", "shuffled", "noise"],
)
def test_rolls_fall_in_proportion(roll, weights):
    dice, count = Dice.seeded("even"), 6000
    seen = Counter(roll(dice) for _ in range(count))
    assert set(seen) == set(weights)
    expected = [count * weight / sum(weights.values()) for weight in weights.values()]
    assert chisquare([seen[value] for value in weights], expected).pvalue > 0.001


def test_chances_of_0_and_100_are_certain():
    dice = Dice.seeded("certain")
    assert {(dice.chance(0), dice.chance(100)) for _ in range(1000)} == {(False, True)}

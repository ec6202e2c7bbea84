"""Whole runs by bots. The manual's figures come from more seeds; these notice a large drift."""

from collections import Counter
from functools import cache

import pytest
from playing import finish

import fivegates

GAME = fivegates.load("campaign")
HEROES = list(GAME.content.heroes)

pytestmark = pytest.mark.sweep


@cache
def runs(bot, count):
    started = (GAME.start(seed, hero=HEROES[seed % len(HEROES)]) for seed in range(count))
    return [finish(run, bot, run.seed) for run in started]


def win_rate(bot, count):
    return sum(run.outcome == "won" for run in runs(bot, count)) / count


def test_skill_wins_most_runs_and_farming_does_not_pay():
    assert 0.6 <= win_rate("skilled", 150) <= 0.9
    assert win_rate("farmer", 30) < win_rate("skilled", 150)


def test_carelessness_wins_a_few_and_chance_none():
    assert 0.05 <= win_rate("careless", 150) <= 0.3
    assert {run.outcome for run in runs("random", 20)} == {"lost"}


def test_every_relic_is_found_and_every_relics_ability_acts():
    stats = Counter()
    for run in (*runs("skilled", 150), *runs("careless", 150)):
        stats.update(run.stats)
    relics = GAME.content.relics
    assert [key for key in relics if not stats[f"relic {key}"]] == []
    # The bots are seldom poor by the time that they find it, so one run starts with the bowl.
    stats.update(finish(GAME.start(1, relics="beggars_bowl")).stats)
    abilities = [ability.name for relic in relics.values() for ability in relic.abilities]
    assert [name for name in abilities if not stats[f"used {name}"]] == []

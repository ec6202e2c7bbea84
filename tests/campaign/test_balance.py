"""Whole runs by bots. The manual's figures come from more seeds; these notice a large drift."""

from collections import Counter
from functools import cache
from statistics import mean

import pytest
from playing import finish

import fivegates

GAME = fivegates.load("campaign")
HEROES = list(GAME.content.heroes)

pytestmark = pytest.mark.sweep


@cache
def played(bot, seed, difficulty):
    run = GAME.start(seed, hero=HEROES[seed % len(HEROES)], difficulty=difficulty)
    return finish(run, bot, run.seed)


def runs(bot, count, difficulty="normal"):
    return [played(bot, seed, difficulty) for seed in range(count)]


def win_rate(some):
    return mean(run.outcome == "won" for run in some)


def test_skill_wins_most_runs_and_any_hero_can_win():
    skilled = runs("skilled", 150)
    assert {run.outcome for run in skilled} == {"won", "lost"}
    assert 0.5 <= win_rate(skilled) <= 0.8
    rates = {hero: win_rate(skilled[at :: len(HEROES)]) for at, hero in enumerate(HEROES)}
    assert max(rates.values()) - min(rates.values()) <= 0.45, rates


def test_the_danger_is_spread_over_the_night():
    endings = [run.scene.values for run in runs("skilled", 150) if run.outcome == "lost"]
    places = Counter(it["place"] for it in endings)
    assert len(places) >= 4 and max(places.values()) <= len(endings) * 3 / 4, places
    assert mean(it["gates"] == 0 for it in endings) < 0.5


def test_farming_does_not_pay():
    farmed, direct = runs("farmer", 20), runs("skilled", 150)
    assert mean(it.stats["night"] for it in farmed) > mean(it.stats["night"] for it in direct)
    assert mean(it.score for it in farmed) < mean(it.score for it in direct)
    assert win_rate(farmed) < win_rate(direct)


def test_the_top_of_the_ladder_is_much_harder():
    *_, top = next(it.choices for it in GAME.options if it.name == "difficulty")
    assert win_rate(runs("skilled", 15, top.value)) <= win_rate(runs("skilled", 150)) - 0.2


def test_carelessness_gets_somewhere_but_seldom_wins_and_chance_never():
    careless = runs("careless", 150)
    assert win_rate(careless) < 0.15
    assert mean(run.stats.get("gates", 0) > 0 for run in careless) > 0.1
    assert {run.outcome for run in runs("random", 20)} == {"lost"}


def sought(key):
    """Whether `skilled` comes by the relic within ten runs, if it takes it when offered."""
    for seed in range(10):
        run, bot = GAME.start(seed, hero=HEROES[seed % len(HEROES)]), GAME.bot("skilled", seed)
        while not run.outcome:
            run.step(f"take {key}" if f"take {key}" in run.commands() else bot.choose(run))
            if run.stats.get(f"relic {key}"):
                return True
    return False


def test_every_relic_is_found_and_every_relics_ability_acts():
    stats = Counter()
    for run in (*runs("skilled", 150), *runs("careless", 150)):
        stats.update(run.stats)
    relics = GAME.content.relics
    # `skilled` takes its least liked relic in about one run of 170, so a sample may lack it.
    passed_over = [key for key in relics if not stats[f"relic {key}"]]
    assert len(passed_over) <= 1 and all(map(sought, passed_over)), passed_over
    names = {
        key: {step.name or it.name for steps in GAME.rulebook.of(it).on.values() for step in steps}
        for key, it in relics.items()
    }

    def idle(key):
        return [name for name in names[key] if not stats[f"used {name}"]]

    # The bots seldom pick some, or are no longer poor when they find the bowl.
    for seed in (1, 2, 3):
        for key in filter(idle, relics):
            stats.update(finish(GAME.start(seed, relics=key)).stats)
    assert [name for key in relics for name in idle(key)] == []

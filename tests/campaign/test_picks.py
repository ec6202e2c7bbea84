"""How the bots weigh statuses, techniques and relics."""

import pytest
from campaign.test_field import facing
from campaign.test_journey import on_map

from fivegates.rules.actor import ActiveStatus
from fivegates.rules.effects import forecast
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.effects.triggers import stat_of
from fivegates.rules.effects.worth import lasting_worth
from fivegates.scenes.journey.bots import technique_worth


def test_a_mark_is_worth_its_percent_of_a_blow_and_not_that_much_life():
    run, hero, foe = facing("picket")
    before = forecast.advantage(run, hero)
    foe.statuses.append(ActiveStatus("marked", 3, 75))
    gain = forecast.advantage(run, hero) - before
    assert gain == pytest.approx(stat_of(run, hero, "attack") * 0.75)


def test_a_hero_with_techniques_for_every_turn_improves_one_rather_than_add_a_weak_one():
    run, journey, hero = on_map("@....L")
    assert technique_worth(journey, run, "shove") > 0
    hero.learned = {"reckless": 1, "red_feast": 1, "elbows": 1}
    assert technique_worth(journey, run, "shove") == 0 < technique_worth(journey, run, "reckless")


def test_a_relic_that_acts_with_each_blow_is_worth_more_than_one_that_acts_once():
    run, _, hero = on_map("@....L")
    stone, horn = (rulebook(run).effect(f"relics.{it}") for it in ("grudge_stone", "hunting_horn"))
    assert lasting_worth(run, stone, hero) > lasting_worth(run, horn, hero) > 0

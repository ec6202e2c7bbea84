"""The comparison with the release finds what differs, and excuses no more than it should."""

import json

import pytest
from released import compare
from released.played import Plan

# The Old Wolf lives on 2, as the Charm weakens the blow that the Knot has just made fatal.
WOLVES = {"practice": "fields.wolves", "relics": "hangmans_knot,tortoise_charm"}


@pytest.fixture
def released():
    return next(compare.played([Plan("dragon", 1)]))


def from_the_start(released):
    (found,) = compare.differences(released, saves=False)
    return found


def test_the_first_step_that_differs_is_named_with_the_events_of_both_sides(released):
    released.steps[7].changed["life"] = ["1/20"]
    released.steps[7].events = ["struck made.up"]
    found = from_the_start(released)
    assert (found.step, found.excuse) == (7, "")
    assert "life: ['1/20'] then, ['20/20'] now" in found.report
    assert "events then:\n    struck made.up\n  events now:\n    moved" in found.report


def test_a_command_that_is_now_refused_is_a_difference(released):
    released.steps[5].command = "fly"
    found = from_the_start(released)
    assert found.step == 5
    assert "Refused" in found.report


def test_a_save_that_opens_otherwise_is_a_difference(released):
    step, save = max(released.saves.items())
    document = json.loads(save)
    document["state"]["score"] += 1
    released.saves[step] = json.dumps(document)
    assert [(it.start, it.step) for it in compare.differences(released)] == [(step, step)]


@pytest.mark.parametrize(
    ("cause", "at", "fact", "excused"),
    [
        ("finisher's order", 7, "life", True),
        ("finisher's order", 6, "life", False),
        ("finisher's order", 7, "gold", False),
        ("companion's purse", 3, "gold", True),
        ("companion's purse", 8, "gold", False),
        ("companion's purse", 3, "mana", False),
        ("idle ability's roll", 7, "dice", True),
        ("idle ability's roll", 6, "dice", False),
        ("idle ability's roll", 7, "life", False),
    ],
)
def test_a_correction_excuses_only_what_it_can_have_caused(released, cause, at, fact, excused):
    released.steps[at].causes = [cause]
    released.steps[7].changed[fact] = ["1"]
    assert from_the_start(released).excuse == (cause if excused else "")


def test_a_cause_is_noted_only_where_it_is_at_work():
    def causes(relics):
        plan = Plan("campaign", 1, options=WOLVES | {"relics": relics})
        return {cause for step in next(compare.played([plan])).steps for cause in step.causes}

    assert causes(WOLVES["relics"]) == {"finisher's order"}
    assert causes("tortoise_charm,hangmans_knot") == set()


@pytest.mark.parametrize(
    ("trigger", "excuses"), [("start", ["idle ability's roll"]), ("after_blow", [])]
)
def test_only_an_ability_that_cannot_act_excuses_the_dice(trigger, excuses):
    leech = {"name": "Sip", "trigger": trigger, "effect": "leech", "amount": 50, "chance": 40}
    plan = Plan("castle", 1, tweaks={"hero.abilities": [leech]})
    released = next(compare.played([plan]))
    assert sorted({cause for step in released.steps for cause in step.causes}) == excuses
    assert [it.excuse for it in compare.differences(released, saves=False)] == excuses


def test_a_remix_that_the_release_refuses_is_told_and_stops_no_other():
    refused = Plan("castle", 1, pack="hero.hits = -1", remixed=True)
    first, second = compare.played([refused, Plan("castle", 1)])
    assert "hero.hits" in first.failure
    assert compare.differences(first) == []
    assert second.recording

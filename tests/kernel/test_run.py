"""Stepping, copying and digests, on the castle."""

import pytest
from playing import finish, refused

import fivegates
from fivegates.rules.actor import actors

GAME = fivegates.load("castle")


def test_a_number_and_its_text_are_the_same_seed():
    digests = [GAME.start(seed).digest() for seed in (7, "7", " 7 ", 8)]
    assert digests[0] == digests[1] == digests[2] != digests[3]


def test_a_made_up_seed_can_be_played_again():
    run = GAME.start()
    assert GAME.start(run.seed).digest() == run.digest()


def test_commands_ignore_case_and_spaces():
    run, twin = GAME.start(1), GAME.start(1)
    assert run.step("  WAIT\t") == twin.step("wait")
    assert (run.digest(), run.history, run.steps) == (twin.digest(), ["wait"], 1)


@pytest.mark.parametrize("command", ["north", "", None, 3, b"wait"])
def test_a_refused_command_keeps_the_events_and_the_history(command):
    run = GAME.start(1)
    events = list(run.step("wait"))
    assert refused(run, command)
    assert (run.events, run.history) == (events, ["wait"])


def test_an_ended_run_takes_no_commands():
    run = finish(GAME.start(1))
    assert run.commands() == []
    assert "over" in refused(run, "wait")
    assert run.copy().outcome == run.outcome
    with pytest.raises(fivegates.Refused):
        GAME.bot().choose(run)


def test_events_stay_true_as_the_run_goes_on():
    run = GAME.start(1)
    events = run.step("wait")
    then = [event.to_dict() for event in events]
    finish(run)
    assert [event.to_dict() for event in events] == then != []


def test_a_copy_is_independent_and_has_the_same_future():
    run = GAME.start(1)
    run.step("wait")
    before, twin = run.digest(), finish(run.copy())
    assert (run.digest(), run.history) == (before, ["wait"])
    assert (finish(run).digest(), run.history) == (twin.digest(), twin.history)


def test_a_seeded_copy_looks_the_same_but_has_a_future_of_its_own():
    run = GAME.start(1)
    assert run.copy(seed=0).view() == run.view()
    futures = [finish(run.copy(seed)).digest() for seed in (None, 0, 1, "1")]
    assert len(set(futures)) == 3
    assert futures[2] == futures[3]


@pytest.mark.parametrize("seed", [None, 5])
def test_a_copys_history_replays_from_its_origin(seed):
    run = GAME.start(1)
    run.step("wait")
    twin = finish(run.copy(seed))
    again = GAME.thaw(twin.origin)
    for command in twin.history:
        again.step(command)
    assert again.digest() == twin.digest()


@pytest.mark.parametrize(
    "change",
    [
        lambda run: run.dice.below(2),
        lambda run: run.count("swings"),
        lambda run: setattr(run, "score", 1),
        lambda run: setattr(run.stack[0], "room", "dungeon"),
        lambda run: setattr(actors(run)["hero"], "hp", 1),
    ],
    ids=["dice", "stats", "score", "a lower scene", "shared state"],
)
def test_the_digest_covers(change):
    run = GAME.start(1)
    change(run)
    assert run.digest() != GAME.start(1).digest()


def test_only_unchanged_games_with_ranked_options_are_ranked():
    assert GAME.start(1, weapon="axe").ranked
    assert not fivegates.load("castle", tweaks={"hero.hits": 99}).start(1).ranked
    assert not fivegates.load("dragon").start(1, levels=True).ranked


def test_a_save_from_before_an_option_existed_takes_its_default():
    game = fivegates.load("caves")
    run = game.start(1, hero="wizard")
    digest = run.digest()
    del run.options["sandbox"]
    assert game.restore(run.snapshot()).digest() == digest


def test_the_nearest_name_is_found_whatever_the_letter_case():
    with pytest.raises(fivegates.BadUsage, match="Did you mean 'opening'"):
        fivegates.load("campaign", tweaks={"story.start": "OPENING"})

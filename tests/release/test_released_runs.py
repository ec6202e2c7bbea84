"""Runs that release 0.1.0 played go the same way today: from the start, from saves, as recordings.

`python tools/compare_release.py GAME --run N` shows one of them by itself.
"""

import warnings
from pathlib import Path

import pytest
from msgspec.structs import replace
from released import compare, plans, process

from fivegates import catalog
from fivegates.kernel import playback, replay

PACKS = Path(__file__).with_name("packs")
MANY_RUNS = 200
MANY_REMIXES = 60
BATCH = 20
QUICK_STEPS = 1500


def batches(runs):
    return [
        pytest.param(game, range(first, first + BATCH), id=f"{game}-{first}")
        for game in plans.GAMES
        for first in range(0, runs, BATCH)
    ]


def shortened(chosen):
    return [replace(plan, steps=min(plan.steps, QUICK_STEPS)) for plan in chosen]


def assert_same(chosen):
    excused, failures = [], []
    for released in compare.played(chosen):
        found = compare.differences(released)
        wrong = [it.report for it in found if not it.excuse]
        if wrong:
            pytest.fail(wrong[0], pytrace=False)
        excused += {f"{released.plan.seed} ({it.excuse})" for it in found}
        if released.failure:
            failures.append(released.failure)
        elif not found:
            assert_recording_plays(released)
    assert len(failures) * 4 <= len(chosen), f"The release itself failed: {failures}"
    if excused:
        warnings.warn(f"Runs excused by a corrected result: {', '.join(excused)}", stacklevel=1)


def assert_recording_plays(released):
    recording = replay.parse(released.recording.encode())
    verdict = playback.verify(recording, catalog.load_changed(recording.game, recording.changes))
    assert (verdict.steps, verdict.differs) == (len(released.steps) - 1, None), released.plan


@pytest.mark.parametrize("game", plans.GAMES)
def test_a_few_runs_go_as_in_the_release(game):
    assert_same(shortened(plans.plans(game, range(5))))


@pytest.mark.parametrize("game", plans.GAMES)
def test_random_packs_and_tweaks_play_as_in_the_release(game):
    assert_same(shortened(plans.remixes(game, range(2, 4))))


@pytest.mark.parametrize("game", plans.GAMES)
def test_a_format_1_pack_plays_as_in_the_release(game):
    pack = (PACKS / f"{game}.toml").read_text(encoding="utf-8")
    options = [{}, {}]
    if game == "campaign":
        gates = ("keeps.keep", "fields.field", "roads.road", "deeps.deep", "vaults.vault")
        options += [{"practice": it} for it in gates]
    assert_same(
        [
            plans.Plan(game, seed, slips=10, steps=QUICK_STEPS, options=it, pack=pack)
            for seed, it in enumerate(options)
        ]
    )


@pytest.mark.sweep
@pytest.mark.parametrize("game", plans.GAMES)
def test_whole_runs_go_as_in_the_release(game):
    assert_same(plans.plans(game, range(5, 7)))


@pytest.mark.exhaustive
@pytest.mark.parametrize(("game", "seeds"), batches(MANY_RUNS))
def test_many_runs_go_as_in_the_release(game, seeds):
    assert_same(plans.plans(game, seeds))


@pytest.mark.exhaustive
@pytest.mark.parametrize(("game", "seeds"), batches(MANY_REMIXES))
def test_many_random_packs_and_tweaks_play_as_in_the_release(game, seeds):
    assert_same(plans.remixes(game, seeds))


@pytest.mark.exhaustive
def test_the_campaigns_runs_meet_every_relic_item_and_ability():
    def abilities(node):
        if isinstance(node, dict) and "trigger" in node:
            yield node["name"]
        elif isinstance(node, dict | list):
            for child in node.values() if isinstance(node, dict) else node:
                yield from abilities(child)

    content = process.result("content:tree", "campaign")
    counted, words, carried = set(), set(), set()
    for released in compare.played(plans.plans("campaign", range(MANY_RUNS))):
        counted |= released.stats.keys()
        words |= {word for step in released.steps for word in step.command.split()}
        carried |= {key for items in released.plan.tweaks.values() for key in items}
    items = content["items"]
    assert {f"relic {key}" for key in content["relics"]} - counted == set()
    assert {f"used {name}" for name in abilities(content)} - counted == set()
    assert {*items["potions"], *items["spells"]} - words == set()
    assert {*items["weapons"], *items["armors"]} - carried == set()

"""A recording outlives the rules, and the shape of the state, that it was made with."""

import json

import pytest
from msgspec import field
from msgspec.structs import replace
from playing import cli, finish

import fivegates
from fivegates.kernel import documents, playback, replay
from fivegates.rules.actor import Actor
from fivegates.rules.world import World

STEPS = 25


@pytest.fixture(autouse=True)
def short_chapters(monkeypatch):
    monkeypatch.setattr(replay, "CHAPTER_STEPS", 10)


@pytest.fixture
def run():
    return finish(fivegates.load("castle").start(5), steps=STEPS)


@pytest.fixture
def document(run):
    return json.loads(replay.Recorder.of_history(run).dump())


def parsed(document):
    return replay.parse(json.dumps(document).encode())


class LuckyActor(Actor, kw_only=True):
    luck: int = 0


class LuckyWorld(World):
    actors: dict[str, LuckyActor] = field(default_factory=dict)


def with_a_new_actor_field(game):
    return replace(game, blueprint=replace(game.blueprint, shared=LuckyWorld))


def test_a_recording_of_an_unfinished_run_closes_with_a_snapshot(run, document):
    assert [it["step"] for it in document["chapters"]] == [0, 10, 20, STEPS]
    assert document["chapters"][-1]["state"] == json.loads(run.snapshot())


def test_a_new_actor_field_does_not_stop_a_recording(run, document):
    game = with_a_new_actor_field(run.game)
    shown = playback.Playback(parsed(document), game)
    events = [shown.advance() for _ in range(STEPS)]
    again = run.game.start(5)
    assert events == [again.step(command) for command in run.history]
    assert (shown.done, shown.differs, shown.changed, shown.unchecked) == (True, None, "rules", 0)


def test_a_migration_that_reshapes_the_state_does_not_stop_a_recording(run, document, monkeypatch):
    def migrate(document):
        for state in documents.states(document):
            state["score"] = state.pop("points")

    for state in documents.states(document):
        state["points"] = state.pop("score")
    for chapter in document["chapters"]:
        chapter["checks"] = "0" * len(chapter["checks"])
    monkeypatch.setattr(documents, "MIGRATIONS", [*documents.MIGRATIONS, migrate])
    verdict = playback.verify(parsed(document), run.game)
    assert (verdict.differs, verdict.changed, verdict.digest) == (None, "rules", run.digest())


@pytest.mark.parametrize("chapter", [1, 2, 3])
def test_under_other_rules_other_life_is_found_at_the_next_snapshot(document, chapter, tmp_path):
    document["rules"] = documents.EARLIER_RULES
    (path := tmp_path / "run.json").write_text(json.dumps(document))
    assert f"all {STEPS} steps match, although its rules" in cli("replay", path, "--verify").stdout
    snapshot = document["chapters"][chapter]
    snapshot["state"]["shared"]["actors"]["hero"]["hp"] -= 1
    path.write_text(json.dumps(document))
    checked = cli("replay", path, "--verify")
    assert checked.returncode == 1
    assert f"differs by step {snapshot['step']}. It was recorded under other" in checked.stderr


def test_steps_that_nothing_can_judge_are_not_called_verified(document, tmp_path):
    document["rules"] = documents.EARLIER_RULES
    del document["chapters"][-1]
    (path := tmp_path / "run.json").write_text(json.dumps(document))
    assert "25 steps play, but 5 cannot be verified" in cli("replay", path, "--verify").stdout


def test_a_run_continued_after_an_upgrade_keeps_its_whole_recording(run, document):
    game = with_a_new_actor_field(run.game)
    recording, resumed = parsed(document), game.restore(run.snapshot())
    for _ in range(2):
        recorder = replay.Recorder(resumed, recording)
        recorder.step(resumed.commands()[0])
        recording = replay.parse(recorder.dump())
    assert playback.verify(recording, game) == (STEPS + 2, None, "", resumed.digest(), 0)
    recording.chapters[-2].checks = "zzzz"
    assert playback.verify(recording, game).differs == STEPS + 2

"""Whatever happens to a stored file, the player gets a clear error or just what the file says."""

import json
import re
from functools import cache

import pytest
import tomli
from front.driving import labels_of, launched, pick, playing, tap
from hypothesis import example, given
from hypothesis import strategies as st
from playing import finish

import fivegates
from fivegates import catalog
from fivegates.front.home.store import MemoryStore
from fivegates.kernel import playback, replay, save

PIECES = [b"", b"0", b"-", b"9" * 30, b"1.5", b'"', b"null", b"[]", b"{", b"\xff", b"\\ud800", b"x"]
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 3), st.sampled_from(PIECES)), min_size=1, max_size=2
)
VALUES = [b"0", b"1", b"-1", b"7", b"9" * 30, b"true", b"null", b'""', b'"nope"', b"[]"]
SETTINGS = b"""format = 1
pace = 0.5
speed = 100
ascii = true
name = "Ash"
[keys.all]
up = ["k", "up"]
[keys.rooms]
north = ["n"]
"""


def mutated(data, edits):
    for where, length, piece in edits:
        at = int(where * len(data))
        data = data[:at] + piece + data[at + length :]
    return data


@cache
def played(game_id):
    return finish(fivegates.load(game_id).start(1), steps=30)


def with_a_value_changed(data, where, piece):
    """Most edits of bytes only break the JSON. This one mostly leaves it whole."""
    values = list(re.finditer(rb'(?<=":)(?:-?\d+|true|false|"[^"\\]*")', data))
    value = values[int(where * (len(values) - 1))]
    return data[: value.start()] + piece + data[value.end() :]


def holds(kept, written):
    """Whether all that was written is kept. Either side may leave out a default."""
    if isinstance(written, dict):
        return all(holds(kept[key], it) if key in kept else not it for key, it in written.items())
    if isinstance(written, list):
        return len(kept) == len(written) and all(map(holds, kept, written))
    return kept == written


def resumed(data, game):
    """None if it is refused."""

    def load(named, changes):
        same = (named, changes) == (game.id, game.changes)
        return game if same else catalog.load_changed(named, changes)

    try:
        return save.restore(save.parse(data), load)
    except fivegates.BadFile as error:
        assert str(error)
        return None


@pytest.mark.parametrize("game_id", fivegates.game_ids())
@given(change=EDITS | st.tuples(st.floats(0, 1), st.sampled_from(VALUES)))
@example(change=[])
def test_a_mutated_save_is_refused_or_plays_on_as_written(game_id, change):
    sound = save.dump(played(game_id))
    data = (
        mutated(sound, change) if isinstance(change, list) else with_a_value_changed(sound, *change)
    )
    run = resumed(data, played(game_id).game)
    assert run or data != sound
    if run:
        assert holds(json.loads(run.snapshot()), json.loads(data)["state"])
        assert finish(run, "random", steps=run.steps + 20).view().title


@pytest.mark.parametrize("game_id", fivegates.game_ids())
@pytest.mark.parametrize(
    "wrong",
    [
        {"hp": -1},
        {"hp": 9, "max_hp": 8},
        {"id": "nope"},
        {"look": "nope"},
        {"purse": "nope"},
        {"relics": ["nope"]},
        {"nope": 1},
    ],
    ids=str,
)
def test_a_save_with_a_fighter_that_cannot_be_is_refused(game_id, wrong):
    document = json.loads(save.dump(played(game_id)))
    next(iter(document["state"]["shared"]["actors"].values())).update(wrong)
    assert resumed(json.dumps(document).encode(), played(game_id).game) is None


def states_of(game):
    """One from each stack of scenes that a run passes through."""
    run, bot, found = game.start(4), game.bot("skilled", 1), {}
    while run.outcome is None and run.steps < 3000:
        found.setdefault(tuple(map(type, run.stack)), json.loads(run.snapshot()))
        run.step(bot.choose(run))
    return [*found.values(), json.loads(run.snapshot())]


def impossible_stacks(stack, scenes):
    for at in range(len(stack) + 1):
        below, above = stack[:at], stack[at + 1 :]
        yield below + above
        for other in scenes:
            yield [*below, other, *above]
            yield [*below, other, *stack[at:]]
        for scene in stack[at : at + 1]:
            for name in (name for name, value in scene.items() if isinstance(value, str)):
                for wrong in ("nope", "about", scenes[0]["table"]):
                    yield [*below, scene | {name: wrong}, *above]


@pytest.mark.parametrize(
    "game_id",
    [it if it == "party" else pytest.param(it, marks=pytest.mark.sweep) for it in catalog.BUILT_IN],
)
def test_a_save_with_scenes_or_content_that_cannot_be_is_refused_or_plays_on(game_id):
    game = fivegates.load(game_id)
    states = states_of(game)
    scenes = list({scene["scene"]: scene for it in states for scene in it["stack"]}.values())
    for state in states:
        assert json.loads(game.restore(json.dumps(state).encode()).snapshot()) == state
        for stack in impossible_stacks(state["stack"], scenes):
            try:
                run = game.restore(json.dumps(state | {"stack": stack}).encode())
            except fivegates.BadFile:
                continue
            assert stack and holds(json.loads(run.snapshot())["stack"], stack)
            assert finish(run, "careless", steps=run.steps + 80).view().title


@given(edits=EDITS)
@example(edits=[])
def test_a_mutated_recording_is_refused_or_ends_as_it_did_or_says_that_it_differs(edits):
    run = played("castle")
    data = mutated(sound := replay.Recorder.of_history(run).dump(), edits)
    try:
        recording = replay.parse(data)
        game = catalog.load_changed(recording.game, recording.changes)
        shown = playback.Playback(recording, game)
        while not shown.done:
            shown.advance()
    except fivegates.BadFile:
        assert data != sound
    else:
        assert shown.run.view().title
        assert shown.run.digest() == run.digest() if shown.differs is None else data != sound


@pytest.mark.parametrize("step", [1, 7])
def test_a_recording_with_another_command_differs_at_that_step(step):
    run = played("castle")
    document = json.loads(replay.Recorder.of_history(run).dump())
    document["chapters"][0]["commands"][step - 1] = "nope"
    assert playback.verify(replay.parse(json.dumps(document).encode()), run.game).differs == step


@given(edits=EDITS)
@example(edits=[])
@example(edits=[(0.2, 0, b'"')])
def test_mutated_settings_name_their_line_or_serve_as_written(edits):
    store = MemoryStore()
    store.write("settings.toml", data := mutated(SETTINGS, edits))
    controller = playing(played("castle").copy(), store)
    screen = controller.screen()
    if re.match(r"settings\.toml:\d+: ", screen.notice):
        assert data != SETTINGS
    else:
        written = tomli.loads(data.decode())
        for name in written.keys() & {"pace", "speed", "ascii", "name"}:
            assert getattr(screen.settings, name) == written[name]
    tap(controller, "enter", "n", "?", "escape")
    assert store.read("settings.toml") == data


@given(edits=EDITS)
@example(edits=[])
def test_the_launcher_continues_a_mutated_autosave_only_if_it_is_sound(edits):
    store, run = MemoryStore(), played("castle")
    store.write(
        "saves/one.json", data := mutated(save.dump(run, save.SaveSummary(5, "", "x")), edits)
    )
    controller = launched(store)
    pick(controller, "Saved runs")
    pick(controller, labels_of(controller)[0])
    pick(controller, "Continue")
    if sound := resumed(data, run.game):
        assert controller.run.digest() == sound.digest()
    else:
        assert controller.run is None and "Cannot resume" in controller.screen().notice
        assert store.read("saves/one.json") == data

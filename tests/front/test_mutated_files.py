"""Whatever happens to a stored file, the player gets a clear error or a game that plays on."""

from contextlib import suppress
from functools import cache

import pytest
from front.driving import launched, pick, playing, tap
from hypothesis import given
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


@pytest.mark.parametrize("game_id", fivegates.game_ids())
@given(edits=EDITS)
def test_a_mutated_save_is_refused_or_plays_on(game_id, edits):
    run = played(game_id)

    def load(named, changes):
        same = (named, changes) == (game_id, run.game.changes)
        return run.game if same else catalog.load_changed(named, changes)

    try:
        resumed = save.restore(save.parse(mutated(save.dump(run), edits)), load)
    except fivegates.BadFile as error:
        assert str(error)
    else:
        steps = resumed.steps
        assert finish(resumed, "random", steps=steps + 20).view().title


@given(edits=EDITS)
def test_a_mutated_recording_is_refused_or_plays_to_its_end(edits):
    data = mutated(replay.Recorder.of_history(played("castle")).dump(), edits)
    with suppress(fivegates.BadFile):
        recording = replay.parse(data)
        shown = playback.Playback(
            recording, catalog.load_changed(recording.game, recording.changes)
        )
        shown.seek(10)
        while not shown.done:
            shown.advance()
        assert shown.run.view().title


@given(edits=EDITS)
def test_mutated_settings_name_their_line_or_serve(edits):
    store = MemoryStore()
    store.write("settings.toml", data := mutated(SETTINGS, edits))
    controller = playing(played("castle").copy(), store)
    notice = controller.screen().notice
    assert notice.startswith("settings.toml:") or "default" not in notice
    tap(controller, "enter", "n", "?", "escape")
    assert store.read("settings.toml") == data


@given(edits=EDITS)
def test_a_mutated_autosave_never_breaks_the_launcher(edits):
    store = MemoryStore()
    store.write(
        "saves/one.json", mutated(save.dump(played("castle"), save.Cover(5, "", "x")), edits)
    )
    controller = launched(store)
    pick(controller, "Saved runs")
    controller.choose(0)
    pick(controller, "Continue")
    assert controller.run or "Cannot resume" in controller.screen().notice

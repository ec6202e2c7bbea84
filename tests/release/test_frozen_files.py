"""What users stored with a release opens whole. `make freeze` wrote the files; never edit them."""

import json
from importlib.metadata import version
from pathlib import Path

import pytest
from msgspec import to_builtins
from playing import finish
from web.local_storage import Storage

import fivegates
from fivegates import catalog
from fivegates.front.home import book, saves, scores
from fivegates.front.home.folder import FolderStore
from fivegates.front.home.settings_file import SettingsFile
from fivegates.front.web.store import BrowserStore
from fivegates.kernel import replay
from fivegates.kernel.playback import Playback

RELEASES = sorted(Path(__file__).with_name("frozen").iterdir())


def held(prefix):
    """Each frozen file of a kind, with what it was known to hold."""
    return [
        pytest.param(release / name, holds, id=f"{release.name}/{name}")
        for release in RELEASES
        for name, holds in json.loads((release / "holds.json").read_bytes()).items()
        if name.startswith(prefix)
    ]


def as_json(value):
    return json.loads(json.dumps(to_builtins(value)))


def test_this_version_has_frozen_files_for_every_game():
    assert version("fivegates") in [release.name for release in RELEASES]
    for kind in ("saves", "recordings", "scores"):
        games = {it.values[0].stem.partition("-")[0] for it in held(kind)}
        assert games >= set(fivegates.game_ids())


@pytest.mark.parametrize(("path", "holds"), held("saves"))
def test_a_save_resumes_where_it_was_and_plays_on(path, holds):
    run = fivegates.resume(path)
    view = run.view()
    assert (run.game.id, run.seed, run.steps) == (holds["game"], holds["seed"], holds["steps"])
    assert (run.score, view.scene) == (holds["score"], holds["scene"])
    assert holds["options"].items() <= run.options.items()
    assert holds["stats"].items() <= run.stats.items()
    # A figure with no meters is only part of the picture.
    life = {it.id: [meter.value for meter in it.meters] for it in view.figures if it.meters}
    assert life == {key: values for key, values in holds["life"].items() if values}
    assert finish(run, steps=run.steps + 30).steps > holds["steps"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_the_launcher_lists_every_save(release):
    listed = saves.listed(FolderStore(release))
    assert [it.fault for it in listed] == [""] * len(list((release / "saves").iterdir()))


@pytest.mark.parametrize(("path", "holds"), held("recordings"))
def test_a_recording_plays_to_its_end_and_exactly_so_under_the_same_rules(path, holds):
    recording = replay.parse(path.read_bytes())
    playback = Playback(recording, catalog.load_changed(recording.game, recording.changes))
    while not playback.done:
        playback.advance()
    assert (playback.run.steps, playback.differs) == (holds["steps"], None)
    if playback.changed != "rules":
        assert playback.run.digest() == holds["digest"]


@pytest.mark.parametrize(("path", "holds"), held("scores"))
def test_scores_are_listed(path, holds):
    board = scores.board(FolderStore(path.parents[1]), path.stem)
    assert (board.faults, len(board.scores)) == ([], len(holds))
    for now, then in zip(as_json(board.scores), holds, strict=True):
        assert then.items() <= now.items()


@pytest.mark.parametrize(("path", "holds"), held("settings"))
def test_settings_are_read(path, holds):
    file = SettingsFile(FolderStore(path.parent))
    assert file.fault == ""
    assert {key: as_json(file.settings)[key] for key in holds} == holds


@pytest.mark.parametrize(("path", "holds"), held("browser"))
def test_a_browsers_run_its_recording_and_the_book_are_whole(path, holds):
    storage = Storage()
    storage.items.update(json.loads(path.read_bytes()))
    store = BrowserStore(storage, "all")
    [saved] = saves.listed(store)
    run = saves.open_save(store, saved.name, catalog.load_changed).run
    assert (run.steps, run.score) == (holds["steps"], holds["score"])
    recording = replay.parse(store.read(saves.recording_name(saved.name)))
    assert sum(len(chapter.commands) for chapter in recording.chapters) == run.steps
    assert book.read(store, run.game.id).marks == set(holds["book"]) != set()


@pytest.mark.parametrize(
    "path",
    [it for release in RELEASES for it in release.glob("tale")],
    ids=lambda it: it.parent.name,
)
def test_a_tale_loads_and_can_be_won(path):
    game = fivegates.load(path)
    assert game.about.title == "Mirewell"
    assert "won" in {finish(game.start(seed), seed=seed).outcome for seed in range(3)}


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_pack_loads_and_can_be_won(release):
    game = fivegates.load(release / "pack")
    assert game.about.title == "The Lost Bell"
    assert "won" in {finish(game.start(seed), seed=seed).outcome for seed in range(3)}

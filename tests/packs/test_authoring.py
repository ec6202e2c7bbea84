"""new, check, --watch, the schemas and the reference."""

import json
import re
import shutil
from itertools import count
from pathlib import Path

import msgspec
import pytest
import tomli
from jsonschema import Draft7Validator
from packs.making import write_pack, zipped
from playing import cli

import fivegates
from fivegates import catalog
from fivegates.authoring.check import playtest
from fivegates.authoring.edits import Edits
from fivegates.authoring.new import start_pack
from fivegates.authoring.reference import pages
from fivegates.authoring.schema import schemas
from fivegates.cli.reloading import Reloading
from fivegates.front.home.folder import FolderStore
from fivegates.installed import GAMES
from fivegates.kit.trial import Trial
from fivegates.packs.tweaks import as_tree

DOCS = Path(__file__).parents[2] / "docs"
every_game = pytest.mark.parametrize("game", fivegates.game_ids())


def assert_fits_its_schemas(folder):
    for file in folder.rglob("*.toml"):
        text = file.read_text(encoding="utf-8")
        schema = file.parent / re.match(r"#:schema (\S+)", text)[1]
        Draft7Validator(json.loads(schema.read_bytes())).validate(tomli.loads(text))


@every_game
def test_a_new_pack_changes_the_game_and_plays_at_once(tmp_path, game):
    start_pack(tmp_path / "Zoë's Pack", fivegates.load(game))
    changed = fivegates.load(tmp_path / "Zoë's Pack")
    assert changed.changes.packs[0].id == "zoe-s-pack"
    assert changed.about.title != fivegates.load(game).about.title
    assert playtest(Trial(changed, {}, 1, 200), "skilled", 0).failure == ""
    assert_fits_its_schemas(tmp_path)


@every_game
def test_a_full_pack_equals_its_game(tmp_path, game):
    start_pack(tmp_path, fivegates.load(game), full=True)
    assert as_tree(fivegates.load(tmp_path)) == as_tree(fivegates.load(game))
    assert_fits_its_schemas(tmp_path)


def test_a_game_without_a_starter_gets_one_made_from_its_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr("fivegates.authoring.new.STARTER", "absent")
    start_pack(tmp_path, fivegates.load("castle"))
    file = tmp_path / "content" / "changes.toml"
    file.write_bytes(file.read_bytes().replace(b"# hero.hits = 50", b"hero.hits = 7"))
    assert fivegates.load(tmp_path).content.hero.hits == 7


def test_a_pack_starts_as_a_copy_of_another(tmp_path):
    model = zipped(write_pack(tmp_path / "p", {"a.toml": "hero.hits = 7".encode("utf-16")}))
    assert cli("new", tmp_path / "copy", "--from", model).returncode == 0
    game = fivegates.load(tmp_path / "copy")
    assert (game.changes.packs[0].id, game.content.hero.hits) == ("copy", 7)


def test_new_overwrites_nothing(tmp_path):
    (tmp_path / "essay.txt").touch()
    done = cli("new", tmp_path, "--from", "castle")
    assert (done.returncode, [file.name for file in tmp_path.iterdir()]) == (1, ["essay.txt"])
    assert "not an empty folder" in done.stderr


def test_the_schema_describes_fields_and_refuses_what_check_would():
    schema = schemas(catalog.blueprint("castle"))["content"]
    Draft7Validator.check_schema(schema)
    assert schema["properties"]["doors"]["description"].startswith("Each joins two")
    fits = Draft7Validator(schema).is_valid
    assert fits({"monsters": {"remove": ["belf"], "troll": {"hits": 2}}})
    for wrong in ({"hit": 2}, {"hits": 0}, {"name": 3}, {"abilities": [{"name": "Half"}]}):
        assert not fits({"monsters": {"troll": wrong}})


def test_the_reference_is_current():
    kept = {file.name: file.read_text(encoding="utf-8") for file in (DOCS / "reference").iterdir()}
    assert kept == pages(map(fivegates.load, (*catalog.BUILT_IN, *catalog.BASES))), (
        "run `make reference`"
    )


def test_check_lists_faults_and_passes_once_they_are_mended(tmp_path):
    write_pack(tmp_path / "p", {"a.toml": "[hero]\nhits = 0"})
    done = cli("check", "p", cwd=tmp_path)
    assert done.stdout.startswith(f"{Path('p/a.toml')}:2: hero.hits: 0 is out of range")
    waiting = "Further checks wait until it is mended."
    assert (done.returncode, done.stderr) == (1, f"p: 1 fault. {waiting}\n")
    write_pack(tmp_path / "p", {"a.toml": "[hero]\nhits = 5000"})
    done = cli("check", "p", cwd=tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "  skilled: 3 won")


def test_bots_report_a_crash_as_a_line():
    game = fivegates.load("castle")
    crashing = msgspec.structs.replace(game.blueprint, end=lambda run, outcome: 1 // 0)
    trial = Trial(msgspec.structs.replace(game, blueprint=crashing), {}, 1, 2000)
    assert playtest(trial, "skilled", 0).failure.startswith("ZeroDivisionError")


def test_watch_reloads_on_a_change_and_tells_a_fault_once(tmp_path):
    pack = write_pack(tmp_path / "p", {})
    edits = Edits([pack], lambda: fivegates.load(pack), count().__next__)
    assert edits.poll() is None
    write_pack(pack, {"a.toml": "hero.hits = 7"})
    assert edits.poll().content.hero.hits == 7
    assert edits.poll() is None
    write_pack(pack, {"a.toml": "hero.hits = -7"})
    with pytest.raises(fivegates.BadFile, match=r"a\.toml:1: hero\.hits"):
        edits.poll()
    assert edits.poll() is None
    (pack / "a.toml").unlink()
    assert edits.poll().content.hero.hits == 50


def test_play_keeps_the_last_good_content_and_takes_up_the_mended_file(tmp_path, home):
    pack = write_pack(tmp_path / "p", {})
    edits = Edits([pack], lambda: fivegates.load(pack), count().__next__)
    controller = Reloading(edits, GAMES, FolderStore(home), 0, True)
    controller.open_run(fivegates.load(pack).start(1))
    write_pack(pack, {"a.toml": "[monsters.troll]\nhits = 0\nname = 1"})
    controller.tick(0)
    assert controller.desk.notice.startswith("a.toml:2: monsters.troll.hits: 0 is out of range")
    assert controller.run.game.content.monsters["troll"].hits == 13
    write_pack(pack, {"a.toml": "[monsters.troll]\nhits = 4"})
    controller.tick(0)
    assert controller.run.game.content.monsters["troll"].hits == 4


@pytest.mark.parametrize(
    ("row", "notice", "shown"),
    [("^.@.~..", "Reloaded.", ".~"), ("^.@~~..", "Reloaded.", "~~"), ("^^@~~..", "stay as", "~~")],
)
def test_watch_shows_a_changed_map_or_says_that_it_does_not(tmp_path, home, row, notice, shown):
    pack = shutil.copytree(DOCS.with_name("examples") / "lost-bell", tmp_path / "p")
    edits = Edits([pack], lambda: fivegates.load(pack), count().__next__)
    controller = Reloading(edits, GAMES, FolderStore(home), 0, True)
    run = fivegates.load(pack).start(1)
    for command in (run.commands()[0], "west"):
        run.step(command)
    controller.open_run(run)
    world = pack / "content" / "world.toml"
    world.write_text(world.read_text("utf-8").replace("^.@~~..", row) + "\n", "utf-8")
    controller.tick(0)
    assert notice in controller.desk.notice
    assert (controller.run.steps, controller.run.scene.at) == (2, (1, 4))
    assert controller.run.scene.rows[4][3:5] == shown

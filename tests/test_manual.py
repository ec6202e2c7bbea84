"""The short examples of the manual are true. Each tutorial is followed by a test of its own."""

import json
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

import gymnasium
import polib
import pytest
from click.testing import CliRunner
from packs.making import faults_of, write_pack
from packs.sound_making import recorded
from packs.tiled_making import layer, objects, picture, tileset, tmx

import fivegates
import fivegates.gym
from fivegates import kit
from fivegates.cli import fivegates as command

ROOT = Path(__file__).parent.parent
CLASSICS = ("castle", "cat", "caves", "dragon", "party")


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language, heading=""):
    """Those of a page, from a heading on."""
    text = page(name)
    found = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", text[text.index(f"# {heading}") :])
    return [block for its_language, block in found if its_language == language]


def commands(name):
    lines = "".join(blocks(name, "sh") + blocks(name, "")).splitlines()
    return [shlex.split(it, comments=True)[1:] for it in lines if it.startswith("fivegates ")]


def succeeds(*words, typed=""):
    done = CliRunner().invoke(command, words, typed, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("game", [*CLASSICS, "ferry"])
def test_a_games_page_starts_it(game):
    plays = [words for words in commands(f"games/{game}.md") if words[0] == "play"]
    assert plays
    for words in plays:
        succeeds(*words, "--ui", "plain")


@pytest.mark.parametrize("game", CLASSICS)
def test_a_games_page_names_its_options_and_real_paths(game):
    text, shown = page(f"games/{game}.md"), succeeds("show", game)
    for option in fivegates.load(game).options:
        assert f"| `{option.name}` |" in text
    named = re.findall(r"`([a-z_]+(?:\.\w+)+)(=\w+)?`", text)
    assert named
    for path, value in named:
        assert path.endswith(".txt") or f"\n  {path}" in shown
        if value:
            succeeds("show", game, path, "--tweak", path + value)


@pytest.mark.parametrize("name", ["packs.md", "tales.md"])
def test_the_opening_commands_run(name):
    for words in commands(name):
        succeeds(*words, *["--ui", "plain"] * (words[0] == "play"))


def test_the_examples_of_effects_play_in_a_new_pack():
    new, play = commands("effects.md")
    succeeds(*new)
    Path("mine/more.toml").write_text("\n".join(blocks("effects.md", "toml")), encoding="utf-8")
    assert json.loads(succeeds(*play, "--ui", "json"))["commands"]


def test_the_content_of_packs_md_loads():
    changes = blocks("packs.md", "toml", "Changing content")[0]
    game = fivegates.load(write_pack(Path("mine"), {"a.toml": changes}))
    assert set(game.content.monsters) == {"troll", "gelfling", "ogre"}
    like = re.search(r"`(monsters\.old_wolf = .*?)`", page("packs.md"))[1]
    monsters = fivegates.load(write_pack(Path("tale"), {"a.toml": like}, "tale")).content.monsters
    assert (monsters["old_wolf"].life, monsters["old_wolf"].look) == (36, "wolf")


@pytest.mark.parametrize("heading", ["Sprites", "Aseprite", "Sounds"])
def test_the_themes_of_packs_md_load(heading):
    theme = blocks("packs.md", "toml", heading)[0]
    frames = [{key: {"w": 16, "h": 16} for key in ("frame", "spriteSourceSize", "sourceSize")}]
    made = {
        "png": picture((32, 16), ("red", 0, 0, 32, 16)),
        "json": json.dumps({"frames": frames, "meta": {"image": "sheet.png"}}),
        "ogg": recorded("ogg"),
    }
    files = {name: made[kind] for name, kind in re.findall(r'"(\w+/\w+\.(\w+))"', theme)}
    files |= {
        "art/sheet.png": made["png"],
        "art/walk.png": picture((36, 18), ("red", 1, 1, 35, 17)),
    }
    fivegates.load(write_pack(Path("mine"), {"theme.toml": theme, **files}))


def test_faults_read_as_packs_md_shows():
    files = {
        "content/castle.toml": "\n" * 5 + "monsters.troll.hit = 3",
        "theme.toml": "\n" * 3 + 'looks.spider = { glyph = "sp", colour = "gren" }',
    }
    faults = [f"mine/{it}".replace("\\", "/") for it in faults_of(write_pack(Path("mine"), files))]
    assert faults == blocks("packs.md", "text")[0].splitlines()


def test_the_legend_of_tiled_md_marks_a_map():
    size = (22, 14)
    island = tmx(
        tileset('<tile id="0"/>'),
        layer({(0, 0): 1}, 'name="Water"', size),
        layer({(1, 0): 1}, 'name="walls"', size),
        objects('<object id="1" name="start" x="56" y="8"><point/></object>'),
        size=size,
    )
    files = {"a.toml": blocks("tiled.md", "toml")[0], "maps/island.tmx": island}
    rows = fivegates.load(write_pack(Path("mine"), files, "party")).content.world.map.split()
    assert (rows[0][:5], rows[13][21]) == ("002*2", "1")


def test_the_translation_of_languages_md_is_taken_up():
    write_pack(Path("my-pack"), {"a.toml": 'weapons.axe.name = "Well key"'})
    (translate,) = commands("languages.md")
    succeeds(*translate)
    file = polib.pofile("my-pack/locale/fr.po")
    for shown in polib.pofile(blocks("languages.md", "po")[0]):
        file.find(shown.msgid, msgctxt=shown.msgctxt).msgstr = shown.msgstr
    file.save()
    played = succeeds("play", "my-pack", "--ui", "plain", "--lang", "fr", typed="\n\n")
    assert "Clé du puits" in played


def test_the_commands_of_proving_md_write_their_files():
    succeeds("new", "mine", "--from", "tale")
    Path("mine/more.toml").write_text(blocks("proving.md", "toml")[0], encoding="utf-8")
    for words in commands("proving.md"):
        succeeds(*words)
    assert Path("proof.html").exists() and any(Path("walks").iterdir())


def test_the_record_of_new_game_md_finds_its_fault():
    names = {**{name: getattr(kit, name) for name in kit.__all__}, "Iterator": Iterator}
    record, test = blocks("new-game.md", "python")
    exec(record, names)
    assert [fault.path for fault in names["Well"](0).faults()] == ["strain"]
    well = ROOT / "examples/well"
    assert test in (well / "tests/test_well.py").read_text(encoding="utf-8")
    assert blocks("new-game.md", "toml")[0] in (well / "pyproject.toml").read_text(encoding="utf-8")


@pytest.mark.sweep
def test_the_commands_of_lab_md_run_on_fewer_seeds():
    succeeds("new", "mine", "--from", "tale")
    succeeds("new", "mine-before", "--from", "mine")
    fivegates.load("mine").start(0).save("before-the-wolf.json")
    for words in commands("lab.md"):
        if "--cluster" not in words:
            runs = "40" if words[0] == "tune" else "2"
            succeeds(*words, "--runs", runs, *["--jobs", "1"] * (words[0] != "odds"))


@pytest.mark.parametrize("game", fivegates.game_ids())
def test_a_v0_environment_starts_its_games_run_except_the_campaigns(game):
    env = gymnasium.make(f"fivegates/{game.capitalize()}-v0")
    env.reset(seed=7)
    is_same = env.unwrapped.run.digest() == fivegates.load(game).start(seed=7).digest()
    assert is_same == (game != "campaign")

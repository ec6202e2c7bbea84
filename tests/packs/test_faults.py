"""Every fault at once, each at its file and line."""

import re
import shutil
from pathlib import Path

import msgspec
import pytest
from packs.making import faults_of, write_pack

import fivegates
from fivegates.packs import resolve
from fivegates.packs.reader import BASE

MANY = """\
[monsters]
remove = ["trol"]

[monsters.ogre]
name = "Ogre"
hit = 20
look = "trolll"

[monsters.imp]
# It has no hits.
name = "Imp"
look = "belf"

[weapons.sword]
chance = 140
damage = "five"

[text.rooms]
entered = "You enter the {rom}."
enterd = "Hello"

[theme]
looks.troll = { colour = "gren", sprite = "castle/trol" }
effects.rooms.treasur.sound = "coin"
keys.rooms.north = ["upp"]
"""


def test_faults_of_every_kind_are_listed_together(tmp_path):
    expected = [
        (2, "Did you mean 'troll'?"),
        (6, "Did you mean 'hits'?"),
        (9, "monsters.imp.hits: is missing"),
        (15, "the nearest valid value is 100"),
        (16, "must be a whole number"),
        (19, "no placeholder {rom}. Did you mean 'room'?"),
        (20, "Did you mean 'entered'?"),
        (23, "Did you mean 'castle/troll'?"),
        (23, "Did you mean 'green'?"),
        (24, "Did you mean 'treasure'?"),
        (25, "Did you mean 'up'?"),
    ]
    found = faults_of(write_pack(tmp_path, {"a.toml": MANY}))
    for fault, (line, told) in zip(found, expected, strict=True):
        assert fault.startswith(f"a.toml:{line}: ")
        assert told in fault


def test_what_content_refers_to_is_checked_once_its_types_hold(tmp_path):
    text = '[monsters.troll]\nlook = "trolll"\nhits = {}'
    for hits, told in (('"ten"', "must be a whole number"), (10, "Did you mean 'troll'?")):
        (fault,) = faults_of(write_pack(tmp_path, {"a.toml": text.format(hits)}))
        assert told in fault


def test_an_unreadable_file_hides_no_other_and_causes_no_false_fault(tmp_path):
    files = {"a.toml": "\n[hero", "b.toml": 'hero = { hits = 0, look = "from_a" }', "c.toml": "x ="}
    places = [fault.partition(": ")[0] for fault in faults_of(write_pack(tmp_path, files))]
    assert places == ["a.toml:2", "b.toml:1", "c.toml:1"]


def test_two_files_that_disagree_are_a_fault(tmp_path):
    files = {"a.toml": "hero.hits = 1", "b.toml": "\nhero.hits = 2"}
    (fault,) = faults_of(write_pack(tmp_path, files))
    assert fault.startswith("b.toml:2: hero.hits: another file")


def test_a_removal_is_blamed_for_what_it_leaves_dangling(tmp_path):
    (fault,) = faults_of(write_pack(tmp_path, {"a.toml": '\n[rooms]\nremove = ["dungeon"]'}))
    assert fault.startswith("a.toml:3: doors.3: there is no room 'dungeon'")


def test_a_fault_in_a_map_is_placed_on_its_row(tmp_path):
    text = '[tiles]\n"." = { solid = false }\n[lair]\nmap = """\n#####\n\n#@_B#\n#_?_#\n####\n"""'
    found = faults_of(write_pack(tmp_path, {"a.toml": text}, "cat"))
    assert [fault.partition(": ")[0] for fault in found] == ["a.toml:8", "a.toml:9"]


def garden(row):
    rows = ["##########", row, "#....#####", "##########"]
    return 'coins.lying = 1\n[field]\nmap = """\n' + "\n".join(rows) + '\n"""'


LOCKED = """
[story.nodes.lair_last.choices.duel]
needs = ["key"]
do = [{ set = { key = true } }, { end = "won" }]
[vars]
key = false
"""
LOOP = """
[opening.nodes.advice.choices]
remove = ["*"]
again = { label = "Pardon?", to = "advice" }
"""


@pytest.mark.parametrize(
    ("game", "text", "line", "told"),
    [
        ("cat", garden("#@...D.#H#"), 5, "no way leads from the start to 'H'"),
        ("cat", "keys.every = 0\nexit.always_open = false", 2, "the keys can run out"),
        ("caves", '\nrooms.9.exits = ["9"]', 2, "no chain of exits"),
        ("campaign", LOCKED, 3, "had before it is needed"),
        ("dragon", LOOP, 2, "has no way out"),
    ],
    ids=[
        "exit walled in",
        "door with no key",
        "caves with no end",
        "key behind its door",
        "talk with no end",
    ],
)
def test_dead_ends(tmp_path, game, text, line, told):
    found = faults_of(write_pack(tmp_path, {"a.toml": text}, game))
    assert any(it.startswith(f"a.toml:{line}: ") and told in it for it in found), found


def test_thorns_strike_no_blow_for_other_thorns_to_answer(tmp_path):
    sure = '{ hits = 900, on.taken = [{ damage = 1, to = "other" }] }'
    text = f'hero = {sure}\nmonsters = {{ remove = ["belf", "gelfling"], troll = {sure} }}'
    run = fivegates.load(write_pack(tmp_path, {"a.toml": text})).start(1)
    lines = [event.line for _ in range(20) for event in run.step("wait")]
    assert lines.count("ability.wounded") == lines.count("swings.hit") > 0


def test_a_pack_for_another_game(tmp_path):
    (fault,) = faults_of("cat", packs=[write_pack(tmp_path, {})])
    assert fault.endswith("pack.toml:3: game: the pack is for castle, not cat.")


def test_a_fault_in_a_games_own_file(tmp_path):
    castle = fivegates.load("castle").blueprint
    folder = shutil.copytree(castle.folder, tmp_path / "game")
    (folder / "content" / "more.toml").write_text("\n\nhero.hits = -1", encoding="utf-8")
    with pytest.raises(fivegates.BadFile, match=r"more\.toml:3: hero\.hits: -1 is out of range"):
        resolve.from_files(msgspec.structs.replace(castle, folder=folder), [], {})


# A scanner of the test's own, so that the expected lines owe nothing to the code under test.
TOKEN = re.compile(
    r"""#.*|^\[.*|(?P<word>"{3}(?:\\[\s\S]|[^\\])*?"{3,5}|'{3}[\s\S]*?'{3}"""
    r"""|"(?:\\.|[^"\\])*"|'.*?'|[\w-]+)(?P<key>\s*[=.])?""",
    re.MULTILINE,
)
A_DATE = "1979-05-27"


def breakages(game):
    """Each built-in file with one value made a date, which no field takes, and its line."""
    for source in resolve.own_sources(fivegates.load(game).blueprint):
        # The file is laid over itself, and nothing can be removed twice.
        text, name = re.sub(r"remove = \[.*?\]", "remove = []", source.text), Path(source.file).name
        if game != "castle" and Path(source.file).parent == BASE:
            continue  # Every game has these.
        for token in TOKEN.finditer(text) if name.endswith(".toml") else ():
            if token["word"] and not token["key"]:
                broken = text[: token.start()] + A_DATE + text[token.end() :]
                yield name, broken, text.count("\n", 0, token.start()) + 1
        for row, line in enumerate(text.split("\n")) if name.endswith(".txt") else ():
            if line and not line.startswith("#"):
                yield name, "\n".join([*text.split("\n")[:row], "x" * 500]), row + 1


@pytest.mark.parametrize(
    "share",
    [
        "few",
        pytest.param("many", marks=pytest.mark.sweep),
        pytest.param("all", marks=pytest.mark.exhaustive),
    ],
)
@pytest.mark.parametrize("game", fivegates.game_ids())
def test_breaking_each_built_in_field_gives_its_file_and_line(tmp_path, game, share):
    cases = list(breakages(game))
    assert len(cases) > 100
    # The maps and pictures that its files name.
    others = shutil.ignore_patterns("*.toml", "*.txt", "*.py*", "starter", "locale")
    shutil.copytree(
        fivegates.load(game).blueprint.folder, tmp_path, ignore=others, dirs_exist_ok=True
    )
    # `many` is all of a small game. The two large ones would take a quarter of an hour.
    stride = {"few": 67, "many": 1 + len(cases) // 1500, "all": 1}[share]
    for name, broken, line in cases[::stride]:
        found = faults_of(write_pack(tmp_path, {name: broken}, game))
        assert {fault.partition(": ")[0] for fault in found} == {f"{name}:{line}"}, found
        (tmp_path / name).unlink()

"""Folders and zips, files as people save them, and the limits."""

import unicodedata
import zipfile

import pytest
from packs.making import faults_of, write_pack, zipped

import fivegates
from fivegates.packs import limits
from fivegates.packs.pack import read_pack
from fivegates.packs.tree import merged, with_likes

OGRE = '[monsters.troll]\nname = "Ogré"\n\n[about]\ngreeting = """\nOne\nTwo"""\n'
SAVED = {
    "clean": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "loose accents": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_files_mean_the_same_however_they_were_saved(tmp_path, saved):
    head = saved('format = 1\nid = "mine"\ngame = "Castle"\n')
    game = fivegates.load(write_pack(tmp_path, {"pack.toml": head, "a.toml": saved(OGRE)}))
    assert (game.content.monsters["troll"].name, game.about.greeting) == ("Ogré", "One\nTwo")
    write_pack(tmp_path, {"Names.TXT": saved("# Heroes\n\nZoë\n  Old  Tom\n\n")})
    assert read_pack(tmp_path).gathered([])["lists"] == {"names": ["Zoë", "Old Tom"]}


@pytest.mark.parametrize(
    ("name", "data", "told"),
    [
        ("a.toml", OGRE.encode("cp1252"), "a.toml:2: is not UTF-8"),
        ("a.toml", b"{\\rtf1 hello}", "is not plain text"),
        ("a.toml.txt", OGRE, "Rename it to a.toml"),
        ("a.toml", "[hero]\nname = “Ann”", "straight quotes"),
        ("a.toml", "[hero]\nname = Ann", "Text needs quotes"),
        ("a.toml", "[hero]\nhits = 1,000", "digits alone"),
        ("a.toml", "[hero]\nhits: 3", "not a colon"),
        ("a.toml", '[hero]\nname = "Ann', "closing quote"),
        ("a.toml", '\n\nx = """Ann\n\n', "a.toml:3: "),
        ("a.toml", 'map = "maps\\hall.tmx"', "Write /"),
        ("a.toml", "hero = {\n hits = 3\n look = 'a'\n}", "a.toml:3: "),
        ("a.toml", "hero = {\n hits = 3\n look = 'a'\n}", "needs a comma"),
        ("a.toml", "x = [\n { a = 1 }\n { a = 2 },\n]", "needs a comma"),
        ("a.toml", "[hero]\n[hero]", "only once"),
        ("a.toml", "[hero]\nhits = " + "9" * 5000, "thousands of digits"),
        ("a.toml", "[hero]\nhits = " + "9" * 50, "out of range"),
        ("a.toml", "x = " + "[" * 30 + "]" * 30, "limit of 24"),
        ("a.toml", "x = " + "[" * 5000 + "]" * 5000, "limit of 24"),
        ("a.toml", "x." * 100_000 + "x = 1", "limit of 24"),
        ("a.toml", "#" * (limits.TEXT_FILE + 1), "limit of 2 MiB"),
        ("pack.toml", 'format = 3\nid = "a"\nnovel = 1', "pack.toml:1: format: this Fivegates"),
        ("pack.toml", 'format = 1\nid = "a"\ngame = "casle"', "pack.toml:3: game: unknown game"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, name, data, told):
    (fault,) = faults_of(write_pack(tmp_path, {name: data}))
    assert told in fault


@pytest.mark.parametrize("top", ["", "My Pack/", "downloads/pâck/"])
def test_a_zip_equals_its_folder(tmp_path, top):
    folder = write_pack(tmp_path / "p", {"content/a.toml": OGRE, "README.txt": "Hello"})
    litter = [f"__MACOSX/{top}._pack.toml", f"{top}.DS_Store", f"{top}content/._a.toml"]
    assert fivegates.load(zipped(folder, top, litter)).changes == fivegates.load(folder).changes


def test_zips_that_are_not_one_sound_pack(tmp_path):
    folder = write_pack(tmp_path / "p", {})
    assert "several packs" in faults_of(zipped(folder, "a/", ["b/pack.toml"]))[0]
    many = [f"{number}.md" for number in range(limits.FILES)]
    assert "limit of 2000 files" in faults_of(zipped(folder, "", many))[0]
    archive = zipped(folder)
    archive.write_bytes(archive.read_bytes()[:-30])
    assert "sound .zip" in faults_of(archive)[0]


def test_a_zip_is_limited_by_its_unpacked_size(tmp_path):
    archive = zipped(write_pack(tmp_path / "p", {}))
    with zipfile.ZipFile(archive, "a", zipfile.ZIP_DEFLATED) as packed:
        for number in range(33):
            packed.writestr(f"{number}.txt", b"#" * limits.TEXT_FILE)
    assert "limit of 64 MiB" in faults_of(archive)[0]


def test_a_folder_that_is_no_pack_says_what_is_near(tmp_path):
    inner = write_pack(tmp_path / "inner", {})
    assert "Did you mean inner?" in faults_of(tmp_path)[0]
    (inner / "pack.toml").rename(inner / "pack.toml.txt")
    assert "Rename pack.toml.txt" in faults_of(inner)[0]


@pytest.mark.parametrize("link", ["a.toml", "content"])
def test_links_do_not_lead_out_of_a_pack(tmp_path, link):
    outside = write_pack(tmp_path / "outside", {"a.toml": OGRE, "content/a.toml": OGRE})
    pack = write_pack(tmp_path / "p", {})
    (pack / link).symlink_to(outside / link)
    (fault,) = faults_of(pack)
    assert fault.startswith(f"{link}:1: {link} is a link that leads outside")


def test_paths_do_not_lead_out_of_a_pack(tmp_path):
    (tmp_path / "x.png").touch()
    for path in ("../x.png", "art/../../x.png", tmp_path / "x.png", "..\\x.png", "C:\\x.png"):
        pack = write_pack(tmp_path / "p", {"theme.toml": f"looks.troll.sprite = '{path}'"})
        assert "lies outside the pack" in faults_of(pack)[0]


def test_packs_stack_in_order_and_a_save_outlives_them(tmp_path):
    low = write_pack(tmp_path / "low", {"a.toml": "hero.hits = 7\nmonsters.troll.hits = 2"})
    high = write_pack(tmp_path / "high", {"a.toml": 'hero.hits = 9\nmonsters.remove = ["belf"]'})
    fivegates.load(low, [high]).start(1).save(tmp_path / "save")
    (high / "a.toml").unlink()
    castle = fivegates.resume(tmp_path / "save").game.content
    assert (castle.hero.hits, castle.monsters["troll"].hits) == (9, 2)
    assert list(castle.monsters) == ["troll", "gelfling"]


def test_a_star_removes_every_entry(tmp_path):
    text = '[monsters]\nremove = ["*"]\nimp = { name = "Imp", hits = 1, look = "belf" }'
    assert list(fivegates.load(write_pack(tmp_path, {"a.toml": text})).content.monsters) == ["imp"]


def test_an_inline_table_may_span_lines_in_a_pack_and_a_tweak(tmp_path):
    troll = "{\n  hits = 20,  # tougher\n  name = 'Tr\u00f6ll',\n  look = \"\\x62elf\",\n}"
    pack = write_pack(tmp_path, {"a.toml": f"monsters.troll = {troll}"})
    for game in fivegates.load(pack), fivegates.load("castle", tweaks={"monsters.troll": troll}):
        read = game.content.monsters["troll"]
        assert (read.hits, read.name, read.look) == (20, "Tröll", "belf")


SPANNING = """\
looks = {
    belf.name = "Bëlf 龍龍龍龍龍龍龍龍龍龍龍龍",
    belf.shade = 101,
}
sounds.gong = {
    voices = [
        { notes = "C4", volume = "loud" },
        # A comment, and then tables of several lines.
        {
            notes = "C4",

            echo = -1,
        },
        {
            echo = 1,
        },
    ],
    step_ms = 1,
}
"""


def test_a_fault_within_a_table_that_spans_lines_is_at_its_own_line(tmp_path):
    found = faults_of(write_pack(tmp_path, {"theme.toml": SPANNING}))
    assert [fault.split(": ")[:2] for fault in found] == [
        ["theme.toml:3", "theme.looks.belf.shade"],
        ["theme.toml:7", "theme.sounds.gong.voices.0.volume"],
        ["theme.toml:12", "theme.sounds.gong.voices.1.echo"],
        ["theme.toml:14", "theme.sounds.gong.voices.2.notes"],
        ["theme.toml:18", "theme.sounds.gong.step_ms"],
    ]


@pytest.mark.parametrize(("removed", "left"), [("a", {"b", "c"}), ("*", {"c"}), ("z", None)])
def test_a_remove_within_a_copy_takes_out_what_it_would_inherit(removed, left):
    faults, copy = [], {"like": "old", "rooms": {"remove": [removed], "c": {}}}
    tree = merged({"old": {"rooms": {"a": {}, "b": {}}}}, {"new": copy}, faults)
    rooms = with_likes(tree, faults)["new"]["rooms"]
    assert [it.path for it in faults] == ["new.rooms.remove.0"] * (not left)
    assert not left or set(rooms) == left

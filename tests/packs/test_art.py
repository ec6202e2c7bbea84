"""A pack's own sprites and sounds."""

import io
from types import SimpleNamespace

import pytest
from packs.making import faults_of, write_pack
from PIL import Image

import fivegates
from fivegates.art import synth
from fivegates.art.library import CLEAR, Library
from fivegates.front.pixel.audio import Audio
from fivegates.front.settings import Settings

RED, BLUE, NONE = (251, 3, 7, 255), (1, 2, 253, 255), (9, 9, 9, 0)


def png(width, pixels, mode="RGBA"):
    image = Image.new("RGBA", (width, len(pixels) // width))
    image.putdata(pixels)
    image.convert(mode).save(data := io.BytesIO(), "png")
    return data.getvalue()


def colours(game, key, pose="idle"):
    library = Library(game.theme.palette, game.theme.sprites, game.assets.get)
    return [
        [NONE if mark == CLEAR else (*library.marks[mark], 255) for mark in "".join(frame)]
        for frame in library.sprite(key)[pose]
    ]


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_a_png_keeps_its_colours_and_in_the_first_format_travels_in_a_save(tmp_path, mode):
    pixels = [RED, NONE, BLUE, RED]
    files = {
        "theme.toml": 'looks.troll.sprite = "art/ogre.png"',
        "pack.toml": 'format = 1\nid = "mine"\ngame = "castle"',
        "Art/Ogre.PNG": png(2, pixels, mode),
    }
    fivegates.load(write_pack(tmp_path / "p", files)).start(1).save(tmp_path / "save")
    (tmp_path / "p/Art/Ogre.PNG").unlink()
    game = fivegates.resume(tmp_path / "save").game
    assert colours(game, game.theme.looks["troll"].sprite) == [pixels]


@pytest.mark.parametrize("after", [0, 1, 2])
def test_a_sheet_may_have_a_margin_and_gaps(tmp_path, after):
    width, gap = 5 + after, [NONE] * (5 + after)
    first, second = ([NONE, a, NONE, NONE, b, *gap[5:]] for a, b in ((RED, BLUE), (BLUE, BLUE)))
    theme = 'sprites.a.idle = { sheet = "s.png", size = [1, 1], margin = 1, spacing = 2 }'
    files = {"theme.toml": theme, "s.png": png(width, gap + first + gap * 2 + second + gap)}
    game = fivegates.load(write_pack(tmp_path, files))
    assert colours(game, "a") == [[RED], [BLUE], [BLUE], [BLUE]]


def test_a_sheet_is_cut_along_each_row_in_turn(tmp_path):
    theme = """
    [sprites."castle/troll"]
    idle = { sheet = "s.png", size = [2, 1] }
    attack = { sheet = "s.png", size = [2, 1], frames = [2, 0] }
    """
    frames = [[RED, RED], [RED, BLUE], [BLUE, NONE], [BLUE, BLUE]]
    sheet = png(4, [pixel for frame in frames for pixel in frame])
    game = fivegates.load(write_pack(tmp_path, {"theme.toml": theme, "s.png": sheet}))
    assert colours(game, "castle/troll") == frames
    assert colours(game, "castle/troll", "attack") == [frames[2], frames[0]]


def test_an_uneven_sprite_is_named_by_frame_and_row(tmp_path):
    theme = 'sprites.a.idle = ["kk kk kk", "k kk kk", "kkk k?k"]'
    assert [
        it.split(": ", 2)[2] for it in faults_of(write_pack(tmp_path, {"theme.toml": theme}))
    ] == [
        "frame 2, row 1 is 1 wide; the others are 2",
        "frame 3 is 3×2; frame 1 is 2×3",
        "frame 3, row 2: '?' is not a mark of the palette."
        " `fivegates show GAME colours` lists them.",
    ]


def test_a_photograph_is_brought_down_to_near_colours(tmp_path):
    pixels = [(x * 3, y * 3, 100, 255) for y in range(80) for x in range(80)]
    files = {"theme.toml": 'cards.won.picture = "a.png"', "a.png": png(80, pixels)}
    game = fivegates.load(write_pack(tmp_path, files))
    (shown,) = colours(game, game.theme.cards["won"].picture)
    pairs = zip(shown, pixels, strict=True)
    assert max(abs(a - b) for pair in pairs for a, b in zip(*pair, strict=True)) < 16


@pytest.mark.parametrize(
    ("pose", "data", "told"),
    [
        ('"b.png"', b"", "Did you mean 'a.png'?"),
        ('"a.png"', b"GIF89a" * 9, "not a PNG"),
        ('"a.png"', png(2, [RED] * 4)[:40], "damaged"),
        ('"a.png"', png(2049, [RED] * 2049), "2048 pixels a side"),
        ('"a.png"', png(321, [RED] * 321), "320×180"),
        ('{ sheet = "a.png", size = [2, 1] }', png(3, [RED] * 3), "do not fill"),
        ('{ sheet = "a.png", frames = [1] }', png(1, [RED]), "frames 0 to 0"),
        ('{ sheet = "a.png", sise = [1, 1] }', b"", "Did you mean 'size'?"),
        ('["kk k"]', b"", "frame 1, row 2 is 1 wide"),
        ('["k? kk"]', b"", "'?' is not a mark"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_faulty_art(tmp_path, pose, data, told):
    files = {"theme.toml": f"[sprites.ogre]\nidle = {pose}", "a.png": data}
    (fault,) = faults_of(write_pack(tmp_path, files))
    assert fault.startswith("theme.toml:2: ")
    assert told in fault


def test_sounds_and_tunes_are_added_and_replaced(tmp_path):
    theme = """
    sounds.hit = { step_ms = 100, voices = [{ notes = "C4" }] }
    music.mine = { step_ms = 200, voices = [{ notes = "C4 E4" }] }
    tunes.default = "mine"
    """
    own = fivegates.load(write_pack(tmp_path, {"theme.toml": theme})).theme
    screen = SimpleNamespace(theme=own, tune=own.tunes["default"], settings=Settings(music=5))
    ops = [*Audio().effects(screen, ["hit"]), *Audio().tune(screen)]
    assert [len(op[2]) / 2 / synth.RATE for op in ops if op[0] == "sound"] == [0.1, 0.4]
    (fault,) = faults_of(write_pack(tmp_path, {"theme.toml": theme.replace("E4", "H4")}))
    assert fault.startswith("theme.toml:3: theme.music.mine.voices.0: 'H4' is not a note")

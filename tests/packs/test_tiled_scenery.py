"""A Tiled map in the window: its own pictures, where Tiled draws them."""

import math
import struct
from pathlib import Path

import pytest
from click.testing import CliRunner
from front.driving import playing
from packs.making import faults_of, write_pack
from packs.tiled_making import (
    ACROSS,
    DIAGONAL,
    DOWN,
    layer,
    objects,
    picture,
    tileset,
    tmx,
)
from PIL import Image

import fivegates
from fivegates.art import scenery
from fivegates.cli import fivegates as command
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.scenery import SceneryPatches
from fivegates.front.window.camera import Camera
from fivegates.front.window.surfaces import Surfaces
from fivegates.kernel.view import Map
from fivegates.rules.space.terrain import rows_of

RED, GREEN, BLUE = (201, 7, 133), (3, 199, 41), (5, 9, 211)
IMAGE = '<image source="t.png"/>'
# The first tile is red with a green top right quarter, and the second blue.
SHEET = picture((32, 16), (RED, 0, 0, 16, 16), (GREEN, 8, 0, 16, 8), (BLUE, 16, 0, 32, 16))
WORLD = 'world.map = { tiled = "m.tmx", floor = "2", at = { "*" = [0, 0] } }'
EVERYWHERE = [(x, y) for x in range(6) for y in range(4)]


def pack(folder, text, sheet=SHEET, content=WORLD, game="party", version=2):
    head = f'format = {version}\nid = "mine"\ngame = "{game}"'
    return write_pack(folder, {"pack.toml": head, "a.toml": content, "m.tmx": text, "t.png": sheet})


def painted(folder, size=16):
    """The first patch of what lies under the figures, on black."""
    (packed,) = fivegates.load(folder).assets.values()
    canvas, surfaces = Canvas(), Surfaces()
    SceneryPatches(packed, False, "012", 8).paint(canvas, (0, 0), (), size)
    surfaces.perform(canvas.ops)
    return image_of(surfaces.canvas)


def image_of(surface):
    return Image.frombytes("RGB", surface.size, surface.get_buffer().raw, "raw", "BGRX")


def box_of(image, colour):
    mask = Image.new("1", image.size)
    mask.putdata([it == colour for it in struct.iter_unpack("3B", image.tobytes())])
    return mask.getbbox()


def count(image, colour):
    return {it: number for number, it in image.getcolors(1 << 20)}.get(colour, 0)


def camera_on_a_map(game):
    run, bot = game.start(1), game.bot("skilled", 0)
    while not isinstance(run.view().stage, Map):
        run.step(bot.choose(run))
    return Camera(playing(run))


def seen(game):
    return image_of(camera_on_a_map(game).shoot())


PLACED = {
    "plain": (layer({(1, 1): 1}), (24, 16, 32, 24)),
    "across": (layer({(1, 1): 1 | ACROSS}), (16, 16, 24, 24)),
    "down": (layer({(1, 1): 1 | DOWN}), (24, 24, 32, 32)),
    "diagonal": (layer({(1, 1): 1 | DIAGONAL}), (16, 24, 24, 32)),
    "a quarter turn": (layer({(1, 1): 1 | DIAGONAL | ACROSS}), (24, 24, 32, 32)),
    "offset": (layer({(1, 1): 1}, 'offsetx="21" offsety="-3"'), (45, 13, 53, 21)),
    "hidden": (layer({(1, 1): 1}, 'visible="0"') + layer({(2, 2): 2}), None),
    "covered": (layer({(1, 1): 1}) + layer({(1, 1): 2}), None),
    "object": (objects('<object gid="1" x="5" y="40"/>'), (13, 24, 21, 32)),
    "stretched": (objects('<object gid="1" y="40" width="48" height="32"/>'), (24, 8, 48, 24)),
    "turned": (objects('<object gid="1" x="16" y="16" rotation="90"/>'), (24, 24, 32, 32)),
    "the southern object in front": (
        objects('<object gid="2" y="20"/><object gid="1" y="16"/>'),
        (8, 0, 16, 4),
    ),
    "image": (f'<imagelayer offsetx="3" offsety="20">{IMAGE}</imagelayer>', (11, 20, 19, 28)),
    "repeated image": (
        f'<imagelayer offsetx="35" repeatx="1">{IMAGE}</imagelayer>',
        (11, 0, 83, 8),
    ),
}


@pytest.mark.parametrize("name", PLACED)
def test_a_picture_is_where_tiled_draws_it(tmp_path, name):
    part, box = PLACED[name]
    assert box_of(painted(pack(tmp_path, tmx(tileset(IMAGE), part))), GREEN) == box


def test_a_sheet_may_have_a_margin_gaps_and_a_colour_that_is_clear(tmp_path):
    sheet = picture((21, 21), (RED, 0, 0, 21, 21), (BLUE, 11, 11, 19, 19), (GREEN, 11, 11, 15, 19))
    image = f'<image source="t.png" trans="{bytes(BLUE).hex()}"/>'
    tiles = tileset(image, tile=(8, 8), more='margin="2" spacing="1"')
    drawn = painted(pack(tmp_path, tmx(tiles, layer({(1, 0): 4, (2, 0): 5}), cell=8), sheet))
    assert (box_of(drawn, GREEN), count(drawn, RED), count(drawn, BLUE)) == ((16, 0, 24, 16), 0, 0)


@pytest.mark.parametrize(
    ("more", "box"), [("", (18, 17, 50, 33)), ('tilerendersize="grid"', (17, 17, 33, 33))]
)
def test_a_large_tile_of_a_collection_stands_on_its_cell(tmp_path, more, box):
    tile = '<tile id="6"><image source="t.png" width="32" height="16"/></tile>'
    text = tmx(tileset('<tileoffset x="2" y="1"/>', tile, more=more), layer({(1, 1): 7}))
    assert painted(pack(tmp_path, text)).getbbox() == box


@pytest.mark.parametrize("cell", [8, 24, 31, 32, 128])
def test_cells_of_any_size_fill_the_windows_tiles_without_seams(tmp_path, cell):
    sheet = picture((cell, cell), (RED, 0, 0, cell, cell))
    text = tmx(tileset(IMAGE, tile=(cell, cell)), layer(dict.fromkeys(EVERYWHERE, 1)), cell=cell)
    assert count(painted(pack(tmp_path, text, sheet), 32), RED) == 24 * 32 * 32


def test_opacity_and_tint_are_mixed_over_the_background(tmp_path):
    faint = layer({(0, 0): 2}, 'opacity="0.5" tintcolor="#ffff00"')
    drawn = painted(pack(tmp_path, tmx(tileset(IMAGE), faint, more='backgroundcolor="#c8c8c8"')))
    assert drawn.getpixel((20, 20)) == (200, 200, 200)
    assert drawn.getpixel((0, 0)) == pytest.approx((102, 104, 100), abs=2)


def test_an_over_layer_and_all_above_it_veil_the_player_who_still_shows_through(tmp_path):
    def shown(name):
        layers = layer({}, f'name="{name}"'), layer({(0, 0): 2})
        return seen(fivegates.load(pack(tmp_path, tmx(tileset(IMAGE), *layers))))

    under, over = shown("Clover"), shown("Over")
    spots = [(x, y) for x in range(over.width) for y in range(over.height)]
    left, top = (
        min(axis) for axis in zip(*(it for it in spots if over.getpixel(it) == BLUE), strict=True)
    )
    # The arrow that points the player out is in the tile's top third, and is never veiled.
    tile = [(left + x, top + y) for x in range(48) for y in range(16, 48)]
    pairs = [(under.getpixel(it), over.getpixel(it)) for it in tile]
    veiled = [(own, mixed) for own, mixed in pairs if mixed not in (own, BLUE)]
    assert sum(mixed == BLUE for _, mixed in pairs) + len(veiled) == len(tile)
    assert all(math.dist(mixed, BLUE) < math.dist(own, BLUE) for own, mixed in veiled)
    assert len({mixed for _, mixed in veiled}) > 4


def test_an_animated_tile_shows_each_frame_for_its_time(tmp_path):
    frames = '<frame tileid="1" duration="300"/><frame tileid="0" duration="100"/>'
    tiles = tileset(IMAGE, f'<tile id="0"><animation>{frames}</animation></tile>')
    camera = camera_on_a_map(fivegates.load(pack(tmp_path, tmx(tiles, layer({(3, 2): 1})))))
    shots = (image_of(camera.shoot(seconds)) for seconds in (0.05, *[0.1] * 7))
    assert "".join("br"[count(shot, RED) > 0] for shot in shots) == "bbbrbbbr"


def test_a_tile_that_marks_a_figure_is_left_to_the_figure(tmp_path):
    tiles = tileset(IMAGE, '<tile id="0" type="2"/><tile id="1" type="*"/>')
    text = tmx(tiles, layer(dict.fromkeys(EVERYWHERE, 1)), objects('<object gid="2" y="16"/>'))
    shot = seen(fivegates.load(pack(tmp_path, text, content='world.map = "m.tmx"')))
    assert (count(shot, BLUE), count(shot, RED) > 0) == (0, True)


def redrawn(drawing):
    """The same marks as objects, over ground that is all blue."""
    rows = rows_of(drawing)
    size, marks = (len(rows[0]), len(rows)), {}
    for y, row in enumerate(rows):
        marks |= {(x, y): f"&#{ord(mark)};" for x, mark in enumerate(row)}
    things = (
        f'<object type="{mark}" x="{16 * x}" y="{16 * y}"/>' for (x, y), mark in marks.items()
    )
    ground = layer(dict.fromkeys(marks, 2), size=size)
    return tmx(tileset(IMAGE), ground, objects(*things), size=size)


def test_the_arena_shows_its_maps_pictures(tmp_path):
    text = redrawn(fivegates.load("cat").content.field.map)
    content = 'field.map = "m.tmx"\ntheme.maps."/field".dusk = 0'
    game = fivegates.load(pack(tmp_path, text, content=content, game="cat"))
    assert count(seen(game), BLUE) > 50_000


def test_a_road_shows_its_maps_pictures(tmp_path):
    road = fivegates.load("dragon").content
    room, boss = road.rooms[0], next(it.mark for it in road.enemies.values() if it.last_boss)
    fields = f'name = "Hall", card = "{room.card}", ground = "lawn", map = "m.tmx"'
    text, content = redrawn(f"......\n.@..{boss}.\n......"), f"rooms = [{{ {fields} }}]"
    game = fivegates.load(pack(tmp_path, text, content=content, game="dragon"))
    assert count(seen(game), BLUE) > 20_000


def test_a_journeys_map_shows_its_pictures_only_where_it_has_been_seen(tmp_path):
    bell = Path(__file__).parents[2] / "examples" / "lost-bell"
    text = redrawn(fivegates.load(bell).content.world.map)
    text = text.replace("<layer ", '<layer name="Roofs" ')
    over = pack(tmp_path, text, content='world.map = "m.tmx"', game="campaign")
    colours = seen(fivegates.load(bell, packs=[over])).getcolors(1 << 20)
    bluish = sum(number for number, (r, g, b) in colours if b > 120 and b > 2 * max(r, g))
    assert 10_000 < bluish < 15 * 8 * 32 * 32 * 2 // 3


def test_pictures_go_when_another_map_is_laid_over(tmp_path):
    folder = pack(tmp_path / "p", tmx(tileset(IMAGE), layer(dict.fromkeys(EVERYWHERE, 2))))
    assert count(seen(fivegates.load(folder, tweaks={"world.map": "*2\n22"})), BLUE) == 0
    assert count(seen(fivegates.load(folder)), BLUE) > 40_000


def test_a_pack_of_the_first_format_keeps_the_themes_look_and_so_does_its_copy(tmp_path):
    text = tmx(tileset(IMAGE), layer(dict.fromkeys(EVERYWHERE, 2)))
    old, copy = pack(tmp_path / "old", text, version=1), tmp_path / "copy"
    CliRunner().invoke(command, ["new", str(copy), "--from", str(old)], catch_exceptions=False)
    assert [count(seen(fivegates.load(it)), BLUE) for it in (old, copy)] == [0, 0]


def test_an_image_that_is_no_png_is_a_warning(tmp_path):
    folder = pack(tmp_path, tmx(tileset(IMAGE), layer({(0, 0): 1})), picture((16, 16), kind="gif"))
    done = CliRunner().invoke(command, ["check", str(folder)], catch_exceptions=False)
    assert "a.toml:1: world.map: warning: t.png is not a PNG file" in done.output
    assert done.exit_code == 0


VAST = b"\x89PNG\r\n\x1a\n" + bytes(8) + (50_000).to_bytes(4) * 2
FAULTY = {
    "the pack has no file 'u.png'": (tileset('<image source="u.png"/>'), SHEET),
    "outside the pack": (tileset('<image source="../t.png"/>'), SHEET),
    "t.png is damaged": (tileset(IMAGE), SHEET[:50]),
    "pixels in all": (tileset(IMAGE), VAST),
    "pixels of art": (
        tileset(IMAGE) + objects('<object gid="1" width="9e8" height="9e8" rotation="5"/>'),
        SHEET,
    ),
}


@pytest.mark.parametrize("told", FAULTY)
def test_a_faulty_image_is_named(tmp_path, told):
    part, sheet = FAULTY[told]
    (fault,) = faults_of(pack(tmp_path, tmx(part, layer({(0, 0): 1})), sheet))
    assert told in fault


def spoiled(**changes):
    whole = {
        "bitmaps": [scenery.Bitmap(1, bytes(4))],
        "stamps": [scenery.Stamp((1, 1), [(0, 0)])],
        "under": scenery.Placements([0], [0], [0]),
    }
    return scenery.packed(scenery.Scenery((1, 1), (1, 1), **whole | changes))


@pytest.mark.parametrize(
    "data",
    [
        b"nonsense",
        spoiled()[:-12],
        spoiled(stamps=[]),
        spoiled(bitmaps=[]),
        spoiled(bitmaps=[scenery.Bitmap(2, bytes(4))]),
        spoiled(under=scenery.Placements([0], [], [])),
    ],
)
def test_damaged_scenery_is_a_fault(tmp_path, data):
    assert scenery.unpacked(spoiled()).size == (1, 1)
    (fault,) = faults_of(
        write_pack(tmp_path, {"theme.toml": 'scenery.a = "a.scenery"', "a.scenery": data})
    )
    assert "theme.scenery.a: is damaged" in fault


@pytest.mark.parametrize("side", [8, 32, 48])
def test_a_themes_ground_of_any_size_fills_its_tile(tmp_path, side):
    quarter = picture(
        (side, side), (RED, 0, 0, side, side), (GREEN, side // 2, side // 2, side, side)
    )
    files = {"theme.toml": 'looks.lawn.sprite = "t.png"', "t.png": quarter}
    shot = seen(fivegates.load(write_pack(tmp_path, files, "dragon")))
    assert count(shot, RED) / count(shot, GREEN) == pytest.approx(3, rel=0.15)

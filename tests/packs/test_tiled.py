"""Tiled's maps, in each form that it saves, become the same text grid."""

import base64
import gzip
import json
import struct
import zlib

import pytest
import tomli
import zstandard
from jsonschema import Draft7Validator
from packs.making import faults_of, write_pack, zipped

import fivegates
from fivegates.authoring.schema import schemas
from fivegates.packs.pack import read_pack
from fivegates.rules.space.terrain import rows_of

FLIPPED = 0xA000_0000
TILES = [1, 1, 1 | FLIPPED, 1, 1, 2, 2, 1, 1, 2, 2, 1]
GRID = "####\n#@_#\n#xB#"
TILESET = """<tileset name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="../../not-read.png" width="64" height="16"/>
 <tile id="0" type="#"/>
 <tile id="1"><properties><property name="mark" value="_"/></properties></tile>
 <tile id="2" class="B"/>
</tileset>"""
OBJECTS = """<group id="2" name="g"><objectgroup id="3" name="things">
 <object id="1" type="@" x="20" y="30"><point/></object>
 <object id="2" gid="3" x="32" y="48" width="16" height="16"/>
 <object id="3" x="15" y="33" width="18" height="14">
  <properties><property name="mark" value="x"/></properties></object>
 <object id="4" name="a note" x="0" y="0"/>
</objectgroup></group>"""
CSV = f'<data encoding="csv">{",".join(map(str, TILES))}</data>'


def packed(compression, tiles=TILES):
    squeeze = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}[
        compression
    ]
    return base64.b64encode(squeeze(struct.pack(f"<{len(tiles)}I", *tiles))).decode()


def tmx(data=CSV, objects=OBJECTS, size=(4, 3), infinite=0):
    sides = f'width="{size[0]}" height="{size[1]}"'
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" {sides} tilewidth="16" tileheight="16"
 infinite="{infinite}"><tileset firstgid="1" source="../sets/t.tsx"/>
<layer id="1" name="ground" {sides}>{data}</layer>{objects}</map>"""


def tmj(**layer):
    common = {"name": "", "opacity": 1, "visible": True, "x": 0, "y": 0, "rotation": 0}
    tile = {"width": 16, "height": 16}
    things = [
        {"id": 1, "type": "@", "x": 20, "y": 30, "width": 0, "height": 0, "point": True},
        {"id": 2, "gid": 3, "x": 32, "y": 48, **tile},
        {
            "id": 3,
            "x": 16,
            "y": 32,
            **tile,
            "properties": [{"name": "mark", "type": "string", "value": "x"}],
        },
    ]
    layers = [
        {**common, "type": "tilelayer", "width": 4, "height": 3, **layer},
        {
            **common,
            "type": "objectgroup",
            "draworder": "topdown",
            "objects": [common | it for it in things],
        },
    ]
    return json.dumps({
        "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down",
        "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, "nextobjectid": 4,
        "tilesets": [{"firstgid": 1, "source": "../sets/t.tsx"}], "layers": layers,
    })  # fmt: skip


CHUNK = f'<chunk x="0" y="0" width="4" height="4">{",".join(map(str, TILES + [0] * 4))}</chunk>'
FORMS = {
    "csv": tmx(),
    "notepad": tmx().replace("\n", "\r\n").encode("utf-16"),
    "base64": tmx(f'<data encoding="base64">\n {packed("")}\n</data>'),
    "zlib": tmx(f'<data encoding="base64" compression="zlib">{packed("zlib")}</data>'),
    "gzip": tmx(f'<data encoding="base64" compression="gzip">{packed("gzip")}</data>'),
    "zstd": tmx(f'<data encoding="base64" compression="zstd">{packed("zstd")}</data>'),
    "an element a tile": tmx("<data>" + "".join(f'<tile gid="{it}"/>' for it in TILES) + "</data>"),
    "classes that are words": tmx()
    .replace('name="a note"', 'type="lamp"')
    .replace('gid="3"', 'gid="3" type="boss"')
    .replace("<map ", '<map class="x" '),
    "embedded tileset": tmx().replace(
        '<tileset firstgid="1" source="../sets/t.tsx"/>',
        TILESET.replace("<tileset", '<tileset firstgid="1"'),
    ),
    "infinite": tmx(f'<data encoding="csv">{CHUNK}</data>', size=(30, 20), infinite=1),
    "json": tmj(data=TILES),
    "json zlib": tmj(data=packed("zlib"), encoding="base64", compression="zlib"),
}


def grid_of(pack):
    (source,) = read_pack(pack).sources
    assert not source.faults
    return source.tree["lair"]["map"]


def lair(folder, data, named='"maps/m.tmx"'):
    files = {"a.toml": f"[lair]\nmap = {named}", "maps/m.tmx": data, "sets/t.tsx": TILESET}
    return write_pack(folder / "p", files, "cat", version=1)


@pytest.mark.parametrize("data", FORMS.values(), ids=FORMS)
def test_each_form_gives_the_same_grid(tmp_path, data):
    assert grid_of(lair(tmp_path, data)) == GRID


UNMARKED = tmx(
    '<data encoding="csv">0,0,0,0,0,0,0,0,4,0,0,0</data>',
    """<objectgroup name="Collision"><object width="64" height="16"/></objectgroup>
    <objectgroup name="loot"><object name="Start" type="spawn" x="20" y="20"/>
    <object type="spawn" x="40" y="20"/><object x="60" y="20"/><object x="-60"/></objectgroup>""",
)


def test_content_gives_the_marks_of_a_map_that_has_none(tmp_path):
    named = """{ tiled = "maps/m.tmx", floor = "_", wall = "#", at = { B = [3, 2] },
    marks = { start = "@", spawn = "r", loot = "$", Ground = "x" } }"""
    assert grid_of(lair(tmp_path, UNMARKED, named)) == "####\n_@r$\nx__B"
    schema = schemas(fivegates.load("cat").blueprint)["content"]
    Draft7Validator(schema).validate(tomli.loads(f"lair.map = {named}"))


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ('floor = "_", marks = { strat = "@" }', "class 'strat'. Did you mean 'start'?"),
        ('floor = "_", at = { B = [4, 0] }', "'B' at 4, 0 lies outside the map, which is 4×3"),
        ('floor = "grass"', "lair.map.floor: 'grass' is not a single character"),
        ('wall = "#"', "nothing at 0, 1 has a mark"),
    ],
)
def test_a_faulty_legend_is_one_fault(tmp_path, fields, told):
    (fault,) = faults_of(lair(tmp_path, UNMARKED, f'{{ tiled = "maps/m.tmx", {fields} }}'))
    assert told in fault


def test_a_game_loads_a_tiled_map_from_a_zip(tmp_path):
    rows = rows_of(fivegates.load("cat").content.lair.map)
    tiles = [{"#": 1, "B": 3}.get(mark, 2) for mark in "".join(rows)]
    start = '<objectgroup><object id="1" class="@" x="24" y="24"/></objectgroup>'
    data = f'<data encoding="base64">{packed("", tiles)}</data>'
    game = fivegates.load(zipped(lair(tmp_path, tmx(data, start, (len(rows[0]), len(rows))))))
    drawn = rows_of(game.content.lair.map)
    assert (drawn[0], drawn[1][:3], len(drawn)) == (rows[0], "#@_", len(rows))


BOMB = base64.b64encode(zlib.compress(bytes(9_000_000))).decode()
FAULTY = {
    "lies outside the pack": tmx().replace("../sets", "../../sets"),
    "no file 'sets/u.tsx'": tmx().replace("t.tsx", "u.tsx"),
    "limit of 256 tiles": tmx(size=(4, 10**9)),
    "limit of 32 layers": tmx(f'<data encoding="base64" compression="zlib">{BOMB}</data>'),
    "holds 11 tiles for 4×3": tmx(CSV.replace(">1,", ">")),
    "sets/t.tsx: this is not a sound Tiled template": tmx().replace(
        'type="@"', 'template="../sets/t.tsx"'
    ),
    "layer 'ground' are damaged": tmx('<data encoding="base64" compression="zstd">AAAA</data>'),
    "only orthogonal": tmx().replace("orthogonal", "isometric"),
    "nothing at 0, 0 has a mark": tmx(CSV.replace(">1,", ">4,")),
    "a mark is one character": tmx().replace('value="x"', 'value="hero"'),
    "object 1 lies outside the map": tmx().replace('x="20"', 'x="-20"'),
    "'../../t.tx' lies outside the pack": tmx().replace('type="@"', 'template="../../t.tx"'),
    "$.x": tmx().replace('x="20"', 'x="nan"'),
    "nests too deeply": tmx(objects="<group>" * 5000 + "</group>" * 5000),
    "line 4": tmx()[:240],
    "not a sound Tiled map": "[]",
}


@pytest.mark.parametrize("told", FAULTY)
def test_a_faulty_map_is_one_fault_at_the_line_that_names_it(tmp_path, told):
    (fault,) = faults_of(lair(tmp_path, FAULTY[told]))
    assert fault.startswith("a.toml:2: lair.map: maps/m.tmx")
    assert told in fault

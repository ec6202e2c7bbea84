"""What is read of a Tiled map before any scene makes something of it."""

import json

import pytest
from packs.tiled_making import (
    ACROSS,
    DIAGONAL,
    DOWN,
    layer,
    objects,
    properties,
    read,
    shown,
    tileset,
    tmx,
)

import fivegates
from fivegates.packs.tiled.collision import blocked_cells

SHAPES = {
    '<object x="16" y="16" width="48" height="32"/>': "...... .###.. .###.. ......",
    '<object x="16" y="20" width="48"/>': "...... .###.. ...... ......",
    '<object x="17" y="0" width="2" height="48"/>': ".#.... .#.... .#.... ......",
    '<object x="32" y="16"/>': "...... ..#... ...... ......",
    '<object x="70" y="-20" width="900" height="50"/>': "....## ....## ...... ......",
    '<object x="-40" y="0" width="16" height="16"/>': "...... ...... ...... ......",
    '<object x="0" y="0" width="64" height="64"><ellipse/></object>': ".##... ####.. ####.. .##...",
    '<object x="29" y="29" width="8" height="8"><ellipse/></object>': "...... ...... ..#... ......",
    '<object x="16"><polygon points="0,0 66,0 0,66"/></object>': ".####. .###.. .##... .#....",
    '<object><polygon points="0,0 16,0 16,32 32,32 32,0 48,0 48,48 0,48"/></object>': (
        "#.#... #.#... ###... ......"
    ),
    '<object y="2"><polygon points="0,0 48,0 48,3"/></object>': "###... ...... ...... ......",
    '<object y="8"><polyline points="0,0 40,0 40,40"/></object>': "###... ..#... ..#... ......",
    '<object><polyline points="48,48 0,0"/></object>': "#..... .#.... ..#... ......",
    '<object x="32" width="48" height="16" rotation="90"/>': ".#.... .#.... .#.... ......",
    '<object x="48" y="-4" width="50" height="50" rotation="45"/>': "..##.. .####. .####. ..##..",
    '<object gid="1" x="16" y="32"/>': "...... .#.... ...... ......",
    '<object gid="1" x="16" y="32" width="32" height="32"/>': ".##... .##... ...... ......",
    '<object gid="1" x="16" y="16" width="32" height="16" rotation="90"/>': (
        "...... .#.... .#.... ......"
    ),
}


@pytest.mark.parametrize("thing", SHAPES)
def test_an_object_covers_the_cells_under_its_shape(tmp_path, thing):
    (found,) = read(tmp_path, tmx(tileset(), objects(thing))).layers[0].objects
    assert shown(found.cells) == SHAPES[thing]


@pytest.mark.parametrize(
    ("alignment", "cell"), [("unspecified", (2, 1)), ("topleft", (2, 2)), ("bottomright", (1, 1))]
)
def test_a_tile_object_hangs_from_where_its_tileset_says(tmp_path, alignment, cell):
    thing = '<object gid="1" x="32" y="32" width="16" height="16"/>'
    tiled = read(tmp_path, tmx(tileset(more=f'objectalignment="{alignment}"'), objects(thing)))
    assert tiled.layers[0].objects[0].cells == (cell,)


def test_groups_hand_down_their_offsets_visibility_and_opacity(tmp_path):
    inner = layer({(0, 0): 1}, 'offsetx="20" offsety="-8" opacity="0.5"')
    things = objects('<object x="4" y="4"/>', more='offsety="16"')
    group = f'<group name="g" offsetx="16" opacity="0.4" visible="0">{inner}{things}</group>'
    tiles, others = read(tmp_path, tmx(tileset(), group)).layers
    assert (list(tiles.tiles), tiles.offset) == ([(2, 0)], (4, -8))
    assert (tiles.visible, tiles.tint[3], tiles.groups[0].name) == (False, 51, "g")
    assert (others.objects[0].cells, others.objects[0].position) == (((1, 1),), (20, 20))


def test_an_infinite_map_starts_at_its_first_tile_and_may_have_an_empty_layer(tmp_path):
    chunks = (
        '<chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>'
        '<chunk x="2" y="0" width="2" height="2">1,0,0,0</chunk>'
    )
    layers = (
        f'<layer><data encoding="csv">{chunks}</data></layer><layer><data encoding="csv"/></layer>'
    )
    tiled = read(tmp_path, tmx(tileset(), layers, objects("<object/>"), more='infinite="1"'))
    assert (tiled.size, list(tiled.layers[0].tiles)) == ((4, 2), [(0, 0), (3, 1)])
    assert tiled.layers[2].objects[0].cells == ((1, 1),)


def test_an_object_keeps_its_name_class_and_typed_properties(tmp_path):
    thing = """<object id="7" name="Old Tom" class="npc"><properties>
     <property name="Gold" type="int" value="3"/><property name="shy" type="bool" value="false"/>
     <property name="tint" type="color" value=""/><property name="says">One\nTwo</property>
     <property name="bag" type="class"><properties><property name="size" type="float" value="1.5"/>
     </properties></property></properties><text>Hello</text></object>"""
    text = tmx("<imagelayer/><editorsettings/>", objects(thing))
    (found,) = read(tmp_path, text).layers[1].objects
    assert (found.id, found.name, found.class_name) == (7, "Old Tom", "npc")
    assert found.properties == {
        "gold": 3, "shy": False, "tint": "", "says": "One\nTwo", "bag": {"size": 1.5}
    }  # fmt: skip


def test_an_object_is_laid_over_its_template_which_numbers_tiles_its_own_way(tmp_path):
    template = f"""<template><tileset firstgid="11" source="t.tsx"/>
    <object name="chest" type="box" gid="13" width="32" height="16">{properties(gold=1, key="a")}
    </object></template>"""
    things = objects(
        f'<object template="c.tx" x="16" y="16">{properties(gold=9)}</object>',
        '<object template="c.tx" name="crate" gid="1" x="0" y="32" width="16"/>',
    )
    text = tmx('<tileset firstgid="1" source="t.tsx"/>', things)
    chest, crate = read(tmp_path, text, c_tx=template, t_tsx=tileset()).layers[0].objects
    assert (chest.name, chest.class_name, chest.tile.tile.id) == ("chest", "box", 2)
    assert (chest.properties, chest.cells) == ({"gold": "9", "key": "a"}, ((1, 0), (2, 0)))
    assert (crate.name, crate.tile.tile.id, crate.cells) == ("crate", 0, ((0, 1),))


def test_json_from_before_tiled_1_2_is_read(tmp_path):
    old = {"firstgid": 1, "tiles": {"0": {"type": "tree"}}, "tileproperties": {"1": {"mark": "x"}}}
    layers = [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2], "properties": None}]
    whole = {"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [old]}
    tiles = read(tmp_path, json.dumps(whole | {"layers": layers})).layers[0].tiles
    assert (tiles[0, 0].tile.class_name, tiles[1, 0].tile.properties) == ("tree", {"mark": "x"})


def test_collision_comes_from_properties_layers_and_objects(tmp_path):
    tiles = tileset(
        f'<tile id="1">{properties(collides="true")}</tile>',
        f'<tile id="2">{properties(walkable="true")}</tile>',
    )
    text = tmx(
        tiles,
        layer({(0, 0): 1, (1, 0): 2}),
        layer({(0, 1): 1, (1, 1): 3}, 'name="Collision" visible="0"'),
        objects('<object x="64" width="32" height="16"/>', more='name="walls"'),
        objects('<object x="88" y="56" type="Solid"/><object x="8" y="56" type="lamp"/>'),
    )
    assert shown(blocked_cells(read(tmp_path, text))) == ".#..## #..... ...... .....#"


@pytest.mark.parametrize(
    ("flips", "cell"), [(0, (2, 2)), (ACROSS, (1, 2)), (DOWN, (2, 1)), (DIAGONAL | DOWN, (2, 1))]
)
@pytest.mark.parametrize("as_object", [False, True])
def test_a_tiles_collision_shape_is_flipped_with_it(tmp_path, flips, cell, as_object):
    trunk = objects('<object x="18" y="18" width="12" height="12"/>')
    tree = objects(f'<object gid="{1 | flips}" x="16" y="48"/>')
    placed = tree if as_object else layer({(1, 2): 1 | flips})
    text = tmx(tileset(f'<tile id="0">{trunk}</tile>', tile=(32, 32)), placed)
    assert blocked_cells(read(tmp_path, text)) == {cell}


def test_shapes_past_the_limit_are_refused(tmp_path):
    things = objects('<object width="4096" height="4096"/>' * 33)
    with pytest.raises(fivegates.BadFile, match="shapes cover more than the limit"):
        read(tmp_path, tmx(things, size=(256, 256)))

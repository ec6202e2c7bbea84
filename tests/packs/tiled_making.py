"""Small Tiled maps for tests. They are 6 by 4 cells unless told otherwise."""

import io

from packs.making import write_pack
from PIL import Image

from fivegates.packs.storage import storage_at
from fivegates.packs.tiled.reading import read_map

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def tmx(*parts, size=(6, 4), cell=16, more=""):
    sides = f'width="{size[0]}" height="{size[1]}" tilewidth="{cell}" tileheight="{cell}"'
    return f'<map orientation="orthogonal" {sides} {more}>{"".join(parts)}</map>'


def tileset(*parts, tile=(16, 16), more=""):
    sides = f'tilewidth="{tile[0]}" tileheight="{tile[1]}"'
    return f'<tileset firstgid="1" name="t" {sides} {more}>{"".join(parts)}</tileset>'


def layer(tiles, more="", size=(6, 4), inner=""):
    """`tiles` gives numbers by cell."""
    numbers = [str(tiles.get((x, y), 0)) for y in range(size[1]) for x in range(size[0])]
    data = f'<data encoding="csv">{",".join(numbers)}</data>'
    return f'<layer width="{size[0]}" height="{size[1]}" {more}>{inner}{data}</layer>'


def objects(*things, more=""):
    return f"<objectgroup {more}>{''.join(things)}</objectgroup>"


def properties(**values):
    listed = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{listed}</properties>"


def picture(size, *boxes, kind="png"):
    """Each box is a colour and its left, top, right and bottom."""
    image = Image.new("RGBA", size)
    for colour, *box in boxes:
        image.paste(colour, box)
    image.save(data := io.BytesIO(), kind)
    return data.getvalue()


def read(folder, text, **files):
    """In the names of `files`, _ stands for the dot."""
    named = {name.replace("_", "."): data for name, data in files.items()}
    return read_map(storage_at(write_pack(folder, {"m.tmx": text, **named})), "m.tmx")


def shown(cells, size=(6, 4)):
    rows = ("".join(".#"[(x, y) in cells] for x in range(size[0])) for y in range(size[1]))
    return " ".join(rows)

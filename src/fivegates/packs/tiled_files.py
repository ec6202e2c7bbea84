"""Hands pytiled-parser vetted copies of a map and its tilesets.

It opens whatever path a map names and unpacks layers of any size, so it never sees the originals.
"""

import base64
import json
import tempfile
import zlib
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytiled_parser

from fivegates.kernel.content import LARGEST_SIDE
from fivegates.kernel.errors import BadFile
from fivegates.packs.decoding import clean_text
from fivegates.packs.shelf import PackTooLarge, Shelf
from fivegates.packs.tree import nodes

_MOST_LAYERS = 32
_MOST_BYTES = 4 * LARGEST_SIDE**2 * _MOST_LAYERS
_ZLIB_OR_GZIP = 47
# What pytiled-parser insists on, but older maps and other editors leave out.
_USUAL = {
    "infinite": "0", "nextlayerid": "1", "nextobjectid": "1", "renderorder": "right-down",
    "tiledversion": "", "version": "1",
}  # fmt: skip


def parsed(shelf: Shelf, name: str) -> pytiled_parser.TiledMap:
    with tempfile.TemporaryDirectory() as folder:
        try:
            return pytiled_parser.parse_map(_Copies(shelf, Path(folder)).copy(name, is_map=True))
        except PackTooLarge:
            raise
        except BadFile as error:
            raise BadFile(f"{name}: {error}") from None
        except Exception as error:
            # The parser checks nothing, so a damaged map fails in whatever way it happens to.
            raise BadFile(
                f"{name} is not a sound Tiled map ({type(error).__name__}: {error}). "
                "Open it in Tiled and save it again."
            ) from None


class _Copies:
    def __init__(self, shelf: Shelf, folder: Path) -> None:
        self.shelf, self.folder = shelf, folder
        self.room = _MOST_BYTES

    def copy(self, name: str, *, is_map: bool = False) -> Path:
        target = self.folder / str(self.shelf.names.index(name))
        if not target.exists():
            text = clean_text(self.shelf.read(name)).lstrip()
            vetted = self._xml if text.startswith("<") else self._json
            target.write_text(vetted(text, name if is_map else ""), encoding="utf-8")
        return target

    def _xml(self, text: str, map_name: str) -> str:
        if "<!ENTITY" in text:
            raise BadFile("it declares XML entities, which Tiled never writes.")
        root = ElementTree.fromstring(text)
        root.attrib = {**_USUAL, **root.attrib}
        for element in root.iter():
            self._vet(element.attrib, map_name if element.tag == "tileset" else "")
            if element.tag == "data":
                if "encoding" not in element.attrib:
                    raise BadFile("set its Tile Layer Format to CSV or Base64 in Map Properties.")
                for part in element.iter():
                    self._measure(part.text, element.get("compression"))
        return ElementTree.tostring(root, encoding="unicode")

    def _json(self, text: str, map_name: str) -> str:
        root = json.loads(text)
        for parts, node in list(nodes(root)):
            if isinstance(node, dict):
                self._vet(node, map_name if parts[:-1] == ("tilesets",) else "")
                for part in (node, *node.get("chunks", ())):
                    self._measure(part.get("data"), node.get("compression"))
        return json.dumps(root)

    def _vet(self, fields: MutableMapping[str, Any], tileset_of: str) -> None:
        if "template" in fields:
            raise BadFile("it uses object templates. Select those objects and choose Detach.")
        if tileset_of and "source" in fields:
            fields["source"] = self.copy(self.shelf.find(fields["source"], tileset_of)).name

    def _measure(self, data: object, compression: object) -> None:
        if compression == "zstd":
            raise BadFile("set its Tile Layer Format to CSV, zlib or gzip in Map Properties.")
        if compression and isinstance(data, str):
            unpacker = zlib.decompressobj(_ZLIB_OR_GZIP)
            self.room -= len(unpacker.decompress(base64.b64decode(data), self.room + 1))
            if self.room < 0 or unpacker.unused_data:
                raise BadFile(f"it is over the limit of {_MOST_LAYERS} layers of the largest map.")

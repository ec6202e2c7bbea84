"""Reads the content files of a game or a pack."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath

import msgspec

from fivegates.kernel.assets import CATALOG, name_of
from fivegates.kernel.content import Fault
from fivegates.kernel.errors import BadFile
from fivegates.packs import catalogs, decoding, limits
from fivegates.packs.cache import cached
from fivegates.packs.collector import Collector
from fivegates.packs.source import Source
from fivegates.packs.storage import MANIFEST, Folder, PackStorage, PackTooLarge
from fivegates.packs.tree import Tree

BASE = Path(__file__).parent / "base"
PREPARED = "prepared.json"
"""In a game's folder on a web site: its sources, already read, since a browser cannot read art."""

_PROSE = re.compile(r"read.?me|licen[cs]e|copying|credits|notes|changelog|todo", re.IGNORECASE)
_CATALOG = re.compile(rf"{catalogs.FOLDER}/[^/]+\.po", re.IGNORECASE)
_NAMES_A_FILE = re.compile(
    r"""\.(png|tmx|tmj|json|ogg|oga|mp3|wav|frames|scenery)["']|sheet\s*=""", re.IGNORECASE
)


class Reader:
    def __init__(self, storage: PackStorage, skims: bool = False) -> None:
        """If it `skims`, it opens no file that content names, and checks no translation."""
        self.storage, self._skims = storage, skims
        self.checks_catalogs = not skims
        self.collector = Collector(storage)

    def sources(self, translations: bool) -> tuple[Source, ...]:
        translated = filter(_CATALOG.fullmatch, self.storage.names) if translations else ()
        return tuple(map(self.source, (*content_names(self.storage), *translated)))

    def source(self, name: str) -> Source:
        """`theme.toml` holds the table `theme`, and `names.txt` the list `lists.names`."""
        try:
            return self._read(name)
        except PackTooLarge:
            raise
        except BadFile as error:
            if not isinstance(error, decoding.BadLine):
                error = decoding.BadLine(1, str(error))
            return Source(self.storage.shown(name), "", {}, unreadable=error)

    def _read(self, name: str) -> Source:
        shown, file = self.storage.shown(name), PurePosixPath(name.lower())
        if file.suffix == ".po":
            return self._read_catalog(name, file.stem)
        text = decoding.clean_text(self.storage.read(name, limits.TEXT_FILE))
        if file.stem.endswith((".toml", ".txt")):
            raise BadFile(f"its name has two endings. Rename it to {file.stem}.")
        if file.suffix == ".txt":
            names = [name for _, name in decoding.numbered_names(text)]
            return Source(shown, text, {"lists": {file.stem: names}}, f"lists.{file.stem}")
        tree, under = decoding.tables(text), ""
        if file.name == "theme.toml" and list(tree) != ["theme"]:
            tree, under = {"theme": tree}, "theme"
        source = Source(shown, text, tree, under)
        return source if self._skims else self.with_files(source)

    def with_files(self, source: Source) -> Source:
        """With the maps, pictures and sounds that it names."""
        shown, text, tree, under, *_ = source
        faults, warnings = list[Fault](), list[Fault]()
        assets = self.collector.assets = {}
        if _NAMES_A_FILE.search(text):
            from fivegates.packs.assets import with_assets

            tree = with_assets(tree, self.collector, faults, warnings)
        return Source(shown, text, tree, under, tuple(faults), None, tuple(warnings), assets)

    def _read_catalog(self, name: str, stem: str) -> Source:
        if not (code := catalogs.language_code(stem)):
            raise BadFile("its name must be a language's code, as in fr.po or pt_BR.po.")
        data = self.storage.read(name, limits.CATALOG)
        if self.checks_catalogs:
            catalogs.catalog(data)
        # The same lines may serve two languages, and each needs a name of its own.
        data = decoding.clean_text(data).encode() + f"\n# {code}\n".encode()
        asset = name_of(data, CATALOG)
        tree = {"theme": {"translations": {asset: code}}}
        return Source(self.storage.shown(name), "", tree, assets={asset: data})


def content_names(storage: PackStorage) -> Iterator[str]:
    """The TOML files and name lists in `content/`, then those at the top."""
    for place in ("content", ""):
        for name in storage.names:
            folder, _, file = name.lower().rpartition("/")
            stem, _, suffix = file.rpartition(".")
            is_list = suffix == "txt" and not _PROSE.fullmatch(stem)
            if folder == place and (is_list or (suffix == "toml" and file != MANIFEST)):
                yield name
            elif name.lower() == place and place:
                # Only a link is listed by a folder's name. Reading it says why it is refused.
                yield name


@cache
def built_in(path: Path, skim: bool = False) -> tuple[Source, ...]:
    """The sources in a file or folder that ships with a game, which cannot change under us."""
    if (path / PREPARED).is_file():
        read = msgspec.json.decode((path / PREPARED).read_bytes(), type=dict[str, Tree])
        return tuple(Source(file, "", tree) for file, tree in read.items())
    storage = Folder(path) if path.is_dir() else Folder(path.parent, iter([path.name]))
    reader = Reader(storage, skim)
    # Tests check those that ship, and parsing one would slow every start in English.
    reader.checks_catalogs = False
    # The engine's own translations are found by `catalogs`, and read only when one is wanted.
    return cached(f"{path} {skim}", storage, lambda: reader.sources(translations=path != BASE))


def prepared(folder: Path) -> bytes:
    """What `PREPARED` holds for it. The assets that it names must be published beside it."""
    return msgspec.json.encode({source.file: source.tree for source in built_in(folder)})

"""Builds a static site: the page, the runtime, and one archive of our Python and content."""

import hashlib
import html
import io
import os
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import distribution, entry_points
from importlib.util import find_spec
from pathlib import Path
from string import Template

import msgspec

from fivegates import catalog
from fivegates.art.library import Library
from fivegates.authoring import export_runtime as pinned
from fivegates.authoring.export_folder import zipped
from fivegates.front.printable import printable
from fivegates.front.web.site import SITE_FILE, Site
from fivegates.kernel.assets import AUDIO, kind_of
from fivegates.kernel.errors import BadFile
from fivegates.kernel.game import Game
from fivegates.kernel.options import Setting
from fivegates.packs.reader import PREPARED, prepared
from fivegates.packs.resolve import shell
from fivegates.packs.storage import files_under

_PACKAGE = Path(__file__).parent.parent
_PAGE = _PACKAGE / "front" / "web" / "page"
_WORKER = "offline.js"
_ICON_SIZES = (192, 512)
_INK = "#14101f"
_LIBRARIES = ("polib", "tomli", "tomli-w")
_DESKTOP_ONLY = (
    "authoring/", "cli/", "gym/", "lab/",
    "front/plain/", "front/terminal/", "front/window/", "front/web/page/",
)  # fmt: skip


def build(
    games: Sequence[Game], options: Mapping[str, Setting], runtime: pinned.Runtime
) -> dict[str, bytes]:
    """The site's files by name. Several games give the launcher."""
    assets = {name: data for game in games for name, data in game.assets.items()}
    sounds = {name: data for name, data in assets.items() if kind_of(name) in AUDIO}
    held = assets | dict.fromkeys(sounds, b"")
    site = Site(tuple(game.id for game in games), games[0].changes, dict(options), held)
    archive = zipped({**dict(_code(games)), SITE_FILE: msgspec.json.encode(site)})
    # Names change with the contents, so that no browser mixes two exports. Some hosts do not know
    # that `.mjs` is a script.
    loaded = {
        "loader": (f"pyodide-{pinned.PYODIDE}.js", runtime["pyodide.mjs"]),
        "glue": (f"pyodide-{pinned.PYODIDE}.asm.js", runtime["pyodide.asm.mjs"]),
        "wasm": (f"pyodide-{pinned.PYODIDE}.asm.wasm", runtime["pyodide.asm.wasm"]),
        "stdlib": _stamped("stdlib", runtime["python_stdlib.zip"]),
        "msgspec": (f"msgspec-{pinned.MSGSPEC}.zip", runtime[pinned.WHEEL]),
        "game": _stamped("game", archive),
    }
    parts = {role: {"name": name, "size": len(data)} for role, (name, data) in loaded.items()}
    title, tagline, pictures = _face(games)
    words = {
        "title": printable(title),
        "tagline": printable(tagline),
        "manifest": msgspec.json.encode({"abi": pinned.ABI, "parts": parts}).decode(),
    }
    page = {name: (_PAGE / name).read_bytes() for name in files_under(_PAGE)}
    index = Template(page.pop("index.html").decode())
    filled = index.substitute({key: html.escape(text) for key, text in words.items()})
    worker = Template(page.pop(_WORKER).decode())
    lasting = dict(loaded.values()) | sounds
    files = {**lasting, **pictures, **page, "manifest.json": _app(title, tagline)}
    # The page comes last: until it is written, the one before still works.
    last = {"index.html": filled.encode()}
    return {**files, _WORKER: _keeping(worker, files | last, list(lasting)), **last}


def _app(title: str, tagline: str) -> bytes:
    """The web app manifest, by which a browser installs the page."""
    icons = [{"src": f"icon-{size}.png", "sizes": f"{size}x{size}"} for size in _ICON_SIZES]
    return msgspec.json.encode(
        {
            "name": printable(title),
            "description": printable(tagline),
            "start_url": ".",
            "display": "standalone",
            "background_color": _INK,
            "theme_color": _INK,
            "icons": icons,
        }
    )


def _keeping(worker: Template, files: Mapping[str, bytes], lasting: list[str]) -> bytes:
    """A browser fetches all the files again whenever the worker's text has changed."""
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:12]
    kept = {"version": version, "files": list(files), "lasting": lasting}
    return worker.substitute(kept=msgspec.json.encode(kept).decode()).encode()


def _stamped(stem: str, archive: bytes) -> tuple[str, bytes]:
    return f"{stem}-{hashlib.sha256(archive).hexdigest()[:12]}.zip", archive


def _code(games: Sequence[Game]) -> Iterator[tuple[str, bytes]]:
    game_ids = [game.id for game in games]
    laid = (path for game in games for path in (game.blueprint.folder, *game.blueprint.bases))
    folders = [path for path in dict.fromkeys(laid) if path.is_dir()]
    absent = [name for name in catalog.BUILT_IN if name not in game_ids]
    others = [f"games/{name}/" for name in absent]
    others += (f"upgrades/first_edition/{name}.json" for name in absent)
    for name in files_under(_PACKAGE):
        is_prepared = name.startswith("games/") and not name.endswith(".py")
        if not (is_prepared or name.startswith((*_DESKTOP_ONLY, *others))):
            yield f"fivegates/{name}", (_PACKAGE / name).read_bytes()
    yield from _prepared(_PACKAGE, folders)
    for library in _LIBRARIES:
        # tomli's compiled modules are for this computer; it runs as plain Python without them.
        for path in distribution(library).files or ():
            if path.suffix == ".py":
                yield str(path), path.read_binary()
            elif path.name == "LICENSE":
                yield f"{library}-LICENSE", path.read_binary()
    added = [name for name in game_ids if name not in catalog.BUILT_IN]
    for point in entry_points(group=catalog.ENTRY_POINTS) if added else ():
        if point.name.lower() in added:
            yield from _package(point.module.partition(".")[0], folders)
            record = f"game_{added.index(point.name.lower())}-0.dist-info"
            entry = f"[{catalog.ENTRY_POINTS}]\n{point.name} = {point.value}\n"
            yield f"{record}/entry_points.txt", entry.encode()
    for number, point in enumerate(entry_points(group=catalog.VERB_POINTS)):
        yield from _package(point.module.partition(".")[0], folders)
        entry = f"[{catalog.VERB_POINTS}]\n{point.name} = {point.value}\n"
        yield f"verb_{number}-0.dist-info/entry_points.txt", entry.encode()


def _prepared(package: Path, folders: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    for folder in folders:
        if folder.is_relative_to(package):
            yield (folder / PREPARED).relative_to(package.parent).as_posix(), prepared(folder)


def _package(name: str, folders: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    """The files of another package that adds a game."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise BadFile(f"Cannot find the files of {name!r}. Give the package an __init__.py.")
    origin = Path(spec.origin)
    if spec.submodule_search_locations is None:
        raise BadFile(f"{origin} is a lone module. To export its game, make it a package.")
    for file in files_under(origin.parent):
        yield f"{name}/{file}", (origin.parent / file).read_bytes()
    yield from _prepared(origin.parent, folders)


def _face(games: Sequence[Game]) -> tuple[str, str, dict[str, bytes]]:
    """The title, tagline and pictures that a visitor sees while Python loads."""
    if len(games) > 1:
        text, theme = shell()
        title, tagline = text("front.name"), text("front.motto")
        card, icon = theme.cards["launcher"], "tiles/gate"
    else:
        about, theme = games[0].about, games[0].theme
        title, tagline = about.title, about.tagline
        card = theme.cards.get("title") or theme.cards["launcher"]
        icon = theme.looks[about.look].sprite
    library = Library(theme.palette, theme.sprites, games[0].assets.get)
    pictures = {"poster.png": _png(library, card.picture), "icon.png": _png(library, icon)}
    pictures |= {f"icon-{size}.png": _png(library, icon, size) for size in _ICON_SIZES}
    return title, tagline, pictures


def _png(library: Library, key: str, square: int = 0) -> bytes:
    """With `square`, it stands in the middle of a dark ground of that size."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    poses = library.sprite(key) or library.sprite("tiles/gate") or {}
    grid = (poses.get("idle") or next(iter(poses.values())))[0]
    inks = {mark: bytes((*rgb, 255)) for mark, rgb in library.marks.items()}
    rgba = b"".join(inks.get(mark, bytes(4)) for row in grid for mark in row)
    image = pygame.image.frombytes(rgba, (len(grid[0]), len(grid)), "RGBA")
    picture = pygame.transform.scale_by(image, square * 3 / 4 / max(image.size) or 4)
    if square:
        ground = pygame.Surface((square, square))
        ground.fill(_INK)
        ground.blit(picture, picture.get_rect(center=ground.get_rect().center))
        picture = ground
    file = io.BytesIO()
    pygame.image.save(picture, file, "png")
    return file.getvalue()

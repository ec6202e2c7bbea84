"""Builds a static site: the page, the runtime, and one archive of our Python and content."""

import hashlib
import html
import io
import os
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import entry_points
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
from fivegates.kernel.errors import BadFile
from fivegates.kernel.game import Game
from fivegates.kernel.options import Setting
from fivegates.kernel.theme import Theme
from fivegates.packs.resolve import shell
from fivegates.packs.shelf import files_under

_PACKAGE = Path(__file__).parent.parent
_PAGE = _PACKAGE / "front" / "web" / "page"
_DESKTOP_ONLY = (
    "authoring/", "cli/", "gym/", "lab/",
    "front/plain/", "front/terminal/", "front/window/", "front/web/page/",
)  # fmt: skip


def build(
    games: Sequence[Game], options: Mapping[str, Setting], runtime: pinned.Runtime
) -> dict[str, bytes]:
    """The site's files by name. Several games give the launcher."""
    site = Site(tuple(game.id for game in games), games[0].changes, dict(options))
    archive = zipped({**dict(_code(site.games)), SITE_FILE: msgspec.json.encode(site)})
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
    # The page comes last: until it is written, the one before still works.
    return {**dict(loaded.values()), **pictures, **page, "index.html": filled.encode()}


def _stamped(stem: str, archive: bytes) -> tuple[str, bytes]:
    return f"{stem}-{hashlib.sha256(archive).hexdigest()[:12]}.zip", archive


def _code(game_ids: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    others = [f"games/{name}/" for name in catalog.BUILT_IN if name not in game_ids]
    for name in files_under(_PACKAGE):
        if not name.startswith((*_DESKTOP_ONLY, *others)):
            yield f"fivegates/{name}", (_PACKAGE / name).read_bytes()
    added = [name for name in game_ids if name not in catalog.BUILT_IN]
    for point in entry_points(group=catalog.ENTRY_POINTS) if added else ():
        if point.name.lower() in added:
            yield from _package(point.module.partition(".")[0])
            record = f"game_{added.index(point.name.lower())}-0.dist-info"
            entry = f"[{catalog.ENTRY_POINTS}]\n{point.name} = {point.value}\n"
            yield f"{record}/entry_points.txt", entry.encode()


def _package(name: str) -> Iterator[tuple[str, bytes]]:
    """The files of another package that adds a game."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise BadFile(f"Cannot find the files of {name!r}. Give the package an __init__.py.")
    origin = Path(spec.origin)
    if spec.submodule_search_locations is None:
        raise BadFile(f"{origin} is a lone module. To export its game, make it a package.")
    for file in files_under(origin.parent):
        yield f"{name}/{file}", (origin.parent / file).read_bytes()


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
    return title, tagline, {"poster.png": _png(theme, card.picture), "icon.png": _png(theme, icon)}


def _png(theme: Theme, key: str) -> bytes:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    library = Library(theme.palette, theme.sprites)
    poses = library.sprite(key) or library.sprite("tiles/gate") or {}
    grid = (poses.get("idle") or next(iter(poses.values())))[0]
    inks = {mark: bytes((*rgb, 255)) for mark, rgb in library.marks.items()}
    rgba = b"".join(inks.get(mark, bytes(4)) for row in grid for mark in row)
    image = pygame.image.frombytes(rgba, (len(grid[0]), len(grid)), "RGBA")
    file = io.BytesIO()
    pygame.image.save(pygame.transform.scale_by(image, 4), file, "png")
    return file.getvalue()

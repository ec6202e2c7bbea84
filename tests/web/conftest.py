"""Exported sites, and a browser to visit them with."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from packs import tiled_making as tiled
from packs.making import write_pack
from packs.sound_making import heavy_pack
from PIL import Image
from web.hosts import hosted
from web.visitor import Visitor, chromium

from fivegates.authoring import export_runtime
from fivegates.cli.export import export

EXAMPLES = Path(__file__).parents[2] / "examples"
DESKTOP = {"viewport": {"width": 800, "height": 520}}
MARKUP = "<img src=x>&$title"
PINK = (255, 1, 254)
PAINTED_FIELD = {
    "pack.toml": 'format = 2\nid = "painted"\ngame = "party"',
    "a.toml": 'world.map = {\n tiled = "m.tmx", floor = "2", at."*" = [0, 0],\n}',
    "b.toml": 'about.title = "Painted Field"',
    "locale/fr.po": 'msgid "Painted Field"\nmsgstr "Pré peint"',
    "m.tmx": tiled.tmx(tiled.tileset('<image source="t.png"/>'), tiled.layer({(3, 2): 1})),
    "t.png": tiled.picture((16, 16), (PINK, 0, 0, 16, 16)),
}


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    """The address of a folder of sites, exported with a runtime that npm and pip bring."""
    root, pack = tmp_path_factory.mktemp("host"), tmp_path_factory.mktemp("pack")
    (pack / "pack.toml").write_text('format = 1\nid = "pink"\ngame = "castle"', encoding="utf-8")
    (pack / "mine.toml").write_text(
        f'about.title = "{MARKUP}"\nhero.hits = 77\ntheme.looks.troll.sprite = "troll.png"',
        encoding="utf-8",
    )
    Image.new("RGB", (32, 32), PINK).save(pack / "troll.png")
    field = write_pack(tmp_path_factory.mktemp("field"), PAINTED_FIELD)
    games = {"all": "all", "pink": pack, "painted": field, "bell": EXAMPLES / "lost-bell"}
    games["heavy"] = heavy_pack(tmp_path_factory.mktemp("heavy"))
    shutil.copy(Path(__file__).with_name("reach.js"), root)
    with hosted(root) as address, pytest.MonkeyPatch.context() as patch:
        patch.setenv("FIVEGATES_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setattr(export_runtime, "RELEASE", f"{address}no-release")
        for name, game in games.items():
            folder = root / "my games" / name
            CliRunner().invoke(export, [str(game), str(folder)], catch_exceptions=False)
        yield f"{address}my%20games/"


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium(), args=["--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def visit(browser, sites):
    """Every visit must end with no error, and with no request that left the site's folder."""
    visitors = []

    def arrive(device=DESKTOP):
        visitors.append(Visitor(browser.new_context(**device)))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.context.close()
        assert visitor.errors == []
        folder = visitor.requests[0].rpartition("/")[0] + "/"
        assert [url for url in visitor.requests if not url.startswith((folder, "blob:"))] == []

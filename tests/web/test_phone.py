"""The page on a phone: played by touch, read as text, installed, and opened with no network."""

import json

import pytest
from click.testing import CliRunner
from web import moves
from web.hosts import hosted
from web.thumb import CORNERS, Thumb, faults
from web.visitor import Visitor

import fivegates
from fivegates.cli.export import export
from fivegates.kernel import save
from fivegates.rules.actor import actors

pytestmark = pytest.mark.web

STORIES = {"campaign": {"tempo": "step"}, "ferry": {}}
INSTALLED = [it for it in fivegates.game_ids() if it in STORIES]
SIZES = [(390, 664), (844, 390)]


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "is_mobile": True, "has_touch": True}


@pytest.mark.parametrize("size", SIZES)
def test_each_gate_and_story_opens_by_touch_and_its_screens_can_be_read(visit, sites, size):
    thumb = Thumb(visit(phone(*size)), f"{sites}all/")
    gates = ("keeps.keep", "fields.field", "roads.road", "deeps.deep", "vaults.vault")
    for game, options in (
        *((game, STORIES[game]) for game in INSTALLED),
        *(("campaign", {"tempo": "step", "practice": gate}) for gate in gates),
    ):
        thumb.repeat(moves.played(game, options, steps=8))


@pytest.mark.playthrough
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("game", INSTALLED)
def test_a_story_is_played_through_by_touch_and_every_screen_can_be_read(visit, sites, game, size):
    run = moves.won(game, STORIES[game])
    thumb = Thumb(visit(phone(*size)), f"{sites}all/")
    thumb.repeat(run)
    thumb.inspect("ending")
    assert thumb.me.read("controller.run.outcome") == "won"


def test_a_corner_of_the_pad_is_one_turn_and_a_diagonal_where_there_is_one(visit, sites):
    thumb = Thumb(visit(phone(*SIZES[0])), f"{sites}all/")
    run = fivegates.load("campaign").start(0, tempo="step", practice="vaults.vault")
    for way in CORNERS:
        run.step(way)
    thumb.repeat(run)
    thumb.start("caves", 7, {})
    for corner in CORNERS.values():
        steps = thumb.me.read("controller.run.steps")
        thumb.tap("#pad", towards=corner)
        assert len(thumb.given_since(steps)) <= 1
    assert thumb.given_since(0)


def test_lifting_a_finger_picks_nothing_from_the_menu_that_it_opened(visit, sites):
    thumb = Thumb(me := visit(phone(*SIZES[0])), f"{sites}all/")
    thumb.start("caves", 7, {})
    me.read("addEventListener('click', (it) => (window.clicked = it.target.outerHTML), true)")
    thumb.press("#confirm")
    assert thumb.screen()["rows"]
    assert me.read("window.clicked") is None


@pytest.mark.parametrize("size", SIZES)
def test_a_bomb_lands_on_the_tile_that_is_tapped(visit, sites, size):
    thumb = Thumb(visit(phone(*size)), f"{sites}all/")
    run = fivegates.load("campaign").start(0, tempo="step", practice="vaults.vault")
    thumb.repeat(run)
    x, y = run.scene.tile
    thumb.tap_tile(x + 2, y + 1)
    assert thumb.given_since(0) == [f"bomb {x + 2} {y + 1}"]


@pytest.mark.parametrize("size", SIZES)
def test_in_real_time_nine_techniques_have_buttons_within_the_screen(visit, sites, size):
    thumb = Thumb(me := visit(phone(*size)), f"{sites}all/")
    run = fivegates.load("campaign").start(0, practice="vaults.vault")
    techniques = sorted({key for it in run.game.content.heroes.values() for key in it.techniques})
    actors(run)[run.scene.hero].learned = dict.fromkeys(techniques[:9], 1)
    assert me.page.evaluate("(it) => tab.open_file('a.json', it)", save.dump(run).decode()) == ""
    me.until("document.getElementById('title').textContent === 'Paused'")
    thumb.tap("#confirm")
    for key in "123456789":
        box = me.page.locator(f"#buttons [data-key='{key}']").bounding_box()
        assert 0 <= box["y"] <= size[1] - box["height"]
    life, caption = (me.page.locator(it).first.bounding_box() for it in (".life", "#caption"))
    assert life["y"] + life["height"] <= caption["y"] + caption["height"]
    thumb.inspect("techniques")


def test_with_a_mouse_the_choices_are_there_for_a_keyboard_and_a_screen_reader(visit, sites):
    me = visit()
    me.play(f"{sites}all/")
    assert faults(me) == []
    me.page.get_by_role("button", name="Settings").focus()
    me.press("Shift", "Enter")
    assert me.page.text_content("#title") == "Settings"
    assert me.read("!!document.activeElement.closest('#choices')")
    assert me.page.locator("#caption").bounding_box()["width"] > 300
    assert faults(me) == []


def test_the_page_installs_plays_offline_and_takes_an_update_with_its_run(browser, sites, tmp_path):
    def publish(title):
        arguments = ["caves", str(tmp_path / "site"), "--tweak", f"about.title={title}"]
        CliRunner().invoke(export, arguments, catch_exceptions=False)

    def kept():
        worker = (tmp_path / "site" / "offline.js").read_text("utf-8")
        version = json.loads(worker.splitlines()[1].partition(" = ")[2].rstrip(";"))["version"]
        me.page.evaluate(
            """async (version) => {
              await navigator.serviceWorker.ready;
              const names = async () => (await caches.keys()).map((key) => key.split(" ").pop());
              for (let left = 1800; `${await names()}` !== version; left--) {
                if (!left) throw Error(`Kept: ${await names()}`);
                await new Promise((done) => setTimeout(done, 100));
              }
            }""",
            version,
        )

    def go_on(title):
        steps, digest = me.read("[controller.run.steps, controller.run.digest()]")
        me.reload()
        assert me.page.title() == title
        me.touch("#choices button:has-text('Continue')")
        assert me.read("controller.run.digest()") == digest
        me.touch("[data-way=up]", "[data-way=down]")
        assert me.read("controller.run.steps") > steps

    publish("First")
    with browser.new_context(**phone(390, 664)) as context:
        me = Visitor(context)
        with hosted(tmp_path) as address:
            me.play(f"{address}site/?seed=7")
            me.touch(*["#confirm"] * 3, "[data-way=up]")
            kept()
            manifest = context.new_cdp_session(me.page).send("Page.getAppManifest")
            assert (manifest["errors"], json.loads(manifest["data"])["name"]) == ([], "First")
            publish("Second")
            go_on("Second")
            kept()
        go_on("Second")

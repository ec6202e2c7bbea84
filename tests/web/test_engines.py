"""What browsers do differently, in Chromium, Firefox and WebKitGTK: by itself and in a frame."""

import base64
import json
from pathlib import Path

import pytest
from web.desktop import assert_every_game_alike
from web.hosts import hosted

import fivegates
from fivegates.kernel import playback, replay

pytestmark = pytest.mark.engines

# WebDriver's codes.
BACKSPACE, TAB, ENTER, ESCAPE, LEFT, UP, RIGHT, DOWN = (
    "\ue003\ue004\ue006\ue00c\ue012\ue013\ue014\ue015"
)
# As itch.io embeds a game.
FRAME = """<!doctype html><meta name="referrer" content="no-referrer-when-downgrade"><h1>A shop</h1>
<iframe src="{}" width="800" height="520" allow="autoplay; fullscreen *; gamepad"></iframe>"""
FILL = """() => {
  for (let size = 2 ** 20, count = 0; size >= 1; ) {
    try { localStorage.setItem(count++, "x".repeat(size)); } catch { size /= 2; }
  }
}"""
STATE = "[controller.run.steps, controller.run.digest()]"
DIALOG = "[controller.screen().dialog.title, ...controller.screen().dialog.text].join(' ')"


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def driver(request):
    from web.webdriver import started

    with started(request.param) as driver:
        yield driver


@pytest.fixture
def me(driver, sites):
    from web.webdriver import Player

    player = Player(driver)
    driver.get(sites)
    player.read("localStorage.clear()")
    yield player
    errors = player.read("[document.body.dataset.state, ...errors]")
    player.read("document.body.dataset.state = 'resting'")
    assert errors == ["playing"]


@pytest.fixture
def framing(tmp_path):
    """Gives a page that frames an address. To a browser, `localhost` is another site."""
    with hosted(tmp_path) as host:

        def around(address):
            (tmp_path / "game.html").write_text(FRAME.format(address), encoding="utf-8")
            return f"{host.replace('127.0.0.1', 'localhost')}game.html"

        yield around


def downloaded(me, kind):
    name = next(it["name"] for it in json.loads(me.read("tab.files()")) if it["kind"] == kind)
    return base64.b64decode(json.loads(me.call("(name) => tab.download(name)", name))["data"])


@pytest.mark.parametrize("framed", [False, True], ids=["by itself", "in a frame"])
def test_a_run_is_played_by_mouse_and_keys_through_a_reload(me, sites, framing, framed):
    address = f"{sites}all/?game=caves&seed=red+fox"
    address = framing(address) if framed else address
    me.play(address)
    me.click_choice("play")
    me.click_choice("wizard")
    me.press(*"Zoex", BACKSPACE, ENTER)
    assert me.read("controller.run.options.get('name')") == "Zoe"
    if not me.read("navigator.storage?.persisted()"):
        warning = me.until("toasts.join('')")
        assert ("as soon as it closes" if framed else "after a week away") in warning
    # With the autosave stopped, only the leaving can keep the last steps.
    me.read("void (controller.desk.pages.get(-1).session.tick = () => {})")
    me.press(UP, LEFT, "s", "d", DOWN, RIGHT)
    left_at = me.read(STATE)
    assert left_at[0] >= 3

    me.play(address)
    me.click_choice("continue")
    assert me.read(STATE) == left_at
    me.press(LEFT, UP)
    me.click("share")
    told = me.until("toasts.find((it) => it.includes('seed'))")
    assert ("cannot hold the seed, which is red fox" in told) == framed
    assert "127.0.0.1" not in told or not framed
    me.click("show-files")
    verdict = playback.verify(replay.parse(downloaded(me, "recordings")), fivegates.load("caves"))
    assert [verdict.differs, verdict.steps, verdict.digest] == [None, *me.read(STATE)]


def test_the_first_releases_storage_opens_and_a_full_one_is_not_called_saved(me, sites, tmp_path):
    stored = json.loads(Path(__file__).with_name("storage-0.1.0.json").read_bytes())
    me.call("(items) => void Object.assign(localStorage, items)", stored)
    me.play(f"{sites}all/")
    me.click_choice("continue")
    assert me.read("[controller.run.steps, controller.desk.stored.music]") == [30, 20]
    me.read("void controller.open_run(controller.desk.games.load('caves').start(7))")
    # The recordings of ended runs would make room.
    me.read("localStorage.clear()")
    me.call(FILL)
    me.press(UP, DOWN, "q")
    assert "not saved" in me.read(DIALOG)
    (tmp_path / "save").write_bytes(downloaded(me, "saves"))
    assert fivegates.resume(tmp_path / "save").digest() == me.read(STATE)[1]
    me.read("localStorage.clear()")
    me.press(ESCAPE, "q")
    assert "is saved" in me.read(DIALOG)


def test_a_stale_tab_keeps_the_other_tabs_settings_and_steps(me, sites):
    def change(name, value):
        me.read(f"""void controller.desk.change(
          controller.desk.stored.__replace__.callKwargs({{ {name}: {value} }}))""")

    driver, address = me.driver, f"{sites}all/?game=caves&seed=7"
    me.play(address)
    me.read("void controller.open_run(controller.desk.games.load('caves').start(7))")
    me.read("tab.look_away()")
    first = driver.current_window_handle
    # WebKitGTK leaves a new tab in the background, where it draws no frames.
    driver.switch_to.new_window("window")
    me.play(address)
    me.click_choice("continue")
    me.press(UP, DOWN, LEFT, RIGHT)
    change("music", 10)
    me.read("tab.look_away()")
    furthest, stored = (
        me.read(STATE),
        me.read("JSON.stringify(Object.entries(localStorage).sort())"),
    )
    driver.close()
    driver.switch_to.window(first)
    # Another process's writes arrive a moment later.
    me.until(f"JSON.stringify(Object.entries(localStorage).sort()) === {json.dumps(stored)}")
    change("name", "'Ash'")

    me.play(address)
    assert me.read("[controller.desk.stored.music, controller.desk.stored.name]") == [10, "Ash"]
    me.click_choice("continue")
    assert me.read(STATE) == furthest
    assert furthest[0] > 0


def test_every_game_gives_the_desktops_digests_and_pixels(me, sites):
    me.play(f"{sites}all/")
    assert_every_game_alike(me.call, lambda: me.press(TAB))

"""Exported sites in headless Chromium. `make test-chromium` installs what these need."""

import pytest
from packs.sound_making import PITCH
from playing import cli, finish
from web.conftest import DESKTOP, EXAMPLES, MARKUP, PINK
from web.desktop import assert_every_game_alike, image_at

import fivegates

pytestmark = pytest.mark.web

PHONE = {"viewport": {"width": 390, "height": 750}, "is_mobile": True, "has_touch": True}
SCREEN = "document.getElementById('screen')"


def picture(visitor, canvas):
    return image_at(visitor.read(f"{canvas}.toDataURL()"))


def assert_verified(recording, steps, digest):
    checked = cli("replay", recording, "--verify")
    assert checked.stdout == f"Verified: all {steps} steps match. Digest {digest}.\n"


def test_a_turn_based_pack_is_played_through_a_closed_tab_to_its_end(visit, sites, tmp_path):
    me = visit()
    me.play(f"{sites}pink/?seed=red+fox")
    assert me.page.title() == me.page.text_content("h1") == MARKUP
    assert PINK in {rgb for _, rgb in picture(me, SCREEN).getcolors(2**24)}
    me.click_choice("play")
    me.page.keyboard.type("Zoëx")
    me.press("Backspace", "Enter")
    me.click_choice("axe")
    # With the autosave stopped, only the closing can keep the last steps. A fight goes on by
    # itself, so the digest is noted at that same moment.
    me.read("""() => {
      controller.desk.pages.get(0).session.tick = () => {};
      addEventListener("pagehide", () => localStorage.setItem("last", controller.run.digest()));
    }""")
    me.press("ArrowUp", "Enter", "Enter")
    with me.page.expect_event("close"):
        me.page.close(run_before_unload=True)

    me.play(f"{sites}pink/")
    run = fivegates.resume(me.download("saves", tmp_path))
    assert run.digest() == me.read("localStorage.getItem('last')")
    me.click_choice("continue")
    assert me.read("controller.run.steps") >= run.steps
    assert (run.seed, run.options["name"], run.options["weapon"]) == ("red fox", "Zoë", "axe")
    assert run.steps > 0
    assert run.game.content.hero.hits == 77

    ways = ("ArrowUp", "ArrowLeft", "ArrowRight", "ArrowDown")
    for turn in range(2000):
        if me.read("controller.run.outcome"):
            break
        me.press("Enter" if me.read("!!controller.screen().menu") else ways[turn * turn // 7 % 4])
    assert me.read("controller.run.outcome") in ("won", "lost")
    me.until("sounds.once && sounds.looped")
    ended = me.read("[controller.run.steps, controller.run.digest()]")
    assert_verified(me.download("recordings", tmp_path), *ended)


def test_a_tiled_map_keeps_its_own_pictures(visit, sites):
    me = visit(PHONE)
    me.play(f"{sites}painted/?seed=1")
    for _ in range(20):
        if me.read("controller.screen().view.scene") != "overworld":
            me.press("Enter")
    for _ in range(100):
        if PINK in {rgb for _, rgb in picture(me, SCREEN).getcolors(2**24)}:
            return
        me.settle()
    pytest.fail("The map's tile never showed.")


def test_a_heavy_pack_plays_its_music_and_keeps_its_files_out_of_storage(visit, sites):
    me = visit()
    me.play(f"{sites}heavy/?seed=1")
    assert len(picture(me, SCREEN).getcolors(2**24)) > 2000
    me.press("Enter")
    me.until(f"Math.abs(pitch() - {PITCH}) < 25 && sounds.once")
    for _ in range(10):
        if not me.read("!!controller.run"):
            me.press("Enter")
    me.reload()
    assert "/saves/" in me.read("Object.keys(localStorage).join()")
    assert me.read("JSON.stringify(localStorage).length") < 100_000


def test_a_french_browser_gets_french_unless_the_link_says_otherwise(visit, sites):
    me = visit({**DESKTOP, "locale": "fr-CA"})
    me.play(f"{sites}painted/")
    me.until("document.documentElement.lang === 'fr'")
    assert me.page.inner_text("#share") == "Partager"
    assert me.page.text_content("#title") == "Pré peint"
    assert me.page.text_content("#choices b") == "Jouer"
    me.play(f"{sites}painted/?lang=en")
    assert me.page.text_content("#choices b") == "Play"


def test_a_real_time_game_is_played_by_touch_through_a_reload(visit, sites, tmp_path):
    me = visit(PHONE)
    me.play(f"{sites}all/?game=cat&seed=7")
    me.touch(*["[data-key=enter]"] * 4)
    me.until("!!controller.run")
    # One thumb holds the pad while the other attacks.
    fingers = me.context.new_cdp_session(me.page)
    spots = [me.middle("[data-way=right]"), me.middle("#actions [data-key=a]")]
    points = [{"id": number, "x": x, "y": y} for number, (x, y) in enumerate(spots)]
    fingers.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
    me.until("[...controller.desk.keyboard.held].sort().join() === 'a,right'")
    me.until(f"controller.run.steps > {me.read('controller.run.steps') + 20}")
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    me.until("controller.desk.keyboard.held.length === 0")
    steps = me.read("controller.run.steps")

    me.reload()
    me.touch("#choices button:has-text('Continue')")
    resumed = me.read("controller.run.steps")
    assert resumed >= steps
    assert "Paused" in me.page.text_content("#caption")
    me.touch("[data-key=enter]")
    me.until(f"controller.run.steps > {resumed + 5}")
    recording = me.download("recordings", tmp_path)
    assert_verified(recording, *me.read("[controller.run.steps, controller.run.digest()]"))
    assert b"attack" in recording.read_bytes()

    for width, height in ((390, 750), (320, 568), (844, 360)):
        me.page.set_viewport_size({"width": width, "height": height})
        me.settle()
        for part in me.page.locator(":is(#screen, #pad, .touch button, nav button):visible").all():
            box = part.bounding_box()
            assert -1 <= box["x"] <= width - box["width"] + 1
            assert -1 <= box["y"] <= height - box["height"] + 1


def test_every_game_gives_the_desktops_digests_and_pixels(visit, sites):
    me = visit()
    me.play(f"{sites}all/")
    assert_every_game_alike(me.page.evaluate, lambda: me.press("Tab"))


def test_a_desktop_save_opens_where_the_browser_keeps_nothing(visit, sites, tmp_path):
    me = visit()
    me.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw Error('denied') } })"
    )
    me.play(f"{sites}bell/")
    assert "keeps nothing" in me.page.text_content("#caption")
    run = finish(fivegates.load(EXAMPLES / "lost-bell").start(3), steps=5)
    run.save(tmp_path / "good.json")
    fivegates.load("cat").start(1).save(tmp_path / "other.json")
    me.page.click("#show-files")
    me.page.set_input_files("#picked", tmp_path / "other.json")
    me.page.get_by_text("which this site does not hold").wait_for()
    me.page.set_input_files("#picked", tmp_path / "good.json")
    me.until("!!controller.run")
    assert me.read("controller.run.digest()") == run.digest()


def test_a_gamepad_plays_and_share_copies_the_seed(visit, sites):
    me = visit(DESKTOP | {"permissions": ["clipboard-read", "clipboard-write"]})
    me.play(f"{sites}all/?game=castle&seed=a%26b")
    me.read("""() => {
      window.pad = { buttons: [{ pressed: false }], axes: [0, 0] };
      navigator.getGamepads = () => [null, pad];
      dispatchEvent(new Event("gamepadconnected"));
    }""")
    for pressed in ("true", "false") * 3:
        me.look()
        me.read(f"pad.buttons[0].pressed = {pressed}")
        me.settle()
    me.look()
    me.read("pad.axes[1] = -1")
    me.until("controller.run?.steps > 0")
    me.page.click("#share")
    me.page.get_by_text("Copied").wait_for()
    assert me.read("navigator.clipboard.readText()") == f"{sites}all/?game=castle&seed=a%26b"


def test_keys_go_by_place_on_a_french_and_a_hebrew_keyboard(visit, sites):
    me = visit()
    me.play(f"{sites}all/")
    me.read("void controller.open_run(controller.desk.games.load('caves').start(7))")
    keys = me.context.new_cdp_session(me.page)
    for typed in ("zsqd", "'דשג"):
        for key, place in zip(typed, "WSAD", strict=True):
            me.look()
            for kind in ("keyDown", "keyUp"):
                event = {"type": kind, "key": key, "code": f"Key{place}"}
                keys.send("Input.dispatchKeyEvent", event)
            me.settle()
    assert me.read("[...controller.run.history]") == ["north", "south", "west", "east"] * 2


def test_a_refused_name_stays_in_the_field_to_be_mended(visit, sites):
    me = visit(PHONE)
    me.play(f"{sites}pink/")
    me.press("Enter")
    me.page.fill("#entry", name := "Reginald the Very Long Indeed of Castle")
    me.press("Enter")
    assert me.read("controller.screen().notice")
    assert me.page.input_value("#entry") == name
    me.page.fill("#entry", "Reg")
    me.press("Enter", "Enter")
    assert me.read("controller.run.options.get('name')") == "Reg"


def test_a_swipe_on_the_canvas_scrolls_and_only_a_tap_clicks(visit, sites):
    me = visit(DESKTOP | {"has_touch": True})
    me.play(f"{sites}all/")
    me.read("void controller.open_run(controller.desk.games.load('caves').start(7))")
    me.press("?")
    me.look()
    fingers, (x, y) = me.context.new_cdp_session(me.page), me.middle("#screen")
    for kind, up in (("touchStart", 0), ("touchMove", 30), ("touchMove", 60), ("touchEnd", 60)):
        points = [{"x": x, "y": y - up}] * (kind != "touchEnd")
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    me.until("controller.screen().dialog?.scroll > 0")
    me.touch("#screen")
    me.until("!controller.screen().dialog")


def test_a_fault_in_python_is_told_and_leaves_a_report(visit, sites, tmp_path):
    me = visit()
    me.play(f"{sites}bell/")
    me.read("void (tab.presenter.painter = undefined)")
    me.press("Enter")
    me.page.wait_for_selector("body[data-state=failed]")
    assert "crashes/" in me.page.text_content("#status")
    assert "AttributeError" in me.errors.pop()
    me.page.click("#show-files")
    assert me.page.locator("#crashes li").count() == 1


def test_a_file_that_the_host_lacks_is_named(visit, sites):
    me = visit()
    me.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    me.open(f"{sites}pink/")
    assert "answered 404 for pyodide-" in me.page.text_content("#status")
    me.errors.clear()


def test_webassembly_that_does_not_start_is_told(visit, sites):
    me = visit()
    me.context.add_init_script(
        "WebAssembly.instantiateStreaming = () => Promise.reject(Error('no memory'))"
    )
    me.open(f"{sites}pink/")
    assert "WebAssembly did not start in this browser: no memory" in me.page.text_content("#status")
    me.errors.clear()


def test_full_screen_comes_back_at_the_first_press_after_a_reload(visit, sites):
    me = visit()
    me.play(f"{sites}pink/")
    me.page.click("#full-screen")
    me.until("controller.desk.stored.full_screen")
    me.reload()
    me.press("ArrowDown")
    me.until("!!document.fullscreenElement")
    me.page.click("#full-screen")
    me.until("!controller.desk.stored.full_screen")

"""Exported sites in headless Chromium. `make test-web` installs what these need."""

import base64
import io
import os
import shutil
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner
from front.driving import unopened
from PIL import Image, ImageChops
from playing import cli, finish
from web.hosts import hosted
from web.visitor import Visitor

import fivegates
from fivegates.authoring import export_runtime
from fivegates.cli.export import export
from fivegates.front.pixel.presenter import Presenter
from fivegates.front.window.surfaces import Surfaces

pytestmark = pytest.mark.web

EXAMPLES = Path(__file__).parents[2] / "examples"
DESKTOP = {"viewport": {"width": 800, "height": 520}}
PHONE = {"viewport": {"width": 390, "height": 750}, "is_mobile": True, "has_touch": True}
MARKUP = "<img src=x>&$title"
PINK = (255, 1, 254)
SCREEN = "document.getElementById('screen')"


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """The address of a folder of sites, exported with a runtime that npm and pip bring."""
    root, pack = tmp_path_factory.mktemp("host"), tmp_path_factory.mktemp("pack")
    (pack / "pack.toml").write_text('format = 1\nid = "pink"\ngame = "castle"', encoding="utf-8")
    (pack / "mine.toml").write_text(
        f'about.title = "{MARKUP}"\nhero.hits = 77\ntheme.looks.troll.sprite = "troll.png"',
        encoding="utf-8",
    )
    Image.new("RGB", (32, 32), PINK).save(pack / "troll.png")
    games = {"all": "all", "pink": pack, "bell": EXAMPLES / "lost-bell"}
    with hosted(root) as address, pytest.MonkeyPatch.context() as patch:
        patch.setenv("FIVEGATES_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setattr(export_runtime, "RELEASE", f"{address}no-release")
        for name, game in games.items():
            folder = root / "my games" / name
            CliRunner().invoke(export, [str(game), str(folder)], catch_exceptions=False)
        yield f"{address}my%20games/"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Install Chromium, or set CHROMIUM to its path."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic"]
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


def picture(visitor, canvas):
    data = visitor.read(f"{canvas}.toDataURL()").partition(",")[2]
    return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")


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
    me.touch("[data-way=down]", "[data-key=enter]")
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
        for part in me.page.locator("#screen, #pad, .touch button, nav button").all():
            box = part.bounding_box()
            assert -1 <= box["x"] <= width - box["width"] + 1
            assert -1 <= box["y"] <= height - box["height"] + 1


def test_every_game_gives_the_desktops_digests_and_pixels(visit, sites):
    me = visit()
    me.play(f"{sites}all/")
    for name in fivegates.game_ids():
        run = finish(fivegates.load(name).start(7), steps=60)
        digest = me.page.evaluate(
            """(name) => {
              const game = controller.desk.games.load(name);
              const [run, bot] = [game.start(7), game.bot("skilled", 0)];
              while (!run.outcome && run.steps < 60) run.step(bot.choose(run));
              const digest = run.digest();
              controller.open_run(run);
              return digest;
            }""",
            name,
        )
        assert digest == run.digest(), name
        me.press("Tab")

        shown = unopened()
        shown.open_run(run)
        presenter, window = Presenter(shown, audible=False), Surfaces()
        ops = [op for _ in range(5) for op in presenter.frame(0.05)]
        window.perform(ops)
        me.page.evaluate(
            """async (ops) => {
              window.copy = new (await import("./surfaces.js")).Surfaces();
              for (const [name, ...values] of JSON.parse(ops)) copy[name](...values);
            }""",
            msgspec.json.encode(ops).decode(),
        )
        bgr = window.canvas.get_buffer().raw
        expected = Image.frombytes("RGB", (640, 360), bgr, "raw", "BGRX")
        apart = ImageChops.difference(picture(me, "copy.canvas"), expected)
        # The two round differently each time that they blend.
        assert max(most for _, most in apart.getextrema()) <= 8, name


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
        me.read(f"pad.buttons[0].pressed = {pressed}")
        me.settle()
    me.read("pad.axes[1] = -1")
    me.until("controller.run?.steps > 0")
    me.page.click("#share")
    me.page.get_by_text("Copied").wait_for()
    assert me.read("navigator.clipboard.readText()") == f"{sites}all/?game=castle&seed=a%26b"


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

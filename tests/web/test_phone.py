"""The page on a phone: played by touch, read as text, installed, and opened with no network."""

import json
import os
from collections import deque
from random import Random

import pytest
from click.testing import CliRunner
from web.hosts import hosted
from web.visitor import Visitor

import fivegates
from fivegates.cli.export import export

pytestmark = pytest.mark.web

# Where no button does what the bot advises the thumb guesses, so the hero sets out with help.
HELP = {"difficulty": "easy", "relics": "phoenix_feather,tortoise_charm,surgeons_roll"}
STORIES = {"campaign": {"tempo": "step", **HELP}, "ferry": {}}
INSTALLED = [it for it in fivegates.game_ids() if it in STORIES]
SIZES = [(390, 664), (844, 390)]
WAYS = {"north": "up", "south": "down", "west": "left", "east": "right"}
# What the bot would do, and what the screen offers for it.
ADVICE = """() => {
  const { view, dialog, menu } = controller.screen();
  const run = controller.run;
  const command = dialog || !run ? "" : bot.choose(run);
  const control = Array.from(view.controls, (it) => ({ name: it.name, command: it.command }))
    .find((it) => it.command === command);
  return {
    command,
    look: [view.scene, !!menu, dialog?.title ?? ""].join("-"),
    rows: menu ? Array.from(menu.choices, (it) => (it.enabled ? it.command : "")) : [],
    asks: !!dialog,
    shows: !!view.clock && !view.clock.live,
    name: control?.name,
    keys: control ? [...controller.desk.bindings.keys(view.scene, control.name)] : [],
    click: view.stage?.click ?? "",
  };
}"""
TILE = """([x, y]) => {
  const aims = tab.presenter.painter.aims.toJs();
  const [, [, left, top, size]] = aims.find(([, it]) => it?.[0] === "tiles");
  const part = tab.presenter.painter.part.toJs();
  const screen = document.getElementById("screen").getBoundingClientRect();
  const across = (left + (x + 0.5) * size - part[0]) / part[2];
  const down = (top + (y + 0.5) * size - part[1]) / part[3];
  if (Math.min(across, down) < 0 || Math.max(across, down) > 1) return null;
  return [screen.x + across * screen.width, screen.y + down * screen.height];
}"""
UNFIT = """() => [...document.querySelectorAll("button, summary, input, #caption *")]
  .filter((it) => it.checkVisibility())
  .filter((it) => {
    const { left, right, height } = it.getBoundingClientRect();
    const short = it.matches("button, summary, input") && height < 44;
    return short || left < 0 || right > innerWidth || parseInt(getComputedStyle(it).fontSize) < 14;
  })
  .map((it) => it.outerHTML)"""


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "is_mobile": True, "has_touch": True}


def faults(me):
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(me.page).response["violations"]
    return [(it["id"], [node["html"] for node in it["nodes"]]) for it in found]


class Thumb:
    """Does by touch alone what a bot advises, or something else where no button does that."""

    def __init__(self, me, address):
        self.me, self.whim, self.seen = me, Random(1), set()
        self.moves = deque(maxlen=30)
        me.play(address)
        self.inspect("launcher")

    def play(self, game, options, moves):
        self.me.read(f"""() => {{
          const game = controller.desk.games.load("{game}");
          window.bot = game.bot();
          controller.desk.pages.clear();
          controller.open_run(game.start.callKwargs(0, {json.dumps(options)}));
        }}""")
        self.me.press("Shift")
        for _ in range(moves):
            self.me.until("!controller.desk.pages.at(-1).type.endsWith('Cutscene')")
            if self.me.read("controller.run.outcome"):
                break
            self.move()

    def tap(self, selector, index=0):
        self.me.look()
        button = self.me.page.locator(selector).nth(index)
        button.evaluate("(it) => it.scrollIntoView({ block: 'nearest' })")
        box = button.bounding_box()
        self.tap_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def tap_at(self, x, y):
        self.me.page.touchscreen.tap(x, y)
        self.me.settle()

    def move(self):
        me = self.me
        told = me.read(ADVICE)
        self.inspect(told["look"])
        self.moves.append((me.read("controller.run.steps"), told))
        assert len({steps for steps, _ in self.moves}) > 1 or len(self.moves) < 30, self.moves
        command, rows = told["command"], told["rows"]
        word, *tile = command.split() or [""]
        button = ", ".join(f"#buttons [data-key='{key}']" for key in told["keys"])
        if told["shows"] or not (rows or command):
            self.tap("#confirm")
        elif told["asks"] or not command:
            self.tap("#choices button")
        elif command in rows:
            self.tap("#choices button", rows.index(command))
        elif told["name"] in WAYS and not rows:
            self.tap(f"[data-way={WAYS[told['name']]}]")
        elif button and me.page.locator(button).count():
            self.tap(button)
        elif rows:
            self.tap("#choices button", rows.index(self.way_to(word, rows)))
        elif told["click"].startswith(f"{word} ") and (spot := self.spot_of(tile)):
            me.look()
            self.tap_at(*spot)
        else:
            self.through_actions(told["name"] or ("travel" if word == "go" else word))

    def way_to(self, word, rows):
        """Bots skip what a player must do first: aiming, exploring, and a market's pages."""
        steps = ("back", "buy") if word == "hero" else ("next", "explore", "buy", "back")
        return next(filter(rows.__contains__, steps), None) or self.whim.choice(
            [*filter(None, rows)]
        )

    def spot_of(self, tile):
        return len(tile) == 2 and self.me.page.evaluate(TILE, list(map(int, tile)))

    def through_actions(self, name):
        self.tap("#confirm")
        rows = self.me.read(ADVICE)["rows"]
        if name in rows:
            self.tap("#choices button", rows.index(name))
        else:
            self.tap("[data-key=escape]")
            self.tap(f"[data-way={self.whim.choice(list(WAYS.values()))}]")

    def inspect(self, look):
        if look not in self.seen:
            self.seen.add(look)
            self.me.settle()
            if folder := os.environ.get("PHONE_PICTURES"):
                width = self.me.page.viewport_size["width"]
                self.me.page.screenshot(path=f"{folder}/{width}-{look.replace('?', '')}.png")
            assert (faults(self.me), self.me.read(UNFIT)) == ([], []), look


@pytest.mark.parametrize("size", SIZES)
def test_each_gate_and_story_opens_by_touch_and_its_screens_can_be_read(visit, sites, size):
    thumb = Thumb(visit(phone(*size)), f"{sites}all/")
    gates = ("keeps.keep", "fields.field", "roads.road", "deeps.deep", "vaults.vault")
    for game, options in (
        *((game, STORIES[game]) for game in INSTALLED),
        *(("campaign", {"tempo": "step", "practice": gate}) for gate in gates),
    ):
        thumb.play(game, options, moves=8)
        assert thumb.me.read("controller.run.steps") >= 3, options


@pytest.mark.playthrough
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("game", INSTALLED)
def test_a_story_is_played_through_by_touch_and_every_screen_can_be_read(visit, sites, game, size):
    thumb = Thumb(visit(phone(*size)), f"{sites}all/")
    thumb.play(game, STORIES[game], moves=3000)
    thumb.inspect("ending")
    assert thumb.me.read("controller.run.outcome") == "won"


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

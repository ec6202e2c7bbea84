"""Someone who gives commands by touch alone, and checks each kind of screen on the way."""

import json
import os

ARROWS = {"north": "up", "south": "down", "west": "left", "east": "right"}
CORNERS = {"northeast": (1, -1), "northwest": (-1, -1), "southeast": (1, 1), "southwest": (-1, 1)}
SCREEN = """() => {
  const { view, dialog, menu } = controller.screen();
  const { bindings } = controller.desk;
  const commands = (choices) => Array.from(choices, (it) => it.command);
  const answers = (command) => commands(view.questions.get(command)?.choices ?? []);
  const control = ({ name, command }) =>
    ({ name, gives: [command, ...answers(command)], keys: [...bindings.keys(view.scene, name)] });
  return {
    look: [view.scene, !!menu, dialog?.title ?? ""].join("-"),
    rows: menu ? commands(menu.choices) : [],
    controls: Array.from(view.controls, control),
    asks: !!dialog,
    shows: !!view.clock && !view.clock.live,
  };
}"""
TILE = """([x, y]) => {
  const aims = tab.presenter.painter.aims.toJs();
  const [, [, left, top, size]] = aims.find(([, it]) => it?.[0] === "tiles");
  const part = tab.presenter.painter.part.toJs();
  const screen = document.getElementById("screen").getBoundingClientRect();
  const across = (left + (x + 0.5) * size - part[0]) / part[2];
  const down = (top + (y + 0.5) * size - part[1]) / part[3];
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


def faults(me):
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(me.page).response["violations"]
    return [(it["id"], [node["html"] for node in it["nodes"]]) for it in found]


class Thumb:
    def __init__(self, me, address):
        self.me, self.seen = me, set()
        me.play(address)
        self.finger = me.context.new_cdp_session(me.page)
        self.inspect("launcher")

    def start(self, game, seed, options):
        self.me.read(f"""() => {{
          const game = controller.desk.games.load("{game}");
          controller.desk.pages.clear();
          controller.open_run(game.start.callKwargs({json.dumps(seed)}, {json.dumps(options)}));
        }}""")
        self.me.press("Shift")

    def repeat(self, run):
        """Taps out a run that was played elsewhere, and fails at the first command that differs."""
        self.start(run.game.id, run.seed, run.options)
        done = 0
        while done < run.steps:
            self.me.until("!controller.desk.pages.at(-1).type.endsWith('Cutscene')")
            screen = self.screen()
            if screen["shows"]:
                self.sit_through()
            elif not self.given_since(done):
                self.give(run.history[done], screen)
            given = self.given_since(done)
            wanted = run.history[done : done + max(len(given), 1)]
            assert given == wanted, f"Step {done} on {screen['look']}: {given}, not {wanted}."
            done += len(given)
        assert self.me.read("controller.run.digest()") == run.digest()

    def given_since(self, step):
        return self.me.read(f"controller.run.history.slice({step})")

    def screen(self):
        screen = self.me.read(SCREEN)
        self.inspect(screen["look"])
        return screen

    def sit_through(self):
        """A tap to skip it could come after its end, and pick from the next screen."""
        self.me.until("!controller.screen().view.clock")

    def give(self, command, screen):
        if command in screen["rows"]:
            self.pick(command)
        else:
            controls = [it for it in screen["controls"] if command in it["gives"]]
            assert controls, f"Nothing gives {command!r} on {screen}."
            self.work(controls[0])
        if (screen := self.screen())["asks"]:
            self.pick(command if command in screen["rows"] else "yes")

    def work(self, control):
        name = control["name"]
        button = ", ".join(f"#buttons [data-key='{key}']" for key in control["keys"])
        if name in ARROWS:
            self.tap(f"[data-way={ARROWS[name]}]")
        elif name in CORNERS:
            self.tap("#pad", towards=CORNERS[name])
        elif button and self.me.page.locator(button).count():
            self.press(button)
        else:
            self.press("#confirm")
            self.pick(name)

    def pick(self, command):
        self.tap("#choices button", self.screen()["rows"].index(command))

    def press(self, selector):
        """As a real finger does, it stays down until the page has changed under it."""
        self.me.look()
        x, y = self.me.middle(selector)
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            self.finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.me.settle()

    def tap(self, selector, index=0, towards=(0, 0)):
        self.me.look()
        button = self.me.page.locator(selector).nth(index)
        button.evaluate("(it) => it.scrollIntoView({ block: 'nearest' })")
        box = button.bounding_box()
        across, down = (0.5 + it / 3 for it in towards)
        self.me.page.touchscreen.tap(
            box["x"] + box["width"] * across, box["y"] + box["height"] * down
        )
        self.me.settle()

    def tap_tile(self, x, y):
        self.me.until("!tab.presenter.painter.timeline.busy")
        self.me.look()
        self.me.page.touchscreen.tap(*self.me.page.evaluate(TILE, [x, y]))
        self.me.settle()

    def inspect(self, look):
        if look not in self.seen:
            self.seen.add(look)
            self.me.settle()
            if folder := os.environ.get("PHONE_PICTURES"):
                width = self.me.page.viewport_size["width"]
                self.me.page.screenshot(path=f"{folder}/{width}-{look.replace('?', '')}.png")
            assert (faults(self.me), self.me.read(UNFIT)) == ([], []), look

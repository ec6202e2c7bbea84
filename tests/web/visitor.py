"""Someone with an exported site open in a tab."""

import os
import shutil

PATIENCE_MS = 180_000

# Counts the sounds that start, and lets a test read the game that the page holds.
_WATCH = """
window.sounds = { once: 0, looped: 0 };
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  if (this.buffer.getChannelData(0).some(Boolean)) sounds[this.loop ? "looped" : "once"]++;
  start.call(this);
};
// The loudest pitch that a streamed tune gives after its volume is applied.
let ear;
const connect = MediaElementAudioSourceNode.prototype.connect;
MediaElementAudioSourceNode.prototype.connect = function (level) {
  level.connect((ear = new AnalyserNode(this.context)));
  return connect.call(this, level);
};
window.pitch = () => {
  const levels = new Float32Array(1024);
  ear?.getFloatFrequencyData(levels);
  return (levels.indexOf(Math.max(...levels)) * (ear?.context.sampleRate ?? 0)) / 2048;
};
"""
_REACH = """async () => {
  const { tab } = (await import("./main.js")).game;
  Object.assign(window, { tab, controller: tab.controller });
}"""
SPOT_OF_CHOICE = """(command) => {
  const { choices } = controller.screen().menu;
  const index = Array.from(choices, (choice) => choice.command).indexOf(command);
  const [[x, y, w, h]] = tab.presenter.painter.aims.toJs().findLast(
    ([, aim]) => aim?.join() === `choice,${index}`);
  const screen = document.getElementById("screen").getBoundingClientRect();
  const scale = screen.width / 640;
  return [screen.x + (x + w / 2) * scale, screen.y + (y + h / 2) * scale];
}"""


def chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Install Chromium, or set CHROMIUM to its path."
    return program


class Visitor:
    def __init__(self, context):
        self.context = context
        self.requests, self.errors = [], []
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_WATCH)
        context.on("request", lambda request: self.requests.append(request.url))
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("console", lambda said: said.type == "error" and self.errors.append(said.text))

    def open(self, address):
        self.page = self.context.new_page()
        self.page.goto(address)
        self.page.wait_for_selector("body:not([data-state=loading])")

    def play(self, address):
        self.open(address)
        self._started()

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("body:not([data-state=loading])")
        self._started()

    def _started(self):
        assert self.page.get_attribute("body", "data-state") == "playing", self.errors
        self.page.evaluate(_REACH)

    def read(self, expression):
        return self.page.evaluate(expression)

    def until(self, condition):
        self.page.wait_for_function(f"() => {condition}")

    def settle(self):
        """Waits for the frame that acts on the input so far."""
        self.read("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def look(self):
        """Waits for a new screen to have been on show long enough to take a press."""
        self.until("!window.controller?.desk.guard.wait()?.toString()")

    def press(self, *keys):
        for key in keys:
            self.look()
            self.page.keyboard.press(key)
            self.settle()

    def touch(self, *selectors):
        for selector in selectors:
            self.look()
            self.page.touchscreen.tap(*self.middle(selector))
            self.settle()

    def middle(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click_choice(self, command):
        """With the mouse, where the canvas shows it."""
        self.until("!tab.presenter.painter.timeline.busy")
        self.look()
        x, y = self.page.evaluate(SPOT_OF_CHOICE, command)
        self.page.mouse.click(x, y)
        self.settle()

    def download(self, kind, folder):
        self.page.click("#show-files")
        with self.page.expect_download() as coming:
            self.page.locator(f"#{kind} button").first.click()
        path = folder / coming.value.suggested_filename
        coming.value.save_as(path)
        self.page.get_by_role("button", name="Close").click()
        self.until("document.activeElement.id === 'screen'")
        return path

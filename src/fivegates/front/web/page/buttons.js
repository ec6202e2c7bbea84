// Turns the keyboard and gamepads into the controller's key names.
const NAMED = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", Enter: "enter",
  Escape: "escape", Tab: "tab", Backspace: "backspace", Delete: "delete", PageUp: "pageup",
  PageDown: "pagedown", Home: "home", End: "end",
};
const EDITING = ["backspace", "delete", "left", "right", "home", "end"];
// Reloading, full screen and the developer's tools stay the browser's.
const FUNCTION_KEY = /^F([1-46-9]|10)$/;
// By index in the standard layout.
const PAD = {
  0: "enter", 1: "escape", 2: "pad_x", 3: "pad_y", 4: "pad_l", 5: "pad_r", 8: "pad_back", 9: "tab",
  12: "up", 13: "down", 14: "left", 15: "right",
};
const STICK = [["left", 0, -1], ["right", 0, 1], ["up", 1, -1], ["down", 1, 1]];
const PUSHED = 0.5;
const EASED = 0.33;

export class Buttons {
  // By the physical button or finger, since Shift may change a key's name before it is let go.
  #held = new Map();
  #entry = document.getElementById("entry");
  #game;

  constructor(game) {
    this.#game = game;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.up(event.code));
    this.#entry.addEventListener("input", () => game.act(({ controller }) => controller.retype(this.#entry.value)));
    // Only Chromium tells the whole layout, and not to a frame. Elsewhere it is learnt key by key.
    navigator.keyboard?.getLayoutMap().then(
      (layout) => layout.forEach((char, code) => game.act(({ tab }) => tab.learn(code, char))),
      () => {},
    );
    addEventListener("gamepadconnected", () => this.#pollPads(), { once: true });
  }

  down(button, name, code = "", shifted = false) {
    if (this.#held.has(button)) return;
    this.#held.set(button, { name, code });
    this.#game.act(({ tab }) => {
      tab.press(name, code, shifted);
      // One question may follow another with no frame between.
      if (!this.#entry.hidden) this.#fill(tab.typed());
    });
  }

  up(button) {
    const { name, code } = this.#held.get(button) ?? {};
    if (this.#held.delete(button) && ![...this.#held.values()].some((it) => it.name === name && it.code === code)) {
      this.#game.act(({ tab }) => tab.release(name, code));
    }
  }

  tap(name) {
    this.down("tap", name);
    this.up("tap");
  }

  letGo() {
    this.#held.clear();
  }

  // A line is typed in a real field, which knows dead keys, input methods and phone keyboards.
  // `text` is null when no line is asked for.
  set entry(text) {
    this.#fill(text);
    if ((text === null) === this.#entry.hidden) return;
    this.#entry.hidden = text === null;
    (text === null ? document.getElementById("screen") : this.#entry).focus({ preventScroll: text === null });
  }

  // Writing the same text again would move the caret, and end a composition.
  #fill(text) {
    if (this.#entry.value !== (text ?? "")) this.#entry.value = text ?? "";
  }

  #keyDown(event) {
    const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    // Tab opens the game's menu, so Shift+Tab is the way to the page's own buttons.
    const leaving = event.key === "Tab" && event.shiftKey;
    if (document.body.dataset.state !== "playing") return;
    if (shortcut || leaving || event.isComposing || event.target.closest("button, summary, dialog")) return;
    const { key = "", code } = event;
    const shifted = event.shiftKey || event.getModifierState("AltGraph");
    const named = FUNCTION_KEY.test(key) ? key.toLowerCase() : NAMED[key];
    const char = [...key].length === 1 ? key : "";
    if (!named && !char && key !== "Dead") return;
    if (event.target === this.#entry && (!named || (this.#entry.value && EDITING.includes(named)))) {
      if (!shifted) this.#game.act(({ tab }) => tab.learn(code, char));
      return;
    }
    event.preventDefault();
    if (!event.repeat) this.down(code, named ?? char, named ? "" : code, shifted);
  }

  #pollPads() {
    const pads = [...navigator.getGamepads()].filter(Boolean);
    for (const [index, name] of Object.entries(PAD)) {
      if (pads.some((pad) => pad.buttons[index]?.pressed)) this.down(`pad ${name}`, name);
      else this.up(`pad ${name}`);
    }
    for (const [name, axis, sign] of STICK) {
      const push = Math.max(0, ...pads.map((pad) => sign * (pad.axes[axis] ?? 0)));
      if (push > PUSHED) this.down(`stick ${name}`, name);
      else if (push < EASED) this.up(`stick ${name}`);
    }
    requestAnimationFrame(() => this.#pollPads());
  }
}

// Turns the keyboard and gamepads into the controller's key names.
const NAMED = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", Enter: "enter",
  Escape: "escape", Tab: "tab", Backspace: "backspace", Delete: "delete", PageUp: "pageup",
  PageDown: "pagedown", Home: "home", End: "end",
};
// Reloading, full screen and the developer's tools stay the browser's.
const FUNCTION_KEY = /^F([1-46-9]|10)$/;
const LAST_LATIN = "\u024f";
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
  #typed = [];
  #game;

  constructor(game) {
    this.#game = game;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.up(event.code));
    this.#entry.addEventListener("input", () => this.#retype());
    addEventListener("gamepadconnected", () => this.#pollPads(), { once: true });
  }

  down(button, name) {
    if (this.#held.has(button)) return;
    this.#held.set(button, name);
    // One question may follow another with no frame between.
    if (name === "enter") this.#clearEntry();
    this.#game.act(({ controller }) => controller.press(name));
  }

  up(button) {
    const name = this.#held.get(button);
    if (this.#held.delete(button) && ![...this.#held.values()].includes(name)) {
      this.#game.act(({ controller }) => controller.release(name));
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
  set typing(open) {
    if (open !== this.#entry.hidden) return;
    this.#entry.hidden = !open;
    this.#clearEntry();
    (open ? this.#entry : document.getElementById("screen")).focus({ preventScroll: true });
  }

  #keyDown(event) {
    const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    // Tab opens the game's menu, so Shift+Tab is the way to the page's own buttons.
    const leaving = event.key === "Tab" && event.shiftKey;
    if (document.body.dataset.state !== "playing") return;
    if (shortcut || leaving || event.isComposing || event.target.closest("button, dialog")) return;
    const name = keyName(event);
    const edits = [...name].length === 1 || (name === "backspace" && this.#entry.value);
    if (!name || (event.target === this.#entry && edits)) return;
    event.preventDefault();
    if (!event.repeat) this.down(event.code, name);
  }

  #clearEntry() {
    this.#entry.value = "";
    this.#typed = [];
  }

  #retype() {
    const now = [...this.#entry.value];
    let same = 0;
    while (same < now.length && now[same] === this.#typed[same]) same++;
    this.#typed.slice(same).forEach(() => this.tap("backspace"));
    now.slice(same).forEach((char) => this.tap(char));
    this.#typed = now;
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

function keyName({ key = "", code }) {
  if (FUNCTION_KEY.test(key)) return key.toLowerCase();
  if ([...key].length !== 1) return NAMED[key] ?? "";
  // On a Cyrillic or Greek layout, W is still the key where an English one has it.
  return key > LAST_LATIN && code.startsWith("Key") ? code.slice(3).toLowerCase() : key;
}

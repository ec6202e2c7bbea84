// Starts Python, and asks it for a frame whenever one is due or the player has acted.
import { offerFullScreen, offerLink, setState, showAround, showProgress } from "./around.js";
import { Buttons } from "./buttons.js";
import { Display } from "./display.js";
import { byId } from "./elements.js";
import { offerFiles } from "./files.js";
import { listenToCanvas, listenToTouchControls } from "./pointers.js";
import { startPython } from "./python.js";
import { Speaker } from "./speaker.js";
import { Surfaces } from "./surfaces.js";

const FRAME_MS = 1000 / 60;

const surfaces = new Surfaces();
const display = new Display(surfaces.canvas);
const speaker = new Speaker();

class Game {
  #parts;
  #lastError;
  #buttons = new Buttons(this);
  #last = performance.now();
  #timer;
  #asked = false;

  constructor({ tab, lastError }) {
    this.tab = tab;
    this.#lastError = lastError;
    this.#parts = { tab, controller: tab.controller, presenter: tab.presenter };
    listenToCanvas(this, display, this.#buttons);
    listenToTouchControls(this.#buttons);
    addEventListener("blur", () => this.lookAway());
    addEventListener("pagehide", () => this.lookAway());
    document.addEventListener("visibilitychange", () => document.hidden && this.lookAway());
  }

  // Calls into Python, and shows what comes of it.
  act(call) {
    this.#guarded(call);
    this.#askForFrame();
  }

  lookAway() {
    this.#buttons.letGo();
    this.act(({ tab }) => tab.look_away());
  }

  resume() {
    setState("playing");
    this.#guarded(() => this.#frame());
  }

  #guarded(call) {
    if (document.body.dataset.state !== "playing") return;
    try {
      call(this.#parts);
    } catch (error) {
      fail(error);
      if (error.name === "PythonError") setState("failed", this.tab.abandon(this.#lastError()));
    }
  }

  #askForFrame() {
    clearTimeout(this.#timer);
    if (this.#asked) return;
    this.#asked = true;
    requestAnimationFrame(() => {
      this.#asked = false;
      this.#guarded(() => this.#frame());
    });
  }

  #frame() {
    const now = performance.now();
    const { ops, wait, around, quit } = JSON.parse(this.tab.frame((now - this.#last) / 1000));
    this.#last = now;
    for (const [name, ...values] of ops) (name in surfaces ? surfaces : speaker)[name](...values);
    if (ops.length) display.show();
    if (around) {
      showAround(around);
      this.#buttons.typing = around.typing;
    }
    if (quit) {
      this.#buttons.letGo();
      setState("resting", "Thank you for playing.");
    } else if (wait !== null) {
      // The animation frame that follows the timer takes up the rest.
      const early = 1000 * wait - FRAME_MS - (performance.now() - now);
      if (early > 0) this.#timer = setTimeout(() => this.#askForFrame(), early);
      else this.#askForFrame();
    }
  }
}

function fail(error) {
  console.error(error);
  setState("failed", `The game cannot go on. ${String(error.message ?? error).trim().split("\n").pop()}`);
}

export let game;
byId("again").onclick = () => (document.body.dataset.state === "failed" ? location.reload() : game.resume());
offerFullScreen();
if (document.body.dataset.state === "loading") {
  try {
    game = new Game(await startPython(JSON.parse(document.body.dataset.manifest), showProgress));
    offerFiles(game);
    offerLink(game.tab);
    byId("share").disabled = byId("show-files").disabled = false;
    game.resume();
  } catch (error) {
    fail(error);
  }
}

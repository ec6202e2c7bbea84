// Starts Python, and asks it for a frame whenever one is due or the player has acted.
import { setState, showProgress, toast } from "./around.js";
import { Buttons } from "./buttons.js";
import { Display } from "./display.js";
import { byId } from "./elements.js";
import { offerFiles } from "./files.js";
import { followSetting, offerFullScreen } from "./full_screen.js";
import { Pad } from "./pad.js";
import { listenToCanvas, listenToTouchControls } from "./pointers.js";
import { startPython } from "./python.js";
import { Reading } from "./reading.js";
import { offerLink } from "./share.js";
import { Speaker } from "./speaker.js";
import { askForLastingStorage, storageRisk } from "./storage.js";
import { Surfaces } from "./surfaces.js";
import { speak } from "./words.js";

const FRAME_MS = 1000 / 60;
const ANSWER_MS = 1000;
// As in the style sheet: here the words and choices are the page's, and the canvas is only the stage.
const BY_TOUCH = matchMedia("(pointer: coarse)");

const surfaces = new Surfaces();
const display = new Display(surfaces.canvas);
const speaker = new Speaker();

class Game {
  #parts;
  #lastError;
  #buttons = new Buttons(this);
  #pad = new Pad(this.#buttons);
  #reading = new Reading(this);
  #last = performance.now();
  #timer;
  #asked = false;
  #hasPlayed = false;
  #language = "";

  constructor({ tab, lastError }) {
    this.tab = tab;
    this.#lastError = lastError;
    this.#parts = { tab, controller: tab.controller, presenter: tab.presenter };
    listenToCanvas(this, display, this.#buttons);
    listenToTouchControls(this.#buttons);
    tab.presenter.show_stage_alone(BY_TOUCH.matches);
    BY_TOUCH.onchange = () => this.act(({ presenter }) => presenter.show_stage_alone(BY_TOUCH.matches));
    addEventListener("blur", () => this.lookAway());
    addEventListener("pagehide", () => this.lookAway());
    document.addEventListener("visibilitychange", () => document.hidden && this.lookAway());
    addEventListener("beforeunload", (event) => {
      this.lookAway();
      this.#guarded(({ tab }) => tab.has_unsaved_run() && event.preventDefault());
    });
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
    const { ops, part, wait, around, quit } = JSON.parse(this.tab.frame((now - this.#last) / 1000));
    this.#last = now;
    for (const [name, ...values] of ops) (name in surfaces ? surfaces : speaker)[name](...values);
    if (ops.length) display.show(part);
    if (around) {
      if (around.language !== this.#language) speak((this.#language = around.language), JSON.parse(this.tab.words()));
      this.#reading.show(around);
      followSetting(around.fullScreen);
      if (around.playing && !this.#hasPlayed) secureStorage();
      this.#hasPlayed ||= around.playing;
      this.#buttons.entry = around.entry;
      this.#pad.corners = around.corners;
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

// Once there is a run to lose.
async function secureStorage() {
  await Promise.race([askForLastingStorage(), new Promise((done) => setTimeout(done, ANSWER_MS))]);
  const risk = await storageRisk();
  if (risk) toast(risk);
}

// Where a browser refuses, as some do in a frame, the game plays on and needs the network to start.
async function keepOffline() {
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch (error) {
    console.info(`The game is not kept for offline play. ${error.message}`);
  }
}

function fail(error) {
  console.error(error);
  setState("failed", `The game cannot go on. ${String(error.message ?? error).trim().split("\n").pop()}`);
}

export let game;
byId("again").onclick = () => (document.body.dataset.state === "failed" ? location.reload() : game.resume());
offerFullScreen((full) => game?.act(({ tab }) => tab.store_full_screen(full)));
if (document.body.dataset.state === "loading") {
  try {
    game = new Game(await startPython(JSON.parse(document.body.dataset.manifest), showProgress));
    offerFiles(game);
    offerLink(game.tab);
    byId("share").disabled = byId("show-files").disabled = false;
    game.resume();
    keepOffline();
  } catch (error) {
    fail(error);
  }
}

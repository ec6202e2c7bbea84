// Shows the game's canvas as large as its room allows, with every pixel the same size.
import { HEIGHT, WIDTH } from "./surfaces.js";

// A whole-number scale is worth giving up this much of the room's width for.
const SPARE = 0.15;
const LARGEST_COPY = 4;

export class Display {
  #screen = document.getElementById("screen");
  #source;

  constructor(source) {
    this.#source = source;
    new ResizeObserver(([room]) => this.#fit(room.contentRect)).observe(document.getElementById("room"));
  }

  show() {
    const context = this.#screen.getContext("2d", { alpha: false });
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#source, 0, 0, this.#screen.width, this.#screen.height);
  }

  // Where a pointer event is, in the game's pixels.
  place({ clientX, clientY }) {
    const box = this.#screen.getBoundingClientRect();
    return [
      Math.floor(((clientX - box.left) * WIDTH) / box.width),
      Math.floor(((clientY - box.top) * HEIGHT) / box.height),
    ];
  }

  #fit(room) {
    const most = Math.min(room.width / WIDTH, room.height / HEIGHT) * devicePixelRatio;
    const whole = most >= 2 && Math.floor(most) >= most * (1 - SPARE) && !matchMedia("(pointer: coarse)").matches;
    const scale = whole ? Math.floor(most) : most;
    // Between whole numbers, a larger sharp copy is smoothed down, which keeps letters even.
    const copy = whole ? 1 : Math.min(LARGEST_COPY, Math.max(1, Math.ceil(scale)));
    Object.assign(this.#screen, { width: WIDTH * copy, height: HEIGHT * copy });
    this.#screen.style.imageRendering = whole ? "pixelated" : "auto";
    this.#screen.parentElement.style.width = `${(WIDTH * scale) / devicePixelRatio}px`;
    this.show();
  }
}

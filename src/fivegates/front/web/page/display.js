// Shows the game's canvas as large as its room allows, with every pixel the same size.
import { HEIGHT, WIDTH } from "./surfaces.js";

// A whole-number scale is worth giving up this much of the room's width for.
const SPARE = 0.15;
const LARGEST_COPY = 4;

export class Display {
  #screen = document.getElementById("screen");
  #room = document.getElementById("room");
  #size = { width: WIDTH, height: HEIGHT };
  #part = [0, 0, WIDTH, HEIGHT];
  #source;

  constructor(source) {
    this.#source = source;
    new ResizeObserver(([room]) => {
      this.#size = room.contentRect;
      this.#fit();
    }).observe(this.#room);
  }

  // `part` is the box of the game's canvas that is to be seen, or null for none of it.
  show(part) {
    document.body.classList.toggle("stageless", !part);
    if (!part || `${part}` === `${this.#part}`) return this.#draw();
    this.#part = part;
    this.#room.style.setProperty("--shape", part[2] / part[3]);
    this.#fit();
  }

  // Where a pointer event is, in the game's pixels.
  place({ clientX, clientY }) {
    const box = this.#screen.getBoundingClientRect();
    const [x, y, width, height] = this.#part;
    return [
      x + Math.floor(((clientX - box.left) * width) / box.width),
      y + Math.floor(((clientY - box.top) * height) / box.height),
    ];
  }

  #draw() {
    const context = this.#screen.getContext("2d", { alpha: false });
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#source, ...this.#part, 0, 0, this.#screen.width, this.#screen.height);
  }

  #fit() {
    const [, , width, height] = this.#part;
    const most = Math.min(this.#size.width / width, this.#size.height / height) * devicePixelRatio;
    const whole = most >= 2 && Math.floor(most) >= most * (1 - SPARE) && !matchMedia("(pointer: coarse)").matches;
    const scale = whole ? Math.floor(most) : most;
    // Between whole numbers, a larger sharp copy is smoothed down, which keeps letters even.
    const copy = whole ? 1 : Math.min(LARGEST_COPY, Math.max(1, Math.ceil(scale)));
    Object.assign(this.#screen, { width: width * copy, height: height * copy });
    this.#screen.style.imageRendering = whole ? "pixelated" : "auto";
    this.#screen.parentElement.style.width = `${(width * scale) / devicePixelRatio}px`;
    this.#draw();
  }
}

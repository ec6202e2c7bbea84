// The direction pad: where a thumb is on it becomes the keys that are held.
import { byId } from "./elements.js";

// Of the pad's width. A thumb must be well off an axis to mean two directions at once.
const DEAD_ZONE = 0.1;
const DIAGONAL = 0.6;
const COMPASS = { up: "north", down: "south", left: "west", right: "east" };

export class Pad {
  // The key of each diagonal that the scene has. Null in real time, where two arrows are held.
  corners = null;
  #pad = byId("pad");
  #keys = [];
  #buttons;

  constructor(buttons) {
    this.#buttons = buttons;
    const pad = this.#pad;
    const follow = ({ pointerId, clientX, clientY }) => {
      if (!pad.hasPointerCapture(pointerId)) return;
      const box = pad.getBoundingClientRect();
      this.#steer((clientX - box.left) / box.width - 0.5, (clientY - box.top) / box.height - 0.5);
    };
    pad.addEventListener("pointerdown", (event) => {
      pad.setPointerCapture(event.pointerId);
      follow(event);
    });
    pad.addEventListener("pointermove", follow);
    for (const end of ["pointerup", "pointercancel"]) pad.addEventListener(end, () => this.#steer(0, 0));
  }

  #steer(x, y) {
    const pushes = { up: -y, down: y, left: -x, right: x };
    const least = Math.max(DEAD_ZONE, DIAGONAL * Math.max(Math.abs(x), Math.abs(y)));
    let ways = Object.keys(pushes).filter((way) => pushes[way] > least);
    let keys = ways;
    if (this.corners && ways.length > 1) {
      const corner = this.corners[ways.map((way) => COMPASS[way]).join("")];
      // With no diagonal, the arrow that is held stays, so that a trembling thumb takes no turns.
      const stronger = ways[Math.abs(x) > Math.abs(y) ? 1 : 0];
      if (!corner) ways = [ways.find((way) => this.#keys.includes(way)) ?? stronger];
      keys = corner ? [corner] : ways;
    }
    for (const arrow of this.#pad.children) arrow.classList.toggle("held", ways.includes(arrow.dataset.way));
    for (const key of this.#keys) if (!keys.includes(key)) this.#buttons.up(`thumb ${key}`);
    for (const key of (this.#keys = keys)) this.#buttons.down(`thumb ${key}`, key);
  }
}

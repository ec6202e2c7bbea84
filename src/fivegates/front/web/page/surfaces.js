// Carries out the drawing operations that `front/pixel/ops.py` describes.
import { fromBase64 } from "./bytes.js";

export const WIDTH = 640;
export const HEIGHT = 360;

function surface(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  // The many small images are cheaper kept off the graphics card.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.imageSmoothingEnabled = false;
  context.save();
  return context;
}

const css = (colour) => `#${colour.toString(16).padStart(6, "0")}`;

export class Surfaces {
  #target = surface(WIDTH, HEIGHT);
  #images = new Map([[0, this.#target]]);
  canvas = this.#target.canvas;

  image(id, width, height, scale, rgba) {
    let image = surface(width, height);
    const pixels = new Uint8ClampedArray(fromBase64(rgba).buffer, 0, 4 * width * height);
    image.putImageData(new ImageData(pixels, width, height), 0, 0);
    if (scale > 1) {
      const small = image.canvas;
      image = surface(width * scale, height * scale);
      image.drawImage(small, 0, 0, width * scale, height * scale);
    }
    this.#images.set(id, image);
  }

  blank(id, width, height, opaque) {
    const image = surface(width, height);
    if (opaque) image.fillRect(0, 0, width, height);
    this.#images.set(id, image);
  }

  drop(id) {
    // Safari counts a canvas against its limit until it has no size.
    this.#images.get(id).canvas.width = 0;
    this.#images.delete(id);
  }

  target(id) {
    this.#unclip();
    this.#target = this.#images.get(id);
  }

  clip(x, y, width, height) {
    this.#unclip();
    this.#target.beginPath();
    this.#target.rect(x, y, Math.max(0, width), Math.max(0, height));
    this.#target.clip();
  }

  draw(id, x, y, alpha) {
    this.#target.globalAlpha = alpha / 255;
    this.#target.drawImage(this.#images.get(id).canvas, x, y);
  }

  fill(x, y, width, height, colour, alpha) {
    Object.assign(this.#target, { globalAlpha: alpha / 255, fillStyle: css(colour) });
    this.#target.fillRect(x, y, width, height);
  }

  write(text, x, y, width, height, colour) {
    const font = `${Math.floor((height * 11) / 12)}px sans-serif`;
    Object.assign(this.#target, { globalAlpha: 1, fillStyle: css(colour), font, textAlign: "center" });
    this.#target.fillText(text, x + width / 2, y + Math.floor((height * 5) / 6), width);
  }

  #unclip() {
    this.#target.restore();
    this.#target.save();
  }
}

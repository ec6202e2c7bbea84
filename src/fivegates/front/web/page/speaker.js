// Carries out the sound operations. A browser stays silent until the player's first press.
import { fromBase64 } from "./bytes.js";

const RATE = 22050;
const FADE_SECONDS = 0.4;

export class Speaker {
  #context;
  #sounds = new Map();
  #wanted = [0, 0];
  #tune = { id: 0 };

  constructor() {
    for (const gesture of ["keydown", "pointerup", "touchend"]) {
      addEventListener(gesture, () => this.#wake(), { capture: true });
    }
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.#context?.suspend() : this.#context?.resume(),
    );
  }

  sound(id, pcm) {
    const samples = new Int16Array(fromBase64(pcm).buffer);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
    const channel = buffer.getChannelData(0);
    for (let at = 0; at < samples.length; at++) channel[at] = samples[at] / 32768;
    this.#sounds.set(id, buffer);
  }

  play(id, volume) {
    if (this.#context?.state === "running") this.#start(id, volume, false);
  }

  music(id, volume) {
    this.#wanted = [id, volume];
    if (!this.#context) return;
    if (id !== this.#tune.id) {
      this.#tune.source?.stop();
      this.#tune = id ? this.#start(id, 0, true) : { id };
    }
    this.#tune.gain?.setTargetAtTime(volume / 100, this.#context.currentTime, FADE_SECONDS / 3);
  }

  #wake() {
    if (!this.#context) {
      this.#context = new AudioContext();
      this.music(...this.#wanted);
    }
    if (this.#context.state !== "running") this.#context.resume();
  }

  #start(id, volume, loop) {
    const source = new AudioBufferSourceNode(this.#context, { buffer: this.#sounds.get(id), loop });
    const level = new GainNode(this.#context, { gain: volume / 100 });
    source.connect(level).connect(this.#context.destination);
    source.start();
    return { id, source, gain: level.gain };
  }
}

// Carries out the sound operations. A browser stays silent until the player's first press.
import { fromBase64 } from "./bytes.js";

const RATE = 22050;
const FADE_SECONDS = 0.4;

export class Speaker {
  #context;
  #sounds = new Map();
  #files = new Map();
  // Plays music as it decodes it. One element serves all, as Safari wants a press for each.
  #player = Object.assign(new Audio(), { loop: true });
  #playerGain;
  #wanted = [0, 0];
  #tune = { id: 0 };

  constructor() {
    for (const gesture of ["keydown", "pointerup", "touchend"]) {
      addEventListener(gesture, () => this.#wake(), { capture: true });
    }
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) {
        this.#context?.suspend();
        this.#player.pause();
      } else if (this.#context) this.#wake();
    });
  }

  sound(id, pcm) {
    const samples = new Int16Array(fromBase64(pcm).buffer);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
    const channel = buffer.getChannelData(0);
    for (let at = 0; at < samples.length; at++) channel[at] = samples[at] / 32768;
    this.#sounds.set(id, buffer);
  }

  file(id, name) {
    this.#files.set(id, { name });
  }

  async play(id, volume) {
    if (this.#context?.state !== "running") return;
    const file = this.#files.get(id);
    try {
      if (file && !this.#sounds.has(id)) {
        const data = await (await fetched(file)).arrayBuffer();
        this.#sounds.set(id, await this.#context.decodeAudioData(data));
      }
      this.#start(id, volume, false);
    } catch (error) {
      console.warn(error);
    }
  }

  music(id, volume) {
    this.#wanted = [id, volume];
    if (!this.#context) return;
    if (id !== this.#tune.id) {
      this.#tune.source?.stop();
      this.#player.pause();
      if (this.#files.has(id)) this.#stream(id).catch(console.warn);
      else this.#tune = id ? this.#start(id, 0, true) : { id };
    }
    this.#tune.gain?.setTargetAtTime(volume / 100, this.#context.currentTime, FADE_SECONDS / 3);
  }

  async #stream(id) {
    const tune = (this.#tune = { id, gain: this.#playerGain });
    tune.gain.cancelScheduledValues(0);
    tune.gain.value = 0;
    // Fetched whole, since some browsers cannot loop a file from a host that serves no ranges.
    const blob = await fetched(this.#files.get(id));
    if (this.#tune !== tune) return;
    URL.revokeObjectURL(this.#player.src);
    this.#player.src = URL.createObjectURL(blob);
    tune.loaded = true;
    if (!document.hidden) await this.#player.play();
  }

  #wake() {
    if (!this.#context) {
      this.#context = new AudioContext();
      const level = new GainNode(this.#context);
      this.#context.createMediaElementSource(this.#player).connect(level).connect(this.#context.destination);
      this.#playerGain = level.gain;
      this.music(...this.#wanted);
    }
    if (this.#context.state !== "running") this.#context.resume();
    if (this.#tune.loaded && this.#player.paused) this.#player.play().catch(console.warn);
  }

  #start(id, volume, loop) {
    const source = new AudioBufferSourceNode(this.#context, { buffer: this.#sounds.get(id), loop });
    const level = new GainNode(this.#context, { gain: volume / 100 });
    source.connect(level).connect(this.#context.destination);
    source.start();
    return { id, source, gain: level.gain };
  }
}

// A download that fails is tried again when the sound is next wanted.
function fetched(file) {
  file.blob ??= fetch(file.name)
    .then((response) => {
      if (!response.ok) throw new Error(`The host answered ${response.status} for ${file.name}.`);
      return response.blob();
    })
    .catch((error) => {
      file.blob = null;
      throw error;
    });
  return file.blob;
}

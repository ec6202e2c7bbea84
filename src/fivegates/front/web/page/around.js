// The page around the canvas: the curtain and passing messages.
import { byId } from "./elements.js";
import { say } from "./words.js";

const TOAST_MS = 6000;

// Any state but "playing" draws the curtain.
export function setState(state, message = "") {
  document.body.dataset.state = state;
  byId("status").textContent = say(message);
  byId("again").textContent = say(state === "failed" ? "Reload" : "Play");
  // After a failure, the next Enter meant for the game must not reload the message away.
  if (state === "failed") return;
  byId(state === "playing" ? "screen" : "again").focus({ preventScroll: true });
}

export function showProgress(share, message) {
  if (document.body.dataset.state !== "loading") return;
  byId("bar").firstElementChild.style.transform = `scaleX(${share})`;
  byId("bar").ariaValueNow = Math.round(100 * share);
  byId("status").textContent = message;
}

let toastTimer;

export function toast(message, { toCopy = false } = {}) {
  byId("toast").textContent = say(message);
  byId("toast").classList.toggle("to-copy", toCopy);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), toCopy ? 4 * TOAST_MS : TOAST_MS);
}

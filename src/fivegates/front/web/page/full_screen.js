// Keeps the page's full screen and the game's setting the same.
import { byId } from "./elements.js";

// A page that is being left also leaves full screen, and is gone before this has passed.
const SETTLE_MS = 300;

let wanted = false;
let waitsForPress = false;

export function followSetting(full) {
  if (wanted === full) return;
  wanted = waitsForPress = full;
  fill(full);
}

// `store` is told when the player enters or leaves by the button or by the browser's own key.
export function offerFullScreen(store) {
  byId("full-screen").hidden = !document.fullscreenEnabled;
  byId("full-screen").onclick = () => {
    fill(!document.fullscreenElement);
    byId("screen").focus();
  };
  document.addEventListener("fullscreenchange", () => {
    waitsForPress = false;
    setTimeout(() => wanted !== !!document.fullscreenElement && store(!wanted), SETTLE_MS);
  });
  // A browser refuses unless the player has just pressed something.
  for (const press of ["keydown", "pointerup"]) {
    addEventListener(press, ({ target }) => waitsForPress && !target.closest?.("#full-screen") && fill(true));
  }
}

function fill(full) {
  if (full === !!document.fullscreenElement) return;
  (full ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
}

// The page around the canvas: the curtain, the caption, a scene's buttons, sharing and full screen.
import { byId, element } from "./elements.js";

const TOAST_MS = 4000;

// Any state but "playing" draws the curtain.
export function setState(state, message = "") {
  document.body.dataset.state = state;
  byId("status").textContent = message;
  byId("again").textContent = state === "failed" ? "Reload" : "Play";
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

const before = { fullScreen: "false" };

export function showAround(around) {
  const changed = (name) => before[name] !== (before[name] = JSON.stringify(around[name]));
  if (changed("lines")) {
    byId("caption").replaceChildren(...around.lines.map((line) => element("p", {}, line)));
  }
  if (changed("buttons")) {
    const buttons = around.buttons.map(([key, label]) => element("button", {}, label));
    buttons.forEach((button, index) => (button.dataset.key = around.buttons[index][0]));
    byId("actions").replaceChildren(...buttons);
  }
  if (changed("fullScreen")) fillScreen(around.fullScreen);
}

export function offerFullScreen() {
  byId("full-screen").hidden = !document.fullscreenEnabled;
  byId("full-screen").onclick = () => {
    fillScreen(!document.fullscreenElement);
    byId("screen").focus();
  };
}

// A browser refuses unless the player has just pressed something, and the game goes on as it is.
function fillScreen(full) {
  (full ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
}

export function offerLink(tab) {
  let timer;
  byId("share").onclick = async () => {
    const link = Object.assign(new URL(location.href), { search: tab.link() });
    const told = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(link))
      .then(() => (link.search ? "Copied a link with this run's seed." : "Copied the link."))
      .catch(() => link.href);
    byId("toast").textContent = told;
    byId("screen").focus();
    clearTimeout(timer);
    // A link that could not be copied stays long enough to copy by hand.
    timer = setTimeout(() => (byId("toast").textContent = ""), told === link.href ? 5 * TOAST_MS : TOAST_MS);
  };
}

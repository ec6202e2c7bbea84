// Fills the page's text and buttons from what `front/web/reading.py` tells of a screen.
import { fromBase64 } from "./bytes.js";
import { byId, element } from "./elements.js";
import { say } from "./words.js";

const paragraphs = (lines) => lines.map((line) => element("p", {}, line));
const span = (className, ...children) => element("span", { className }, ...children);

export class Reading {
  #game;
  #before = {};
  #pictures = new Map();

  constructor(game) {
    this.#game = game;
    byId("closer").ontoggle = () => this.#lookCloser();
  }

  show(told) {
    const changed = (name) => this.#before[name] !== (this.#before[name] = JSON.stringify(told[name]));
    const fill = (name, build) => changed(name) && byId(name).replaceChildren(...build(told[name] ?? []));
    if (changed("looks")) this.#pictures.clear();
    for (const name of ["notices", "text", "news", "spoken"]) fill(name, paragraphs);
    fill("hud", (parts) => parts.map((each) => element("li", { className: each.words ? "wide" : "" }, ...part(each))));
    fill("speaker", ([name, look]) => [...(look ? [this.#picture(look)] : []), ...(name ? [element("b", {}, name)] : [])]);
    fill("figures", (figures) => figures.map(figure));
    fill("table", (rows) => rows.map(row));
    fill("buttons", (buttons) => buttons.map(keyButton));
    if (changed("menu")) this.#showMenu(told.menu);
    byId("confirm").textContent = told.confirm || say("OK");
    byId("entry").placeholder = told.placeholder ?? "";
    byId("closer").hidden = !told.closer;
    document.body.classList.toggle("steers", told.steers);
    this.#lookCloser();

    const buttons = byId("choices").querySelectorAll("button");
    buttons.forEach((button, index) => (button.ariaCurrent = index === told.cursor));
    const moved = changed("cursor");
    if (changed("title")) {
      byId("title").textContent = told.title;
      byId("caption").scrollTop = told.fromEnd ? byId("caption").scrollHeight : 0;
    } else if (moved && byId("caption").clientHeight > 1) {
      buttons[told.cursor]?.scrollIntoView({ block: "nearest" });
    }
  }

  #showMenu(menu) {
    const list = byId("choices");
    const focused = [...list.children].findIndex((item) => item.contains(document.activeElement));
    byId("question").textContent = menu?.title ?? "";
    list.replaceChildren(...(menu?.choices ?? []).map((each, index) => element("li", {}, this.#choice(each, index))));
    // Whoever walks the buttons with a keyboard must not be thrown back to the top of the page.
    if (focused >= 0) ((list.children[focused] ?? list.children[0])?.firstChild ?? byId("screen")).focus();
  }

  #choice({ label, facts, detail, look, enabled }, index) {
    const words = [element("b", {}, label), ...facts.flatMap(([heading, cell]) => [" ", fact(heading, cell)])];
    if (detail) words.push(" ", element("small", {}, detail));
    const onclick = (event) => {
      // After a finger or a mouse, the keyboard stays with the game.
      if (event.detail) byId("screen").focus({ preventScroll: true });
      this.#game.act(({ presenter }) => presenter.choose(index));
    };
    const picture = look ? [this.#picture(look)] : [];
    return element("button", { onclick, ariaDisabled: !enabled }, ...picture, span("words", ...words));
  }

  #picture(look) {
    if (!this.#pictures.has(look)) {
      const { width, rgba } = JSON.parse(this.#game.tab.picture(look));
      this.#pictures.set(look, new ImageData(new Uint8ClampedArray(fromBase64(rgba)), width));
    }
    const pixels = this.#pictures.get(look);
    const canvas = element("canvas", { width: pixels.width, height: pixels.height, ariaHidden: true });
    canvas.getContext("2d").putImageData(pixels, 0, 0);
    return canvas;
  }

  #lookCloser() {
    const { open, hidden, lastElementChild } = byId("closer");
    lastElementChild.replaceChildren(...paragraphs(open && !hidden ? JSON.parse(this.#game.tab.closer_look()) : []));
  }
}

function part({ words, label, value, tone, share, notes }) {
  if (words) return [words];
  const shown = span(tone ? `meter ${tone}` : "counter", span("", label), " ", element("b", {}, value));
  if (tone) shown.style.setProperty("--share", share);
  return [shown, ...note(notes)];
}

const note = (notes) => (notes.length ? [" ", element("small", {}, notes.join(" · "))] : []);
const fact = (heading, cell) => span("fact", ...(heading ? [element("i", {}, heading), " "] : []), cell);
const row = (cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));

const figure = ({ name, side, meters, notes }) =>
  element("li", { className: side }, element("b", {}, name), " ", ...meters.flatMap(part), ...note(notes));

function keyButton([key, label]) {
  const button = element("button", {}, label);
  button.dataset.key = key;
  return button;
}

// The page's own words in the player's language. They are the lines `text.front.page`.
const ATTRIBUTES = ["aria-label", "title", "placeholder"];

let words = new Map();

export const say = (text) => words.get(text) ?? text;

// Gathered before any script adds to the page. A game's title and tagline are not ours to change.
const fixed = [...document.querySelectorAll("nav *, #closer summary, #actions *, #files *")].flatMap((it) =>
  [...it.childNodes, ...ATTRIBUTES.map((name) => it.getAttributeNode(name))]
    .filter((node) => node?.nodeValue?.trim())
    .map((node) => [node, node.nodeValue]),
);

export function speak(language, translated) {
  words = new Map(Object.entries(translated));
  document.documentElement.lang = language.replaceAll("_", "-");
  for (const [node, text] of fixed) node.nodeValue = text.replace(text.trim(), () => say(text.trim()));
}

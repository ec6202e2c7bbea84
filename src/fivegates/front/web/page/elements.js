export const byId = (id) => document.getElementById(id);

// Strings among the children stay text, whatever a pack or a player has put in them.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

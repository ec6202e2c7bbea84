// Local storage as `front/web/store.py` wants it, or undefined where the browser forbids it.
export function openStorage() {
  try {
    localStorage.getItem("");
  } catch {
    return undefined;
  }
  return {
    read: (key) => localStorage.getItem(key) ?? undefined,
    write(key, text) {
      try {
        localStorage.setItem(key, text);
        return true;
      } catch {
        return false;
      }
    },
    remove: (key) => localStorage.removeItem(key),
    listed: () => Object.keys(localStorage),
  };
}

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

// What the player should know about how long saves last; nothing if the browser has promised them.
// Safari forgets a framed page's storage when it quits, and any site's after seven idle days.
export async function storageRisk() {
  if (!openStorage()) return "This browser keeps nothing once the page closes. Download your run from Saves.";
  if (await navigator.storage?.persisted?.().catch(() => false)) return "";
  return top === self
    ? "This browser may delete your saves after a week away, or when space is short. Download those that matter."
    : "This browser may delete your saves as soon as it closes. Download those that matter.";
}

// Firefox asks the player, who may never answer.
export const askForLastingStorage = async () => navigator.storage?.persist?.().catch(() => false);

// The Share button: a link to what is on screen, or why there can be none.
import { toast } from "./around.js";
import { byId } from "./elements.js";

export function offerLink(tab) {
  byId("share").onclick = async () => {
    const { query, seed, fault } = JSON.parse(tab.share());
    byId("screen").focus();
    if (fault) return toast(fault);
    if (top === self) {
      const link = Object.assign(new URL(location.href), { search: query });
      return copy(link.href, seed ? "Copied a link with this seed." : "Copied the link.");
    }
    // A frame's own address changes with each upload, and the page around passes no seed on.
    const note = seed ? ` It cannot hold the seed, which is ${seed}.` : "";
    const around = addressAround();
    if (around) return copy(around, "Copied this page's address.", note);
    toast(`Share the address in your browser's bar.${note}`);
  };
}

// Another host's page tells a frame its whole address only if it chooses to.
function addressAround() {
  try {
    return top.location.href;
  } catch {
    const { pathname, origin } = new URL(document.referrer || location.href);
    return pathname !== "/" && origin !== location.origin ? document.referrer : "";
  }
}

async function copy(address, told, note = "") {
  try {
    await navigator.clipboard.writeText(address);
    toast(told + note);
  } catch {
    toast(address + note, { toCopy: true });
  }
}

// The dialog that takes saves and recordings out of the browser, and saves into it.
import { fromBase64 } from "./bytes.js";
import { byId, element } from "./elements.js";
import { storageRisk } from "./storage.js";
import { say } from "./words.js";

const KINDS = { saves: "Saves", recordings: "Recordings", crashes: "Crash reports" };
const LARGEST_MIB = 64;

export function offerFiles(game) {
  const { tab } = game;
  const [dialog, fault, picked] = ["files", "file-fault", "picked"].map(byId);

  function download(name) {
    const found = JSON.parse(tab.download(name));
    fault.textContent = found.data ? "" : (found.fault ?? "That file is gone.");
    if (!found.data) return;
    const href = URL.createObjectURL(new Blob([fromBase64(found.data)]));
    // A run's save and its recording have the same name, in different folders.
    element("a", { href, download: name.replace("/", "-") }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  function row({ name, label, time }) {
    const when = time ? new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "";
    const button = element("button", { onclick: () => download(name) }, say("Download"));
    return element("li", {}, element("span", {}, label, element("small", {}, when)), button);
  }

  byId("show-files").onclick = () => {
    game.lookAway();
    const files = JSON.parse(tab.files());
    const lists = Object.entries(KINDS).flatMap(([kind, heading]) => {
      const rows = files.filter((file) => file.kind === kind).map(row);
      return rows.length ? [element("h3", {}, say(heading)), element("ul", { id: kind }, ...rows)] : [];
    });
    byId("file-list").replaceChildren(...(lists.length ? lists : [element("h3", {}, say("Nothing is saved yet"))]));
    fault.textContent = "";
    byId("pick").disabled = document.body.dataset.state === "failed";
    dialog.showModal();
    storageRisk().then((risk) => (byId("file-risk").textContent = say(risk)));
  };
  dialog.onclose = () => byId("screen").focus();
  byId("pick").onclick = () => picked.click();
  picked.onchange = async () => {
    const [file] = picked.files;
    if (file.size > LARGEST_MIB * 2 ** 20) {
      fault.textContent = `${file.name} is over the size limit of ${LARGEST_MIB} MiB.`;
    } else {
      const text = await file.text();
      if (document.body.dataset.state === "resting") game.resume();
      game.act(() => (fault.textContent = tab.open_file(file.name, text)));
      if (!fault.textContent) dialog.close();
    }
    picked.value = "";
  };
}

// Downloads the runtime and the game, and starts Python.
import { openStorage } from "./storage.js";

const HOME = "/game";
const DOWNLOAD_SHARE = 0.6;

// `report` takes the share that is done and what is happening. Gives a `Tab` of `front/web/tab.py`.
export async function startPython({ abi, parts }, report) {
  const address = (part) => new URL(part.name, location.href).href;
  const { loader, glue, ...fetched } = parts;
  const total = Object.values(fetched).reduce((sum, part) => sum + part.size, 0);
  let received = 0;
  const count = (bytes) => {
    received += bytes;
    report((DOWNLOAD_SHARE * received) / total, `Loading… ${Math.round((100 * received) / total)}%`);
  };
  const [{ loadPyodide }, { default: createPyodideModule }, wasm, stdlib, msgspec, game] =
    await Promise.all([
      import(address(loader)),
      import(address(glue)),
      ...[parts.wasm, parts.stdlib, parts.msgspec, parts.game].map((part) => download(part, count)),
    ]);

  await shown(report(0.75, "Lighting the torches…"));
  const pyodide = await answering({ "pyodide.asm.wasm": wasm, "python_stdlib.zip": stdlib }, () =>
    loadPyodide({
      indexURL: new URL(".", location.href).href,
      createPyodideModule,
      lockFileContents: { info: { abi_version: abi }, packages: {} },
      env: { PYTHONPATH: HOME },
    }),
  );

  await shown(report(0.9, "Opening the gates…"));
  for (const archive of [msgspec, game]) pyodide.unpackArchive(archive, "zip", { extractDir: HOME });
  pyodide.pyimport("importlib").invalidate_caches();
  const site = pyodide.FS.readFile(`${HOME}/site.json`, { encoding: "utf8" });
  const tab = pyodide.pyimport("fivegates.front.web.start").open_tab(site, openStorage(), location.search, navigator.languages.join());
  return { tab, lastError: () => pyodide.pyimport("sys").last_exc };
}

async function download({ name, size }, count) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`The host answered ${response.status} for ${name}.`);
  const chunks = [];
  for (const reader = response.body.getReader(); ; ) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
    count(value.length);
  }
  const data = await new Blob(chunks).arrayBuffer();
  if (data.byteLength !== size) throw new Error(`${name} did not arrive whole.`);
  return data;
}

// Pyodide fetches its own files with no progress, and needs a media type that not all hosts send.
// So while it starts, it is answered from what has been downloaded.
async function answering(held, start) {
  const usual = window.fetch;
  const instantiate = WebAssembly.instantiateStreaming;
  window.fetch = async (address) =>
    new Response(held[String(address).split("/").pop()], {
      headers: { "Content-Type": "application/wasm" },
    });
  try {
    return await new Promise((resolve, reject) => {
      // Pyodide only logs this failure, and then waits for ever.
      WebAssembly.instantiateStreaming = async (...given) => {
        try {
          return await instantiate(...given);
        } catch (error) {
          reject(new Error(`WebAssembly did not start in this browser: ${error.message}`));
          throw error;
        }
      };
      start().then(resolve, reject);
    });
  } finally {
    WebAssembly.instantiateStreaming = instantiate;
    window.fetch = usual;
  }
}

// Python holds the thread, so the bar must be painted before each stretch of it.
const shown = () => new Promise((resolve) => setTimeout(resolve, 30));

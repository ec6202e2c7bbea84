"""An exported page: what a first visit downloads, and its time to play against bare Pyodide's.

Needs what `make test-chromium` installs. The host is on this machine, so no network is timed.
"""

import gzip
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from ratios import turn_about

from fivegates.authoring.export_runtime import ABI

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from web.hosts import Quiet, hosted
from web.visitor import chromium

GAMES = ("castle", "campaign", "ferry", "all")
RUNTIME = {
    "pyodide.js": "pyodide-*[0-9].js",
    "pyodide.asm.js": "pyodide-*.asm.js",
    "pyodide.asm.wasm": "pyodide-*.wasm",
    "python_stdlib.zip": "stdlib-*.zip",
}
BARE = """<body data-state="loading"><script type="module">
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";
const lockFileContents = { info: { abi_version: "$ABI" }, packages: {} };
(await loadPyodide({ createPyodideModule, lockFileContents })).runPython("pass");
document.body.dataset.state = "playing";
</script>"""


def visit(browser, address):
    """With an empty cache. Gives the addresses that the page asked for before it could play."""
    asked = []
    with browser.new_context(service_workers="block") as context:
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        page.goto(address)
        page.wait_for_selector("body[data-state=playing]", state="attached", timeout=120_000)
    return asked


def main(root):
    from playwright.sync_api import sync_playwright

    for game in GAMES:
        command = [sys.executable, "-m", "fivegates", "export", game, root / game]
        subprocess.run(command, check=True, capture_output=True)
    # The same runtime and compiled library, under the names that Pyodide looks for.
    for name, pattern in RUNTIME.items():
        shutil.copy(next((root / GAMES[0]).glob(pattern)), root / name)
    (root / "bare.html").write_text(BARE.replace("$ABI", ABI), encoding="utf-8")
    with hosted(root, Quiet) as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=["--disable-gpu"])
        pages = ["bare.html", *(f"{game}/index.html" for game in GAMES)]
        visits = [partial(visit, browser, host + page) for page in pages]
        times = turn_about(*visits, rounds=3, clock=time.monotonic)
        for page, again, seconds in zip(pages, visits, times, strict=True):
            files = {root / unquote(it.removeprefix(host)).partition("?")[0] for it in again()}
            data = [it.read_bytes() for it in files if it.is_file()]
            size, zipped = sum(map(len, data)), sum(len(gzip.compress(it)) for it in data)
            print(
                f"{page}: {size / 1e6:.1f} MB ({zipped / 1e6:.1f} MB gzipped), "
                f"{seconds / times[0]:.2f}x bare Pyodide's time ({seconds:.1f} s)"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

"""Adds bytecode to Pyodide's standard library, which a browser otherwise compiles at every visit.

Only that same Python can make it, so this runs it once under Node.js, where there is one.
"""

import hashlib
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from fivegates.authoring.export_runtime import ABI, Runtime, cache_folder
from fivegates.kernel import files
from fivegates.kernel.errors import BadFile

STDLIB = "python_stdlib.zip"
_SECONDS = 300

_NODE = """
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
const lockFileContents = { info: { abi_version: process.argv[2] }, packages: {} };
const python = await loadPyodide({ lockFileContents });
python.runPython(readFileSync("compile.py", "utf8"));
writeFileSync("compiled.zip", python.FS.readFile("/compiled.zip"));
"""
# What Pyodide imports as it starts, and what a game adds to that.
_PYTHON = """
import datetime, decimal, hashlib, re, urllib.parse, uuid
import importlib.util, marshal, os, shutil, sys, zipfile
stdlib = os.path.dirname(urllib.__path__[0])
used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
unchecked = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
with zipfile.ZipFile(shutil.copy(stdlib, "/compiled.zip"), "a") as archive:
    for name in archive.namelist():
        if f"{stdlib}/{name}" in used:
            code = compile(archive.read(name), f"{stdlib}/{name}", "exec", optimize=2)
            entry = zipfile.ZipInfo(name + "c")
            archive.writestr(entry, unchecked + marshal.dumps(code), zipfile.ZIP_DEFLATED)
"""


def with_bytecode(runtime: Runtime) -> Runtime:
    """If it cannot be made, the runtime as it is: the site then only starts more slowly."""
    cache = cache_folder()
    for path in cache.glob("compiled-*.zip"):
        with suppress(BadFile):
            if path.name == _name(data := files.read(path)):
                return {**runtime, STDLIB: data}
    with suppress(OSError, subprocess.SubprocessError, BadFile):
        if node := shutil.which("node"):
            runtime = {**runtime, STDLIB: _compiled(node, runtime)}
            files.write(cache / _name(runtime[STDLIB]), runtime[STDLIB])
    return runtime


def _compiled(node: str, runtime: Runtime) -> bytes:
    with TemporaryDirectory() as scratch:
        scripts = {"compile.mjs": _NODE.encode(), "compile.py": _PYTHON.encode()}
        for name, data in (runtime | scripts).items():
            Path(scratch, name).write_bytes(data)
        command = [node, "compile.mjs", ABI]
        subprocess.run(command, cwd=scratch, capture_output=True, check=True, timeout=_SECONDS)
        return Path(scratch, "compiled.zip").read_bytes()


def _name(data: bytes) -> str:
    """Holds the hash, so that a damaged file is made again."""
    return f"compiled-{hashlib.sha256(data).hexdigest()}.zip"

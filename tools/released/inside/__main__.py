"""Reads calls from standard input, and writes each one's result to the file named with it."""

import gzip
import json
import os
import sys
from pathlib import Path
from pkgutil import resolve_name

import msgspec

import fivegates

if not Path(fivegates.__file__).is_relative_to(sys.argv[1]):
    sys.exit(f"{fivegates.__file__} was imported in place of the release.")
for function, argument, file in json.load(sys.stdin):
    result = resolve_name(f"released.inside.{function}")(argument)
    draft = Path(f"{file}.{os.getpid()}")
    draft.write_bytes(gzip.compress(msgspec.json.encode(result), compresslevel=3))
    draft.replace(file)

"""Serves an exported site to this computer alone."""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

# A browser keeps saves by address, so the same port each time finds them again.
USUAL_PORT = 8055


class _Files(SimpleHTTPRequestHandler):
    def guess_type(self, path: Any) -> str:
        # Windows may have scripts down as plain text, which a browser will not run.
        return "text/javascript" if str(path).endswith(".js") else super().guess_type(path)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line each."""


class _Server(ThreadingHTTPServer):
    # On Windows this would let a second server share a port that is taken.
    allow_reuse_address = sys.platform != "win32"


def server(folder: Path, port: int = USUAL_PORT) -> ThreadingHTTPServer:
    """On another port if that one is taken."""
    handler = partial(_Files, directory=str(folder))
    try:
        return _Server(("127.0.0.1", port), handler)
    except OSError:
        return _Server(("127.0.0.1", 0), handler)

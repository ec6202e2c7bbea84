"""Web servers on loopback."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *parts):
        pass


class Bare(Quiet):
    """Knows as little as a static host may: no media type for WebAssembly or `.mjs`."""

    def guess_type(self, path):
        known = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
        return known.get(str(path).rpartition(".")[2], "application/octet-stream")


@contextmanager
def hosted(folder, handler=Bare):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()

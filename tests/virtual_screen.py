"""An X screen for programs that cannot do without one."""

import subprocess
from contextlib import contextmanager


@contextmanager
def virtual_screen():
    """Gives the value for `DISPLAY`."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()

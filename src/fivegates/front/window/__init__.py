"""The pygame-ce back end of the pixel presenter."""

import os

# pygame would greet standard output when it is first imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

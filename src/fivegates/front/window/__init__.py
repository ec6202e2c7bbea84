"""The pygame-ce back end of the pixel presenter."""

import os

# pygame would greet standard output when it is first imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# Windows would otherwise stretch the window by its own factor, and blur the pixels.
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")

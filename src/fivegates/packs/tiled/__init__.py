"""Maps made in Tiled.

`reading.read_map` gives a `model.TiledMap`, which knows no scene. From that, `marks` makes a text
grid, `collision` finds the cells that block the way, and `painting` makes the window's scenery.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

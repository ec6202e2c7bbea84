"""How large a pack may be. docs/packs.md lists these, with the map limit of `kernel.content`."""

from fivegates.art import frames
from fivegates.kernel.content import LARGEST_SIDE

MIB = 1024 * 1024

FILES = 2000
TEXT_FILE = 2 * MIB
"""A TOML file or a name list."""
CATALOG = 4 * MIB
"""A `.po` file."""
OTHER_FILE = 16 * MIB
"""A PNG, a recording, or a file of Tiled's."""
ALL_FILES = 64 * MIB
"""All that is read from one pack, unpacked."""
CONTENT = 12 * MIB
"""What a pack adds to a save, with its maps turned into text."""
NESTING = 24
SHEET_SIDE = 2048
FRAME = frames.LARGEST
PIXELS = 16_000_000
"""In all of a pack's frames, and the tiles that its maps use."""
FORMAT_1_PIXELS = 4_000_000
"""Its frames become text in every save."""
LAYERS = 32
MAP_CELLS = LAYERS * LARGEST_SIDE**2
"""Of a Tiled map: in its compressed layers, and again under its shapes."""
MAP_IMAGE_PIXELS = 4096 * 4096 * 2
"""In the image files of a Tiled map, used or not."""
LISTED_FAULTS = 200

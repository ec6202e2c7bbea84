"""How large a pack may be. docs/packs.md lists these, with the map limit of `kernel.content`."""

MIB = 1024 * 1024

FILES = 2000
TEXT_FILE = 2 * MIB
"""A TOML file or a name list."""
OTHER_FILE = 16 * MIB
"""A PNG, or a file of Tiled's."""
ALL_FILES = 64 * MIB
"""All that is read from one pack, unpacked."""
CONTENT = 12 * MIB
"""What a pack adds to a save, with its pictures and maps turned into text."""
NESTING = 24
SHEET_SIDE = 2048
FRAME = (320, 180)
PIXELS = 4_000_000
"""In all of a pack's frames."""
LISTED_FAULTS = 200

"""What many parts of a Tiled file have: labels, colours and images."""

import re
from typing import Any

from fivegates.packs.tiled import formats
from fivegates.packs.tiled.model import ImageFile, Rgba


def labels(given: formats.Labels) -> dict[str, Any]:
    """The fields of a `Labelled`."""
    pairs = given.properties
    named = pairs if isinstance(pairs, dict) else {it.name: it.value for it in pairs}
    # Of anything else, `type` says what part of the format it is.
    classed = isinstance(given, formats.Object | formats.Tile)
    return {
        "name": given.name.strip(),
        "class_name": (given.class_name or (given.type if classed else "")).strip(),
        "properties": {name.strip().lower(): value for name, value in named.items()},
    }


def colour(written: str) -> Rgba | None:
    """Tiled puts any alpha first."""
    if not (found := re.fullmatch(r"#?((?:[0-9a-fA-F]{2}){3,4})", written)):
        return None
    alpha, red, green, blue = bytes.fromhex(found[1].rjust(8, "f"))
    return red, green, blue, alpha


def image_file(given: formats.Layer | formats.Tile | formats.Tileset, by: str) -> ImageFile | None:
    return ImageFile(given.image, by, colour(given.transparentcolor)) if given.image else None


def is_true(value: object) -> bool:
    """Properties were all text before they had types."""
    return str(value).strip().lower() not in ("", "false", "no", "0", "0.0")

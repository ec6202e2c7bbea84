"""An asset is a pack's picture, map, sound or translation. Content and saves hold only its name.

The name comes from the bytes, so equal assets are stored once and no name ever changes its meaning.
"""

import re
from collections.abc import Callable
from hashlib import blake2b

FRAMES, SCENERY, CATALOG = "frames", "scenery", "po"
AUDIO = ("ogg", "mp3", "wav")

ReadAsset = Callable[[str], bytes | None]
"""Gives None for an asset that is gone."""

_NAME = re.compile(r"asset-[0-9a-f]{24}\.([a-z0-9]{2,8})")


def name_of(data: bytes, kind: str) -> str:
    return f"asset-{blake2b(data, digest_size=12).hexdigest()}.{kind}"


def kind_of(text: str) -> str:
    """Empty if the text is not an asset's name."""
    return found[1] if (found := _NAME.fullmatch(text)) else ""


def no_assets(name: str) -> None:
    return None

"""What the release offers: its options and its content."""

from typing import Any

import fivegates
from fivegates.packs.tweaks import as_tree


def options(game: str) -> dict[str, Any]:
    return {it.name: it.to_dict() for it in fivegates.load(game).options}


def tree(game: str) -> dict[str, Any]:
    """All that a pack or a tweak can address, defaults included."""
    return as_tree(fivegates.load(game))

"""Gathers the assets that are made of a pack's files, and holds them to the limit of pixels."""

from fivegates.kernel.assets import name_of
from fivegates.packs import limits
from fivegates.packs.storage import PackStorage, PackTooLarge


class Collector:
    def __init__(self, storage: PackStorage) -> None:
        self.storage = storage
        self.makes_assets = True
        """If not, as in format 1, sprites become text and a Tiled map leaves its pictures."""
        self.assets: dict[str, bytes] = {}
        """Those of the source that is being read."""
        self._pixels = 0

    def count_pixels(self, pixels: int) -> None:
        self._pixels += pixels
        most = limits.PIXELS if self.makes_assets else limits.FORMAT_1_PIXELS
        if self._pixels > most:
            raise PackTooLarge(f"{self.storage.path} is over the limit of {most:,} pixels of art.")

    def add_asset(self, data: bytes, kind: str) -> str:
        """Gives its name."""
        self.assets[name := name_of(data, kind)] = data
        return name

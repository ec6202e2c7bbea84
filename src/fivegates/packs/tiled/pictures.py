"""Cuts the tiles of a Tiled map out of its image files."""

import pygame

from fivegates.packs import limits, png
from fivegates.packs.storage import PackStorage
from fivegates.packs.tiled.allowance import Allowance
from fivegates.packs.tiled.model import ImageFile, Tile


class Pictures:
    def __init__(self, storage: PackStorage) -> None:
        self._storage = storage
        self.passed_over: list[str] = []
        """Image files that are not drawn, since they are no PNG files."""
        self._loaded: dict[ImageFile, pygame.Surface | None] = {}
        self._allowance = Allowance(
            limits.MAP_IMAGE_PIXELS,
            f"its images are over the limit of {limits.MAP_IMAGE_PIXELS:,} pixels in all.",
        )

    def of_tile(self, tile: Tile) -> pygame.Surface | None:
        """None for a tile that its tileset no longer has."""
        tileset, file = tile.tileset, tile.image or tile.tileset.image
        if not (file and all(tile.size) and (image := self.whole(file))):
            return None
        if tile.image:
            box = image.get_rect().clip(tile.corner, tile.size)
        else:
            (width, height), margin, gap = tile.size, tileset.margin, tileset.spacing
            # Like Tiled, go by the image as it is now, not by the counts in the file.
            columns = max(1, (image.width - margin + gap) // (width + gap))
            row, column = divmod(tile.id, columns)
            left, top = margin + column * (width + gap), margin + row * (height + gap)
            if left + width > image.width or top + height > image.height:
                return None
            box = pygame.Rect(left, top, width, height)
        return image.subsurface(box) if box else None

    def whole(self, file: ImageFile) -> pygame.Surface | None:
        if file not in self._loaded:
            self._loaded[file] = self._load(file)
        return self._loaded[file]

    def _load(self, file: ImageFile) -> pygame.Surface | None:
        name = self._storage.find(file.path, file.beside)
        if not png.is_png(data := self._storage.read(name)):
            self.passed_over.append(name)
            return None
        width, height = png.size_of(name, data)
        self._allowance.spend(width * height)
        image = pygame.image.frombytes(png.pixels_of(name, data), (width, height), "RGBA")
        if file.clear:
            found = pygame.mask.from_threshold(image, file.clear, (1, 1, 1, 255))
            found.to_surface(image, setcolor=(0, 0, 0, 0), unsetcolor=None)
        return image

"""Carries out drawing operations on pygame surfaces. It needs no display."""

from collections.abc import Callable, Iterable
from functools import cache

import pygame

from fivegates.front.pixel.ops import CANVAS, HEIGHT, WIDTH, Op

# Fonts that cover many scripts, on Linux, Windows and macOS.
_FAMILIES = (
    "notosanscjksc", "notosanscjkjp", "microsoftyahei", "yugothic", "malgungothic", "pingfangsc",
    "hiraginosans", "arialunicodems", "wenquanyimicrohei", "droidsansfallback", "dejavusans",
    "notosans", "segoeui", "nirmalaui", "segoeuisymbol", "freesans", "unifont",
)  # fmt: skip


class Surfaces:
    def __init__(self) -> None:
        self.canvas = self._target = pygame.Surface((WIDTH, HEIGHT), depth=32)
        self._images = {CANVAS: self.canvas}

    def perform(self, ops: Iterable[Op], other: Callable[[Op], None] | None = None) -> None:
        """`other` is given the operations that are not about drawing."""
        images = self._images
        for op in ops:
            if op[0] == "draw":
                _, key, x, y, alpha = op
                if alpha == 255:
                    self._target.blit(images[key], (x, y))
                else:
                    images[key].set_alpha(alpha)
                    self._target.blit(images[key], (x, y))
                    images[key].set_alpha(255)
            elif handler := getattr(self, f"_on_{op[0]}", None):
                handler(*op[1:])
            elif other:
                other(op)

    def _on_image(self, key: int, width: int, height: int, scale: int, rgba: bytes) -> None:
        # Blits are quickest between surfaces with the same order of channels.
        given = pygame.image.frombuffer(rgba, (width, height), "RGBA")
        image = given.convert(pygame.Surface((1, 1), pygame.SRCALPHA, 32))
        self._images[key] = pygame.transform.scale_by(image, scale) if scale > 1 else image

    def _on_blank(self, key: int, width: int, height: int, opaque: int) -> None:
        self._images[key] = pygame.Surface((width, height), 0 if opaque else pygame.SRCALPHA, 32)

    def _on_drop(self, key: int) -> None:
        del self._images[key]

    def _on_target(self, key: int) -> None:
        self._target.set_clip(None)
        self._target = self._images[key]

    def _on_clip(self, x: int, y: int, width: int, height: int) -> None:
        self._target.set_clip((x, y, width, height))

    def _on_fill(self, x: int, y: int, width: int, height: int, colour: int, alpha: int) -> None:
        box = self._target.get_clip().clip(x, y, width, height)
        if alpha == 255:
            self._target.fill(_rgb(colour), box)
        elif box:
            wash = pygame.Surface(box.size, pygame.SRCALPHA, 32)
            wash.fill((*_rgb(colour), alpha))
            self._target.blit(wash, box)

    def _on_write(self, text: str, x: int, y: int, width: int, height: int, colour: int) -> None:
        font = _font_for(text, height)
        if font.size(text)[0] == 0:
            return
        image = font.render(text, True, _rgb(colour))
        if image.get_width() > width:
            image = pygame.transform.smoothscale(image, (width, image.get_height()))
        baseline = y + height * 5 // 6
        self._target.blit(
            image, (x + (width - image.get_width()) // 2, baseline - font.get_ascent())
        )


def _rgb(colour: int) -> tuple[int, int, int]:
    return colour >> 16, colour >> 8 & 255, colour & 255


def _font_for(text: str, height: int) -> pygame.font.Font:
    """The first of the system's fonts that has most of the text's characters."""
    return max(_fonts(height), key=lambda font: sum(_has(font, char) for char in text))


@cache
def _has(font: pygame.font.Font, char: str) -> bool:
    """A font draws the same box for everything that it lacks, such as this non-character."""

    def drawn(text: str) -> bytes:
        blank = font.size(text)[0] == 0
        return b"" if blank else pygame.image.tobytes(font.render(text, True, "white"), "RGBA")

    return drawn(char) != drawn("\ufdd0")


@cache
def _fonts(height: int) -> list[pygame.font.Font]:
    pygame.font.init()
    files = filter(None, map(pygame.font.match_font, _FAMILIES))
    own = pygame.font.Font(None, height * 4 // 3)
    return [*(pygame.font.Font(file, height * 11 // 12) for file in files), own]

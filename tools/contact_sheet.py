"""Writes labelled contact sheets of the sprites, the pictures and the font, to judge them by eye.

Usage: python tools/contact_sheet.py [FOLDER]    (build/art by default)
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import pygame

from fivegates.art import font
from fivegates.art.library import CLEAR, Grid, Library

PAGE_WIDTH = 1400
GAP = 12
SPECIMEN = """\
The quick brown fox jumps over the lazy dog. SPHINX OF BLACK QUARTZ, JUDGE MY VOW!
▶ Attack (75%)   ♥ 18/20   ★ Level 3   Gold: 1,460   [Esc] Back   ← ↑ → ↓ Move   Il1| O0 rn m
“You’ll need a key,” said the warden — and vanished… 2 × 6 − 4 ≥ 8 ✓
Voix ambiguë d’un cœur qui, au zéphyr, préfère les jattes de kiwis.
Zwölf Boxkämpfer jagen Viktor quer über den großen Sylter Deich. ¿Qué añadió el pingüino?
Příliš žluťoučký kůň úpěl ďábelské ódy. Pchnąć w tę łódź jeża lub ośm skrzyń fig.
Árvíztűrő tükörfúrógép. Pijamalı hasta yağız şoföre çabucak güvendi. Blåbærsyltetøy."""

library = Library()


def picture(grid: Grid, scale: int = 1) -> pygame.Surface:
    surface = pygame.Surface((len(grid[0]), len(grid)), pygame.SRCALPHA)
    for y, row in enumerate(grid):
        for x, mark in enumerate(row):
            if mark != CLEAR:
                surface.set_at((x, y), library.marks[mark])
    return pygame.transform.scale_by(surface, scale)


def lettering(text: str) -> pygame.Surface:
    glyphs = [font.glyph(char) or font.glyph("?") or () for char in text]
    return picture(tuple(map("".join, zip(*glyphs, strict=True))), 2)


def flow(parts: Sequence[pygame.Surface], gap: int, width: int = PAGE_WIDTH) -> pygame.Surface:
    """Sets surfaces out in rows, like words on a page."""
    places = []
    x = y = bottom = 0
    for part in parts:
        if x and x + part.get_width() > width:
            x, y = 0, bottom + gap
        places.append(part.get_rect(topleft=(x, y)))
        x, bottom = places[-1].right + gap, max(bottom, places[-1].bottom)
    surface = pygame.Surface(places[0].unionall(places).size, pygame.SRCALPHA)
    surface.blits(list(zip(parts, places, strict=True)))
    return surface


def labelled(label: str, surface: pygame.Surface) -> pygame.Surface:
    return flow([lettering(label), surface], gap=2, width=0)


def card(key: str) -> pygame.Surface:
    scale = 2 if key.startswith("pictures/") else 4
    poses = [
        labelled(pose, flow([picture(frame, scale) for frame in frames], gap=4))
        for pose, frames in (library.sprite(key) or {}).items()
    ]
    return framed(labelled(key, flow(poses, GAP)), "dusk")


def framed(content: pygame.Surface, colour: str) -> pygame.Surface:
    surface = pygame.Surface(content.get_rect().inflate(GAP, GAP).size)
    surface.fill(library.colours[colour])
    surface.blit(content, (GAP // 2, GAP // 2))
    return surface


def font_sheet() -> pygame.Surface:
    every = " ".join(char for char in map(chr, range(0x21, 0x2800)) if font.glyph(char))
    lines = font.wrap(f"{SPECIMEN}\n{every}", 640)
    return flow([lettering(line) for line in lines], gap=0, width=0)


def main(folder: Path) -> None:
    cards = defaultdict(list)
    for key in library.keys():  # noqa: SIM118 (a Library is not a dict)
        cards[key.partition("/")[0]].append(card(key))
    pages = {sheet: flow(parts, GAP) for sheet, parts in cards.items()} | {"font": font_sheet()}
    folder.mkdir(parents=True, exist_ok=True)
    for name, page in pages.items():
        pygame.image.save(framed(page, "night"), folder / f"{name}.png")
        print(folder / f"{name}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "build/art"))

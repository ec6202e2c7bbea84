"""Marked tiles on a map: ground to get off, ground that is overgrown, and the sweep of a blow."""

import math
from collections.abc import Sequence

from fivegates.front.box import Box
from fivegates.front.pixel import sprites
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.theme import Look
from fivegates.kernel.view import Figure, Map, Spot, Zone

_WASH, _FAINT = 44, 14
_CORNER = 7  # Of a haze, in a tile's pixels.


def draw(canvas: Canvas, zone: Zone, ground: Box, size: int, facing: str) -> None:
    """`size` is a tile's. `facing` is the player's, which a sweep follows."""
    if not zone.tiles:
        return
    look = sprites.look(canvas, zone.look)
    first_x, first_y = (min(axis) for axis in zip(*zone.tiles, strict=True))
    tiles = frozenset((x - first_x, y - first_y) for x, y in zone.tiles)
    wide, tall = (max(axis) + 1 for axis in zip(*tiles, strict=True))
    poses = sprites.poses(canvas, look.sprite) if look.sprite else {}
    if "sweep" in poses:
        grid = poses["sweep"][0]
        along, athwart = (tall, wide) if facing in ("north", "south") else (wide, tall)
        tile = (TILE * max(1, len(grid[0]) // along), TILE * max(1, len(grid) // athwart))
        image = sprites.image(canvas, look.sprite, "sweep", 0, size, facing, tile=tile)
    else:
        paint = _overgrow if "variants" in poses else _haze if "source" in poses else _fence
        key = (tiles, look.colour, look.sprite, size)
        image = canvas.layer(
            key, wide * size, tall * size, lambda: paint(canvas, look, tiles, size)
        )
    canvas.draw(image, ground.x + first_x * size, ground.y + first_y * size)


def draw_sources(
    canvas: Canvas, stage: Map, figures: Sequence[Figure], ground: Box, size: int
) -> None:
    """The sign over each foe that a haze spreads from: the one at rest nearest to its middle."""
    for zone in stage.zones:
        key = sprites.look(canvas, zone.look).sprite
        if not key or "source" not in sprites.poses(canvas, key):
            continue
        resting = (it for it in figures if it.side == "foe" and it.pose == "idle")
        spots = {(round(it.x / stage.unit), round(it.y / stage.unit)) for it in resting}
        if inside := spots.intersection(zone.tiles):
            _, (x, y) = min((max(math.dist(it, to) for to in zone.tiles), it) for it in inside)
            image = _tile(canvas, key, "source", size)
            canvas.draw(image, ground.x + x * size + size * 3 // 4, ground.y + (y - 1) * size)


def _tile(canvas: Canvas, key: str, pose: str, size: int, variant: int = 0) -> Image:
    return sprites.image(canvas, key, pose, variant, size, tile=(TILE * TILE, TILE * TILE))


def _haze(canvas: Canvas, look: Look, tiles: frozenset[Spot], size: int) -> None:
    """A soft tint with round corners, which still shows just which tiles it covers."""
    corner = _CORNER * size / TILE
    for x, y in tiles:
        for row in range(size):
            down = -1 if row < size // 2 else 1
            into = max(0.0, corner - min(row, size - 1 - row) - 0.5)
            cut = round(corner - math.sqrt(corner**2 - into**2)) * ((x, y + down) not in tiles)
            west, east = (cut * ((x + right, y) not in tiles) for right in (-1, 1))
            strip = (x * size + west, y * size + row, size - west - east, 1)
            canvas.fill(strip, look.colour, _WASH)


def _overgrow(canvas: Canvas, look: Look, tiles: frozenset[Spot], size: int) -> None:
    for x, y in tiles:
        image = _tile(canvas, look.sprite, "variants", size, sprites.scattered(x, y) % 8)
        canvas.draw(image, x * size, y * size)


def _fence(canvas: Canvas, look: Look, tiles: frozenset[Spot], size: int) -> None:
    """A wash that deepens towards a bright edge, so that it is plain which side is inside."""
    line = -(-size // TILE)
    for x, y in tiles:
        canvas.fill((x * size, y * size, size, size), look.colour, _WASH if look.sprite else _FAINT)
        if look.sprite:
            canvas.draw(_tile(canvas, look.sprite, "idle", size), x * size, y * size, 190)
        for right, down in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            if (x + right, y + down) in tiles:
                continue
            for depth, alpha in ((4 * line, 50), (2 * line, 60), (line, 255)):
                left = x * size + (right > 0) * (size - depth)
                top = y * size + (down > 0) * (size - depth)
                side = (left, top, depth if right else size, depth if down else size)
                canvas.fill(side, look.colour, alpha)
    if look.sprite and "middle" in sprites.poses(canvas, look.sprite):
        _, (x, y) = min((sum(math.dist(it, to) for to in tiles), it) for it in tiles)
        sign = sprites.image(canvas, look.sprite, "middle", scale=line)
        canvas.draw(sign, *Box(x * size, y * size, size, size).centred(sign.w, sign.h)[:2])

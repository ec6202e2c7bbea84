"""Marked tiles on a map: ground to get off, ground that is overgrown, and the sweep of a blow."""

import math
from collections.abc import Sequence

from fivegates.front.box import Box
from fivegates.front.pixel import sprites
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.theme import Look
from fivegates.kernel.view import Figure, Map, Spot, Zone

_WASH, _STRIPE = 44, 84
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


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
    """A tint inside a dashed line, with the sign of its source strewn over it."""
    line, dash, sign = -(-size // TILE), size // 4, _tile(canvas, look.sprite, "source", size // 2)
    for x, y in tiles:
        tile = Box(x * size, y * size, size, size)
        canvas.fill(tile, look.colour, _WASH)
        if (x + y) % 2:
            canvas.draw(sign, *tile.centred(sign.w, sign.h)[:2], 130)
        for right, down in (it for it in _SIDES if (x + it[0], y + it[1]) not in tiles):
            left, top = tile.x + (right > 0) * (size - line), tile.y + (down > 0) * (size - line)
            for along in (dash // 2, size // 2 + dash // 2):
                box = (left, top + along, line, dash) if right else (left + along, top, dash, line)
                canvas.fill(box, look.colour)


def _stripes(canvas: Canvas, colour: str, size: int) -> Image:
    if found := canvas.find(key := ("stripes", colour, size)):
        return found
    inks, half = (canvas.rgba(colour, _STRIPE), bytes(4)), size // 2
    pixels = (inks[(x + y) % half >= half // 2] for y in range(size) for x in range(size))
    return canvas.from_pixels(key, size, b"".join(pixels), 1)


def _overgrow(canvas: Canvas, look: Look, tiles: frozenset[Spot], size: int) -> None:
    for x, y in tiles:
        image = _tile(canvas, look.sprite, "variants", size, sprites.scattered(x, y) % 8)
        canvas.draw(image, x * size, y * size)


def _fence(canvas: Canvas, look: Look, tiles: frozenset[Spot], size: int) -> None:
    """A wash that deepens towards a bright edge, so that it is plain which side is inside."""
    line = -(-size // TILE)
    for x, y in tiles:
        canvas.fill((x * size, y * size, size, size), look.colour, _WASH)
        if look.sprite:
            canvas.draw(_tile(canvas, look.sprite, "idle", size), x * size, y * size, 190)
        else:
            canvas.draw(_stripes(canvas, look.colour, size), x * size, y * size)
        for right, down in _SIDES:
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

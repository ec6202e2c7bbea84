"""Marked tiles on a map: ground to get off, ground that is overgrown, and the sweep of a blow."""

import math
from collections.abc import Sequence

from fivegates.front.box import Box
from fivegates.front.pixel import sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.theme import Look
from fivegates.kernel.view import Figure, Map, Spot, Zone

_WASH, _FAINT = 44, 14
_CORNER = 7  # Of a haze, in a tile's pixels.


def draw(canvas: Canvas, zone: Zone, ground: Box, zoom: int, facing: str) -> None:
    """`facing` is the player's, which a sweep follows."""
    if not zone.tiles:
        return
    look, size = sprites.look(canvas, zone.look), TILE * zoom
    first_x, first_y = (min(axis) for axis in zip(*zone.tiles, strict=True))
    tiles = frozenset((x - first_x, y - first_y) for x, y in zone.tiles)
    wide, tall = (max(axis) + 1 for axis in zip(*tiles, strict=True))
    poses = sprites.poses(canvas, look.sprite) if look.sprite else {}
    if "sweep" in poses:
        grid = poses["sweep"][0]
        along, athwart = (tall, wide) if facing in ("north", "south") else (wide, tall)
        tile = (max(1, len(grid[0]) // along), max(1, len(grid) // athwart))
        image = sprites.image(canvas, look.sprite, "sweep", 0, zoom, facing, tile=tile)
    else:
        paint = _overgrow if "variants" in poses else _haze if "source" in poses else _fence
        key = (tiles, look.colour, look.sprite, zoom)
        image = canvas.layer(
            key, wide * size, tall * size, lambda: paint(canvas, look, tiles, zoom)
        )
    canvas.draw(image, ground.x + first_x * size, ground.y + first_y * size)


def draw_sources(
    canvas: Canvas, stage: Map, figures: Sequence[Figure], ground: Box, zoom: int
) -> None:
    """The sign over each foe that a haze spreads from: the one at rest nearest to its middle."""
    size = TILE * zoom
    for zone in stage.zones:
        key = sprites.look(canvas, zone.look).sprite
        if not key or "source" not in sprites.poses(canvas, key):
            continue
        resting = (it for it in figures if it.side == "foe" and it.pose == "idle")
        spots = {(round(it.x / stage.unit), round(it.y / stage.unit)) for it in resting}
        if inside := spots.intersection(zone.tiles):
            _, (x, y) = min((max(math.dist(it, to) for to in zone.tiles), it) for it in inside)
            image = sprites.image(canvas, key, "source", scale=zoom)
            canvas.draw(image, ground.x + (x + 1) * size - image.w, ground.y + y * size - 2 * zoom)


def _haze(canvas: Canvas, look: Look, tiles: frozenset[Spot], zoom: int) -> None:
    """A soft tint with round corners, which still shows just which tiles it covers."""
    for x, y in tiles:
        for row in range(TILE):
            down = -1 if row < TILE // 2 else 1
            into = max(0.0, _CORNER - min(row, TILE - 1 - row) - 0.5)
            cut = round(_CORNER - math.sqrt(_CORNER**2 - into**2)) * ((x, y + down) not in tiles)
            west, east = (cut * ((x + right, y) not in tiles) for right in (-1, 1))
            strip = (x * TILE + west, y * TILE + row, TILE - west - east, 1)
            canvas.fill(Box(*(it * zoom for it in strip)), look.colour, _WASH)


def _overgrow(canvas: Canvas, look: Look, tiles: frozenset[Spot], zoom: int) -> None:
    for x, y in tiles:
        image = sprites.image(canvas, look.sprite, "variants", sprites.scattered(x, y) % 8, zoom)
        canvas.draw(image, x * TILE * zoom, y * TILE * zoom)


def _fence(canvas: Canvas, look: Look, tiles: frozenset[Spot], zoom: int) -> None:
    """A wash that deepens towards a bright edge, so that it is plain which side is inside."""
    size = TILE * zoom
    for x, y in tiles:
        canvas.fill((x * size, y * size, size, size), look.colour, _WASH if look.sprite else _FAINT)
        if look.sprite:
            canvas.draw(sprites.image(canvas, look.sprite, scale=zoom), x * size, y * size, 170)
        for right, down in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            if (x + right, y + down) in tiles:
                continue
            for depth, alpha in ((4 * zoom, 50), (2 * zoom, 60), (zoom, 255)):
                left = x * size + (right > 0) * (size - depth)
                top = y * size + (down > 0) * (size - depth)
                side = (left, top, depth if right else size, depth if down else size)
                canvas.fill(side, look.colour, alpha)

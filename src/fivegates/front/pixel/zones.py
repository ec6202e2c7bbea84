"""Marked tiles on a map: ground to get off, ground that is overgrown, and the sweep of a blow."""

import math
from collections.abc import Sequence
from functools import lru_cache

from fivegates.art.library import CLEAR
from fivegates.front.box import Box
from fivegates.front.pixel import sprites
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.theme import Look
from fivegates.kernel.view import Figure, Map, Spot, Zone

_WASH, _STRIPE, _PATTERN, _INSIDE = 44, 36, 210, 200
_FILL = "\0"
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


def draw(canvas: Canvas, zone: Zone, ground: Box, size: int, facing: str) -> None:
    """`size` is a tile's. `facing` is the player's, which a sweep follows."""
    if not zone.tiles:
        return
    look = sprites.look(canvas, zone.look)
    poses = sprites.poses(canvas, look.sprite) if look.sprite else {}
    if "ring" in poses:
        (x, y), reach = _circle(zone.tiles)
        image = _disc(canvas, look.sprite, reach, size)
        left, top = ground.x + x * size, ground.y + y * size
        canvas.draw(image, left + (size - image.w) // 2, top + (size - image.h) // 2)
        return
    first_x, first_y = (min(axis) for axis in zip(*zone.tiles, strict=True))
    tiles = frozenset((x - first_x, y - first_y) for x, y in zone.tiles)
    wide, tall = (max(axis) + 1 for axis in zip(*tiles, strict=True))
    if "sweep" in poses:
        grid = poses["sweep"][0]
        along, athwart = (tall, wide) if facing in ("north", "south") else (wide, tall)
        tile = (TILE * max(1, len(grid[0]) // along), TILE * max(1, len(grid) // athwart))
        image = sprites.image(canvas, look.sprite, "sweep", 0, size, facing, tile=tile)
    else:
        paint = _overgrow if "variants" in poses else _fence
        key = (tiles, look.colour, look.sprite, size)
        image = canvas.layer(
            key, wide * size, tall * size, lambda: paint(canvas, look, tiles, size)
        )
    canvas.draw(image, ground.x + first_x * size, ground.y + first_y * size)


def draw_sources(
    canvas: Canvas, stage: Map, figures: Sequence[Figure], ground: Box, size: int
) -> None:
    """The sign over each foe that a zone spreads from: the one at rest nearest to its middle."""
    for zone in stage.zones:
        key = sprites.look(canvas, zone.look).sprite
        if not key or "source" not in sprites.poses(canvas, key):
            continue
        resting = (it for it in figures if it.side == "foe" and it.pose == "idle")
        spots = {(round(it.x / stage.unit), round(it.y / stage.unit)) for it in resting}
        if inside := spots.intersection(zone.tiles):
            middle, _ = _circle(zone.tiles)
            _, (x, y) = min((math.dist(it, middle), it) for it in inside)
            image = _tile(canvas, key, "source", size)
            canvas.draw(image, ground.x + x * size + size * 3 // 4, ground.y + (y - 1) * size)


def draw_signs(canvas: Canvas, stage: Map, ground: Box, size: int, bodies: Sequence[Box]) -> None:
    """Each zone's sign, as near to its middle as it can be without lying on anyone."""
    for zone in stage.zones:
        key = sprites.look(canvas, zone.look).sprite
        if not key or "middle" not in sprites.poses(canvas, key):
            continue
        sign = sprites.image(canvas, key, "middle", scale=-(-size // TILE))
        for x, y in _from_middle(zone.tiles):
            box = Box(ground.x + x * size, ground.y + y * size, size, size).centred(sign.w, sign.h)
            if not any(map(box.overlap, bodies)):
                canvas.draw(sign, box.x, box.y)
                break


@lru_cache(maxsize=16)
def _from_middle(tiles: tuple[Spot, ...]) -> list[Spot]:
    return sorted(tiles, key=lambda it: sum(math.dist(it, to) for to in tiles))


def _tile(canvas: Canvas, key: str, pose: str, size: int, variant: int = 0) -> Image:
    return sprites.image(canvas, key, pose, variant, size, tile=(TILE * TILE, TILE * TILE))


def glowing_boxes(canvas: Canvas, stage: Map, ground: Box, size: int) -> list[Box]:
    """The tiles that warn of danger in the dark, which words should keep off."""
    return [
        Box(ground.x + x * size, ground.y + y * size, size, size)
        for zone in stage.zones
        if sprites.look(canvas, zone.look).glow
        for x, y in zone.tiles
    ]


def middles(canvas: Canvas, stage: Map) -> list[Spot]:
    """Of the round zones."""
    keys = ((it, sprites.look(canvas, it.look).sprite) for it in stage.zones if it.tiles)
    return [
        _circle(it.tiles)[0] for it, key in keys if key and "ring" in sprites.poses(canvas, key)
    ]


@lru_cache(maxsize=64)
def _circle(tiles: tuple[Spot, ...]) -> tuple[Spot, float]:
    """The tile from which the furthest is nearest, and how far that is."""
    reach, middle = min((max(math.dist(it, to) for to in tiles), it) for it in tiles)
    return middle, reach


def _disc(canvas: Canvas, key: str, reach: float, size: int) -> Image:
    """The sprite's `ring`, bent round a whole number of times. Its last row fills the inside."""
    scale = max(1, size // TILE)
    radius = round((reach + 0.5) * size / scale)
    if found := canvas.find(name := ("disc", key, radius, scale)):
        return found
    *band, inside = sprites.frames(canvas, key, "ring")[0]
    wide, span = len(inside), range(-radius, radius)
    around = wide * max(1, round(math.tau * radius / wide))

    def mark(x: float, y: float) -> str:
        depth = math.floor(radius - math.hypot(x, y))
        if not 0 <= depth < len(band):
            return CLEAR if depth < 0 else _FILL
        return band[depth][math.floor(math.atan2(y, x) / math.tau * around) % wide]

    rgb = canvas.library.marks.get(inside[0])
    inks = sprites.recoloured(canvas, ()) | {_FILL: bytes((*rgb, _INSIDE)) if rgb else bytes(4)}
    grid = tuple("".join(mark(x + 0.5, y + 0.5) for x in span) for y in span)
    return canvas.from_grid(name, grid, scale, inks)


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
    line, colour = -(-size // TILE), look.colour
    edges = [(4 * line, colour, 50), (2 * line, colour, 60), (line, colour, 255)]
    if not look.sprite:
        # Its colour may be that of the ground, but no ground is both dark and white.
        edges = [(3 * line, colour, 90), (2 * line, "ink", 150), (line, "white", 255)]
    for x, y in tiles:
        canvas.fill((x * size, y * size, size, size), colour, _WASH if look.sprite else _WASH // 2)
        if look.sprite:
            canvas.draw(_tile(canvas, look.sprite, "idle", size), x * size, y * size, _PATTERN)
        else:
            canvas.draw(_stripes(canvas, look.colour, size), x * size, y * size)
        for right, down in _SIDES:
            if (x + right, y + down) in tiles:
                continue
            for depth, ink, alpha in edges:
                left = x * size + (right > 0) * (size - depth)
                top = y * size + (down > 0) * (size - depth)
                side = (left, top, depth if right else size, depth if down else size)
                canvas.fill(side, ink, alpha)

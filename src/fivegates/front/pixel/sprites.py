"""Images of the library's sprites: mirrored, enlarged and tinted as they are asked for."""

from typing import Literal

from fivegates.art.library import CLEAR, Grid, Sprite
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.kernel.theme import Look

TILE = 16
Tint = Literal["", "flash", "hurt", "fallen"]

_MISSING = "ui/unknown"


def look(canvas: Canvas, name: str) -> Look:
    return canvas.theme.looks.get(name) or Look()


def sprite_of(canvas: Canvas, name: str, big: bool = False) -> str:
    """The key of a look's sprite. A look with no sprite gets one that says so."""
    key = look(canvas, name).sprite
    if big and canvas.library.sprite(f"{key}_big"):
        return f"{key}_big"
    return key if canvas.library.sprite(key) else _MISSING


def poses(canvas: Canvas, key: str) -> Sprite:
    return canvas.library.sprite(key) or canvas.library.sprite(_MISSING) or {}


def frames(canvas: Canvas, key: str, pose: str = "idle") -> tuple[Grid, ...]:
    known = poses(canvas, key)
    return known.get(pose) or known.get("idle") or next(iter(known.values()))


def image(
    canvas: Canvas,
    key: str,
    pose: str = "idle",
    frame: int = 0,
    scale: int = 1,
    facing: str = "east",
    tint: Tint = "",
    squat: bool = False,
) -> Image:
    """Sprites face east; north and south turn them on their side. `squat` is a breath out."""
    name = (key, pose, frame, scale, facing, tint, squat)
    if found := canvas.find(name):
        return found
    every = frames(canvas, key, pose)
    grid = every[frame % len(every)]
    if squat:
        waist = len(grid) * 2 // 3
        grid = (CLEAR * len(grid[0]), *grid[:waist], *grid[waist + 1 :])
    if facing in ("west", "north"):
        grid = tuple(row[::-1] for row in grid)
    if facing in ("north", "south"):
        grid = tuple(map("".join, zip(*grid, strict=True)))
    return canvas.from_grid(name, grid, scale, _tinted(canvas, tint) if tint else None)


def icon(canvas: Canvas, name: str, x: int, y: int, alpha: int = 255) -> None:
    """Draws a look in a box of one tile, thinning out a larger sprite until it fits."""
    found = canvas.find(("icon", name))
    if found is None:
        grid = frames(canvas, sprite_of(canvas, name))[0]
        step = -(-max(len(grid), len(grid[0])) // TILE)
        found = canvas.from_grid(("icon", name), tuple(row[::step] for row in grid[::step]))
    canvas.draw(found, x + (TILE - found.w) // 2, y + (TILE - found.h) // 2, alpha)


def shadow(canvas: Canvas, width: int, scale: int) -> Image:
    """An oval for under the feet of a sprite `width` of its own pixels wide."""
    key = ("shadow", width, scale)
    if found := canvas.find(key):
        return found
    across, down = max(2, width * 3 // 4), min(7, 2 + width // 8)
    grid = tuple(
        "".join(
            "#" if ((2 * x + 1) / across - 1) ** 2 + ((2 * y + 1) / down - 1) ** 2 <= 1 else CLEAR
            for x in range(across)
        )
        for y in range(down)
    )
    return canvas.from_grid(key, grid, scale, {"#": canvas.rgba("ink", 96)})


def _tinted(canvas: Canvas, tint: Tint) -> dict[str, bytes]:
    inks = {}
    for mark, (red, green, blue) in canvas.library.marks.items():
        light = (3 * red + 6 * green + blue) // 10
        if tint == "flash":
            rgb = (255, 255, 255)
        elif tint == "hurt":
            rgb = (min(255, 40 + 2 * light), light * 2 // 5, light // 3)
        else:
            rgb = (light * 3 // 5, light * 3 // 5, 16 + light * 2 // 3)
        inks[mark] = bytes((*rgb, 255))
    return inks

"""Images of the library's sprites: mirrored, enlarged and tinted as they are asked for."""

from collections.abc import Iterable
from typing import Literal

from fivegates.art.library import CLEAR, UNKNOWN, Grid, Sprite
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.kernel.theme import Dressing, Look
from fivegates.kernel.view import Map, View

TILE = 16
FINE = 24  # Pixels to a tile, in art for a map that is seen three times its size.
SHINE = 96  # The alpha of the pose `shine`, which is light laid over a picture.
Tint = Literal["", "flash", "hurt", "fallen", "ally"]

_ALLYS_RIM = "Y"
_UNDRESSED = Dressing()


def look(canvas: Canvas, name: str) -> Look:
    return canvas.theme.looks.get(name) or Look()


def dressing(canvas: Canvas, view: View, stage: Map) -> Dressing:
    return canvas.theme.maps.get(stage.id) or canvas.theme.maps.get(view.scene) or _UNDRESSED


def scattered(x: int, y: int) -> int:
    """A number below 65,536 that looks random and is fixed by position."""
    return (x * 73856093 ^ y * 19349663) * 2654435761 >> 17 & 0xFFFF


def sprite_of(canvas: Canvas, name: str, big: bool = False) -> str:
    """The key of a look's sprite. A look with no sprite gets one that says so."""
    key = look(canvas, name).sprite
    if big and canvas.library.sprite(f"{key}_big"):
        return f"{key}_big"
    return key if canvas.library.sprite(key) else UNKNOWN


def dressed(canvas: Canvas, dressing: Dressing, name: str) -> str:
    """A look's sprite on a map. A pack's own art is not replaced by the game's dressing."""
    key = sprite_of(canvas, name)
    return key if key in canvas.theme.sprites else dressing.sprites.get(key, key)


def hides_own_art(canvas: Canvas, stage: Map, picture: str) -> bool:
    """Whether a built-in picture of a whole map would hide tiles that a pack has drawn."""
    own = canvas.theme.sprites
    redrawn = any(sprite_of(canvas, it) in own for it in stage.legend.values())
    return picture not in own and (redrawn or stage.scenery in canvas.theme.scenery)


def poses(canvas: Canvas, key: str) -> Sprite:
    return canvas.library.sprite(key) or canvas.library.sprite(UNKNOWN) or {}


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
    tile: tuple[int, int] = (TILE, TILE),
    recolour: tuple[tuple[str, str], ...] = (),
) -> Image:
    """Sprites face east; north and south turn them on their side. `squat` is a breath out.

    `tile` is how many of the sprite's own pixels are to fill one tile.
    """
    name = (key, pose, frame, scale, facing, tint, squat, tile, recolour)
    if found := canvas.find(name):
        return found
    every = frames(canvas, key, pose)
    grid = every[frame % len(every)]
    if tile != (TILE, TILE):
        columns, rows = (
            nearest(own, shown := max(1, own * TILE * scale // side), range(shown))
            for own, side in zip((len(grid[0]), len(grid)), tile, strict=True)
        )
        grid, scale = tuple("".join(grid[y][x] for x in columns) for y in rows), 1
    if squat:
        waist = len(grid) * 2 // 3
        grid = (CLEAR * len(grid[0]), *grid[:waist], *grid[waist + 1 :])
    if facing in ("west", "north"):
        grid = tuple(row[::-1] for row in grid)
    if facing in ("north", "south"):
        grid = tuple(map("".join, zip(*grid, strict=True)))
    if tint == "hurt":
        grid = _rimmed(grid, "R")
    elif tint == "ally":
        # One pixel of the canvas, however large the figure is.
        wide = ("".join(mark * scale for mark in row) for row in grid for _ in range(scale))
        grid, scale, tint = _rimmed(tuple(wide), _ALLYS_RIM), 1, ""
    if key in canvas.theme.sprites:
        recolour = ()  # A pack's own art keeps its colours under the game's dressing.
    inks = _tinted(canvas, tint) if tint else recoloured(canvas, recolour) if recolour else None
    return canvas.from_grid(name, grid, scale, inks)


def nearest(own: int, shown: int, wanted: range) -> list[int]:
    """Where `own` pixels are stretched to `shown`, the one that each of `wanted` comes from."""
    return [(2 * at + 1) * own // (2 * shown) for at in wanted]


def icon(canvas: Canvas, name: str, x: int, y: int, alpha: int = 255) -> None:
    """Draws a look in a box of one tile, thinning out a larger sprite until it fits."""
    found = thinned(canvas, sprite_of(canvas, name), TILE)
    canvas.draw(found, x + (TILE - found.w) // 2, y + (TILE - found.h) // 2, alpha)


def fitted(canvas: Canvas, key: str, size: int, most: int = 4) -> Image:
    """As large as fits in a square, by whole pixels, up to `most` times its own size."""
    grid = frames(canvas, key)[0]
    scale = min(most, size // max(len(grid), len(grid[0])))
    return image(canvas, key, scale=scale) if scale else thinned(canvas, key, size)


def thinned(canvas: Canvas, key: str, size: int) -> Image:
    if found := canvas.find(("icon", key, size)):
        return found
    grid = frames(canvas, key)[0]
    step = -(-max(len(grid), len(grid[0])) // size)
    return canvas.from_grid(("icon", key, size), tuple(row[::step] for row in grid[::step]))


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


def recoloured(canvas: Canvas, recolour: Iterable[tuple[str, str]]) -> dict[str, bytes]:
    colours = canvas.library.colours
    swaps = {colours.get(old): colours.get(new) for old, new in recolour}
    return {mark: bytes((*(swaps.get(it) or it), 255)) for mark, it in canvas.library.marks.items()}


def _rimmed(grid: Grid, rim: str) -> Grid:
    """With a rim outside its outline, which must stay dark to hold the shape."""
    edge = CLEAR * (len(grid[0]) + 2)
    rows = [edge, *(f"{CLEAR}{row}{CLEAR}" for row in grid), edge]
    return tuple(
        "".join(
            rim
            if mark == CLEAR
            and (rows[y][x + 1] + rows[y + 2][x + 1] + rows[y + 1][x : x + 3]).strip(CLEAR)
            else mark
            for x, mark in enumerate(row)
        )
        for y, row in enumerate(grid)
    )


def _tinted(canvas: Canvas, tint: Tint) -> dict[str, bytes]:
    inks = {}
    for mark, (red, green, blue) in canvas.library.marks.items():
        light = (3 * red + 6 * green + blue) // 10
        if tint == "flash":
            rgb = (255, 255, 255)
        elif tint == "hurt":
            # A boss is hurt most of the time, so it must stay itself.
            rgb = (min(255, red + 24), green * 9 // 10, blue * 7 // 8)
        else:
            rgb = (light * 3 // 5, light * 3 // 5, 16 + light * 2 // 3)
        inks[mark] = bytes((*rgb, 255))
    return inks

"""What shows where a figure truly stands: a ring on the ground, or ripples in water."""

from fivegates.front.pixel import masses, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.frame import Frame
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import Figure, Map

_HOSTILE = (("sky", "red"), ("ice", "coral"))
_RIPPLE = 0.5


def ring(canvas: Canvas, x: int, feet: int, zoom: int) -> None:
    image = sprites.image(canvas, "ui/ring", scale=zoom, recolour=_HOSTILE)
    canvas.draw(image, x - image.w // 2, feet - image.h * 2 // 3)


def ripples(frame: Frame, x: int, feet: int, zoom: int) -> None:
    image = sprites.image(frame.canvas, "caverns/ripples", "idle", frame.beat(_RIPPLE) % 2, zoom)
    frame.canvas.draw(image, x - image.w // 2, feet - image.h * 2 // 3, 190)


def is_water(canvas: Canvas, stage: Map, dressing: Dressing, x: int, y: int) -> bool:
    """Whether a tile is part of a body that is no wall."""
    if not 0 <= y < len(stage.rows) or not (look := stage.legend.get(stage.rows[y][x : x + 1])):
        return False
    poses = sprites.poses(canvas, sprites.dressed(canvas, dressing, look))
    return bool(masses.pose_of(poses)) and not masses.is_wall(poses)


def wades(canvas: Canvas, stage: Map, dressing: Dressing, figure: Figure) -> bool:
    return is_water(canvas, stage, dressing, figure.x // stage.unit, figure.y // stage.unit)

"""The operations that a back end carries out, in order. Each is a tuple that starts with its name.

Arguments are whole numbers, strings and bytes. A colour is 0xRRGGBB, an alpha 0 to 255 and a volume
0 to 100. Images and sounds are sent once, under an id. Image 0 is the canvas, which keeps its
pixels from frame to frame. Every frame starts and ends with the canvas as the target, unclipped.

    image  id width height scale rgba   Makes an image from rows of RGBA bytes, enlarged `scale`
                                        times without smoothing.
    blank  id width height opaque       Makes a clear image; if `opaque` is 1 it needs no alpha.
    drop   id                           Forgets an image.
    target id                           What follows is drawn on this image. It ends any clip.
    clip   x y width height             What follows stays in this box. It replaces any other.
    draw   id x y alpha                 Draws an image, which may be the canvas.
    fill   x y width height colour alpha
    write  text x y width height colour Text that the pixel font lacks, in a system font of that
                                        line height, squeezed if it is wider than the box.
    sound  id pcm                       Makes a sound from 16-bit little-endian mono at `RATE`.
    play   id volume                    Plays it once.
    music  id volume                    Loops it in place of the tune before; id 0 is silence.
                                        The id that is playing only changes the volume.
"""

from typing import Any, NamedTuple

from fivegates.art.synth import RATE

__all__ = ["CANVAS", "HEIGHT", "RATE", "SCREEN", "WIDTH", "Box", "Op"]

WIDTH, HEIGHT = 640, 360
CANVAS = 0

Op = tuple[Any, ...]


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def middle(self) -> int:
        return self.x + self.w // 2

    def inset(self, across: int, down: int) -> "Box":
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def below(self, y: int) -> "Box":
        return Box(self.x, y, self.w, self.bottom - y)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


SCREEN = Box(0, 0, WIDTH, HEIGHT)

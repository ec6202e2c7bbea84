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
    file   id name data                 Makes a sound from an OGG, MP3 or WAV asset. A web page is
                                        given no data, and fetches the file of that name.
    play   id volume                    Plays it once.
    music  id volume                    Loops it in place of the tune before; id 0 is silence.
                                        The id that is playing only changes the volume.
"""

from typing import Any

from fivegates.art.synth import RATE
from fivegates.front.box import Box

__all__ = ["CANVAS", "HEIGHT", "RATE", "SCREEN", "WIDTH", "Op"]

WIDTH, HEIGHT = 640, 360
CANVAS = 0

Op = tuple[Any, ...]

SCREEN = Box(0, 0, WIDTH, HEIGHT)

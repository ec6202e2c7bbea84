"""A style as the escape codes of a terminal with so many colours."""

import colorsys
from bisect import bisect_left
from collections.abc import Mapping
from itertools import pairwise

from fivegates.art.library import Rgb
from fivegates.front.terminal.canvas import Colour, Style

TRUE_COLOUR = 1 << 24
_CUBE = (0, 95, 135, 175, 215, 255)
_BETWEEN = tuple((low + high) / 2 for low, high in pairwise(_CUBE))
_BLACK, _GREY, _DARK_GREY, _WHITE = 0, 7, 8, 15
_BY_HUE = (1, 3, 3, 2, 2, 6, 6, 4, 4, 5, 5, 1)

Codes = tuple[str, str, str]
"""The parameters that set attributes, foreground and background."""


def blend(one: Rgb, other: Rgb, share: float) -> Rgb:
    """`one`, moved that share of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def brightness(colour: Rgb) -> float:
    return (0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]) / 255


def resolve(colour: Colour, palette: Mapping[str, Rgb]) -> Rgb:
    return palette.get(colour, palette["white"]) if isinstance(colour, str) else colour


def codes(style: Style, palette: Mapping[str, Rgb], depth: int) -> Codes:
    fore, back = resolve(style.fore, palette), resolve(style.back, palette)
    bold = ";1" * style.bold
    if depth >= 256:
        if style.dim:
            fore, back = blend(fore, palette["ink"], 0.5), blend(back, palette["ink"], 0.5)
        if depth >= TRUE_COLOUR:
            return bold, "38;2;{};{};{}".format(*fore), "48;2;{};{};{}".format(*back)
        return bold, f"38;5;{_of_256(fore)}", f"48;5;{_of_256(back)}"
    attributes = bold + ";2" * style.dim + ";7" * style.marked
    if depth < 8:
        return attributes, "", ""
    front, behind = _of_16(fore), _of_16(back)
    if style.marked:
        front, behind = _of_16(back) if brightness(back) > 0.3 else _WHITE, _BLACK
    elif style.dim or (isinstance(style.back, str) and brightness(back) < 0.35):
        # A quiet floor would become a loud one.
        behind = _BLACK
    if front == behind and isinstance(style.fore, str) and fore != back:
        front = _DARK_GREY if front == _BLACK else front ^ 8
    if depth < 16:
        front, behind = _GREY if front == _DARK_GREY else front % 8, behind % 8
    return (
        attributes,
        str(30 + front % 8 + front // 8 * 60),
        str(40 + behind % 8 + behind // 8 * 60),
    )


def _of_256(colour: Rgb) -> int:
    """The nearer of the colour cube and the grey ramp. The cube has no dark tints, so a clearly
    tinted colour is lifted into it rather than turned grey."""
    high = max(colour)
    vivid = high > 48 and high - min(colour) > 0.55 * high
    steps = [bisect_left(_BETWEEN, part) for part in colour]
    grey = max(0, min(23, round((sum(colour) / 3 - 8) / 10)))
    to_cube = sum((_CUBE[step] - part) ** 2 for step, part in zip(steps, colour, strict=True))
    to_grey = sum((8 + 10 * grey - part) ** 2 for part in colour)
    if vivid or to_cube < to_grey:
        return 16 + 36 * steps[0] + 6 * steps[1] + steps[2]
    return 232 + grey


def _of_16(colour: Rgb) -> int:
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in colour))
    if value < 0.27:
        return _BLACK
    if saturation < 0.38:
        return _DARK_GREY if value < 0.6 else _GREY if value < 0.9 else _WHITE
    return _BY_HUE[int(hue * 12 + 0.3) % 12] + 8 * (value > 0.8)

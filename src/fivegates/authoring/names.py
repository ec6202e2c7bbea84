"""Lists the art and sound that a pack may name: the built-in, with the theme's own."""

import textwrap
from collections.abc import Callable, Iterable

from fivegates.art import synth
from fivegates.art.library import Library, palette_marks
from fivegates.kernel.theme import Theme

_WIDTH = 80


def _wrapped(names: Iterable[str]) -> list[str]:
    text = ", ".join(sorted(set(names)))
    return textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)


def _colours(theme: Theme) -> list[str]:
    marks, colours = palette_marks(), Library(theme.palette).colours
    width = max(map(len, colours))
    return [
        f"{'name':{width}}  value    mark in a sprite",
        *(f"{name:{width}}  #{bytes(rgb).hex()}  {marks[name]}" for name, rgb in colours.items()),
    ]


LISTS: dict[str, Callable[[Theme], list[str]]] = {
    "looks": lambda theme: _wrapped(theme.looks),
    "cards": lambda theme: _wrapped(theme.cards),
    "sprites": lambda theme: _wrapped(Library(sprites=theme.sprites).keys()),
    "colours": _colours,
    "sounds": lambda theme: _wrapped([*theme.sounds, *synth.effects()]),
    "music": lambda theme: _wrapped([*theme.music, *synth.tunes()]),
}

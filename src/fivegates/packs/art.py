"""Checks that a theme's sprites, colours and sounds exist.

This reads the art, so loading does it only for a theme that a pack or a tweak has changed.
"""

from collections.abc import Iterator
from operator import gt

from fivegates.kernel.content import Fault, dangling
from fivegates.kernel.theme import Theme
from fivegates.packs import limits


def art_faults(theme: Theme) -> Iterator[Fault]:
    from fivegates.art import synth
    from fivegates.art.library import CLEAR, Library

    library = Library(theme.palette, theme.sprites)
    sounds, tunes = [*theme.sounds, *synth.effects()], [*theme.music, *synth.tunes()]

    def sprite(path: str, key: str) -> Iterator[Fault]:
        if key and library.sprite(key) is None:
            yield from dangling(f"theme.{path}", key, library.keys(), "sprite")

    def colour(path: str, name: str) -> Iterator[Fault]:
        if name:
            yield from dangling(f"theme.{path}", name, library.colours, "colour")

    for key, look in theme.looks.items():
        yield from sprite(f"looks.{key}.sprite", look.sprite)
        yield from colour(f"looks.{key}.colour", look.colour)
        yield from colour(f"looks.{key}.back", look.back)
    for key, card in theme.cards.items():
        yield from sprite(f"cards.{key}.picture", card.picture)
    for group, effects in theme.effects.items():
        for key, effect in effects.items():
            path = f"effects.{group}.{key}"
            yield from sprite(f"{path}.sprite", effect.sprite)
            yield from colour(f"{path}.colour", effect.colour)
            if effect.sound:
                yield from dangling(f"theme.{path}.sound", effect.sound, sounds, "sound")
    for key, tune in theme.tunes.items():
        yield from dangling(f"theme.tunes.{key}", tune, tunes, "tune")
    for name in theme.palette:
        yield from colour(f"palette.{name}", name)
    for key in theme.sprites:
        poses = library.sprite(key) or {}
        if not theme.sprites[key].keys() & {"idle", "variants", "top"}:
            yield Fault(
                f"theme.sprites.{key}", "needs the pose `idle`, or a tile's `variants` or `top`"
            )
        for pose, frames in poses.items():
            path = f"theme.sprites.{key}.{pose}"
            sizes = {(len(frame), len(row)) for frame in frames for row in frame}
            if len(sizes) != 1 or not all(frames):
                yield Fault(path, "needs frames of one size, with rows of one length")
            elif any(map(gt, sizes.pop()[::-1], limits.FRAME)):
                yield Fault(path, "is over the limit of {}×{} pixels".format(*limits.FRAME))
            marks = {mark for frame in frames for row in frame for mark in row}
            if strange := sorted(marks - {CLEAR, *library.marks}):
                yield Fault(path, f"{strange[0]!r} is not a mark of the palette")

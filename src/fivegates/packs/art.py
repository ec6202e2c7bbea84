"""Checks that a theme's sprites, colours and sounds exist.

This reads the art, so loading does it only for a theme that a pack or a tweak has changed.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import gt

from fivegates.kernel.assets import AUDIO, CATALOG, FRAMES, SCENERY, kind_of
from fivegates.kernel.content import Fault, dangling
from fivegates.kernel.theme import Theme
from fivegates.packs import limits


def art_faults(theme: Theme) -> Iterator[Fault]:
    from fivegates.art import synth
    from fivegates.art.library import CLEAR, Library

    # Assets were checked as they were made, so here stand-ins will do for them.
    drawn = {
        key: {
            pose: [it for it in frames if kind_of(it) != FRAMES] or [CLEAR] * bool(frames)
            for pose, frames in poses.items()
        }
        for key, poses in theme.sprites.items()
    }
    library = Library(theme.palette, drawn)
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
        yield from colour(f"looks.{key}.glow", look.glow)
        for name in filter(None, (look.sound, *look.calls.values())):
            yield from dangling(f"theme.looks.{key}", name, sounds, "sound")
    for key, card in theme.cards.items():
        yield from sprite(f"cards.{key}.picture", card.picture)
        for name in (*card.recolour, *card.recolour.values()):
            yield from colour(f"cards.{key}.recolour", name)
    for key, dressing in theme.maps.items():
        scattered = (*dressing.props, *dressing.hangings, *dressing.decals, *dressing.landmarks)
        for name in (*scattered, *dressing.sprites.values()):
            yield from sprite(f"maps.{key}", name)
        single = (dressing.unseen, dressing.clearing, dressing.track, dressing.around)
        for name in (*single, dressing.roof, dressing.wing, *dressing.sprites):
            yield from sprite(f"maps.{key}", name)
        for name in (dressing.painting, *dressing.vistas):
            yield from sprite(f"maps.{key}", name)
        for floor, names in dressing.chambers.items():
            for name in names:
                yield from sprite(f"maps.{key}.chambers.{floor}", name)
        for index, piece in enumerate(dressing.pieces):
            yield from colour(f"maps.{key}.pieces.{index}.glow", piece.glow)
            for name in piece.sprites:
                yield from sprite(f"maps.{key}.pieces.{index}.sprites", name)
        for name in (*dressing.recolour, *dressing.recolour.values(), *dressing.motes):
            yield from colour(f"maps.{key}", name)
        yield from colour(f"maps.{key}.light", dressing.light)
    for group, effects in theme.effects.items():
        for key, effect in effects.items():
            path = f"effects.{group}.{key}"
            yield from sprite(f"{path}.sprite", effect.sprite)
            yield from colour(f"{path}.colour", effect.colour)
            if effect.sound:
                yield from dangling(f"theme.{path}.sound", effect.sound, sounds, "sound")
    for key, tune in theme.tunes.items():
        yield from dangling(f"theme.tunes.{key}", tune, tunes, "tune")
    for key, text in theme.scenery.items():
        if kind_of(text) != SCENERY:
            yield Fault(f"theme.scenery.{key}", "is filled in when a Tiled map is read. Remove it")
    for name in theme.translations:
        if kind_of(name) != CATALOG:
            yield Fault(f"theme.translations.{name}", "is filled in from locale/. Remove it")
    for table, entries in (("sounds", theme.sounds), ("music", theme.music)):
        for key, sound in entries.items():
            if isinstance(sound, str) and kind_of(sound) not in AUDIO:
                yield Fault(
                    f"theme.{table}.{key}", "must be notes, or a pack's OGG, MP3 or WAV file"
                )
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
            if uneven := list(_uneven(frames)):
                yield from (Fault(path, message) for message in uneven)
            elif any(map(gt, sizes.pop()[::-1], limits.FRAME)):
                yield Fault(path, "is over the limit of {}×{} pixels".format(*limits.FRAME))
            yield from (Fault(path, it) for it in _strange(frames, {CLEAR, *library.marks}))


def _uneven(frames: Sequence[Sequence[str]]) -> Iterator[str]:
    """The odd rows and frames, measured against the commonest width and the first frame."""
    if not frames:
        yield "needs a frame"
    sizes = []
    for number, frame in enumerate(frames, 1):
        if not frame:
            yield f"frame {number} is empty"
            continue
        [(width, _)] = Counter(map(len, frame)).most_common(1)
        for place, row in enumerate(frame, 1):
            if len(row) != width:
                yield f"frame {number}, row {place} is {len(row)} wide; the others are {width}"
        sizes.append((number, f"{width}×{len(frame)}"))
    for number, size in sizes[1:]:
        if size != sizes[0][1]:
            yield f"frame {number} is {size}; frame {sizes[0][0]} is {sizes[0][1]}"


def _strange(frames: Sequence[Sequence[str]], marks: set[str]) -> Iterator[str]:
    """Each unknown mark, where it first stands."""
    for number, frame in enumerate(frames, 1):
        for place, row in enumerate(frame, 1):
            for mark in sorted(set(row) - marks):
                marks.add(mark)
                yield (
                    f"frame {number}, row {place}: {mark!r} is not a mark of the palette."
                    " `fivegates show GAME colours` lists them."
                )


def sound_faults(theme: Theme, named: Sequence[tuple[str, str, str]]) -> Iterator[Fault]:
    """For each `sound` or `tune` that content names, with its path."""
    if named:
        from fivegates.art import synth

        known = {"sound": [*theme.sounds, *synth.effects()], "tune": [*theme.music, *synth.tunes()]}
        for path, kind, name in named:
            yield from dangling(path, name, known[kind], kind)

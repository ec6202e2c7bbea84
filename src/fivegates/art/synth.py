"""Turns text definitions of effects and tunes into 16-bit little-endian mono PCM.

It is pure Python, so that it runs in a browser. It stays quick by tiling a few periods of each
wave, making each distinct note of a voice once, and mixing whole voices as long integers.
"""

import hashlib
import math
import struct
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import cycle, pairwise
from pathlib import Path

import msgspec
import tomli

from fivegates.kernel.sound import Sound, Voice, Wave

RATE = 22050

# The strength of each harmonic. Stopping early keeps the waves soft and free of aliasing.
_HARMONICS: dict[Wave, tuple[float, ...]] = {
    "sine": (1,),
    "triangle": (1, 0, -1 / 9, 0, 1 / 25, 0, -1 / 49),
    "square": (1, 0, 0.33, 0, 0.17, 0, 0.09, 0, 0.04),
    "pulse": (1, 0.7, 0.33, 0, -0.17, -0.16, -0.07),
    "saw": (1, 0.5, 0.33, 0.24, 0.18, 0.13, 0.09, 0.06, 0.04),
    "bell": (1, 0.3, 0, 0.2, 0, 0, 0.06),
}
_TABLE_SIZE = 2048
_TILE_SIZE = 1000  # Rounding a tile this long to whole samples detunes it by under a cent.
_RELEASE = RATE * 12 // 1000
_ECHO_DIVISOR = 3


@cache
def effects() -> Mapping[str, Sound]:
    return _read("sounds.toml")


@cache
def tunes() -> Mapping[str, Sound]:
    return _read("tunes.toml")


def render(sound: Sound, *, loop: bool = False) -> bytes:
    """The sound's samples. With `loop`, echoes that pass the end come round to the start."""
    step = round(RATE * sound.step_ms / 1000)
    size = 2 * step * sound.steps()
    # Voices that could add up to more than full scale are turned down together.
    total = sum(v.volume * (1 + bool(v.echo) / _ECHO_DIVISOR) for v in sound.voices)
    unit = 32767 / max(100, total)
    tracks = []
    for voice in sound.voices:
        tracks.append(_track(voice, step, voice.volume * unit).ljust(size, b"\0"))
        if voice.echo:
            quiet = _track(voice, step, voice.volume * unit / _ECHO_DIVISOR).ljust(size, b"\0")
            delay = 2 * step * voice.echo
            if loop:
                tracks.append(quiet[-delay % size :] + quiet[: -delay % size])
            else:
                tracks.append(bytes(delay) + quiet)
    return _mix(tracks)


def _track(voice: Voice, step: int, peak: float) -> bytes:
    score = voice.score()
    longest = dict(sorted((pitch, steps * step) for pitch, steps in score if pitch))
    attack = RATE * voice.attack_ms // 1000
    fade = math.pow(0.5, 1000 / (RATE * voice.half_life_ms))
    envelope = [peak * at / attack for at in range(attack)]
    envelope += [peak * fade**at for at in range(max(longest.values(), default=0) - attack)]

    @cache
    def held(pitch: float, length: int) -> list[int]:
        wave = _oscillate(voice.wave, pitch, voice.slide, length)
        return [int(a * b) for a, b in zip(envelope[:length], wave, strict=False)]

    @cache
    def note(pitch: float | None, steps: int) -> bytes:
        length = steps * step
        if pitch is None:
            return bytes(2 * length)
        # Unless it slides, a short note is the start of the longest at its pitch.
        samples = held(pitch, length if voice.slide else longest[pitch])[:length]
        # A note that stopped away from zero would click.
        for back in range(release := min(_RELEASE, length // 2)):
            samples[-1 - back] = samples[-1 - back] * back // release
        return struct.pack(f"<{length}h", *samples)

    return b"".join(note(pitch, steps) for pitch, steps in score)


def _oscillate(wave: Wave, pitch: float, slide: int, length: int) -> Iterable[float]:
    if wave == "noise":
        # Eight random values a period: the note sets how bright the noise is.
        table, stride = _noise(), pitch * 8 * 8 / RATE
    else:
        highest = pitch * math.pow(2, max(0, slide) / 12)
        table = _period(_HARMONICS[wave][: max(1, int(RATE / 2 / highest))])
        stride = pitch * _TABLE_SIZE / RATE
    if slide or wave == "noise":
        return _sweep(table, stride, math.pow(2, slide / 12 / length))
    periods = math.ceil(_TILE_SIZE * pitch / RATE)
    size = round(periods * RATE / pitch)
    return cycle(table[at * periods * _TABLE_SIZE // size % _TABLE_SIZE] for at in range(size))


def _sweep(table: list[float], stride: float, growth: float) -> Iterator[float]:
    phase = 0.0
    while True:
        yield table[int(phase) % len(table)]
        phase += stride
        stride *= growth


@cache
def _period(harmonics: tuple[float, ...]) -> list[float]:
    turn = math.tau / _TABLE_SIZE
    table = [
        sum(strength * math.sin(turn * at * n) for n, strength in enumerate(harmonics, 1))
        for at in range(_TABLE_SIZE)
    ]
    peak = max(map(abs, table))
    return [value / peak for value in table]


@cache
def _noise() -> list[float]:
    """Random values joined by eight-point ramps, so that low notes rumble instead of crackling."""
    values = [byte / 127.5 - 1 for byte in hashlib.shake_128(b"noise").digest(4096)]
    return [a + (b - a) * at / 8 for a, b in pairwise(values) for at in range(8)]


def _mix(tracks: list[bytes]) -> bytes:
    """Adds tracks as long integers, 16 bits a sample, which spares a Python loop over samples.

    Flipping a sample's sign bit raises it by 0x8000, which makes it unsigned. The sum keeps just
    one such offset, so nothing carries between samples as long as their true sum fits in 16 bits.
    """
    size = max(map(len, tracks))
    signs = int.from_bytes(b"\x00\x80" * (size // 2), "little")
    total = sum((int.from_bytes(track, "little") ^ signs) - signs for track in tracks)
    return ((total + signs) ^ signs).to_bytes(size, "little")


def _read(name: str) -> dict[str, Sound]:
    tables = tomli.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    return msgspec.convert(tables, dict[str, Sound])

"""Carries out sound operations with pygame's mixer."""

import io
import os
import sys
import wave
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame

from fivegates.front.pixel.ops import RATE, Op

_DEVICE_RATE = 44_100
_CHANNELS = 16
_FADE_MS = 400
_STANDARD_ERROR = 2


@contextmanager
def _hushed() -> Iterator[None]:
    """ALSA, PipeWire and JACK write straight to standard error about each device they lack."""
    with Path(os.devnull).open("wb") as nowhere:
        kept = os.dup(_STANDARD_ERROR)
        os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        try:
            yield
        finally:
            os.dup2(kept, _STANDARD_ERROR)
            os.close(kept)


class Speaker:
    def __init__(self) -> None:
        self._sounds: dict[int, pygame.mixer.Sound] = {}
        self._files: dict[int, bytes] = {}
        self._tune = 0
        try:
            with _hushed():
                pygame.mixer.init(_DEVICE_RATE, -16, 2, buffer=1024, allowedchanges=0)
        except (pygame.error, NotImplementedError, OSError):
            self.works = False
        else:
            self.works = True
            pygame.mixer.set_num_channels(_CHANNELS)

    def perform(self, op: Op) -> None:
        # A file that is damaged past its first bytes is silent, which is no reason to stop a game.
        with suppress(pygame.error):
            match op:
                case ("sound", key, samples):
                    self._files[key] = _as_wav(samples)
                case ("file", key, _, data):
                    self._files[key] = data
                case ("play", key, volume):
                    if key not in self._sounds:
                        self._sounds[key] = pygame.mixer.Sound(io.BytesIO(self._files[key]))
                    self._sounds[key].set_volume(volume / 100)
                    self._sounds[key].play()
                case ("music", key, volume):
                    self._loop(key, volume)

    def _loop(self, key: int, volume: int) -> None:
        pygame.mixer.music.set_volume(volume / 100)
        if key != self._tune:
            self._tune = key
            pygame.mixer.music.stop()
            if key:
                pygame.mixer.music.load(io.BytesIO(self._files[key]))
                pygame.mixer.music.play(loops=-1, fade_ms=_FADE_MS)


def _as_wav(little_endian: bytes) -> bytes:
    samples, file = array("h", little_endian), io.BytesIO()
    if sys.byteorder == "big":
        samples.byteswap()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(samples)
    return file.getvalue()

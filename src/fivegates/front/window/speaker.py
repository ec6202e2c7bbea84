"""Carries out sound operations with pygame's mixer."""

import sys
from array import array

import pygame

from fivegates.front.pixel.ops import RATE, Op

_CHANNELS = 16
_FADE_MS = 400


class Speaker:
    def __init__(self) -> None:
        self._sounds: dict[int, pygame.mixer.Sound] = {}
        self._tune = 0
        try:
            pygame.mixer.init(RATE, -16, 1, buffer=512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            self.works = False
        else:
            self.works = True
            pygame.mixer.set_num_channels(_CHANNELS)
            pygame.mixer.set_reserved(1)

    def perform(self, op: Op) -> None:
        name, key, value = op
        if name == "sound":
            samples = array("h", value)
            if sys.byteorder == "big":
                samples.byteswap()
            self._sounds[key] = pygame.mixer.Sound(buffer=samples.tobytes())
        elif name == "play":
            self._sounds[key].set_volume(value / 100)
            self._sounds[key].play()
        elif not key:
            self._tune = key
            pygame.mixer.Channel(0).stop()
        else:
            self._sounds[key].set_volume(value / 100)
            if key != self._tune:
                self._tune = key
                pygame.mixer.Channel(0).play(self._sounds[key], loops=-1, fade_ms=_FADE_MS)

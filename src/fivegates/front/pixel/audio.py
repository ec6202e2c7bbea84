"""Sends each sound to the back end when it is first needed, and keeps the right tune playing."""

from collections.abc import Iterable

from fivegates.art import synth
from fivegates.front.pixel.ops import Op
from fivegates.front.screen import Screen
from fivegates.kernel.sound import Sound


class Audio:
    def __init__(self) -> None:
        self._ids: dict[tuple[Sound, bool], int] = {}
        self._playing: tuple[Sound | None, int] = (None, 0)

    def effects(self, screen: Screen, names: Iterable[str]) -> list[Op]:
        ops: list[Op] = []
        if volume := screen.settings.sounds:
            for name in dict.fromkeys(filter(None, names)):
                if sound := screen.theme.sounds.get(name) or synth.effects().get(name):
                    ops.append(("play", self._send(sound, False, ops), volume))
        return ops

    def tune_is_due(self, screen: Screen) -> bool:
        return _wanted(screen) != self._playing

    def tune(self, screen: Screen) -> list[Op]:
        ops: list[Op] = []
        sound, volume = self._playing = _wanted(screen)
        ops.append(("music", self._send(sound, True, ops) if sound and volume else 0, volume))
        return ops

    def _send(self, sound: Sound, loop: bool, ops: list[Op]) -> int:
        if (sound, loop) not in self._ids:
            self._ids[sound, loop] = len(self._ids) + 1
            ops.append(("sound", len(self._ids), synth.render(sound, loop=loop)))
        return self._ids[sound, loop]


def _wanted(screen: Screen) -> tuple[Sound | None, int]:
    sound = screen.theme.music.get(screen.tune) or synth.tunes().get(screen.tune)
    return sound, screen.settings.music

"""Sends each sound to the back end when it is first needed, and keeps the right tune playing."""

from collections.abc import Iterable

from fivegates.art import synth
from fivegates.front.pixel.ops import Op
from fivegates.front.screen import Screen
from fivegates.kernel.sound import Sound


class Audio:
    def __init__(self) -> None:
        self._ids: dict[tuple[Sound, bool], int] = {}
        self._playing = ("", 0)

    def effects(self, screen: Screen, names: Iterable[str]) -> list[Op]:
        ops: list[Op] = []
        if volume := screen.settings.sounds:
            for name in dict.fromkeys(filter(None, names)):
                if sound := screen.theme.sounds.get(name) or synth.effects().get(name):
                    ops.append(("play", self._send(sound, False, ops), volume))
        return ops

    def tune_is_due(self, screen: Screen) -> bool:
        return (screen.tune, screen.settings.music) != self._playing

    def tune(self, screen: Screen) -> list[Op]:
        ops: list[Op] = []
        name, volume = self._playing = (screen.tune, screen.settings.music)
        sound = screen.theme.music.get(name) or synth.tunes().get(name)
        ops.append(("music", self._send(sound, True, ops) if sound and volume else 0, volume))
        return ops

    def _send(self, sound: Sound, loop: bool, ops: list[Op]) -> int:
        if (sound, loop) not in self._ids:
            self._ids[sound, loop] = len(self._ids) + 1
            ops.append(("sound", len(self._ids), synth.render(sound, loop=loop)))
        return self._ids[sound, loop]

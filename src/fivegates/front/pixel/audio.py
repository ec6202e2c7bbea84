"""Sends each sound to the back end when it is first needed, and keeps the right tune playing."""

from collections.abc import Iterable

from fivegates.art import synth
from fivegates.front.pixel.ops import Op
from fivegates.front.screen import Screen
from fivegates.kernel.sound import Sound
from fivegates.kernel.view import Counter, Meter


class Audio:
    def __init__(self) -> None:
        self._ids: dict[tuple[Sound | str, bool], int] = {}
        self._playing: tuple[Sound | str | None, int] = (None, 0)
        self._held: set[tuple[object, str]] = set()
        self._theme: object = None
        self._vocal = False
        """Whether any of its looks has a sound."""

    def changes(self, screen: Screen) -> list[str]:
        """The sounds of the statuses and tells that were not on the screen before."""
        if screen.theme is not self._theme:
            self._theme = screen.theme
            self._vocal = any(it.sound or it.calls for it in screen.theme.looks.values())
        before, self._held = self._held, _held(screen) if self._vocal else set()
        return sorted({sound for _, sound in self._held - before})

    def effects(self, screen: Screen, names: Iterable[str]) -> list[Op]:
        ops: list[Op] = []
        if volume := screen.settings.sounds:
            for name in dict.fromkeys(filter(None, names)):
                own = self._send(screen, screen.theme.sounds.get(name), False, ops)
                if sound := own or self._send(screen, synth.effects().get(name), False, ops):
                    ops.append(("play", sound, volume))
        return ops

    def tune_is_due(self, screen: Screen) -> bool:
        return _wanted(screen) != self._playing

    def tune(self, screen: Screen) -> list[Op]:
        ops: list[Op] = []
        sound, volume = self._playing = _wanted(screen)
        tune = self._send(screen, sound, True, ops) if volume else 0
        if volume and not tune:
            tune = self._send(screen, synth.tunes().get(screen.tune), True, ops)
        return [*ops, ("music", tune, volume)]

    def _send(self, screen: Screen, sound: Sound | str | None, loop: bool, ops: list[Op]) -> int:
        """Gives its id, or 0 for a file that is gone."""
        if sound is None:
            return 0
        if (sound, loop) not in self._ids:
            number = len(self._ids) + 1
            if isinstance(sound, Sound):
                ops.append(("sound", number, synth.render(sound, loop=loop)))
            elif (data := screen.read_asset(sound)) is not None:
                ops.append(("file", number, sound, data))
            else:
                return 0
            self._ids[sound, loop] = number
        return self._ids[sound, loop]


def _held(screen: Screen) -> set[tuple[object, str]]:
    """Each status and tell that has a sound: whose it is, and the sound."""
    looks, view = screen.theme.looks, screen.view
    bearers = [(it.label, it.badges) for it in view.hud if isinstance(it, Meter | Counter)]
    bearers += [(it.id, it.badges) for it in view.figures if it.badges]
    held: set[tuple[object, str]] = {
        (who, looks[it.look].sound) for who, badges in bearers for it in badges if it.look in looks
    }
    held |= {
        (it.id, looks[it.look].calls.get(it.holds, ""))
        for it in view.figures
        if it.holds and it.look in looks
    }
    return {it for it in held if it[1]}


def _wanted(screen: Screen) -> tuple[Sound | str | None, int]:
    sound = screen.theme.music.get(screen.tune) or synth.tunes().get(screen.tune)
    return sound, screen.settings.music

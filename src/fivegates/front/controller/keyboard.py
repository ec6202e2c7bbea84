"""Queued and held keys, and dropping both when a new danger or a new scene appears.

Most terminals report no releases: a held key is just a stream of presses. So the key that led to a
new screen is kept back for a moment, and thrown away if more follow as fast as a key repeats.
"""

from collections import deque

# Keyboards repeat at least ten times a second, and begin to within this long of the press.
REPEAT_GAP = 0.1
FIRST_REPEAT = 0.7
_STREAM = 5

# Our own repeating, where releases are reported.
_OWN_DELAY = 0.25
_OWN_GAP = 0.085


class Keyboard:
    def __init__(self) -> None:
        self.releases = False
        self.held: list[str] = []
        """In the order in which they went down."""
        self._queue: deque[tuple[str, str]] = deque()
        """Each key, and what it types."""
        self.typed = ""
        """What the key that was last taken types."""
        self._keys_down: dict[str, str] = {}
        """By place, since what a key counts as may change before it is let go."""
        self._now = 0.0
        self._repeat_at = 0.0
        self._last = ""
        self._last_at = 0.0
        self._quick = 0
        """How many times running the last key came at the speed of a repeat."""
        self._guard_until: float | None = None
        self._doubted = False

    def press(self, key: str, typed: str, place: str) -> None:
        self._queue.append((key, typed))
        self._keys_down[place] = key
        if self.releases and key not in self.held:
            self.held.append(key)

    def release(self, key: str, place: str) -> None:
        key = self._keys_down.pop(place, key) if place else key
        # Shift may have come up before the letter did.
        self.held = [held for held in self.held if held.lower() != key.lower()]

    def let_go(self) -> None:
        self.held = []

    def drop(self) -> None:
        if self._queue:
            self._last, self._last_at, self._quick = self._queue[-1][0], self._now, _STREAM
        self._queue.clear()
        self.let_go()
        self.doubt()

    def doubt(self) -> None:
        """The last key may still be down."""
        if not self.releases:
            self._guard_until = self._last_at + FIRST_REPEAT

    @property
    def ago(self) -> float:
        """Seconds since the key that was last taken came."""
        return self._now - self._last_at

    def pass_time(self, seconds: float) -> None:
        self._now += seconds

    def take(self) -> str | None:
        """The next key that should act."""
        if self._doubted and self._now - self._last_at >= REPEAT_GAP:
            self._doubted, self._guard_until = False, None
            return self._last
        while self._queue:
            if self._doubted and self._queue[0][0] != self._last:
                self._doubted, self._guard_until = False, None
                return self._last
            key, self.typed = self._queue.popleft()
            if self._passes(key):
                self._repeat_at = self._now + _OWN_DELAY
                return key
        return None

    def repeat(self) -> str | None:
        """The held key, when it is due again."""
        if not self.held or self._now < self._repeat_at:
            return None
        self._repeat_at = self._now + _OWN_GAP
        return self.held[-1]

    def wait(self) -> float | None:
        if self._queue:
            return 0.0
        if self._doubted:
            return max(self._last_at + REPEAT_GAP - self._now, 0.0)
        return max(self._repeat_at - self._now, 0.0) if self.held else None

    def _passes(self, key: str) -> bool:
        same = key == self._last
        quick = same and self._now - self._last_at < REPEAT_GAP
        self._quick = self._quick + 1 if quick else 0
        self._last, self._last_at = key, self._now
        if self._guard_until is None:
            return True
        if quick and (self._doubted or self._quick > _STREAM):
            self._doubted, self._quick, self._guard_until = False, _STREAM, self._now
            return False
        if same and self._now < self._guard_until:
            self._doubted = True
            return False
        self._guard_until = None
        return True

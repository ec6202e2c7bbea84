"""Reloads a game when a file of its packs is saved."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from fivegates.kernel.errors import BadFile
from fivegates.kernel.game import Game
from fivegates.packs import limits
from fivegates.packs.storage import MANIFEST, files_under

INTERVAL = 0.25
"""Seconds between looks at the files."""
_STILL = 0.05

Stamps = dict[Path, tuple[int, int, int]]


class Edits:
    def __init__(
        self,
        paths: Iterable[Path],
        reload: Callable[[], Game],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.paths = [path.parent if path.name == MANIFEST else path for path in paths]
        self._reload, self._clock = reload, clock
        self._loaded = self._stamps()
        self._due = clock() + INTERVAL

    def poll(self) -> Game | None:
        """The game as it now is, if a file changed. A faulty edit raises its `Error`, once."""
        if self._clock() < self._due:
            return None
        self._due = self._clock() + INTERVAL
        if (seen := self._stamps()) == self._loaded:
            return None
        # Editors empty or rename a file before they write it, so wait until it lies still.
        time.sleep(_STILL)
        if self._stamps() != seen:
            return None
        self._loaded = seen
        return self._reload()

    def _stamps(self) -> Stamps:
        stamps = {}
        for path in self.paths:
            files = [path]
            with suppress(BadFile):
                files = [path / name for name in islice(files_under(path), limits.FILES + 1)]
            for file in files:
                with suppress(OSError):
                    status = file.stat()
                    stamps[file] = (status.st_mtime_ns, status.st_size, status.st_ino)
        return stamps

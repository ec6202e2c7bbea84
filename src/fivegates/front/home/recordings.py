"""The file that a run's recording is kept in while it is played."""

from functools import partial
from pathlib import Path

from fivegates.front.home.store import Store
from fivegates.kernel import files, recording_append
from fivegates.kernel.replay import Recorder


class RecordingFile:
    def __init__(self, store: Store | None, name: str, recorder: Recorder) -> None:
        """With no store, `name` is a path."""
        self.name, self.recorder = name, recorder
        self._write = partial(store.write if store else files.write, name)
        self._append = partial(store.append, name) if store else partial(files.append, Path(name))
        self._mark: recording_append.AppendPosition | None = None
        """How much of the recording the file holds."""
        self._size = 0
        self._has_additions = False

    def update(self) -> None:
        """Writes only what is new, unless the file is no longer as this left it."""
        chapters = self.recorder.chapters
        if self._mark is None:
            return self._rewrite()
        if self._mark == recording_append.end_of(chapters):
            return None
        added = recording_append.since(self._mark, chapters)
        if not self._append(self._size, added):
            return self._rewrite()
        self._mark, self._size = recording_append.end_of(chapters), self._size + len(added)
        self._has_additions = True
        return None

    def close(self) -> None:
        """Leaves the recording as one JSON document."""
        if self._has_additions or self._mark != recording_append.end_of(self.recorder.chapters):
            self._rewrite()

    def _rewrite(self) -> None:
        data = self.recorder.dump()
        self._write(data)
        self._mark, self._size = recording_append.end_of(self.recorder.chapters), len(data)
        self._has_additions = False

"""A run's autosave and its recording, which have one name in two folders.

Only the game that last wrote or read the save's bytes may replace either. So a damaged save stays
as it is, and two games that go on from one save part ways instead of overwriting each other.
"""

from contextlib import suppress

from fivegates.front.home import saves
from fivegates.front.home.recordings import RecordingFile
from fivegates.front.home.store import Store
from fivegates.kernel import replay, save
from fivegates.kernel.errors import BadFile
from fivegates.kernel.run import Run


class Autosave:
    def __init__(self, store: Store, run: Run, name: str = "", data: bytes = b"") -> None:
        """`name` and `data` are those of the save that the run was resumed from."""
        self._store, self._run = store, run
        self.name = name or saves.new_name(run.game.id)
        self.data = data
        """The save as this game last wrote or read it."""
        earlier, self._unfit = self._earlier_recording() if name else (None, b"")
        self.recorder = replay.Recorder(run, earlier)
        self._recording = RecordingFile(store, saves.recording_name(self.name), self.recorder)
        self.recording_fault = ""
        """Why the latest write left the recording behind."""
        self.parted = False
        """Whether the latest write found that another game had gone on with the save."""

    def is_latest(self) -> bool:
        return [each.name for each in saves.listed(self._store)[:1]] == [self.name]

    def is_stored(self) -> bool:
        """Whether what was last saved is still there, or has been played on by another game."""
        with suppress(BadFile):
            found = saves.read(self._store, self.name)
            if found != self.data:
                save.parse(found)
                recording = replay.parse(saves.read(self._store, self._recording.name))
                return replay.passes_through(recording, self._run)
            return True
        return False

    def own_recording(self) -> str:
        """The recording's name, unless another game has gone on with it."""
        return self._recording.name if self._is_own() else ""

    def write(self, cover: save.SaveSummary) -> None:
        """The recording goes first, so that after a crash it still leads up to the save."""
        data = save.dump(self._run, cover)
        with self._store.locked():
            self._claim()
            self.recording_fault = ""
            try:
                self._keep_unfit_recording()
                self._recording.update()
            except BadFile as error:
                self.recording_fault = str(error)
            saves.replace(self._store, self.name, self.data, data)
        self.data = data

    def close(self) -> None:
        """For a run that is left to be continued. Its additions lose nothing if this fails."""
        with suppress(BadFile), self._store.locked():
            if self.data and self._is_own() and not self._unfit:
                self._recording.close()

    def finish(self, keep_save: bool) -> None:
        """For a run that has ended. The save goes only once the recording is whole."""
        with self._store.locked():
            self._claim()
            self._keep_unfit_recording()
            self._recording.close()
            if not keep_save:
                saves.delete(self._store, self.name)
                self.data = b""

    def _is_own(self) -> bool:
        with suppress(BadFile):
            return (self._store.read(self.name) or b"") == self.data
        return False

    def _claim(self) -> None:
        self.parted = False
        if self._is_own():
            return
        with suppress(BadFile):
            self.parted = bool(save.parse(saves.read(self._store, self.name)))
        self.name, self.data, self._unfit = saves.new_name(self._run.game.id), b"", b""
        self._recording = RecordingFile(self._store, saves.recording_name(self.name), self.recorder)

    def _earlier_recording(self) -> tuple[replay.Recording | None, bytes]:
        """The recording to go on with, or the bytes of one that is damaged or has other packs."""
        data = b""
        with suppress(BadFile):
            data = saves.read(self._store, saves.recording_name(self.name))
            recording = replay.parse(data)
            if replay.can_go_on(recording, self._run.game):
                return recording, b""
        return None, data

    def _keep_unfit_recording(self) -> None:
        if self._unfit:
            self._store.write(saves.recording_name(saves.new_name(self._run.game.id)), self._unfit)
            self._unfit = b""

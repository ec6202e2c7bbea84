"""Keeps a run safe while it is played: its recording, its autosave and its score."""

import time
from pathlib import Path

from fivegates.front.controller.desk import Desk
from fivegates.front.home import saves, scores
from fivegates.kernel import files, replay, save
from fivegates.kernel.run import Run
from fivegates.kernel.save import Cover

# Seconds of play that a power cut can cost. Real time saves less often: a write can skip a frame.
AUTOSAVE = 2.0
LIVE_AUTOSAVE = 10.0
_LOG_KEPT = 20


class Session:
    def __init__(
        self, desk: Desk, run: Run, record: Path | None = None, kept: saves.RunFiles | None = None
    ) -> None:
        self._desk = desk
        self.run = run
        self.record = record
        self.files = kept or saves.RunFiles(desk.store, run.game.id)
        self.recorder = replay.Recorder(run, kept.earlier_recording() if kept else None)
        # An older save is written again even with no move, so that it becomes the latest.
        self.saved_at = run.steps if kept and kept.is_latest() else -1
        self._unsaved_for = 0.0

    def wait(self, live: bool) -> float | None:
        if self.saved_at == self.run.steps:
            return None
        return max((LIVE_AUTOSAVE if live else AUTOSAVE) - self._unsaved_for, 0.0)

    def tick(self, seconds: float, live: bool) -> None:
        if self.saved_at != self.run.steps:
            self._unsaved_for += seconds
            if self.wait(live) == 0:
                self.save()

    def save(self) -> bool:
        """Whether the run is now safe. A failure is a warning, and play goes on."""
        self._unsaved_for = 0.0
        if self.saved_at != self.run.steps:
            with self._desk.warning(self._desk.say("unsaved")):
                self.files.write(save.dump(self.run, self._cover()))
                self.saved_at = self.run.steps
        self.write_recording()
        return self.saved_at == self.run.steps

    def save_slot(self, slot: str) -> None:
        with self._desk.warning(self._desk.say("unsaved")):
            saves.write_slot(self._desk.store, self.run, self._cover(slot))
            self._desk.warn(self._desk.say("slot_saved", slot=slot))

    def write_recording(self) -> None:
        data = self.recorder.dump()
        if self.record:
            with self._desk.warning():
                files.write(self.record, data)
        # One warning about a full disk is enough.
        if self._desk.say("unsaved") not in self._desk.notice:
            with self._desk.warning():
                self.files.write_recording(data)

    def finish(self) -> int | None:
        """Scores the ended run and clears its autosave. Returns its place among the best."""
        place = self.sign(str(self.run.options.get("name", self._desk.settings.name)))
        with self._desk.warning():
            self.files.retire()
        self.write_recording()
        return place

    def sign(self, name: str) -> int | None:
        run = self.run
        if run.ranked:
            date = time.strftime("%Y-%m-%d")
            entry = scores.Score(run.score, name, str(run.outcome), run.seed, date, run.digest())
            with self._desk.warning():
                return scores.enter(self._desk.store, run.game.id, entry)
        return None

    def _cover(self, slot: str = "") -> Cover:
        log = tuple(line.text for line in self._desk.log)[-_LOG_KEPT:]
        return Cover(saves.now(), slot, self.run.view().title, log, self.run.game.about.title)

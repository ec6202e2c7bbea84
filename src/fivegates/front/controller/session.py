"""Keeps a run safe while it is played: its recording, its autosave and its score."""

import time
from itertools import islice
from pathlib import Path

from fivegates.front.controller.desk import Desk
from fivegates.front.home import book, saves, scores
from fivegates.front.home.autosave import Autosave
from fivegates.front.home.recordings import RecordingFile
from fivegates.kernel.errors import BadFile
from fivegates.kernel.run import Run
from fivegates.kernel.save import SaveSummary

# Seconds of play that a power cut can cost. Real time saves less often: a write can skip a frame.
AUTOSAVE = 2.0
LIVE_AUTOSAVE = 10.0
_LOG_KEPT = 20


class Session:
    def __init__(
        self, desk: Desk, run: Run, record: Path | None = None, autosave: Autosave | None = None
    ) -> None:
        self._desk = desk
        self.run = run
        self.record = record
        self.autosave = autosave or Autosave(desk.store, run)
        self.recorder = self.autosave.recorder
        self._copy = RecordingFile(None, str(record), self.recorder) if record else None
        # An older save is written again even with no move, so that it becomes the latest.
        self.saved_at = run.steps if autosave and autosave.is_latest() else -1
        self._unsaved_for = 0.0
        self._booked: set[str] = set()
        self.unlocked: list[str] = []
        """The labels of the picks that this run has opened."""

    def going_on_as(self, run: Run) -> "Session":
        """The same autosave for the run under edited content."""
        autosave = Autosave(self._desk.store, run, self.autosave.name, self.autosave.data)
        session = Session(self._desk, run, self.record, autosave)
        session.saved_at = -1
        return session

    @property
    def is_saved(self) -> bool:
        """Asks the store, since another tab or process may have ended the run or deleted it."""
        return self.saved_at == self.run.steps and self.autosave.is_stored()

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
        """Whether the run is now in the store. A failure is a warning, and play goes on."""
        desk, autosave = self._desk, self.autosave
        self._unsaved_for = 0.0
        if self._copy:
            with desk.warning():
                self._copy.update()
        self._fill_book()
        if self.is_saved:
            return True
        self.saved_at = -1
        try:
            autosave.write(self.cover())
        except BadFile as error:
            desk.warn(f"{desk.say('unsaved')} {error}")
            return False
        self.saved_at = self.run.steps
        if autosave.parted:
            desk.warn(desk.say("parted"))
        if autosave.recording_fault:
            desk.warn(f"{desk.say('unrecorded')} {autosave.recording_fault}")
        return True

    def _fill_book(self) -> bool:
        """False if it could not be written, so that it is tried again."""
        run, desk = self.run, self._desk
        marks = {it.mark for it in run.game.book if it.mark in run.stats} - self._booked
        if marks and not run.taken_over:
            with desk.warning(desk.say("unbooked")):
                new = book.add(desk.store, run.game.id, marks)
                self._booked |= marks
                picks = (it for option in run.game.options for it in option.choices)
                self.unlocked += (it.label for it in picks if it.needs in new)
        return marks <= self._booked or run.taken_over

    def save_slot(self, slot: str) -> None:
        desk = self._desk
        with desk.warning(desk.say("unsaved")):
            saves.write_slot(desk.store, self.run, self.cover(slot))
            desk.warn(desk.say("slot_saved" if desk.store.lasts else "not_lasting", slot=slot))

    def close(self) -> bool:
        """Saves a run that is being left, and returns whether that worked."""
        saved = self.save()
        self.autosave.close()
        self._close_copy()
        return saved

    def finish(self) -> int | None:
        """Scores the ended run and clears its autosave. Returns its place among the best."""
        desk, place, scored = self._desk, None, False
        with desk.warning(desk.say("unscored")):
            place = self.sign(str(self.run.options.get("name", desk.settings.name)))
            scored = self._fill_book()
        with desk.warning(desk.say("unrecorded")):
            # Without its score, the save is all that is left of the run.
            self.autosave.finish(keep_save=not scored)
        self._close_copy()
        return place

    def sign(self, name: str) -> int | None:
        run = self.run
        if not run.ranked:
            return None
        date = time.strftime("%Y-%m-%d")
        entry = scores.Score(run.score, name, str(run.outcome), run.seed, date, run.digest())
        return scores.enter(self._desk.store, run.game.id, entry)

    def cover(self, slot: str = "") -> SaveSummary:
        log = tuple(line.text for line in islice(reversed(self._desk.log), _LOG_KEPT))[::-1]
        text = self._desk.text
        place, title = text.view(self.run).title, text.phrase(self.run.game.about.title)
        return SaveSummary(saves.now(), slot, place, log, title)

    def _close_copy(self) -> None:
        if self._copy:
            with self._desk.warning():
                self._copy.close()

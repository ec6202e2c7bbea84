"""What a host calls. Input goes to the top page, and the pages make the `Screen`."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from fivegates.front.controller import play, saved_runs
from fivegates.front.controller.desk import Desk, Games
from fivegates.front.controller.launcher import Launcher
from fivegates.front.controller.page import Page
from fivegates.front.controller.session import Session
from fivegates.front.controller.stage import Stage
from fivegates.front.controller.title import Title
from fivegates.front.controller.watch import BotShow, Watch
from fivegates.front.home.store import Store
from fivegates.front.screen import Screen
from fivegates.kernel.bots import Bot
from fivegates.kernel.errors import Error
from fivegates.kernel.events import Event
from fivegates.kernel.game import Game
from fivegates.kernel.options import Setting, changed
from fivegates.kernel.playback import Playback
from fivegates.kernel.run import Run

_LOG_SHOWN = 60


class Controller:
    def __init__(
        self, games: Games, store: Store, pace: float | None = None, by_line: bool = False
    ) -> None:
        self.desk = Desk(games, store, pace, by_line)
        self.busy = False
        """True inside a call, when the run may be half way through a step."""
        self.stopped = False
        self._screen: Screen | None = None

    # What to begin with.

    def open_launcher(self) -> None:
        self.desk.push(Launcher(self.desk))

    def open_title(
        self,
        game: Game,
        options: Mapping[str, Setting] | None = None,
        seed: str | None = None,
        record: Path | None = None,
    ) -> None:
        given = options or {}
        if any(option.skips_title for option in changed(game.options, given)):
            self.open_run(game.start(seed, **given), record)
        else:
            self.desk.push(Title(self.desk, game, given, seed, record))

    def open_run(self, run: Run, record: Path | None = None) -> None:
        play.begin(self.desk, Session(self.desk, run, record))

    def open_save(self, name: str, record: Path | None = None, store: Store | None = None) -> None:
        saved_runs.resume(self.desk, name, record, store)

    def open_bot(self, run: Run, bot: Bot, record: Path | None = None) -> None:
        self.desk.push(Watch(self.desk, BotShow(run, bot, record)))

    def open_replay(self, playback: Playback) -> None:
        self.desk.push(Watch(self.desk, playback))

    # Input.

    @property
    def releases(self) -> bool:
        """Set by a host that reports key releases, and sends no repeats of its own."""
        return self.desk.keyboard.releases

    @releases.setter
    def releases(self, reported: bool) -> None:
        self.desk.keyboard.releases = reported

    def press(self, key: str) -> None:
        """Queues a key, which acts in the next `tick`."""
        self.desk.keyboard.press("space" if key == " " else key)

    def release(self, key: str) -> None:
        self.desk.keyboard.release("space" if key == " " else key)

    def point(self, index: int) -> None:
        if not self.done and index != self._top.cursor:
            self._top.point(index)
            self.desk.changed = True

    def choose(self, index: int) -> None:
        with self._acting() as page:
            page.pick(index)

    def click(self, x: int, y: int) -> None:
        with self._acting() as page:
            page.click(x, y)

    def scroll(self, rows: int) -> None:
        with self._acting() as page:
            page.scroll(rows)

    def line(self, typed: str) -> None:
        with self._acting() as page:
            page.line(typed)

    def pause(self) -> None:
        self.desk.keyboard.let_go()
        with self._working():
            self._top.pause()
        self.desk.changed = True

    def veil(self) -> None:
        """For a presenter that is still showing the scene before."""
        self._top.veiled()

    def tick(self, seconds: float) -> None:
        keyboard, timed = self.desk.keyboard, self._top
        keyboard.pass_time(seconds)
        run = self.run
        scene = run.scene if run else None
        while not self.done and (key := keyboard.take()):
            with self._acting() as page:
                page.press(key)
        if (key := keyboard.repeat()) and self._top.repeats(key):
            with self._acting() as page:
                page.press(key)
        # Time that passed before a page or a scene appeared is not theirs.
        same = self._top is timed and (run is None or run.scene is scene)
        with self._working():
            self._top.tick(seconds if same else 0.0)

    def wait(self) -> float | None:
        """Seconds until `tick` is needed again; None if only input can change anything."""
        waits = (self.desk.keyboard.wait(), self._top.wait())
        return min((wait for wait in waits if wait is not None), default=None)

    # Output.

    @property
    def done(self) -> bool:
        return self.stopped or not self.desk.pages

    @property
    def typing(self) -> bool:
        return self._top.typing

    @property
    def run(self) -> Run | None:
        return next((page.run for page in self.desk.pages if isinstance(page, Stage)), None)

    def screen(self) -> Screen:
        if self.desk.pages and (self.desk.changed or self._screen is None):
            self._screen = self._build_screen()
            self.desk.changed = False
        assert self._screen is not None, "open something first"
        return self._screen

    def take_events(self) -> list[Event]:
        events = list(self.desk.events)
        self.desk.events.clear()
        return events

    def _build_screen(self) -> Screen:
        desk, top = self.desk, self._top
        below, view = next((page, view) for page in reversed(desk.pages) if (view := page.view()))
        log = tuple(islice(reversed(desk.log), _LOG_SHOWN))[::-1] if below.shows_log else ()
        tunes = desk.theme.tunes
        return Screen(
            theme=desk.theme,
            settings=desk.settings,
            text=desk.text,
            view=view,
            dialog=top.dialog(),
            cursor=top.cursor,
            log=log,
            hints=tuple(top.hints()),
            notice=desk.notice,
            status=below.status(),
            tune=tunes.get(view.scene, tunes.get("default", "")),
        )

    # Changes from outside, and the end.

    def warn(self, message: str) -> None:
        self.desk.warn(message)

    def reload(self, game: Game) -> None:
        """Goes on under edited content."""
        desk, run = self.desk, self.run
        with self._acting():
            for page in desk.pages:
                if isinstance(page, Title):
                    page.game = game
                    page.shown()
            playing = next((page for page in desk.pages if isinstance(page, play.Play)), None)
            if run and playing:
                try:
                    edited = game.restore(run.snapshot())
                except Error:
                    edited = game.start(run.seed, **run.options)
                    desk.warn(desk.say("restarted"))
                session = Session(desk, edited, playing.session.record, playing.session.files)
                play.begin(desk, session, tuple(line.text for line in desk.log))
            desk.warn(desk.say("reloaded"))

    def stop(self) -> None:
        """Asks the host to end. Safe at any moment, also from a signal handler."""
        self.stopped = True

    def close(self) -> str:
        """Saves what is open, and returns the line to leave the player with."""
        with self._working():
            self.desk.close()
        return self.desk.farewell

    def abandon(self, error: Exception) -> Error:
        """After an unexpected error: keeps the last good save and writes what reproduces it."""
        import traceback

        desk, stem = self.desk, f"crashes/{time.strftime('%Y%m%d-%H%M%S')}"
        kept = {f"{stem}.txt": "".join(traceback.format_exception(error)).encode(errors="replace")}
        for page in desk.pages:
            if isinstance(page, Stage) and page.recorder:
                kept[f"{stem}.json"] = page.recorder.dump()
        desk.pages.clear()
        desk.notice = ""
        with desk.warning():
            for name, data in kept.items():
                desk.store.write(name, data)
            desk.warn(desk.say("crash_files", files=", ".join(map(desk.store.where, kept))))
        return Error(f"{desk.say('crashed', error=repr(error))} {desk.notice}")

    @property
    def _top(self) -> Page:
        return self.desk.pages[-1] if self.desk.pages else Page(self.desk)

    @contextmanager
    def _working(self) -> Iterator[None]:
        self.busy = True
        try:
            yield
        finally:
            self.busy = False

    @contextmanager
    def _acting(self) -> Iterator[Page]:
        """The player did something, so the last notice has been seen."""
        self.desk.notice, self.desk.changed = "", True
        with self._working():
            yield self._top

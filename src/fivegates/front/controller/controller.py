"""What a host calls. Input goes to the top page, and the pages make the `Screen`."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from fivegates.front.controller import play, saved_runs
from fivegates.front.controller.desk import Desk, Games
from fivegates.front.controller.guard import CLICK, CONFIRM, Kind, Offer, Press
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
from fivegates.kernel.text import MissingText
from fivegates.kernel.view import View

_LOG_SHOWN = 60
# A double press is ignored in silence. After this many, the player is told why.
_MASHING = 3


class Controller:
    def __init__(
        self, games: Games, store: Store, pace: float | None = None, by_line: bool = False
    ) -> None:
        self.desk = Desk(games, store, pace, by_line)
        self.desk.open_title = self.open_title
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
        from_link: bool = False,
    ) -> None:
        given = options or {}
        if any(option.skips_title for option in changed(game.options, given)):
            self.open_run(game.start(seed, **given), record)
        else:
            self.desk.push(Title(self.desk, game, given, seed, record, from_link))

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

    def press(self, key: str, place: str = "", shifted: bool = False) -> None:
        """Queues a key, which acts in the next `tick`.

        A host that knows a character key's `place` gives it, and whether Shift or AltGr changed
        the character. That may then be empty, as a dead key's is.
        """
        typed = key = "space" if key == " " else key
        if place:
            if not shifted:
                self.learn(place, typed)
            key = self.desk.bindings.key_at(place, typed, shifted, self._top.scopes)
        self.desk.keyboard.press(key, typed, place)

    def release(self, key: str, place: str = "") -> None:
        self.desk.keyboard.release("space" if key == " " else key, place)

    def learn(self, place: str, char: str) -> None:
        """What the keyboard types at a place, so that hints name the keys as it does."""
        if self.desk.layout.learn(place, char):
            self.desk.bindings.lay_out()
            self.desk.changed = True

    def retype(self, text: str) -> None:
        """All of the line that is being typed, from a host with a text field of its own."""
        self._act(Press(Kind.HARMLESS), lambda page: page.retype(text))

    def paste(self, text: str) -> None:
        self._act(Press(Kind.HARMLESS), lambda page: page.paste(text))

    def point(self, index: int) -> None:
        if not self.done and index != self._top.cursor:
            self._top.point(index)
            self.desk.changed = True

    def choose(self, index: int) -> None:
        self._act(CLICK, lambda page: page.pick(index))

    def click(self, x: int, y: int) -> None:
        self._act(CLICK, lambda page: page.click(x, y))

    def click_figure(self, figure: str) -> None:
        self._act(CLICK, lambda page: page.click_figure(figure))

    def click_hint(self, key: str) -> None:
        self._act(CLICK, lambda page: page.press(key))

    def admits_click(self) -> bool:
        """For a presenter that acts on a click by itself."""
        return self._admits(CLICK)

    def clicked_between_ticks(self) -> None:
        """The time of the next tick passed before that click, so not with its result on show."""
        self.desk.guard.ignore_next_elapsed()

    def scroll(self, rows: int) -> None:
        with self._acting() as page:
            page.scroll(rows)

    def line(self, typed: str, by_hand: bool = False) -> None:
        """An empty line is a press of Enter if it comes `by_hand`, and not from a script."""
        if not by_hand or typed.strip() or self._admits(CONFIRM):
            with self._acting() as page, self._guarding(CONFIRM):
                page.line(typed)

    def pause(self) -> None:
        self.desk.keyboard.let_go()
        with self._working():
            self._top.pause()
        self.desk.changed = True

    def veil(self) -> None:
        """For a presenter that is still showing the scene before."""
        self.desk.guard.mark_not_shown()

    def tick(self, seconds: float) -> None:
        keyboard, timed = self.desk.keyboard, self._top
        keyboard.pass_time(seconds)
        self.desk.guard.pass_time(seconds)
        run = self.run
        scene = run.scene if run else None
        while not self.done and (key := keyboard.take()):
            self._press(keyboard.typed if self.typing else key, keyboard.ago)
        if (key := keyboard.repeat()) and self._top.repeats(key):
            self._press(key)
        # Time that passed before a page or a scene appeared is not theirs.
        same = self._top is timed and (run is None or run.scene is scene)
        with self._working(), self._guarding(None):
            self._top.tick(seconds if same else 0.0)

    def wait(self) -> float | None:
        """Seconds until `tick` is needed again; None if only input can change anything."""
        desk = self.desk
        guarded = None if desk.by_line else desk.guard.wait()
        waits = (desk.keyboard.wait(), self._top.wait(), guarded)
        return min((wait for wait in waits if wait is not None), default=None)

    def _press(self, key: str, ago: float = 0.0) -> None:
        kind = self._top.kind_of(key)
        press = CONFIRM if kind is Kind.CONFIRM else Press(kind, key.lower())
        self._act(press, lambda page: page.press(key), ago)

    def _act(self, press: Press, act: Callable[[Page], None], ago: float = 0.0) -> None:
        if self._admits(press, ago):
            with self._acting() as page, self._guarding(press, ago):
                act(page)

    def _admits(self, press: Press, ago: float = 0.0) -> bool:
        desk = self.desk
        if desk.guard.admits(press, ago):
            return True
        if desk.by_line or desk.guard.ignored >= _MASHING:
            desk.warn(desk.say("too_soon"))
        return False

    @contextmanager
    def _guarding(self, cause: Press | None, ago: float = 0.0) -> Iterator[None]:
        before = self._offer()
        yield
        if self.desk.guard.note(before, self._offer(), cause, ago):
            self.desk.keyboard.doubt()

    def _offer(self) -> Offer:
        top = self._top
        played = next((page for page in self.desk.pages if page.scene is not None), None)
        scene = played.scene if played else None
        keys = played.view().scene if isinstance(played, Stage) else ""
        menu = None if isinstance(top, Watch) else top.menu
        rows = tuple((each.command, each.label) for each in menu.choices) if menu else ()
        by_game = bool(rows) and top.scene is not None
        return Offer(scene, keys, top, rows, top.cursor if rows else 0, by_game, top.is_ending)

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
            tune=self._tune(view) if view.tune is None else view.tune,
            matrix=below.shows_matrix,
            read_asset=desk.assets.read,
        )

    def _tune(self, view: View) -> str:
        """A gate's tune holds through all the scenes inside it."""
        run, tunes = self.run, self.desk.theme.tunes
        tables = (scene.table for scene in run.stack) if run and not run.outcome else ()
        gates = (table.split(".")[1] for table in tables if "." in table)
        return next((tunes[key] for key in (*gates, view.scene, "default") if key in tunes), "")

    # Changes from outside, and the end.

    def warn(self, message: str) -> None:
        self.desk.warn(message)

    def reload(self, game: Game, edited: Run | None) -> None:
        """Goes on under edited content, with `edited` in place of the run in play."""
        desk = self.desk
        with self._acting():
            for page in desk.pages:
                if isinstance(page, Title):
                    page.game = game
                    page.shown()
            playing = next((page for page in desk.pages if isinstance(page, play.Play)), None)
            if edited and playing:
                desk.go_home()
                session = playing.session.going_on_as(edited)
                play.begin(desk, session, tuple(line.text for line in desk.log))

    def stop(self) -> None:
        """Asks the host to end. Safe at any moment, also from a signal handler."""
        self.stopped = True

    def close(self) -> str:
        """Saves what is open, and returns the line to leave the player with."""
        desk = self.desk
        with self._working():
            desk.close()
        # The run may have been left a while ago, and its save deleted since.
        gone = desk.farewell_save and desk.farewell_save not in desk.store.names("saves")
        return "" if gone else desk.farewell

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
        if isinstance(error, MissingText):
            return Error(str(error))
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

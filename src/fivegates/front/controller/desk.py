"""What all pages share: the games, the store, the settings, the page stack and the log."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from fivegates.front.controller.bindings import Bindings, shown
from fivegates.front.controller.keyboard import Keyboard
from fivegates.front.home.settings_file import SettingsFile
from fivegates.front.home.store import Store
from fivegates.front.screen import Line
from fivegates.front.settings import COLOUR_BLIND, Settings
from fivegates.kernel.errors import Error
from fivegates.kernel.events import Event, Value
from fivegates.kernel.game import Game
from fivegates.kernel.save import Loader
from fivegates.kernel.text import Text
from fivegates.kernel.theme import Theme

if TYPE_CHECKING:
    from fivegates.front.controller.page import Page

LOG_LINES = 500
# A host that shows no effects never takes them.
_EVENTS_KEPT = 2000


class Games(NamedTuple):
    """How the controller reaches games without knowing any."""

    ids: Callable[[], list[str]]
    load: Callable[[str], Game]
    load_changed: Loader
    shell: Callable[[], tuple[Text, Theme]]


class Desk:
    def __init__(self, games: Games, store: Store, pace: float | None, by_line: bool) -> None:
        self.games = games
        self.store = store
        self.by_line = by_line
        """Whether input comes a line at a time, so that real time waits for it."""
        self.pages: list[Page] = []
        self.keyboard = Keyboard()
        self.events: deque[Event] = deque(maxlen=_EVENTS_KEPT)
        self.log: deque[Line] = deque(maxlen=LOG_LINES)
        self.unread: list[str] = []
        self.changed = True
        self.farewell = ""
        """The line to leave the player with."""
        self.program = "fivegates"
        """What the player types to run it."""
        self._settings_file = SettingsFile(store)
        self._pace = pace
        self.stored = self._settings_file.settings
        self.notice = self._settings_file.fault
        self.wear(*games.shell())

    def wear(self, text: Text, theme: Theme) -> None:
        """Takes on a game's wording, looks and keys, or the launcher's."""
        self.text, self._own_theme = text, theme
        self.settings = self.stored if self._pace is None else replace(self.stored, pace=self._pace)
        self.theme = theme
        if self.settings.colour_blind:
            self.theme = replace(theme, palette=theme.palette | COLOUR_BLIND)
        self.bindings = Bindings(theme.keys, self.settings.keys)
        self.changed = True
        for scope, key, first, second in self.bindings.clashes():
            action, other = self.action_name(scope, first), self.action_name(scope, second)
            where = self.scope_name(scope)
            self.warn(
                self.say("key_clash", key=shown(key), scene=where, action=action, other=other)
            )

    def change(self, settings: Settings) -> None:
        if settings.pace != self.stored.pace:
            self._pace = None
        self.stored = settings
        self.wear(self.text, self._own_theme)
        with self.warning():
            self._settings_file.write(settings)

    def say(self, key: str, /, **values: Value) -> str:
        return self.text(f"front.{key}", **values)

    def scope_name(self, scope: str) -> str:
        return self.text.templates.get(f"scopes.{scope}") or scope.replace("_", " ").capitalize()

    def action_name(self, scope: str, name: str, otherwise: str = "") -> str:
        """What a key does, in words. Another package's scene may have given none."""
        told = self.text.templates.get(f"actions.{scope}.{name}")
        return told or otherwise or name.replace("_", " ")

    def push(self, page: Page) -> None:
        self.pages.append(page)
        self.keyboard.let_go()
        page.shown()

    def pop(self) -> None:
        self.pages.pop()
        if self.pages:
            self.pages[-1].shown()

    def go_home(self) -> None:
        """Closes every page down to the launcher. With no launcher, that ends the program."""
        while self.pages and not self.pages[-1].is_home:
            self.pages.pop().closed()
        if self.pages:
            self.pages[-1].shown()

    def close(self) -> None:
        while self.pages:
            self.pages.pop().closed()

    def sound(self, name: str) -> None:
        self.events.append(Event("said", f"menu.{name}"))

    def refuse(self, why: str) -> None:
        self.warn(why)
        self.sound("refuse")

    def warn(self, message: str) -> None:
        if message not in self.notice:
            self.notice = f"{self.notice} {message}".strip()
        self.changed = True

    @contextmanager
    def warning(self, lead: str = "") -> Iterator[None]:
        """Turns an error into a notice, so that play goes on."""
        try:
            yield
        except Error as error:
            self.warn(f"{lead} {error}".strip())

    def narrate(self, events: list[Event]) -> None:
        self.events.extend(events)
        for event in events:
            if event.line:
                self.write(self.text.tell(event), self.theme.effect(event).colour)

    def write(self, told: str, colour: str = "") -> None:
        lines = told.strip().splitlines()
        self.log.extend(Line(line, colour) for line in lines)
        if self.by_line:
            self.unread += lines

    def age_log(self) -> None:
        for index in range(1, len(self.log) + 1):
            if not self.log[-index].fresh:
                break
            self.log[-index] = replace(self.log[-index], fresh=False)

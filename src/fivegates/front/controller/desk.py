"""What all pages share: the games, the store, the settings, the page stack and the log."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from fivegates.front.controller.bindings import Bindings
from fivegates.front.controller.guard import Guard
from fivegates.front.controller.keyboard import Keyboard
from fivegates.front.controller.places import Layout
from fivegates.front.home.assets import Assets
from fivegates.front.home.settings_file import SettingsFile
from fivegates.front.home.store import Store
from fivegates.front.language import choice
from fivegates.front.language.wording import Wording
from fivegates.front.letters import Letters
from fivegates.front.screen import Line
from fivegates.front.settings import COLOUR_BLIND, Settings
from fivegates.kernel.errors import Error
from fivegates.kernel.events import Event, Value
from fivegates.kernel.game import Game, Poster
from fivegates.kernel.save import Loader
from fivegates.kernel.text import Text
from fivegates.kernel.theme import Theme
from fivegates.packs.catalogs import ENGLISH

if TYPE_CHECKING:
    from fivegates.front.controller.page import Page

LOG_LINES = 500
# A host that shows no effects never takes them.
_EVENTS_KEPT = 2000


class Games(NamedTuple):
    """How the controller reaches games without knowing any."""

    ids: Callable[[], list[str]]
    poster: Callable[[str], Poster]
    load: Callable[[str], Game]
    load_changed: Loader
    shell: Callable[[], tuple[Text, Theme]]
    published: Callable[[], Mapping[str, bytes]] = dict
    """The assets of a web site."""


class Desk:
    def __init__(self, games: Games, store: Store, pace: float | None, by_line: bool) -> None:
        self.games = games
        self.store = store
        self.assets = Assets(store, games.published())
        self.by_line = by_line
        """Whether input comes a line at a time, so that real time waits for it."""
        self.attended = False
        """Whether a person types those lines, so that an ending can wait for an answer."""
        self.letters = Letters()
        self.pages: list[Page] = []
        self.keyboard = Keyboard()
        self.layout = Layout()
        self.guard = Guard()
        self.events: deque[Event] = deque(maxlen=_EVENTS_KEPT)
        self.log: deque[Line] = deque(maxlen=LOG_LINES)
        self.unread: list[str] = []
        self.changed = True
        self.farewell = ""
        """The line to leave the player with."""
        self.farewell_save = ""
        """The save that the farewell speaks of."""
        self.program = "fivegates"
        """What the player types to run it."""
        self.open_title: Callable[[Game], None] = lambda game: None
        """The controller's, since a title leads to every other page, and they cannot import it."""
        self._settings_file = SettingsFile(store)
        self._pace = pace
        self._asked = ""
        self._system: Sequence[str] = ()
        self.notice = self._settings_file.fault
        self.present_with(*games.shell())

    @property
    def stored(self) -> Settings:
        return self._settings_file.settings

    def set_language(self, asked: str, system: Sequence[str]) -> None:
        """Picks the language: `asked`, as by `--lang`; else the setting; else the system's."""
        self._asked, self._system = asked, system
        self.present_with(*self._own)

    def choose_language(self, code: str) -> None:
        self._asked = ""
        self.change(replace(self.stored, language=code))

    def enter(self, game: Game, typed: Sequence[str] = ()) -> None:
        self.assets.add(game)
        self.present_with(game.text, game.theme, typed)
        if self._asked and not choice.nearest([self._asked], self.languages):
            self.warn(self.say("no_language", code=self._asked, codes=", ".join(self.languages)))
            self._asked = ""

    def wording(self, text: Text, theme: Theme, typed: Sequence[str] = ()) -> Wording:
        found = choice.catalogs_for(self._language(theme), theme, self.assets.read)
        return Wording(text, found, typed)

    def _language(self, theme: Theme) -> str:
        wanted = (self._asked, self.stored.language, *self._system)
        return choice.nearest(wanted, choice.offered(theme)) or ENGLISH

    def present_with(self, text: Text, theme: Theme, typed: Sequence[str] = ()) -> None:
        """Takes on a game's wording, looks and keys, or the launcher's."""
        self._own = (text, theme, typed)
        self.languages, self.language = choice.offered(theme), self._language(theme)
        self.text = self.wording(text, theme, typed)
        if theme.translations:
            theme = replace(theme, looks=self.text.shown(theme.looks))
        self.settings = self.stored if self._pace is None else replace(self.stored, pace=self._pace)
        self.theme = theme
        if self.settings.colour_blind:
            self.theme = replace(theme, palette=theme.palette | COLOUR_BLIND)
        self.bindings = Bindings(theme.keys, self.settings.keys, self.layout, self.text)
        self.changed = True
        for scope, key, first, second in self.bindings.clashes():
            action, other = self.action_name(scope, first), self.action_name(scope, second)
            where = self.scope_name(scope)
            self.warn(
                self.say(
                    "key_clash",
                    key=self.bindings.shown(key),
                    scene=where,
                    action=action,
                    other=other,
                )
            )

    def change(self, settings: Settings) -> None:
        if settings.pace != self.stored.pace:
            self._pace = None
        with self.warning():
            self._settings_file.write(settings)
        self.present_with(*self._own)

    def refresh_settings(self) -> None:
        """A file that has been spoilt meanwhile is reported at the next change."""
        with suppress(Error):
            self._settings_file.refresh()
        self.present_with(*self._own)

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

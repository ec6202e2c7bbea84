"""A page is one screenful with its input: the launcher, a run, a dialog. The desk stacks them."""

import re

from fivegates.front import describe
from fivegates.front.controller.bindings import EVERYWHERE
from fivegates.front.controller.desk import Desk
from fivegates.front.controller.guard import Kind
from fivegates.front.screen import Dialog, Hint, offered, shelving, wares
from fivegates.kernel.errors import nearest
from fivegates.kernel.view import Menu, View

PAGE_ROWS = 10
_DIRECTIONS = ("up", "down", "left", "right")
_JUMPS = {"pageup": -PAGE_ROWS, "pagedown": PAGE_ROWS, "home": -(10**6), "end": 10**6}


class Page:
    """By default a menu. A page with a view fills the screen; one with a dialog lies over it."""

    typing = False
    shows_log = False
    shows_matrix = False
    is_home = False
    """Whether runs lie over it, and return to it."""
    is_ending = False

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._cursor = 0
        self._cursor_for: object = None

    def view(self) -> View | None:
        return None

    def dialog(self) -> Dialog | None:
        return None

    def status(self) -> str:
        return ""

    def hints(self) -> list[Hint]:
        return [*self.menu_hints(), *self.hint("back")]

    def choose(self, command: str) -> None:
        """A choice of the menu was picked."""

    def back(self) -> None:
        self.desk.sound("back")
        self.desk.pop()

    def quit(self) -> None:
        """The player asked to quit."""
        self.back()

    def shown(self) -> None:
        """The page has come to the top, for the first time or again."""

    def closed(self) -> None:
        """The page is being thrown away."""

    def help(self) -> None:
        """The player asked for help. Except line by line, the hints already say how to answer."""
        if self.desk.by_line:
            self.desk.warn(self.desk.say("plain.how_menu"))

    def click(self, x: int, y: int) -> None:
        """A tile of the map was clicked."""

    def click_figure(self, figure: str) -> None:
        """A figure of the line-up was clicked."""

    def retype(self, text: str) -> None:
        """The line that is being typed is now this."""

    def paste(self, text: str) -> None:
        self.desk.refuse(self.desk.say("pasted"))

    def pause(self) -> None:
        """The player has looked away."""

    def tick(self, seconds: float) -> None:
        """Time has passed while the page was on top."""

    def wait(self) -> float | None:
        """Seconds until `tick` has something to do."""
        return None

    def repeats(self, key: str) -> bool:
        return self.desk.bindings.meaning(key) in _DIRECTIONS or key in _JUMPS

    def kind_of(self, key: str) -> Kind:
        """For the guard."""
        meaning = self.desk.bindings.meaning(key)
        if self.typing:
            return {"enter": Kind.CONFIRM, "escape": Kind.OTHER}.get(key, Kind.HARMLESS)
        if meaning in _DIRECTIONS or key in _JUMPS:
            return Kind.HARMLESS
        if meaning == "confirm":
            return Kind.CONFIRM
        return Kind.NUMBER if key.isdecimal() else Kind.OTHER

    @property
    def scopes(self) -> tuple[str, ...]:
        """Those whose keys work here."""
        return (EVERYWHERE,)

    @property
    def scene(self) -> object:
        """What the player is playing on this page, if anything."""
        return None

    @property
    def menu(self) -> Menu | None:
        holder = self.dialog() or self.view()
        return holder.menu if holder and holder.menu and holder.menu.choices else None

    @property
    def cursor(self) -> int:
        menu = self.menu
        if menu is None:
            self._cursor_for = None
            return 0
        if self._cursor_for != menu.title:
            self._cursor, self._cursor_for = menu.default, menu.title
        return min(self._cursor, len(menu.choices) - 1)

    def forget_cursor(self) -> None:
        self._cursor_for = None

    def point(self, index: int) -> None:
        menu = self.menu
        if menu and 0 <= index < len(menu.choices) and index != self.cursor:
            self._cursor = index
            self.desk.sound("move")

    def pick(self, index: int) -> None:
        menu = self.menu
        if menu and 0 <= index < len(menu.choices):
            self._cursor, self._cursor_for = index, menu.title
            self.desk.sound("select")
            self.choose(menu.choices[index].command)

    def scroll(self, rows: int) -> None:
        if menu := self.menu:
            self.point(min(max(self.cursor + rows, 0), len(menu.choices) - 1))

    def press(self, key: str) -> None:
        meaning, menu = self.desk.bindings.meaning(key), self.menu
        if meaning in ("up", "down"):
            step = 1 if meaning == "down" else -1
            if menu:
                self.point((self.cursor + step) % len(menu.choices))
            else:
                self.scroll(step)
        elif meaning in ("left", "right") and menu and wares(menu):
            self.scroll(shelving(wares(menu))[1] * (1 if meaning == "right" else -1))
        elif meaning in ("left", "right") and menu and offered(menu) and not self.dialog():
            self.point((self.cursor + (1 if meaning == "right" else -1)) % len(menu.choices))
        elif meaning == "confirm":
            self.confirm()
        elif meaning == "back":
            self.back()
        elif meaning == "quit":
            self.quit()
        elif meaning == "help":
            self.help()
        elif key in _JUMPS:
            self.scroll(_JUMPS[key])
        elif len(key) == 1 and key in "123456789":
            self.pick(int(key) - 1)

    def confirm(self) -> None:
        if self.menu:
            self.pick(self.cursor)
        else:
            self.back()

    def line(self, typed: str) -> None:
        """A line of plain mode: a menu's number or word, or nothing for its default."""
        word, menu = " ".join(typed.lower().split()), self.menu
        if menu is None:
            self.back()
        elif self.pick_typed(word, menu):
            return
        elif word in ("help", "?"):
            self.help()
        elif word in ("back", "no"):
            self.back()
        elif word in ("quit", "quitgame"):
            self.quit()
        elif not self.pick_named(word, menu):
            close = nearest(word, (choice.command for choice in menu.choices))
            guess = self.desk.say("guess", close=close) if close else ""
            self.desk.refuse(f"{self._not_on(menu)} {guess}".strip())

    def _not_on(self, menu: Menu) -> str:
        last = len(menu.choices)
        return self.desk.say("only_choice") if last == 1 else self.desk.say("no_choice", last=last)

    def pick_named(self, word: str, menu: Menu) -> bool:
        """Picks the one choice whose label starts with these words, or has them as a name."""
        whole = re.compile(rf"(?<!\w){re.escape(word)}(?![\w'’])", re.IGNORECASE)
        named = [
            index
            for index, choice in enumerate(menu.choices)
            if any(not it.start() or it[0][0].isupper() for it in whole.finditer(choice.label))
        ]
        if found := len(word) > 2 and len(named) == 1:
            self.pick(named[0])
        return found

    def pick_typed(self, word: str, menu: Menu) -> bool:
        """Whether the word was meant for the menu."""
        if not word:
            self.pick(menu.default)
            return True
        if word == "list":
            self.desk.unread += describe.menu_lines(menu, self.desk.text, in_full=True)
            return True
        if word in map(str, range(1, len(menu.choices) + 1)):
            self.pick(int(word) - 1)
            return True
        for index, choice in enumerate(menu.choices):
            if word in (choice.command, choice.label.lower()):
                self.pick(index)
                return True
        if word.lstrip("-").isdecimal():
            self.desk.refuse(self._not_on(menu))
            return True
        return False

    def hint(self, name: str, label: str = "", scope: str = EVERYWHERE) -> list[Hint]:
        keys = self.desk.bindings.typed_keys(scope, name)
        shown = self.desk.bindings.shown
        return [Hint(shown(key), label or self.desk.say(f"key.{name}"), key) for key in keys[:1]]

    def menu_hints(self) -> list[Hint]:
        if not self.menu:
            return []
        if len(self.menu.choices) == 1 and (view := self.view()) and view.speaker:
            return self.hint("confirm", self.menu.choices[0].label.lower())
        sets = self.desk.bindings.together(EVERYWHERE, ("up", "down"))
        return [
            *(Hint(keys, self.desk.say("key.choose")) for keys in sets[:1]),
            *self.hint("confirm"),
        ]

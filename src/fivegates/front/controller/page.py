"""A page is one screenful with its input: the launcher, a run, a dialog. The desk stacks them."""

from fivegates.front import describe
from fivegates.front.controller.bindings import EVERYWHERE, shown
from fivegates.front.controller.desk import Desk
from fivegates.front.screen import Dialog, Hint
from fivegates.kernel.errors import nearest
from fivegates.kernel.view import Menu, View

PAGE_ROWS = 10
_JUMPS = {"pageup": -PAGE_ROWS, "pagedown": PAGE_ROWS, "home": -(10**6), "end": 10**6}


class Page:
    """By default a menu. A page with a view fills the screen; one with a dialog lies over it."""

    typing = False
    shows_log = False
    is_home = False
    """Whether runs lie over it, and return to it."""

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

    def pause(self) -> None:
        """The player has looked away."""

    def veiled(self) -> None:
        """The player cannot see the page yet."""

    def tick(self, seconds: float) -> None:
        """Time has passed while the page was on top."""

    def wait(self) -> float | None:
        """Seconds until `tick` has something to do."""
        return None

    def repeats(self, key: str) -> bool:
        moves = self.desk.bindings.meaning(key) in ("up", "down", "left", "right")
        return moves or key in _JUMPS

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
        else:
            close = nearest(word, (choice.command for choice in menu.choices))
            guess = self.desk.say("guess", close=close) if close else ""
            self.desk.refuse(
                f"{self.desk.say('no_choice', last=len(menu.choices))} {guess}".strip()
            )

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
            self.desk.refuse(self.desk.say("no_choice", last=len(menu.choices)))
            return True
        return False

    def hint(self, name: str, label: str = "", scope: str = EVERYWHERE) -> list[Hint]:
        keys = self.desk.bindings.typed_keys(scope, name)
        return [Hint(shown(key), label or self.desk.say(f"key.{name}"), key) for key in keys[:1]]

    def menu_hints(self) -> list[Hint]:
        if not self.menu:
            return []
        sets = self.desk.bindings.together(EVERYWHERE, ("up", "down"))
        return [
            *(Hint(keys, self.desk.say("key.choose")) for keys in sets[:1]),
            *self.hint("confirm"),
        ]

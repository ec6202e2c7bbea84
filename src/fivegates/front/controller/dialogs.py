"""The general dialogs: something to read, a question with answers, a line to type."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from fivegates.front.controller.desk import Desk
from fivegates.front.controller.page import Page
from fivegates.front.printable import printable
from fivegates.front.screen import Dialog, Entry, Hint
from fivegates.kernel import view
from fivegates.kernel.errors import BadUsage
from fivegates.kernel.view import Choice, Menu

_LONGEST_ENTRY = 40


class MenuItem(NamedTuple):
    choice: Choice
    act: Callable[[], object]


def answer(desk: Desk, name: str, act: Callable[[], object], detail: str = "") -> MenuItem:
    """A menu item whose label is the text `front.do.<name>`."""
    return MenuItem(Choice(name, desk.say(f"do.{name}"), detail=detail), act)


class MenuPage(Page):
    """A page whose menu is the items in `answers`."""

    answers: Sequence[MenuItem] = ()

    def choices(self) -> tuple[Choice, ...]:
        return tuple(each.choice for each in self.answers)

    def choose(self, command: str) -> None:
        next(each for each in self.answers if each.choice.command == command).act()


class Question(MenuPage):
    """A dialog with a menu, which closes when an item is picked."""

    def __init__(
        self,
        desk: Desk,
        title: str,
        answers: Sequence[MenuItem],
        text: Sequence[str] = (),
        default: int = 0,
    ) -> None:
        super().__init__(desk)
        self.answers = answers
        self._dialog = Dialog(title, tuple(text), menu=Menu("", self.choices(), default))

    def dialog(self) -> Dialog:
        return self._dialog

    def choose(self, command: str) -> None:
        self.desk.pop()
        super().choose(command)


def ask_first(
    desk: Desk, question: view.Question, command: str, play: Callable[[str], object]
) -> None:
    """Asks what a scene wants asked before a command, and plays the answer."""
    if question.choices:
        answers = [MenuItem(each, partial(play, each.command)) for each in question.choices]
        desk.push(Question(desk, question.title, answers))
    else:
        yes = MenuItem(Choice("yes", desk.say("yes")), partial(play, command))
        no = MenuItem(Choice("no", desk.say("no")), lambda: None)
        desk.push(Question(desk, desk.say("sure"), [yes, no], [question.title], default=1))


class TextDialog(Page):
    """Paragraphs and a table to read, which scroll. `from_end` starts at the bottom."""

    def __init__(
        self,
        desk: Desk,
        title: str,
        text: Sequence[str] = (),
        table: Sequence[tuple[str, ...]] = (),
        from_end: bool = False,
    ) -> None:
        super().__init__(desk)
        self._title, self._text, self._table = title, tuple(text), tuple(table)
        self._from_end = from_end
        self._scroll = 0

    def shown(self) -> None:
        # Lines stay on a line-by-line screen, so there is nothing to dismiss.
        if self.desk.by_line:
            self.desk.unread += (f"{self._title}:", *self._text, *map("  ".join, self._table))
            self.desk.pop()

    def dialog(self) -> Dialog:
        return Dialog(self._title, self._text, self._scroll, self._from_end, self._table)

    def hints(self) -> list[Hint]:
        return [Hint(self.desk.say("cap.arrows"), self.desk.say("key.scroll")), *self.hint("back")]

    def scroll(self, rows: int) -> None:
        last = len(self._text) + len(self._table) - 1
        self._scroll = max(min(self._scroll + (-rows if self._from_end else rows), last), 0)

    def help(self) -> None:
        self.back()


class Prompt(Page):
    """Asks for a line of text. `parse` raises `BadUsage` to have the line typed again."""

    typing = True

    def __init__(
        self,
        desk: Desk,
        title: str,
        default: str,
        parse: Callable[[str], object],
        accept: Callable[[str], object],
    ) -> None:
        super().__init__(desk)
        self._title, self._default = title, default
        self._parse, self._accept = parse, accept
        self._typed = ""

    def dialog(self) -> Dialog:
        return Dialog(self._title, entry=Entry(self._typed, self._default))

    def hints(self) -> list[Hint]:
        say = self.desk.say
        return [
            Hint(say("cap.enter"), say("key.confirm"), "enter"),
            Hint(say("cap.escape"), say("key.back"), "escape"),
        ]

    def repeats(self, key: str) -> bool:
        return key == "backspace"

    def press(self, key: str) -> None:
        key = " " if key == "space" else key
        if key == "enter":
            self.line(self._typed)
        elif key == "escape":
            self.back()
        elif key == "backspace":
            self._typed = self._typed[:-1]
        elif len(key) == 1:
            self.retype(self._typed + key)

    def retype(self, text: str) -> None:
        self._typed = text[:_LONGEST_ENTRY]

    def paste(self, text: str) -> None:
        self.retype(self._typed + " ".join(printable(text).split()))

    def line(self, typed: str) -> None:
        typed = typed or self._default
        try:
            self._parse(typed)
        except BadUsage as error:
            self.desk.refuse(str(error))
        else:
            self.desk.pop()
            self._accept(typed.strip())

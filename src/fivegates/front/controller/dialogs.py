"""The general dialogs: something to read, a question with answers, a line to type."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fivegates.front.controller.desk import Desk
from fivegates.front.controller.page import Page
from fivegates.front.screen import Dialog, Entry, Hint
from fivegates.kernel.errors import BadUsage
from fivegates.kernel.view import Choice, Menu

_LONGEST_ENTRY = 40


class Answer(NamedTuple):
    choice: Choice
    act: Callable[[], object]


def answer(desk: Desk, name: str, act: Callable[[], object], detail: str = "") -> Answer:
    """An answer whose label is the text `front.do.<name>`."""
    return Answer(Choice(name, desk.say(f"do.{name}"), detail=detail), act)


class Answering(Page):
    """A page whose menu is a list of answers."""

    answers: Sequence[Answer] = ()

    def choices(self) -> tuple[Choice, ...]:
        return tuple(each.choice for each in self.answers)

    def choose(self, command: str) -> None:
        next(each for each in self.answers if each.choice.command == command).act()


class Question(Answering):
    """Closes when it is answered."""

    def __init__(
        self,
        desk: Desk,
        title: str,
        answers: Sequence[Answer],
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


class Reading(Page):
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
        return [Hint("Arrows", self.desk.say("key.scroll")), *self.hint("back")]

    def scroll(self, rows: int) -> None:
        last = len(self._text) + len(self._table) - 1
        self._scroll = max(min(self._scroll + (-rows if self._from_end else rows), last), 0)

    def help(self) -> None:
        self.back()


class Prompt(Page):
    """`parse` raises `BadUsage` to have the line typed again."""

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
        return [Hint("Enter", say("key.confirm"), "enter"), Hint("Esc", say("key.back"), "escape")]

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
        elif len(key) == 1 and len(self._typed) < _LONGEST_ENTRY:
            self._typed += key

    def line(self, typed: str) -> None:
        typed = typed or self._default
        try:
            self._parse(typed)
        except BadUsage as error:
            self.desk.refuse(str(error))
        else:
            self.desk.pop()
            self._accept(typed.strip())

"""A game's book: all that there is to meet, with what the player has not met left blank."""

from functools import partial

from fivegates.front.controller.desk import Desk
from fivegates.front.controller.dialogs import MenuItem, Question
from fivegates.front.controller.page import Page
from fivegates.front.home import book
from fivegates.kernel.game import Game
from fivegates.kernel.options import Entry
from fivegates.kernel.view import Choice, Menu, View


def open_book(desk: Desk, game: Game) -> None:
    known, sections = book.read(desk.store, game.id), dict[str, list[Entry]]()
    for fault in known.faults:
        desk.warn(fault)
    for entry in game.book:
        sections.setdefault(desk.text.phrase(entry.section), []).append(entry)
    answers = []
    for name, entries in sections.items():
        tally = f"{sum(it.mark in known.marks for it in entries)}/{len(entries)}"
        page = _Section(desk, f"{name} {tally}", entries, known.marks)
        answers.append(MenuItem(Choice(name.lower(), name, (tally,)), partial(desk.push, page)))
    desk.push(Question(desk, desk.say("do.book"), answers))


class _Section(Page):
    def __init__(self, desk: Desk, title: str, entries: list[Entry], marks: set[str]) -> None:
        super().__init__(desk)
        phrase = desk.text.phrase
        choices = [
            Choice("back", phrase(it.name), detail=phrase(it.about), look=it.look)
            if it.mark in marks
            else Choice("back", desk.say("unmet"), detail=phrase(it.hint))
            for it in sorted(entries, key=lambda it: it.mark not in marks)
        ]
        self._view = View("book", title, menu=Menu("", tuple(choices)))

    def view(self) -> View:
        return self._view

    def choose(self, command: str) -> None:
        self.back()

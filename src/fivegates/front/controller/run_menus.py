"""The dialogs that open over a run."""

from collections.abc import Callable
from functools import partial

from fivegates.front.controller.desk import Desk
from fivegates.front.controller.dialogs import MenuItem, Prompt, Question, answer
from fivegates.front.controller.page import Page
from fivegates.front.controller.session import Session
from fivegates.front.controller.settings_page import SettingsPage
from fivegates.front.controller.stage import Stage
from fivegates.front.screen import Dialog, Hint
from fivegates.kernel.options import Option
from fivegates.kernel.view import Choice


class Paused(Page):
    """Any key resumes, except those that the hints name, which do their own job."""

    _OWN = ("menu", "quit", "help")

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.desk)
        self._stage = stage

    def dialog(self) -> Dialog:
        keys = ", ".join(hint.keys for hint in self.hints()[1:])
        return Dialog(self.desk.say("paused"), (self.desk.say("paused_text", keys=keys),))

    def hints(self) -> list[Hint]:
        resume = Hint(self.desk.say("key.any"), self.desk.say("key.resume"), "escape")
        return [resume, *(hint for name in self._OWN for hint in self.hint(name))]

    def repeats(self, key: str) -> bool:
        return False

    def press(self, key: str) -> None:
        self.desk.pop()
        if (meaning := self.desk.bindings.meaning(key)) in self._OWN:
            self._stage.commands[meaning]()

    def click(self, x: int, y: int) -> None:
        self.desk.pop()


class _RunMenu(Question):
    """The quit key works here as it does in the run beneath."""

    def __init__(self, stage: Stage, title: str, answers: list[MenuItem]) -> None:
        super().__init__(stage.desk, title, answers)
        self._stage = stage

    def hints(self) -> list[Hint]:
        return [*self.menu_hints(), *self.hint("quit"), *self.hint("back")]

    def quit(self) -> None:
        self.desk.pop()
        self._stage.commands["quit"]()


def game_menu(stage: Stage, session: Session) -> None:
    desk = stage.desk
    session.save()
    answers = [
        answer(desk, "resume", lambda: None),
        *(answer(desk, name, stage.commands[name]) for name in ("help", "inspect", "log", "save")),
        answer(desk, "settings", lambda: desk.push(SettingsPage(desk))),
        answer(desk, "leave", partial(_leave, desk, session)),
    ]
    desk.push(_RunMenu(stage, desk.text.phrase(stage.run.game.about.title), answers))


def action_menu(stage: Stage, act: Callable[[str], None]) -> None:
    """Every control as a choice, so that the arrows and Enter can do all that letters can."""
    desk, scene = stage.desk, stage.view().scene
    answers = []
    for control in stage.own_controls():
        keys = tuple(map(desk.bindings.shown, desk.bindings.typed_keys(scene, control.name)[:1]))
        label = control.label[:1].upper() + control.label[1:]
        answers.append(MenuItem(Choice(control.name, label, keys), partial(act, control.command)))
    if answers:
        desk.push(_RunMenu(stage, desk.say("actions"), answers))


def ask_slot(desk: Desk, session: Session) -> None:
    slot = Option("name", desk.say("slot_ask"), "text", desk.say("slot_default"))
    desk.push(Prompt(desk, slot.label, str(slot.default), slot.parse, session.save_slot))


def ask_quit(desk: Desk, session: Session) -> None:
    if not (session.save() and desk.store.lasts):
        _ask_abandon(desk)
        return
    answers = [
        answer(desk, "ok", partial(_leave, desk, session)),
        answer(desk, "cancel", lambda: None),
    ]
    # An empty line must never quit, since a script may send any number of them.
    default = 1 if desk.by_line else 0
    desk.push(Question(desk, desk.say("quit_ask"), answers, [desk.say("quit_text")], default))


def _leave(desk: Desk, session: Session) -> None:
    if session.save() and desk.store.lasts:
        desk.go_home()
    else:
        _ask_abandon(desk)


def _ask_abandon(desk: Desk) -> None:
    answers = [answer(desk, "cancel", lambda: None), answer(desk, "abandon", desk.go_home)]
    text = desk.say("abandon_text" if desk.store.lasts else "not_lasting")
    desk.push(Question(desk, desk.say("unsaved"), answers, [text]))

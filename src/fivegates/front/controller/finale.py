"""A run's ending: its card, its place among the best runs, and another go."""

from collections.abc import Callable

from msgspec.structs import replace

from fivegates.front import describe
from fivegates.front.controller.desk import Desk
from fivegates.front.controller.dialogs import Answering, Prompt, Reading, answer
from fivegates.front.controller.keyboard import FIRST_REPEAT
from fivegates.front.controller.session import Session
from fivegates.front.controller.stage import Stage
from fivegates.front.home import scores
from fivegates.front.screen import Hint
from fivegates.kernel.events import Event
from fivegates.kernel.game import Game
from fivegates.kernel.options import Option
from fivegates.kernel.run import Run
from fivegates.kernel.view import Menu, View

# Seconds before the ending takes keys: longer than a held key takes to start repeating.
_GUARD = FIRST_REPEAT + 0.1
# Keys that would leave the ending must also have stopped for this long.
_QUIET = 0.5
_LAST_LINES = 3
_LEAVING = ("confirm", "back", "quit", "retry")


def show_scores(desk: Desk, game: Game) -> None:
    board = scores.board(desk.store, game.id)
    text = board.faults if board.scores else [*board.faults, desk.say("no_scores")]
    title = desk.say("scores_of", game=game.about.title)
    desk.push(Reading(desk, title, text, scores.table(board.scores, desk.text)))


class Finale(Stage, Answering):
    """When `guarded`, its menu comes only once the keys of the last fight have died down."""

    def __init__(
        self, desk: Desk, session: Session, again: Callable[[Run], None], guarded: bool
    ) -> None:
        run = session.run
        super().__init__(desk, run)
        self._session = session
        self._guard = _GUARD if guarded else 0.0
        self._place = session.finish()
        # Plain mode has only just read them out.
        lost = run.outcome == "lost" and not desk.by_line
        self._last_turns = [line.text for line in desk.log][-_LAST_LINES:] if lost else []
        desk.events.append(Event("said", f"menu.{run.outcome}"))
        desk.farewell = describe.verdict(run)

        def retry(seed: str | None) -> None:
            again(run.game.start(seed, **run.options))

        self.commands["retry"] = lambda: retry(None)
        signing = self._place and "name" not in run.options
        self.answers = [
            answer(desk, "again", self.commands["retry"]),
            answer(desk, "same", lambda: retry(run.seed)),
            *([answer(desk, "sign", self._ask_name)] if signing else []),
            answer(desk, "scores", lambda: show_scores(desk, run.game)),
            answer(desk, "finish", desk.go_home),
        ]

    def shown(self) -> None:
        if self.desk.by_line:
            view = self.view()
            self.desk.unread += (view.title, *view.text)
            if self.desk.pages[0].is_home:
                self.desk.unread.append(self.desk.farewell)
                self.desk.farewell = ""
            self.desk.go_home()

    def view(self) -> View:
        view, say = super().view(), self.desk.say
        line = say("result", score=self.run.score, seed=self.run.seed)
        if self._place:
            line += " " + say("placed", place=self._place)
        elif not self.run.ranked:
            line += " " + say("unranked")
        menu = None if self._guard else Menu("", self.choices())
        last = (say("last_turns", lines=" ".join(self._last_turns)),) if self._last_turns else ()
        return replace(view, text=(*view.text, *last, line), menu=menu)

    def hints(self) -> list[Hint]:
        if self._guard:
            return self.hint("help")
        return [*self.menu_hints(), *self.hint("retry"), *self.hint("log"), *self.hint("help")]

    def press(self, key: str) -> None:
        meaning = self.desk.bindings.meaning(key)
        if not self._guard or meaning == "help":
            self.commands.get(meaning, lambda: Answering.press(self, key))()
        elif meaning in _LEAVING or key.isdecimal():
            self._guard = max(self._guard, _QUIET)

    def veiled(self) -> None:
        if self._guard:
            self._guard = _GUARD

    def tick(self, seconds: float) -> None:
        if self._guard:
            self._guard = max(self._guard - seconds, 0.0)
            self.desk.changed |= not self._guard

    def wait(self) -> float | None:
        return self._guard or None

    def back(self) -> None:
        self.desk.go_home()

    def _ask_name(self) -> None:
        desk = self.desk

        def sign(name: str) -> None:
            self._session.sign(name)
            desk.change(replace(desk.stored, name=name))
            show_scores(desk, self.run.game)

        name = Option("name", desk.say("sign_ask"), "text", desk.settings.name)
        desk.push(Prompt(desk, name.label, desk.settings.name, name.parse, sign))

"""A run's ending: its card, its place among the best runs, and another go."""

from collections.abc import Callable

from msgspec.structs import replace

from fivegates.front import describe
from fivegates.front.controller.desk import Desk
from fivegates.front.controller.dialogs import MenuItem, MenuPage, Prompt, TextDialog, answer
from fivegates.front.controller.session import Session
from fivegates.front.controller.stage import Stage
from fivegates.front.home import scores
from fivegates.front.screen import Hint
from fivegates.kernel.events import Event
from fivegates.kernel.game import Game
from fivegates.kernel.options import Option
from fivegates.kernel.run import Run
from fivegates.kernel.view import Menu, View

_LAST_LINES = 3


def show_scores(desk: Desk, game: Game) -> None:
    board = scores.board(desk.store, game.id)
    text = [*board.faults] if board.scores else [*board.faults, desk.say("no_scores")]
    if not game.ranks({}):
        text.append(desk.say("never_scores"))
    title = desk.say("scores_of", game=game.about.title)
    desk.push(TextDialog(desk, title, text, scores.table(board.scores, desk.text)))


def _keeps_scores(game: Game) -> bool:
    """No run of a pack counts, so its players are not told of best runs at all."""
    return not game.changes.packs


def scores_answer(desk: Desk, game: Game) -> list[MenuItem]:
    return [answer(desk, "scores", lambda: show_scores(desk, game))] * _keeps_scores(game)


class Finale(Stage, MenuPage):
    is_ending = True

    def __init__(self, desk: Desk, session: Session, again: Callable[[Run], None]) -> None:
        run = session.run
        super().__init__(desk, run)
        self._session = session
        self._place = session.finish()
        # Plain mode has only just read them out.
        lost = run.outcome == "lost" and not desk.by_line
        self._last_turns = [line.text for line in desk.log][-_LAST_LINES:] if lost else []
        desk.events.append(Event("said", f"menu.{run.outcome}"))
        desk.farewell, desk.farewell_save = describe.verdict(run, desk.text), ""

        def retry(seed: str | None) -> None:
            again(run.game.start(seed, **run.options))

        self.commands["retry"] = lambda: retry(None)
        signing = self._place and "name" not in run.options
        self.answers = [
            answer(desk, "again", self.commands["retry"]),
            answer(desk, "same", lambda: retry(run.seed)),
            *([answer(desk, "sign", self._ask_name)] if signing else []),
            *scores_answer(desk, run.game),
            answer(desk, "finish", desk.go_home),
        ]
        if run.game.book:
            # What a run unlocks is picked at the title. Plain mode keeps its numbers.
            place = len(self.answers) if desk.by_line else 2
            self.answers.insert(place, answer(desk, "afresh", self._to_title))

    def _to_title(self) -> None:
        self.desk.go_home()
        self.desk.open_title(self.run.game)

    def shown(self) -> None:
        # A program at the other end of a pipe waits for the exit, and has no answer to give.
        if self.desk.by_line and not self.desk.attended:
            view = self.view()
            self.desk.unread += (view.title, *view.text)
            if self.desk.pages[0].is_home:
                self.desk.unread.append(self.desk.farewell)
                self.desk.farewell = ""
            self.desk.go_home()

    def view(self) -> View:
        view, say = super().view(), self.desk.say
        scored = _keeps_scores(self.run.game)
        result = say("result", score=self.run.score, seed=self.run.seed)
        line = result if scored or self.run.score else ""
        if self._place:
            line += " " + say("placed", place=self._place)
        elif scored and not self.run.ranked:
            line += " " + say("unranked")
        if opened := ", ".join(map(self.desk.text.phrase, self._session.unlocked)):
            line += " " + say("unlocked", what=opened)
        last = (say("last_turns", lines=" ".join(self._last_turns)),) if self._last_turns else ()
        own = (line.strip(),) if line else ()
        return replace(view, text=(*view.text, *last, *own), menu=Menu("", self.choices()))

    def hints(self) -> list[Hint]:
        return [*self.menu_hints(), *self.hint("retry"), *self.hint("log"), *self.hint("help")]

    def press(self, key: str) -> None:
        meaning = self.desk.bindings.meaning(key)
        self.commands.get(meaning, lambda: MenuPage.press(self, key))()

    def line(self, typed: str) -> None:
        self.commands.get(typed.strip().lower(), lambda: MenuPage.line(self, typed))()

    @property
    def scene(self) -> object:
        return self

    def back(self) -> None:
        self.desk.go_home()

    def _ask_name(self) -> None:
        desk = self.desk

        def sign(name: str) -> None:
            with desk.warning(desk.say("unscored")):
                self._session.sign(name)
            desk.change(replace(desk.stored, name=name))
            show_scores(desk, self.run.game)

        name = Option("name", desk.say("sign_ask"), "text", desk.settings.name)
        desk.push(Prompt(desk, name.label, desk.settings.name, name.parse, sign))

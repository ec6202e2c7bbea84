"""A game's title screen, and the start screens that its options describe."""

import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from fivegates.front.controller import play, saved_runs
from fivegates.front.controller.desk import Desk
from fivegates.front.controller.dialogs import Answer, Answering, Prompt, Question, Reading, answer
from fivegates.front.controller.session import Session
from fivegates.front.screen import Hint
from fivegates.kernel.game import Game
from fivegates.kernel.options import Option, Pick, Setting
from fivegates.kernel.view import Card, Choice, Menu, View


class Title(Answering):
    def __init__(
        self,
        desk: Desk,
        game: Game,
        options: Mapping[str, Setting] | None = None,
        seed: str | None = None,
        record: Path | None = None,
    ) -> None:
        super().__init__(desk)
        self.game = game
        self._given, self._seed, self._record = dict(options or {}), seed, record
        self._default = 0

    def shown(self) -> None:
        desk, game = self.desk, self.game
        desk.wear(game.text, game.theme)
        today = time.strftime("%Y-%m-%d", time.gmtime())
        daily = game.about.daily and self._seed is None
        saved = saved_runs.continuing(desk, game, self._record)
        self.answers = [
            answer(desk, "play", lambda: self._ask(self._given, self._seed)),
            *([answer(desk, "daily", lambda: self._ask(self._given, today))] if daily else []),
            *saved,
            answer(desk, "back" if desk.pages[0] is not self else "quit", self.back),
        ]
        # A seed asks for a new run, and a script's lines must mean the same with any saves.
        goes_on = saved and self._seed is None and not desk.by_line
        self._default = self.answers.index(saved[0]) if goes_on else 0

    def view(self) -> View:
        about = self.game.about
        menu = Menu("", self.choices(), self._default)
        return View("title", about.title, Card("title"), text=(about.greeting,), menu=menu)

    def hints(self) -> list[Hint]:
        return [*super().hints(), *self.hint("help")]

    def help(self) -> None:
        desk, game = self.desk, self.game
        keys = (f"{kind.name}.help" for kind in game.blueprint.scenes)
        text = [
            game.about.greeting,
            *(game.text(key) for key in keys if key in game.text.templates),
        ]
        desk.push(Reading(desk, desk.say("do.help"), "\n".join(text).splitlines()))

    def _ask(self, settled: dict[str, Setting], seed: str | None) -> None:
        """Asks for the next option that has no value yet, or starts the run."""
        desk = self.desk
        option = next((o for o in self.game.options if o.asked and o.name not in settled), None)
        if option is None:
            play.begin(desk, Session(desk, self.game.start(seed, **settled), self._record))
            return

        def accept(typed: str) -> None:
            self._ask({**settled, option.name: option.parse(typed)}, seed)

        if picks := self._picks(option):
            answers = [
                Answer(
                    Choice(pick.value, pick.label, detail=pick.detail, look=pick.look),
                    partial(accept, pick.value),
                )
                for pick in picks
            ]
            default = [option.parse(pick.value) for pick in picks].index(option.default)
            desk.push(Question(desk, option.label, answers, default=default))
        else:
            desk.push(Prompt(desk, option.label, str(option.default), option.parse, accept))

    def _picks(self, option: Option) -> tuple[Pick, ...]:
        if option.type == "flag":
            return Pick("no", self.desk.say("no")), Pick("yes", self.desk.say("yes"))
        return option.choices if option.type == "choice" else ()

"""A game's title screen, and the start screens that its options describe."""

import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from fivegates.front.controller import play, saved_runs
from fivegates.front.controller.book import open_book
from fivegates.front.controller.desk import Desk
from fivegates.front.controller.dialogs import (
    MenuItem,
    MenuPage,
    Prompt,
    Question,
    TextDialog,
    answer,
)
from fivegates.front.controller.finale import scores_answer
from fivegates.front.controller.session import Session
from fivegates.front.controller.settings_page import SettingsPage
from fivegates.front.home import book
from fivegates.front.screen import Hint
from fivegates.kernel.game import Game
from fivegates.kernel.options import Option, Pick, Setting
from fivegates.kernel.view import Card, Choice, Menu, View

_MOST_HELPS = 5
"""A game with more kinds of scene explains only its first on the title screen."""


class Title(MenuPage):
    def __init__(
        self,
        desk: Desk,
        game: Game,
        options: Mapping[str, Setting] | None = None,
        seed: str | None = None,
        record: Path | None = None,
        from_link: bool = False,
    ) -> None:
        """A link's seed is there again after a reload, when its run may be under way."""
        super().__init__(desk)
        self.game, self.seed = game, seed
        self._given, self._record, self._from_link = dict(options or {}), record, from_link
        self._default = 0

    def shown(self) -> None:
        desk, game = self.desk, self.game
        desk.enter(game)
        today = time.strftime("%Y-%m-%d", time.gmtime())
        daily = game.about.daily and self.seed is None
        linked = self.seed if self._from_link else None
        under_way = saved_runs.continuing(desk, game, self._record, linked) if linked else []
        saved = under_way or saved_runs.continuing(desk, game, self._record)
        offered = self.answers
        self.answers = [
            answer(desk, "play", lambda: self._ask(self._given, self.seed)),
            *([answer(desk, "daily", lambda: self._ask(self._given, today))] if daily else []),
            *saved,
            *self._launcher_answers(),
            answer(desk, "back" if desk.pages[0] is not self else "quit", self.back),
        ]
        if game.book:
            place = len(self.answers) - (not desk.by_line)
            self.answers.insert(place, answer(desk, "book", partial(open_book, desk, game)))
        # A seed asks for a new run, and a script's lines must mean the same with any saves.
        goes_on = saved and (self.seed is None or under_way) and not desk.by_line
        self._default = self.answers.index(saved[0]) if goes_on else 0
        if len(offered) != len(self.answers):
            self.forget_cursor()

    def _launcher_answers(self) -> list[MenuItem]:
        """For a title with no launcher beneath. Plain mode keeps the numbers that scripts know."""
        desk = self.desk
        if desk.pages[0] is not self or desk.by_line:
            return []
        return [
            answer(desk, "saves", partial(saved_runs.show_list, desk, self.game.id)),
            *scores_answer(desk, self.game),
            answer(desk, "settings", lambda: desk.push(SettingsPage(desk))),
        ]

    def view(self) -> View:
        about = self.game.about
        menu = Menu("", self.choices(), self._default)
        title, greeting = self.desk.text.shown((about.title, about.greeting))
        return View("title", title, Card("title"), text=(greeting,), menu=menu)

    def hints(self) -> list[Hint]:
        return [*super().hints(), *self.hint("help")]

    def help(self) -> None:
        desk, game = self.desk, self.game
        keys = (f"{kind.name}.help" for kind in game.blueprint.scenes)
        helps = [desk.text(key) for key in keys if key in game.text.templates]
        if len(helps) > _MOST_HELPS:
            helps = [helps[0], desk.say("more_help")]
        text = [desk.text.phrase(game.about.greeting), *helps]
        desk.push(TextDialog(desk, desk.say("do.help"), "\n".join(text).splitlines()))

    def _ask(self, settled: dict[str, Setting], seed: str | None) -> None:
        """Asks for the next option that has no value yet, or starts the run."""
        desk = self.desk
        option = next((o for o in self.game.options if o.asked and o.name not in settled), None)
        if option is None:
            play.begin(desk, Session(desk, self.game.start(seed, **settled), self._record))
            return

        option = desk.text.shown(option)

        def accept(typed: str) -> None:
            self._ask({**settled, option.name: option.parse(typed)}, seed)

        def accept_line(typed: str) -> None:
            for secret in self.game.options:
                if secret.secret and secret.name == typed.lower() and secret.name not in settled:
                    self._ask({**settled, secret.name: True}, seed)
                    desk.warn(f"{desk.text.phrase(secret.label)}.")
                    return
            accept(typed)

        if picks := self._picks(option):
            marks = book.read(desk.store, self.game.id).marks if self.game.book else None
            hints = {it.mark: it.hint for it in self.game.book}
            shut = [it for it in picks if marks is not None and it.needs not in ("", *marks)]
            picks = tuple(it for it in picks if it not in shut)
            answers = [
                MenuItem(
                    Choice(pick.value, pick.label, detail=pick.detail, look=pick.look),
                    partial(accept, pick.value),
                )
                for pick in picks
            ]
            for pick in shut:
                if hint := desk.text.phrase(hints.get(pick.needs, "")):
                    dimmed = Choice(pick.value, desk.say("unmet"), detail=hint, enabled=False)
                    answers.append(MenuItem(dimmed, partial(desk.refuse, hint)))
            default = [option.parse(pick.value) for pick in picks].index(option.default)
            desk.push(Question(desk, option.label, answers, default=default))
        else:
            parse = partial(option.parse, subject=desk.say("your_answer"))
            desk.push(Prompt(desk, option.label, str(option.default), parse, accept_line))

    def _picks(self, option: Option) -> tuple[Pick, ...]:
        if option.type == "flag":
            return Pick("no", self.desk.say("no")), Pick("yes", self.desk.say("yes"))
        return option.choices if option.type == "choice" else ()

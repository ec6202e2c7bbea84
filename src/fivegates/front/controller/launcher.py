"""The first screen: continue, pick a game, saves, scores, settings."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from fivegates.front.controller import saved_runs
from fivegates.front.controller.desk import Desk
from fivegates.front.controller.dialogs import MenuItem, MenuPage, Question, TextDialog, answer
from fivegates.front.controller.finale import show_scores
from fivegates.front.controller.settings_page import SettingsPage
from fivegates.front.controller.title import Title
from fivegates.front.screen import Hint, second_column
from fivegates.kernel.game import Game, Poster
from fivegates.kernel.view import Card, Choice, Figure, Menu, View


class Launcher(MenuPage):
    is_home = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._games: list[Poster] = []
        for game_id in desk.games.ids():
            # One broken game, such as another package's, must not block the rest.
            with desk.warning():
                self._games.append(desk.games.poster(game_id))
                desk.assets.add(self._games[-1])
        self._text, theme = desk.games.shell()
        emblems = {game.id: game.theme.looks[game.about.look] for game in self._games}
        keys = {scope: it for game in self._games for scope, it in game.theme.keys.items()}
        sprites = {key: it for game in self._games for key, it in game.theme.sprites.items()}
        self._theme = replace(
            theme, looks=theme.looks | emblems, keys=theme.keys | keys, sprites=sprites
        )

    def shown(self) -> None:
        desk = self.desk
        desk.present_with(self._text, self._theme)
        offered = self.answers
        self._choices = {
            it.id: desk.wording(self._text, it.theme).shown(_choice(it)) for it in self._games
        }
        self.answers = [
            *saved_runs.continuing(desk),
            *self._for_each_game(self._open),
            answer(desk, "saves", partial(saved_runs.show_list, desk)),
            answer(desk, "scores", self._ask_scores),
            answer(desk, "settings", lambda: desk.push(SettingsPage(desk))),
            answer(desk, "quit", desk.close),
        ]
        if len(offered) != len(self.answers):
            self.forget_cursor()

    def view(self) -> View:
        say = self.desk.say
        return View(
            "launcher",
            say("name"),
            Card("launcher"),
            tuple(Figure(key, key, it.label) for key, it in self._choices.items()),
            text=(say("motto"),),
            menu=Menu("", self.choices()),
        )

    def hints(self) -> list[Hint]:
        return [*self.menu_hints(), *self.hint("quit"), *self.hint("help")]

    def press(self, key: str) -> None:
        meaning, cut = self.desk.bindings.meaning(key), second_column(Menu("", self.choices()))
        if meaning == "right" and self.cursor < cut:
            self.point(min(self.cursor + cut, len(self.answers) - 1))
        elif meaning == "left" and 0 < cut <= self.cursor:
            self.point(self.cursor - cut)
        else:
            super().press(key)

    def help(self) -> None:
        desk = self.desk
        table = [(it.label, it.detail) for it in self._choices.values()]
        desk.push(TextDialog(desk, desk.say("do.help"), [desk.say("launcher_help")], table))

    def _for_each_game(self, act: Callable[[Game], None]) -> list[MenuItem]:
        def pick(game_id: str) -> None:
            with self.desk.warning():
                act(self.desk.games.load(game_id))

        return [MenuItem(choice, partial(pick, key)) for key, choice in self._choices.items()]

    def _open(self, game: Game) -> None:
        self.desk.push(Title(self.desk, game))

    def _ask_scores(self) -> None:
        desk = self.desk
        answers = self._for_each_game(partial(show_scores, desk))
        desk.push(Question(desk, desk.say("do.scores"), answers))


def _choice(game: Poster) -> Choice:
    about = game.about
    return Choice(game.id, about.title, detail=about.tagline, look=game.id, figure=game.id)

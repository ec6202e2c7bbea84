"""A page that shows a run, whoever plays it: its view, help, log, inspection and odds."""

from collections.abc import Callable
from itertools import groupby

from msgspec.structs import replace

from fivegates.front import describe
from fivegates.front.controller import travel
from fivegates.front.controller.advice import Advice
from fivegates.front.controller.bindings import EVERYWHERE
from fivegates.front.controller.desk import Desk
from fivegates.front.controller.dialogs import TextDialog
from fivegates.front.controller.page import Page
from fivegates.front.screen import Hint
from fivegates.kernel.replay import Recorder
from fivegates.kernel.run import Run
from fivegates.kernel.view import Control, View

COMPASS = ("north", "west", "south", "east")
DIAGONALS = ("northeast", "northwest", "southeast", "southwest")


class Stage(Page):
    shows_log = True
    recorder: Recorder | None = None

    def __init__(self, desk: Desk, run: Run) -> None:
        super().__init__(desk)
        typed = [str(run.options[it.name]) for it in run.game.options if it.type == "text"]
        desk.enter(run.game, typed)
        with desk.warning(desk.say("assets_unkept")):
            desk.assets.keep(run.game)
        if not desk.assets.has_all(run.game):
            desk.warn(desk.say("assets_gone"))
        self.show(run)
        self.commands: dict[str, Callable[[], object]] = {
            "help": self.help,
            "log": self.read_log,
            "inspect": self.inspect,
            "odds": self.switch_odds,
        }
        """What the front end itself answers, by its word and by the name of its key."""
        if not run.ranked and any(kind.backstage for kind in run.game.scene_types.values()):
            self.commands["vars"] = self.read_backstage

    def show(self, run: Run) -> None:
        self.run = run
        self._view: View | None = None
        self._worded = self.desk.text
        self._advice = Advice()

    def stepped(self, narrate: bool = True) -> None:
        self._view = None
        self.desk.changed = True
        self.desk.narrate(self.run.events if narrate else [])

    def view(self) -> View:
        if self._view is None or self._worded is not self.desk.text:
            self._view, self._worded = self.desk.text.view(self.run), self.desk.text
        return self._view

    @property
    def scopes(self) -> tuple[str, ...]:
        return self.view().scene, EVERYWHERE

    def status(self) -> str:
        desk = self.desk
        return self._advice.line(self.run, self.view(), desk.text) if desk.settings.odds else ""

    def own_controls(self) -> list[Control]:
        """The view's controls, less the directions, which are told as one."""
        return [each for each in self.view().controls if each.name not in COMPASS + DIAGONALS]

    def control_hints(self) -> list[Hint]:
        """Neighbours with one label share a hint, and a click on it presses the last."""
        hints = []
        for label, controls in groupby(self.own_controls(), lambda control: control.label):
            own = [it for each in controls for it in self.hint(each.name, label, self.view().scene)]
            if own:
                hints.append(replace(own[-1], keys="/".join(hint.keys for hint in own)))
        return hints

    def compass(self) -> tuple[list[str], str]:
        """The sets of keys that move, and what moving is called here."""
        view = self.view()
        ways = [control for name in COMPASS for control in view.controls if control.name == name]
        if not ways:
            return [], ""
        labels = {control.label for control in ways}
        label = labels.pop() if len(labels) == 1 else self.desk.say("key.move")
        return self.desk.bindings.together(view.scene, [way.name for way in ways]), label

    def help(self) -> None:
        desk, view = self.desk, self.view()
        greeting = desk.text.phrase(self.run.game.about.greeting)
        about = desk.text.templates.get(f"{view.scene}.help", greeting)
        rows = self._word_rows() if desk.by_line else self._key_rows()
        text = [*about.splitlines(), desk.say("seed", seed=self.run.seed)]
        desk.push(TextDialog(desk, desk.say("do.help"), text, rows))

    def _does(self, control: Control) -> str:
        return self.desk.action_name(self.view().scene, control.name, control.label)

    def keys_for(self, scope: str, name: str) -> str:
        return ", ".join(map(self.desk.bindings.shown, self.desk.bindings.typed_keys(scope, name)))

    def _key_rows(self) -> list[tuple[str, ...]]:
        desk, view, keys = self.desk, self.view(), self.keys_for
        sets, moving = self.compass()
        rows: list[tuple[str, ...]] = [(", ".join(sets), moving)] if sets else []
        rows += ((keys(view.scene, each.name), self._does(each)) for each in self.own_controls())
        rows += ((keys(EVERYWHERE, name), desk.say(f"tell.{name}")) for name in self.commands)
        return [row for row in rows if row[0]]

    def _word_rows(self) -> list[tuple[str, ...]]:
        desk, view = self.desk, self.view()
        words = {describe.word(each): self._does(each) for each in view.controls} | view.words
        words |= travel.words(view, desk)
        rows: list[tuple[str, ...]] = [(f"{word}:", does) for word, does in words.items()]
        rows += ((f"{name}:", desk.say(f"tell.{name}")) for name in self.commands)
        return [*rows, (desk.say("plain.how_menu" if view.menu else "plain.how_repeat"),)]

    def read_log(self) -> None:
        desk = self.desk
        lines = [line.text for line in desk.log] or [desk.say("nothing_yet")]
        desk.push(TextDialog(desk, desk.say("do.log"), lines, from_end=True))

    def inspect(self) -> None:
        desk = self.desk
        lines = describe.figures(self.view(), desk.text, in_full=True)
        lines += describe.panel_badges(self.view(), desk.text)
        lines = lines or [desk.say("nobody")]
        desk.push(TextDialog(desk, desk.say("do.inspect"), "\n".join(lines).splitlines()))

    def read_backstage(self) -> None:
        run, rows = self.run, list[tuple[str, ...]]()
        for scene in run.stack:
            if backstage := run.game.scene_types[type(scene)].backstage:
                rows += backstage(scene, run)
        self.desk.push(TextDialog(self.desk, self.desk.say("do.vars"), [], rows))

    def switch_odds(self) -> None:
        desk = self.desk
        desk.change(replace(desk.stored, odds=not desk.stored.odds))
        if not (desk.stored.odds and self.status()):
            desk.warn(desk.say("odds_on" if desk.stored.odds else "odds_off"))

"""A run in the player's hands: keys, clicks and lines become commands, and clocks tick."""

from fivegates.front import describe
from fivegates.front.controller import run_menus, travel
from fivegates.front.controller.cutscene import Cutscene, has_cutscene
from fivegates.front.controller.desk import Desk
from fivegates.front.controller.dialogs import ask_first
from fivegates.front.controller.finale import Finale
from fivegates.front.controller.guard import Kind
from fivegates.front.controller.session import Session
from fivegates.front.controller.stage import COMPASS, DIAGONALS, Stage
from fivegates.front.controller.steering import Steering
from fivegates.front.letters import Letters
from fivegates.front.screen import Hint
from fivegates.kernel.errors import Refused
from fivegates.kernel.run import Run
from fivegates.kernel.text import fill
from fivegates.kernel.view import Clock, Control, Map, View

# After a stall, real time skips ahead rather than racing to catch up.
_LONGEST_LAG = 0.25
# A show with no delays still hands control back this often, in steps.
_BURST = 2000
_MOST_REPEATS = 99
_SYNONYMS = {"?": "help", "quitgame": "quit", "look": "inspect"}


class Play(Stage):
    _hinted: tuple[object, list[Hint]] = None, []

    def __init__(self, desk: Desk, session: Session) -> None:
        super().__init__(desk, session.run)
        self.session = session
        self.recorder = session.recorder
        self._steering = Steering(desk, resumed=self.run.steps > 0)
        self._due = 0.0
        """Seconds that the scene's clock is owed."""
        self._hurrying = False
        self.commands |= {
            "menu": lambda: run_menus.game_menu(self, session),
            "save": lambda: run_menus.ask_slot(desk, session),
            "quit": lambda: run_menus.ask_quit(desk, session),
        }

    def shown(self) -> None:
        self._due = 0.0
        if self.run.outcome:
            self.desk.pages.remove(self)
            self.desk.push(Finale(self.desk, self.session, self._again))

    def closed(self) -> None:
        saved, desk = self.session.close(), self.desk
        desk.farewell = desk.say("saved", program=desk.program) if saved else desk.notice
        desk.farewell_save = self.session.autosave.name if saved else ""

    def _again(self, run: Run) -> None:
        begin(self.desk, Session(self.desk, run, self.session.record))

    # Commands.

    def act(self, command: str) -> None:
        """Does what the player asked for, after any question that the scene has about it."""
        view = self.view()
        if question := view.questions.get(command):
            ask_first(self.desk, question, command, self._play)
        elif command == "map" and isinstance(view.stage, Map) and view.stage.matrix:
            self.shows_matrix = not self.shows_matrix
        else:
            self._play(command)

    def _play(self, command: str) -> None:
        """At once, or on the next tick of real time."""
        if self._live and not self.desk.by_line:
            self._steering.press(command)
        else:
            self.desk.age_log()
            self._play_stretch(command)

    choose = act

    def _play_stretch(self, command: str) -> bool:
        """Whether all went quietly, so that the command may be repeated."""
        clock = self.view().clock
        calm = self._step(command)
        if clock and clock.live:
            for _ in range(clock.stretch - 1):
                calm = calm and self._step(clock.command)
        return calm

    def _step(self, command: str, explain: bool = True) -> bool:
        scene = self.run.scene
        try:
            events = self.session.recorder.step(command)
        except Refused as refusal:
            if explain:
                self.desk.refuse(self.desk.text.phrase(str(refusal)))
            return False
        if has_cutscene(self.desk, self.run):
            self.stepped(narrate=False)
            self.forget_cursor()
            self.desk.push(Cutscene(self.desk, self.run))
            return False
        self.stepped()
        if self.run.scene is scene and not any(event.kind == "noticed" for event in events):
            return True
        # Taking a held direction away in real time would stop the player in front of the danger.
        if self.run.scene is not scene or not self._live:
            self.desk.keyboard.drop()
        self._steering.clear()
        self._hurrying = False
        self.forget_cursor()
        self.shown()
        return False

    # Clocks.

    @property
    def _live(self) -> bool:
        clock = self.view().clock
        return bool(clock and clock.live)

    def _period(self, clock: Clock) -> float:
        settings = self.desk.settings
        if clock.live:
            return 100 / settings.speed / clock.rate
        return 0.0 if self._hurrying else settings.pace / clock.rate

    def _running_clock(self) -> Clock | None:
        clock = self.view().clock
        return None if clock and clock.live and self.desk.by_line else clock

    def tick(self, seconds: float) -> None:
        clock = self._running_clock()
        if clock:
            self._due = min(self._due + seconds, self._period(clock) + _LONGEST_LAG)
        for _ in range(_BURST):
            if clock is None or self._due < self._period(clock):
                break
            self._due -= self._period(clock)
            if not self._clock_step(clock):
                break
            clock = self._running_clock()
        if clock is None:
            self._hurrying = False
        if not self.run.outcome:
            self.session.tick(seconds, self._live and not self.desk.by_line)

    def _clock_step(self, clock: Clock) -> bool:
        if not clock.live:
            return self._step(clock.command)
        steps = self.run.steps
        self.run.slowed |= self.desk.settings.speed < 100
        command, pressed = self._steering.next(self.view(), clock)
        if pressed:
            self.desk.age_log()
        calm = self._step(command, explain=pressed)
        # A refused command must not stop time.
        return self._step(clock.command) if self.run.steps == steps else calm

    def wait(self) -> float | None:
        clock = self._running_clock()
        if clock:
            return max(self._period(clock) - self._due, 0.0)
        return None if self.desk.by_line else self.session.wait(live=False)

    def pause(self) -> None:
        # Line by line, real time waits anyway, and a pause would swallow the next line.
        if self._live and not self.desk.by_line:
            self.session.save()
            self.desk.push(run_menus.Paused(self))

    # Keys and clicks.

    def _control(self, key: str) -> Control | None:
        view, binds = self.view(), self.desk.bindings.binds
        return next((each for each in view.controls if binds(view.scene, each.name, key)), None)

    def repeats(self, key: str) -> bool:
        if control := self._control(key):
            return control.name in COMPASS and not self.view().clock
        return super().repeats(key)

    def kind_of(self, key: str) -> Kind:
        kind, control = super().kind_of(key), self._control(key)
        if control is None:
            reads = self.desk.bindings.meaning(key) in ("help", "log", "inspect")
            return Kind.HARMLESS if reads else kind
        if self._live:
            return Kind.HARMLESS
        steers = control.name in COMPASS + DIAGONALS or kind is Kind.HARMLESS
        return Kind.DIRECTION if steers else kind

    @property
    def scene(self) -> object:
        return self.run.scene

    def press(self, key: str) -> None:
        view, meaning = self.view(), self.desk.bindings.meaning(key)
        if control := self._control(key):
            self.act(control.command)
        elif self._live and (
            meaning == "back" or self.desk.bindings.binds(view.scene, "pause", key)
        ):
            self.pause()
        elif meaning in self.commands:
            self.commands[meaning]()
        elif view.clock and not view.clock.live and meaning not in ("back", "confirm"):
            self._due = self._period(view.clock)
        else:
            super().press(key)

    def confirm(self) -> None:
        view = self.view()
        if view.clock and not view.clock.live:
            self._hurrying = True
        elif self.menu:
            self.pick(self.cursor)
        elif not view.clock or self._outnumbers_a_gamepad():
            run_menus.action_menu(self, self.act)

    def _outnumbers_a_gamepad(self) -> bool:
        """Whether some control has no button, so that even real time needs the list of actions."""
        bindings, scene = self.desk.bindings, self.view().scene
        return any(
            len(bindings.keys(scene, it.name)) == len(bindings.typed_keys(scene, it.name))
            for it in self.own_controls()
        )

    def back(self) -> None:
        if self.menu and self.menu.back:
            self.act(self.menu.back)
        else:
            self.commands["menu"]()

    def click(self, x: int, y: int) -> None:
        stage = self.view().stage
        if isinstance(stage, Map) and stage.click:
            self.act(fill(stage.click, {"x": x, "y": y}))

    def click_figure(self, figure: str) -> None:
        for command in next((it.click for it in self.view().figures if it.id == figure), ()):
            self.act(command)

    def hints(self) -> list[Hint]:
        """Real time asks at every frame, and nearly always gets the same."""
        view, desk = self.view(), self.desk
        if view.menu or not self._live:
            return self._find_hints()
        given = view.scene, view.controls, desk.text, desk.bindings.edition
        if given != self._hinted[0]:
            self._hinted = given, self._find_hints()
        return self._hinted[1]

    def _find_hints(self) -> list[Hint]:
        view, (sets, moving) = self.view(), self.compass()
        hints = [Hint(keys, moving) for keys in sets[:1]]
        if view.clock and not view.clock.live:
            hints += self.hint("confirm", self.desk.say("key.skip"))
        elif self.menu and sets:
            hints += self.hint("confirm", self.menu.choices[self.cursor].label.lower())
        else:
            hints += self.menu_hints()
        hints += self.control_hints()
        spare = (
            [] if self.menu or view.clock else self.hint("confirm", self.desk.say("key.actions"))
        )
        if self._live:
            label = self.desk.say("key.pause")
            spare += self.hint("pause", label, view.scene) or self.hint("back", label)
        elif self.menu and self.menu.back:
            spare += self.hint("back")
        if self.run.scene.key(self.run) is not None:
            spare += self.hint("odds")
        spare += [*self.hint("menu"), *self.hint("help")]
        return hints + [hint for hint in spare if not self._control(hint.key)]

    # Lines.

    def line(self, typed: str) -> None:
        word, view, desk = " ".join(typed.lower().split()), self.view(), self.desk
        verbs = {command.partition(" ")[0] for command in self.run.commands()}
        own = word if word in verbs else _SYNONYMS.get(word, word)
        if own in self.commands and own not in verbs:
            self.commands[own]()
        elif word == "map" and word not in verbs and isinstance(view.stage, Map):
            desk.unread += describe.drawing(view, view.stage, desk.theme, desk.text, desk.letters)
        elif word.partition(" ")[0] == travel.VERB and travel.words(view, desk):
            self._go(word.partition(" ")[2])
        elif own_word := travel.as_travel(word, view):
            self._typed_command(own_word)
        elif view.clock and not view.clock.live and not word:
            self._hurrying = True
        elif self.menu and self.pick_typed(word, self.menu):
            return
        elif word == "back" and self.menu and self.menu.back:
            self.back()
        elif self.menu and not self._is_command(word, verbs) and self.pick_named(word, self.menu):
            return
        elif word or view.clock:
            self._typed_command(word or (view.clock.command if view.clock else ""))

    def _go(self, name: str) -> None:
        scene, steps = self.run.scene, self.run.steps
        self.desk.age_log()
        travel.go(self.desk, name, self.view, self._play_stretch)
        # In real time a direction lasts, and would carry the player on at the next line.
        clock = self.view().clock
        walked = self.run.steps > steps and self.run.scene is scene and not self.run.outcome
        if walked and clock and clock.stop:
            self._step(clock.stop)

    def _is_command(self, word: str, verbs: set[str]) -> bool:
        view = self.view()
        typed = (*view.words, *(control.name for control in view.controls))
        return word.partition(" ")[0] in {*verbs, *(it.partition(" ")[0] for it in typed)}

    def _typed_command(self, word: str) -> None:
        """Takes a control's name or key for its command, and `east 5` for five steps east."""
        view = self.view()
        names = {control.name: control.command for control in view.controls}
        names |= {self.desk.text(f"way.{it}").lower(): names[it] for it in COMPASS if it in names}
        repeatable = {each.command for each in view.controls if each.name.endswith(COMPASS)}
        repeatable.add(view.clock.command if view.clock else "wait")

        def command_for(text: str) -> str:
            control = self._control(text) if text not in self.run.commands() else None
            return control.command if control else names.get(text, text)

        head, _, count = word.rpartition(" ")
        times = 1
        if count.isdecimal() and len(count) < 5 and command_for(head) in repeatable:
            word, times = head, min(max(int(count), 1), _MOST_REPEATS)
        self.desk.age_log()
        command = command_for(word)
        if command in view.questions:
            self.act(command)
            return
        for _ in range(times):
            before = self.view()
            if not self._play_stretch(command) or _is_news(before, self.view()):
                break


def _is_news(before: View, after: View) -> bool:
    """Whether the place has changed or a foe has come into sight. Not every scene announces it."""
    if isinstance(before.stage, Map) and isinstance(after.stage, Map):
        known = {figure.id for figure in before.figures}
        arrived = any(it.side == "foe" and it.id not in known for it in after.figures)
        return arrived or before.stage.id != after.stage.id
    return before.stage != after.stage


def begin(desk: Desk, session: Session, log: tuple[str, ...] = ()) -> None:
    """Puts a new or resumed run on screen, over the launcher if there is one."""
    desk.go_home()
    desk.log.clear()
    desk.letters = Letters()
    page = Play(desk, session)
    for line in log:
        desk.write(line)
    desk.keyboard.drop()
    if has_cutscene(desk, session.run) and not session.run.steps:
        desk.pages.append(page)
        desk.push(Cutscene(desk, session.run))
    else:
        desk.narrate(session.run.events)
        desk.push(page)

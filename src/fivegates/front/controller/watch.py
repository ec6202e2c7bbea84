"""Watching a run that a bot or a recording plays: pause, speed, step, seek, and taking over."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from fivegates.front import describe
from fivegates.front.controller import play
from fivegates.front.controller.bindings import EVERYWHERE
from fivegates.front.controller.desk import Desk
from fivegates.front.controller.dialogs import TextDialog
from fivegates.front.controller.guard import Kind
from fivegates.front.controller.session import Session
from fivegates.front.controller.stage import Stage
from fivegates.front.screen import Hint
from fivegates.kernel import files
from fivegates.kernel.bots import Bot
from fivegates.kernel.playback import Playback
from fivegates.kernel.replay import Recorder
from fivegates.kernel.run import Run
from fivegates.kernel.view import View

SCOPE = "watch"
_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
_TURNS_A_SECOND = 3
_BURST = 500
_SEEK_PARTS = 20


class BotShow:
    """A bot's run, with the face of a `Playback` that has no known end."""

    changed = ""
    length = 0

    def __init__(self, run: Run, bot: Bot, record: Path | None) -> None:
        self.run, self._bot, self.record = run, bot, record
        self.recorder = Recorder(run)

    @property
    def position(self) -> int:
        return self.run.steps

    @property
    def done(self) -> bool:
        return self.run.outcome is not None

    def advance(self) -> object:
        return self.recorder.step(self._bot.choose(self.run))


class Watch(Stage):
    def __init__(self, desk: Desk, source: Playback | BotShow) -> None:
        super().__init__(desk, source.run)
        self.source = source
        self.recorder = source.recorder if isinstance(source, BotShow) else None
        self._speed = _SPEEDS.index(1)
        self._due = 0.0
        # Lines can only be typed while it stands still.
        self.paused = desk.by_line and isinstance(source, Playback)
        self._controls: dict[str, Callable[[], object]] = {
            "pause": self._switch_pause,
            "step": self._step,
            "faster": partial(self._shift_speed, 1),
            "slower": partial(self._shift_speed, -1),
            "take": self._take_over,
        }
        if isinstance(source, Playback):
            stride = max(source.length // _SEEK_PARTS, 1)
            self._controls |= {
                "rewind": lambda: self._seek(source.position - stride),
                "forward": lambda: self._seek(source.position + stride),
            }
        self.commands["quit"] = desk.go_home
        if source.changed:
            desk.warn(desk.say(f"changed_{source.changed}"))
        desk.narrate(source.run.events)

    def view(self) -> View:
        return replace(super().view(), controls=())

    def status(self) -> str:
        say, source = self.desk.say, self.source
        state = "watch_done" if source.done else "watch_paused" if self.paused else "watch_speed"
        where = say(
            "watch_of" if source.length else "watch_bot", step=source.position, last=source.length
        )
        return f"{where} {say(state, speed=str(_SPEEDS[self._speed]))} {super().status()}".strip()

    def hints(self) -> list[Hint]:
        labels = {"pause": self.desk.say("key.resume")} if self.paused else {}
        hints = [
            it for name in self._controls for it in self.hint(name, labels.get(name, ""), SCOPE)
        ]
        return [*hints, *self.hint("quit"), *self.hint("help")]

    def help(self) -> None:
        desk = self.desk
        rows: list[tuple[str, ...]] = [
            (self.keys_for(SCOPE, name), desk.action_name(SCOPE, name)) for name in self._controls
        ]
        desk.push(
            TextDialog(desk, desk.say("do.help"), [desk.say("seed", seed=self.run.seed)], rows)
        )

    def closed(self) -> None:
        self.desk.farewell = describe.verdict(self.run, self.desk.text) if self.run.outcome else ""
        if isinstance(self.source, BotShow) and self.source.record:
            with self.desk.warning():
                files.write(self.source.record, self.source.recorder.dump())

    def _period(self) -> float:
        clock = self.view().clock
        rate = clock.rate if clock else _TURNS_A_SECOND
        return self.desk.settings.pace / rate / _SPEEDS[self._speed]

    def wait(self) -> float | None:
        if self.paused or (self.source.done and not self.desk.by_line):
            return None
        return max(self._period() - self._due, 0.0)

    def tick(self, seconds: float) -> None:
        if self.paused:
            return
        self._due += min(seconds, self._period() + 0.25)
        for _ in range(_BURST):
            if self.source.done or self._due < self._period():
                break
            self._due -= self._period()
            self._advance()
        if self.source.done and self.desk.by_line:
            self.desk.unread += (self.view().title, *self.view().text)
            self.desk.go_home()

    def _advance(self) -> None:
        if not self.view().clock:
            self.desk.age_log()
        playing = self.run
        self.source.advance()
        self.stepped()
        if self.source.run is not playing:
            self.show(self.source.run)

    def _step(self, times: int = 1) -> None:
        self.paused = True
        for _ in range(times):
            if self.source.done:
                break
            self._advance()

    def _seek(self, position: int) -> None:
        if isinstance(self.source, Playback):
            self.source.seek(position)
            self.show(self.source.run)
            self.desk.log.clear()

    def _switch_pause(self) -> None:
        self.paused, self._due = not self.paused, 0.0

    def _shift_speed(self, by: int) -> None:
        self._speed = min(max(self._speed + by, 0), len(_SPEEDS) - 1)

    def _take_over(self) -> None:
        if self.run.outcome:
            self.desk.refuse(self.desk.say("take_ended"))
            return
        run = self.run.copy()
        run.taken_over = True
        log = () if self.desk.by_line else tuple(line.text for line in self.desk.log)
        play.begin(self.desk, Session(self.desk, run), log)
        self.desk.warn(self.desk.say("taken"))
        self.desk.pages[-1].pause()

    @property
    def scopes(self) -> tuple[str, ...]:
        return SCOPE, EVERYWHERE

    def kind_of(self, key: str) -> Kind:
        steers = self.desk.bindings.meaning(key, SCOPE) not in ("", "take")
        return Kind.HARMLESS if steers else super().kind_of(key)

    def press(self, key: str) -> None:
        bindings = self.desk.bindings
        meaning = bindings.meaning(key)
        if act := self._controls.get(bindings.meaning(key, SCOPE)) or self.commands.get(meaning):
            act()
        elif meaning == "back":
            self.desk.go_home()

    def line(self, typed: str) -> None:
        word, _, number = " ".join(typed.lower().split()).partition(" ")
        count = int(number) if number.isdecimal() and len(number) < 10 else None
        if word in ("", "play"):
            self._switch_pause()
        elif word == "step" and number:
            if count is None:
                self.desk.refuse(self.desk.say("step_how"))
            else:
                self._step(count)
        elif word == "seek":
            if not isinstance(self.source, Playback):
                self.desk.refuse(self.desk.say("seek_bot"))
            elif count is None:
                self.desk.refuse(self.desk.say("seek_how", last=self.source.length))
            else:
                self._seek(count)
        elif word != "help" and (act := self._controls.get(word) or self.commands.get(word)):
            act()
        else:
            self.desk.warn(self.desk.say("plain.how_watch"))

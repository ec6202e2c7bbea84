"""The settings screen, and the screens that rebind keys."""

from functools import partial

from msgspec.structs import replace

from fivegates.front.controller.bindings import ARROWS, EVERYWHERE
from fivegates.front.controller.desk import Desk
from fivegates.front.controller.dialogs import MenuItem, MenuPage, Question, answer
from fivegates.front.controller.page import Page
from fivegates.front.home.settings_file import NAMED_KEYS
from fivegates.front.screen import Dialog, Entry, Hint
from fivegates.kernel.view import Choice, Menu
from fivegates.packs.catalogs import ENGLISH

# Where a theme binds these they stay, so that a gamepad or the arrows can always play.
_FIXED = (*ARROWS, "enter", "escape", "tab")
_SWITCH = (False, True)
_VOLUMES = tuple(range(0, 101, 20))
_STEPS: dict[str, tuple[float, ...]] = {
    "pace": (0.0, 0.25, 0.5, 1.0, 1.5, 2.0),
    "speed": (25, 50, 75, 100, 125, 150),
    "odds": _SWITCH,
    "colour_blind": _SWITCH,
    "ascii": _SWITCH,
    "reduced_motion": _SWITCH,
    "full_screen": _SWITCH,
    "close_camera": _SWITCH,
    "music": _VOLUMES,
    "sounds": _VOLUMES,
}


class SettingsPage(Page):
    def shown(self) -> None:
        self.desk.refresh_settings()

    def dialog(self) -> Dialog:
        say = self.desk.say
        choices = [
            Choice(name, say(f"setting.{name}"), (self._shown(name),), say(f"setting.{name}_is"))
            for name in _STEPS
        ]
        choices += (Choice(name, say(f"do.{name}")) for name in ("keys", "back"))
        default = len(choices) - 1 if self.desk.by_line else 0
        language = Choice(
            "language", say("setting.language"), (self._language(),), say("setting.language_is")
        )
        # Plain mode keeps the numbers that scripts know.
        choices.insert(len(choices if self.desk.by_line else _STEPS), language)
        return Dialog(say("do.settings"), menu=Menu("", tuple(choices), default))

    def _language(self) -> str:
        desk, name = self.desk, self.desk.say("language")
        return name if desk.language == ENGLISH or name != "English" else desk.language

    def _shown(self, name: str) -> str:
        value = getattr(self.desk.settings, name)
        if isinstance(value, bool):
            return self.desk.say("on" if value else "off")
        return f"{value:g}x" if name == "pace" else f"{value}%"

    def hints(self) -> list[Hint]:
        change = self.hint("confirm", self.desk.say("key.change"))
        return [*self.menu_hints()[:1], *change, *self.hint("back")]

    def press(self, key: str) -> None:
        meaning = self.desk.bindings.meaning(key)
        if meaning not in ("left", "right"):
            super().press(key)
        elif self.cursor <= len(_STEPS):
            self._shift([*_STEPS, "language"][self.cursor], 1 if meaning == "right" else -1)

    def choose(self, command: str) -> None:
        if command == "back":
            self.back()
        elif command == "keys":
            _ask_scope(self.desk)
        else:
            self._shift(command, 1)

    def _shift(self, name: str, by: int) -> None:
        if name == "language":
            codes = self.desk.languages
            code = codes[(codes.index(self.desk.language) + by) % len(codes)]
            self.desk.choose_language(code)
            return
        steps, value = _STEPS[name], getattr(self.desk.settings, name)
        at = min(range(len(steps)), key=lambda index: abs(steps[index] - value))
        self.desk.change(replace(self.desk.stored, **{name: steps[(at + by) % len(steps)]}))


def _ask_scope(desk: Desk) -> None:
    def open_scope(scope: str) -> None:
        desk.push(_Keys(desk, scope))

    answers = [
        MenuItem(Choice(scope, desk.scope_name(scope)), partial(open_scope, scope))
        for scope in desk.bindings.table
    ]
    answers.append(answer(desk, "reset", lambda: desk.change(replace(desk.stored, keys={}))))
    desk.push(Question(desk, desk.say("do.keys"), answers))


class _Keys(MenuPage):
    def __init__(self, desk: Desk, scope: str) -> None:
        super().__init__(desk)
        self._scope = scope

    def shown(self) -> None:
        desk = self.desk
        answers = []
        for name, keys in desk.bindings.table[self._scope].items():
            does = desk.action_name(self._scope, name)
            shown = ", ".join(map(desk.bindings.shown, keys))
            choice = Choice(name, does[:1].upper() + does[1:], (shown,))
            answers.append(MenuItem(choice, partial(desk.push, _Capture(desk, self._scope, name))))
        self.answers = [*answers, MenuItem(Choice("done", desk.say("do.back")), self.back)]

    def dialog(self) -> Dialog:
        return Dialog(self.desk.scope_name(self._scope), menu=Menu("", self.choices()))


class _Capture(Page):
    """Takes the next key. It replaces the action's keys on the keyboard, or on the gamepad."""

    typing = True

    def __init__(self, desk: Desk, scope: str, name: str) -> None:
        super().__init__(desk)
        self._scope, self._name = scope, name

    def dialog(self) -> Dialog:
        action = self.desk.action_name(self._scope, self._name)
        return Dialog(self.desk.say("key_ask", action=action), entry=Entry(""))

    def hints(self) -> list[Hint]:
        return [Hint(self.desk.say("cap.escape"), self.desk.say("key.back"), "escape")]

    def repeats(self, key: str) -> bool:
        return False

    def retype(self, text: str) -> None:
        if text:
            self.press("space" if text[-1] == " " else text[-1])

    def line(self, typed: str) -> None:
        key = typed.strip()
        if len(key) > 1 and key.lower() not in NAMED_KEYS:
            self.desk.refuse(self.desk.say("key_unknown"))
        else:
            self.press(key or "escape")

    def press(self, key: str) -> None:
        desk, key = self.desk, key.lower() if len(key.lower()) == len(key) else key
        place = desk.bindings.place_of(key)
        taken = desk.bindings.meaning(place, self._scope)
        if key == "escape":
            self.back()
        elif key == "enter":
            desk.refuse(desk.say("key_enter"))
        elif taken not in ("", self._name):
            why = "key_fixed" if key in self._fixed(taken) else "key_taken"
            action = desk.action_name(self._scope, taken)
            desk.refuse(desk.say(why, key=desk.bindings.shown(place), action=action))
        else:
            self._bind(key)
            self._warn_of_shadow(place)
            desk.pop()

    def _fixed(self, name: str) -> list[str]:
        return [key for key in self.desk.bindings.own[self._scope].get(name, ()) if key in _FIXED]

    def _bind(self, key: str) -> None:
        desk, name = self.desk, self._name
        scope = {**desk.stored.keys.get(self._scope, {})}
        own = desk.bindings.own[self._scope].get(name, ())
        if key.startswith("pad_"):
            before = scope.get(name) or map(desk.layout.legend, own)
            keys = (*(old for old in before if not old.startswith("pad_")), key)
        else:
            pads = (old for old in scope.get(name, own) if old.startswith("pad_"))
            keys = (key, *self._fixed(name), *pads)
        scope[name] = tuple(dict.fromkeys(keys))
        desk.change(replace(desk.stored, keys={**desk.stored.keys, self._scope: scope}))

    def _warn_of_shadow(self, key: str) -> None:
        desk, bindings = self.desk, self.desk.bindings
        for scope in bindings.table if self._scope == EVERYWHERE else (self._scope,):
            own, general = bindings.meaning(key, scope), bindings.meaning(key)
            if scope != EVERYWHERE and own and general:
                action, other = desk.action_name(scope, own), desk.action_name(EVERYWHERE, general)
                values = {"key": bindings.shown(key), "scene": desk.scope_name(scope)}
                desk.warn(desk.say("key_shadows", action=action, other=other, **values))
                return

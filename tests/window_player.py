"""Plays in the window by what is on screen, with only a keyboard, a mouse or a gamepad."""

from random import Random

import pygame
from front.driving import look

import fivegates
from fivegates.front.controller import Controller
from fivegates.front.home.store import MemoryStore
from fivegates.front.window.host import Window
from fivegates.installed import GAMES

KEYS = {"enter": pygame.K_RETURN, "escape": pygame.K_ESCAPE}
KEYS |= {name: getattr(pygame, f"K_{name.upper()}") for name in ("up", "down", "left", "right")}
KEYS |= {"tab": pygame.K_TAB, "backspace": pygame.K_BACKSPACE, "f11": pygame.K_F11}
BUTTONS = {
    "enter": pygame.CONTROLLER_BUTTON_A,
    "escape": pygame.CONTROLLER_BUTTON_B,
    "pad_x": pygame.CONTROLLER_BUTTON_X,
    "pad_y": pygame.CONTROLLER_BUTTON_Y,
    "pad_l": pygame.CONTROLLER_BUTTON_LEFTSHOULDER,
    "pad_r": pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,
    "up": pygame.CONTROLLER_BUTTON_DPAD_UP,
    "down": pygame.CONTROLLER_BUTTON_DPAD_DOWN,
    "left": pygame.CONTROLLER_BUTTON_DPAD_LEFT,
    "right": pygame.CONTROLLER_BUTTON_DPAD_RIGHT,
}


def controller_with(tweaks=None, pace=None):
    """`tweaks` is by game."""

    def load(game):
        return fivegates.load(game, tweaks=(tweaks or {}).get(game, {}))

    return Controller(GAMES._replace(load=load), MemoryStore(), pace)


def post(kind, **values):
    pygame.event.post(pygame.Event(kind, values))


class Player:
    """With a keyboard."""

    def __init__(self, controller):
        self.controller = controller
        self.window = Window(controller)
        self.whim = Random(1)
        self.wait()

    @property
    def screen(self):
        return self.controller.screen()

    def wait(self, seconds=1 / 60, frames=1):
        for _ in range(frames):
            self.window.turn(seconds)

    def look(self):
        if self.window.presenter.painter.timeline.holding:
            self.wait(5, frames=2)
        look(self.controller)

    def has(self, key):
        return key in KEYS or key == "space" or len(key) == 1

    def down(self, key):
        char = "" if key in KEYS else " " if key == "space" else key
        post(pygame.KEYDOWN, key=KEYS.get(key) or ord(char), unicode=char, mod=0, scancode=0)
        if char:
            post(pygame.TEXTINPUT, text=char)

    def up(self, key):
        post(pygame.KEYUP, key=KEYS.get(key) or ord(" " if key == "space" else key), scancode=0)

    def tap(self, *keys):
        for key in keys:
            self.look()
            self.down(key)
            self.up(key)
            self.wait(0.1)

    def click(self, x, y):
        self.look()
        place = self.window.place()
        spot = (place.x + x * place.w // 640, place.y + y * place.h // 360)
        post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=spot)
        self.wait(0.1)

    def find(self, aim):
        """A pixel of the canvas where a click means that."""
        painter = self.window.presenter.painter
        for box, meant in painter.aims:
            x, y = box.middle, box.y + box.h // 2
            if meant and meant[0] == "tiles" and aim[0] == "tile":
                x, y = (meant[axis] + aim[axis] * meant[3] + 4 for axis in (1, 2))
            if painter.aim_at(x, y) == aim:
                return x, y
        return None

    def pick(self, command):
        index = [choice.command for choice in self.screen.menu.choices].index(command)
        self.reach(index)

    def reach(self, index):
        steered = not self.screen.dialog and any(
            c.name == "north" for c in self.screen.view.controls
        )
        if not steered:
            ahead = index - self.screen.cursor
            self.tap(*["down" if ahead > 0 else "up"] * abs(ahead))
        self.tap("enter")

    def command(self, command):
        """Gives the command if the screen offers it, or else any other."""
        view = self.screen.view
        control = next((each for each in view.controls if each.command == command), None)
        keys = self.screen.theme.keys[view.scene][control.name] if control else ()
        if key := next(filter(self.has, keys), None):
            self.tap(key)
        elif view.menu:
            offered = [choice.command for choice in view.menu.choices if choice.enabled]
            if command in offered or not (control and view.menu.back):
                self.pick(command if command in offered else self.whim.choice(offered))
            else:
                self.tap("escape")
        elif view.clock:
            self.wait(0.25)
        else:
            self.tap("enter")
            names = [choice.command for choice in self.screen.menu.choices]
            wanted = control.name if control else command.split()[0]
            self.pick(wanted if wanted in names else self.whim.choice(names))

    def start(self, game):
        """From the launcher, taking each option's default."""
        self.pick(game)
        while self.controller.run is None:
            if self.screen.menu:
                self.reach(self.screen.cursor)
            else:
                self.tap("enter")
        return self.controller.run

    def finish(self, run, bot="careless", most=1000):
        advice = run.game.bot(bot, 1)
        for _ in range(most):
            if run.outcome:
                break
            clock = self.screen.view.clock
            if clock and not clock.live:
                self.tap("enter")
            else:
                self.command(advice.choose(run))
        self.wait(1, frames=3)


class MousePlayer(Player):
    """Clicks on choices and hints wherever they are to be seen."""

    def reach(self, index):
        if self.window.presenter.painter.timeline.holding:
            self.click(320, 100)
        while not (spot := self.find(("choice", index))):
            post(pygame.MOUSEWHEEL, y=1 if index < self.screen.cursor else -1)
            self.wait()
        self.click(*spot)

    def tap(self, *keys):
        for key in keys:
            if spot := self.find(("key", key)):
                self.click(*spot)
            else:
                super().tap(key)


class PadPlayer(Player):
    def has(self, key):
        return key in BUTTONS

    def down(self, key):
        post(pygame.CONTROLLERBUTTONDOWN, button=BUTTONS[key])

    def up(self, key):
        post(pygame.CONTROLLERBUTTONUP, button=BUTTONS[key])

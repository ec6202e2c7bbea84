"""A controller with a player's hands on it."""

from fivegates.front.controller import Controller
from fivegates.front.home.store import MemoryStore
from fivegates.installed import GAMES


def unopened(store=None, **keywords):
    return Controller(GAMES, MemoryStore() if store is None else store, **keywords)


def playing(run, store=None, **keywords):
    controller = unopened(store, **keywords)
    controller.open_run(run)
    return controller


def launched(store, **keywords):
    controller = unopened(store, **keywords)
    controller.open_launcher()
    return controller


def look(controller):
    """Takes the time to see what is on screen, while the game's own clocks stand still."""
    for _ in range(3):
        controller.desk.guard.pass_time(1)


def tap(controller, *keys):
    """Presses keys one by one, with a person's pause after each."""
    for key in keys:
        look(controller)
        controller.press(key)
        controller.tick(0.15)
        controller.release(key)
        controller.tick(0.15)


def pick(controller, *labels):
    for label in labels:
        look(controller)
        controller.choose(labels_of(controller).index(label))


def labels_of(controller):
    return [choice.label for choice in controller.screen().menu.choices]


def saves_in(store):
    return [name for name in store.names("saves") if name.endswith(".json")]

"""What a title screen offers to go on with, and what it asks."""

from pathlib import Path

from front.driving import labels_of, pick, playing, unopened

import fivegates
from fivegates.front.home.store import MemoryStore

BELL = fivegates.load(Path(__file__).parents[2] / "examples" / "lost-bell")
CAMPAIGN = fivegates.load("campaign")


def saved(*games):
    store = MemoryStore()
    for game in games:
        playing(game.start(1), store).close()
    return store


def title(game, store, seed=None):
    controller = unopened(store)
    controller.open_title(game, {}, seed)
    return controller


def under_the_cursor(controller):
    screen = controller.screen()
    return screen.menu.choices[screen.cursor]


def test_continue_keeps_a_pack_and_its_game_apart_and_names_each_by_its_title():
    assert "Continue" not in labels_of(title(BELL, saved(CAMPAIGN)))
    store = saved(CAMPAIGN, BELL)
    for game in (CAMPAIGN, BELL):
        controller = title(game, store)
        choice = under_the_cursor(controller)
        assert (choice.label, choice.detail.split(",")[0]) == ("Continue", game.about.title)
        pick(controller, "Continue")
        assert controller.run.game.about.title == game.about.title


def test_a_seed_puts_the_cursor_on_a_new_run():
    assert under_the_cursor(title(CAMPAIGN, saved(CAMPAIGN), "7")).label == "Play"


def test_an_adventure_without_gates_or_real_time_speaks_of_neither():
    for game, expected in ((CAMPAIGN, True), (BELL, False)):
        run = game.start(1)
        run.step("go")
        assert ("tempo" in [it.name for it in game.options if it.asked]) == expected
        assert ("Gates" in [part.label for part in run.view().hud]) == expected

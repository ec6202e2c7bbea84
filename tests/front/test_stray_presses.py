"""A press or a click that was meant for one screen does not act on the next."""

from collections import Counter
from itertools import cycle
from random import Random

import pytest
from front.driving import labels_of, look, pick, playing, tap, unopened

import fivegates
from fivegates.front.pixel.presenter import Presenter
from fivegates.kernel.view import Map

FRAME = 0.05


def rest(controller, seconds):
    """As a host does: it ticks at once after drawing, and then now and again."""
    controller.tick(0)
    for _ in range(round(seconds / FRAME)):
        controller.tick(FRAME)


class Stutterer:
    """Plays what a bot advises, and makes every press and every click twice."""

    def __init__(self, controller, releases):
        self.controller, self.whim = controller, Random(1)
        controller.releases = releases
        self.gaps = cycle((0.0, 0.1, 0.2, 0.3, 0.4))
        self.doubled = Counter()

    def sight(self, index=None):
        """A number or a click takes the row at its `index`, wherever the cursor is."""
        screen, run = self.controller.screen(), self.controller.run
        labels = dict(enumerate(it.label for it in screen.menu.choices)) if screen.menu else {}
        row = labels.get(screen.cursor if index is None else index)
        return id(self.controller.desk.pages[-1]), run and id(run.scene), row

    def twice(self, act, clicked=False, browsing=False, index=None):
        """Gives whether the second acted, which it may only on the very thing that was seen."""
        controller = self.controller
        rest(controller, 1)
        seen, view, gap = self.sight(index), controller.screen().view, next(self.gaps)
        if controller.run is None and not clicked:
            gap = min(gap, 0.2)
        act()
        rest(controller, gap)
        run, unchanged = controller.run, self.sight(index) == seen
        steps, pages, before = run and run.steps, list(controller.desk.pages), self.sight()
        ticking = run and run.view().clock
        act()
        rest(controller, 0 if ticking else 0.15)
        self.doubled[view.scene] += 1
        acted = (run and run.steps, controller.desk.pages, self.sight()) != (steps, pages, before)
        if acted and not ticking:
            assert unchanged, f"a second press after {gap} s acted unseen, from {view.scene}"
            assert gap > 0.25 or browsing or not view.menu or isinstance(view.stage, Map)
        return acted

    def key(self, key, **how):
        def press():
            self.controller.press(key)
            self.controller.tick(0)
            self.controller.release(key)

        return self.twice(press, **how)

    def pick(self, index):
        way = self.whim.choice(("enter", "number", "click"))
        if way == "click":
            return self.twice(lambda: self.controller.choose(index), clicked=True, index=index)
        if way == "number" and index < 9:
            return self.key(str(index + 1), index=index)
        self.controller.point(index)
        return self.key("enter")

    def command(self, command):
        controller = self.controller
        view = controller.screen().view
        offered = [choice.command for choice in view.menu.choices] if view.menu else []
        control = next((it for it in view.controls if it.command == command), None)
        if view.clock and not view.clock.live:
            return self.key("enter")
        if command in offered:
            return self.pick(offered.index(command))
        if control:
            # Turning to another hero is like moving a cursor: two quick taps are meant as two.
            key = controller.desk.bindings.keys(view.scene, control.name)[0]
            return self.key(key, browsing=command in ("next", "previous"))
        word, *tile = command.split()
        if isinstance(view.stage, Map) and view.stage.click.startswith(f"{word} ") and tile:
            return self.twice(lambda: controller.click(*map(int, tile)), clicked=True)
        return self.type(command)

    def type(self, command):
        """What has no key is typed once. If it leads to a new scene, strays follow it there."""
        controller, run = self.controller, self.controller.run
        scene = run.scene
        controller.line(command)
        if run.scene is not scene and not run.view().clock:
            before = run.steps, self.sight()
            rest(controller, next(self.gaps))
            controller.choose(0)
            controller.press("enter")
            controller.tick(0)
            controller.release("enter")
            rest(controller, 0.15)
            assert (run.steps, self.sight()) == before, f"a stray acted after {command}"

    def is_row(self, command):
        menu = self.controller.screen().menu
        return bool(menu) and command in [choice.command for choice in menu.choices]

    def campaign(self, seed):
        # Doubled steps waste turns, and the test must live to see the last screen.
        game = fivegates.load("campaign", tweaks={"threat.start.easy": 50})
        controller = self.controller
        controller.open_title(game, {"tempo": "step", "difficulty": "easy"}, seed)
        while controller.run is None:
            self.pick(controller.screen().cursor)
        run, bot, overshot = controller.run, game.bot(), False
        while not run.outcome:
            assert run.steps < 10_000
            if controller.screen().dialog:
                self.pick(0)
                continue
            command, trial = bot.choose(run), run.copy()
            trial.step(command)
            # Two steps at a time would never reach an odd square, nor two turns an odd shelf.
            if overshot and type(trial.scene) is type(run.scene) and not self.is_row(command):
                self.type(command)
                # Two turns and then one would go round a party of three for ever.
                overshot = command == "next"
            else:
                overshot = self.command(command)
        rest(controller, 2)
        assert controller.run is run
        return run


@pytest.mark.parametrize("releases", [False, True])
def test_doubling_every_press_and_click_through_a_campaign_does_nothing_unseen(releases):
    player = Stutterer(unopened(pace=0), releases)
    assert any(player.campaign(str(seed)).outcome == "won" for seed in range(10))
    assert {"title", "market", "dialogue", "keep", "battle", "duel", "journey"} <= set(
        player.doubled
    )


def after_a_fight(**keywords):
    """The castle's first fight has this moment ended by itself."""
    run = fivegates.load("castle", tweaks={"hero.hits": 900}).start(5)
    controller = playing(run, **keywords)
    while run.view().scene == "swings":
        controller.tick(FRAME)
    return run, controller


@pytest.mark.parametrize("key", ["enter", "space", "1", "up", "left", "right", "down"])
@pytest.mark.parametrize("releases", [False, True])
def test_a_key_just_after_a_fights_last_blow_opens_no_door(key, releases):
    run, controller = after_a_fight()
    controller.releases, steps = releases, run.steps
    rest(controller, 0.3)
    controller.press(key)
    controller.release(key)
    rest(controller, 1)
    assert run.steps == steps
    controller.press("enter")
    rest(controller, 0.15)
    assert run.steps > steps


@pytest.mark.parametrize("releases", [False, True])
def test_enter_just_after_each_fight_of_the_keep_chooses_nothing(releases):
    run = fivegates.load("campaign").start(1, practice="keeps.keep", difficulty="easy")
    controller, bot, fights = playing(run), run.game.bot(), 0
    controller.releases = releases
    while not run.outcome:
        if run.view().scene != "swings":
            controller.line(bot.choose(run))
            continue
        while run.view().scene == "swings":
            controller.tick(FRAME)
        if not run.view().clock:
            steps, fights = run.steps, fights + 1
            rest(controller, 0.3)
            controller.press("enter")
            controller.release("enter")
            rest(controller, 1)
            assert run.steps == steps
    assert fights > 1


def test_mashing_is_held_back_for_as_long_as_it_lasts_and_is_told_why():
    run, controller = after_a_fight()
    steps = run.steps
    for _ in range(20):
        rest(controller, 0.3)
        controller.press("enter")
    assert run.steps == steps
    assert "too soon" in controller.screen().notice


def test_a_key_that_waited_for_a_slow_frame_was_pressed_unseen():
    run, controller = after_a_fight()
    steps = run.steps
    controller.press("enter")
    controller.tick(3)
    rest(controller, 0.2)
    assert run.steps == steps


@pytest.mark.parametrize("by_hand", [False, True])
def test_in_plain_mode_a_late_enter_is_ignored_but_a_scripts_empty_line_is_not(by_hand):
    run, controller = after_a_fight(by_line=True)
    steps = run.steps
    controller.tick(0.3)
    controller.line("", by_hand)
    assert (run.steps == steps) == by_hand


def test_the_moment_begins_when_the_window_has_shown_the_last_blows():
    run = fivegates.load("castle", tweaks={"hero.hits": 900}).start(5)
    presenter = Presenter(controller := playing(run, pace=2), audible=False)
    while run.view().scene == "swings":
        presenter.frame(0.25)
    steps = run.steps
    for _ in range(4):
        presenter.frame(0.2)
    assert presenter.painter.timeline.holding
    controller.press("enter")
    presenter.frame(0.1)
    presenter.frame(0.1)
    assert (run.steps, presenter.painter.timeline.holding) == (steps, False)


def shopping():
    game = fivegates.load("party")
    run, bot = game.start(3, team="brannoc,orrin"), game.bot()
    while run.view().scene != "market":
        run.step(bot.choose(run))
    controller = playing(run, pace=0)
    pick(controller, labels_of(controller)[0], "Buy", "Weapons")
    look(controller)
    return run, controller


def test_a_double_click_in_a_window_that_has_long_been_idle_buys_once():
    run, controller = shopping()
    presenter, steps = Presenter(controller, audible=False), run.steps
    presenter.frame(0)
    box = next(box for box, aim in presenter.painter.aims if aim == ("choice", 0))
    for seconds in (60, 0.2):
        presenter.click(box.middle, box.y + 2)
        presenter.frame(seconds)
        presenter.frame(0.1)
    assert (run.steps, controller.screen().notice) == (steps + 1, "")


def test_moving_the_cursor_shows_that_the_next_press_is_meant():
    controller = playing(fivegates.load("caves").start(1))
    controller.releases = True
    for key in ("enter", "down", "enter"):
        controller.press(key)
    controller.tick(0)
    assert not controller.screen().dialog


def test_steps_on_a_map_are_never_held_back():
    run = fivegates.load("caves").start(7)
    controller = playing(run)
    tap(controller, "tab", "escape")
    for key in ("up", "down") * 2:
        controller.press(key)
        controller.tick(0.01)
    assert run.steps == 4

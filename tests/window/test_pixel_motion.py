"""What the presenter does over time: the timeline, rest, sound, and the images that it keeps."""

import json

import pygame
import pytest
from front.driving import look
from msgspec.structs import replace
from window_player import controller_with

import fivegates
from fivegates.front.pixel import canvas
from fivegates.front.pixel.painter import Painter
from fivegates.front.pixel.presenter import Presenter
from fivegates.front.screen import Screen
from fivegates.front.settings import Settings
from fivegates.front.window.surfaces import Surfaces
from fivegates.kernel.events import Event
from fivegates.kernel.view import Card, Clock, Figure, Lineup, Map, Meter, View

CAVES = fivegates.load("caves")
THEME, TEXT = CAVES.theme, CAVES.text
BLOW = Event("struck", actor="hero", target="foe", amount=4)
FELL = Event("defeated", actor="foe")
ROOM = ("#" * 30, *["#" + "." * 28 + "#"] * 14, "#" * 30)
LEGEND = CAVES.start(1).view().stage.legend


def fight(*lives, **settings):
    figures = (
        Figure(name, look, name, side, meters=(Meter("HP", life, 10),))
        for name, look, side, life in zip(
            ("hero", "foe"), ("warrior", "goblin"), ("ally", "foe"), lives, strict=False
        )
    )
    view = View("fight", "", Lineup("title"), tuple(figures))
    return Screen(THEME, Settings(**settings), TEXT, view)


def on_map(x, clock=None, rows=ROOM, lit=(), pose="idle", **settings):
    stage = Map("room", rows, LEGEND, "#", "hero", lit=lit)
    hero = Figure("hero", "warrior", "", "ally", x, 5, pose=pose)
    return Screen(THEME, Settings(**settings), TEXT, View("walk", "", stage, (hero,), clock=clock))


class Film:
    def __init__(self, screen, audible=False):
        self.painter, self.surfaces = Painter(audible), Surfaces()
        self.timeline = self.painter.timeline
        self.show(screen)

    def show(self, screen, *events, seconds=0.0):
        self.screen = screen
        self.ops = self.painter.paint(screen, events, seconds)
        self.surfaces.perform(self.ops)
        return pygame.image.tobytes(self.surfaces.canvas, "RGB")

    def run(self, seconds):
        for _ in range(round(seconds / 0.05)):
            picture = self.show(self.screen, seconds=0.05)
        return picture

    def count(self, colour):
        return pygame.mask.from_threshold(self.surfaces.canvas, colour, (1, 1, 1)).count()


def test_blows_land_one_after_another():
    film = Film(fight(10, 10))
    film.show(fight(10, 2), BLOW, BLOW)
    lives = []
    while film.timeline.busy:
        lives.append(film.timeline.lives["foe"])
        film.run(0.05)
    assert list(dict.fromkeys(lives)) == [10, 6]
    assert not film.timeline.lives


def test_an_animation_settles_on_the_picture_of_the_new_view():
    played, direct = Film(fight(10, 4)), Film(fight(10))
    played.show(fight(10), BLOW, FELL)
    assert [figure.id for figure in played.timeline.shown(played.screen).view.figures][1] == "foe"
    assert played.run(0.3) != direct.run(0.3)
    assert played.run(1.9) == direct.run(1.9)


def test_the_last_blow_of_a_scene_is_seen_before_the_next_fades_in():
    film = Film(fight(10, 4))
    ending = replace(film.screen, view=View("ending", "Won", Card("won")))
    film.show(ending, BLOW, FELL)
    assert film.timeline.shown(ending).view.scene == "fight"
    while film.timeline.holding:
        fading = film.run(0.05)
    direct = Film(ending)
    assert fading != direct.run(film.timeline.now)
    assert film.run(0.5) == direct.run(0.5)


def test_input_hurries_an_animation_and_no_sound_is_lost():
    film = Film(fight(10, 10), audible=True)
    film.show(fight(10, 2), BLOW, BLOW)
    assert not [op for op in film.ops if op[0] == "play"]
    film.show(replace(film.screen, cursor=1))
    assert [op for op in film.ops if op[0] == "play"]
    assert not film.timeline.busy


def test_a_key_pressed_during_an_animation_acts_at_once():
    controller, run = controller_with(), fivegates.load("party").start(1, team="brannoc")
    run.step("left")
    controller.releases = True
    controller.open_run(run)
    presenter = Presenter(controller, audible=False)
    presenter.frame(0)
    for steps in range(run.steps + 1, run.steps + 3):
        look(controller)
        controller.press("enter")
        controller.release("enter")
        presenter.frame(0.01)
        assert presenter.painter.timeline.busy
        assert run.steps == steps


@pytest.mark.parametrize("live", [True, False])
def test_nothing_waits_in_real_time_or_at_a_pace_of_0(live):
    clock, pace = (Clock(60, live=True), 1) if live else (None, 0)
    film = Film(on_map(5, clock, pace=pace))
    hurt = Event("struck", target="hero", amount=1)
    film.show(fight(10, pace=pace), hurt, hurt, hurt)
    assert not film.timeline.busy


def test_pace_scales_an_animation():
    def length(pace):
        film = Film(fight(10, 10, pace=pace))
        film.show(fight(10, 2, pace=pace), BLOW, BLOW)
        while film.timeline.busy:
            film.run(0.05)
        return film.timeline.now

    assert length(2) == pytest.approx(2 * length(1), abs=0.1)


@pytest.mark.parametrize("calm", [True, False])
def test_reduced_motion_stops_flashes_and_shaking(calm):
    film = Film(fight(10, 10, reduced_motion=calm))
    wall = pygame.Rect(0, 30, 100, 60)
    still = pygame.image.tobytes(film.surfaces.canvas.subsurface(wall), "RGB")
    film.show(fight(6, 10, reduced_motion=calm), replace(BLOW, actor="foe", target="hero"))
    flashed = shaken = False
    for _ in range(10):
        film.run(0.05)
        flashed |= film.count("white") > 0
        shaken |= pygame.image.tobytes(film.surfaces.canvas.subsurface(wall), "RGB") != still
    assert flashed == shaken == (not calm)


def test_a_step_glides():
    film, start, end = Film(on_map(5)), Film(on_map(5)), Film(on_map(6))
    film.show(on_map(6))
    assert film.run(0.05) not in (start.run(0.05), end.run(0.05))
    assert film.run(0.3) == end.run(0.3)


def test_a_hurt_figure_turns_red():
    def redness(pose):
        box = Film(on_map(5, pose=pose, close_camera=False)).surfaces.canvas.subsurface(
            (160, 136, 16, 16)
        )
        red, green, _, _ = pygame.transform.average_color(box)
        return red - green

    assert redness("hurt") > redness("idle") + 30


def test_tiles_in_sight_are_brighter_than_remembered_ones_and_the_unseen_is_dark():
    def brightness(rows, lit):
        picture = Film(on_map(20, rows=rows, lit=lit)).surfaces.canvas
        return sum(pygame.transform.average_color(picture.subsurface((56, 160, 32, 32)))[:3])

    cave, unseen = ("." * 60,) * 60, (" " * 19 + "." * 41,) * 60
    seen, near = ("#" * 60,) * 60, (" " * 19 + "#" * 41,) * 60
    assert brightness(cave, seen) > brightness(cave, near) > brightness(unseen, near)


def test_an_idle_menu_is_drawn_twice_a_second_and_a_dialog_never():
    controller = controller_with()
    controller.open_launcher()
    controller.point(1)  # A game whose emblem stands in the picture, and breathes.
    presenter = Presenter(controller, audible=False)
    presenter.frame(0)
    presenter.frame(20.01)
    assert sum(bool(presenter.frame(0.01)) for _ in range(300)) == 6
    controller.press("?")
    controller.release("?")
    presenter.frame(0)
    assert presenter.frame(1) == []
    assert presenter.wait() is None
    assert presenter.frame(5) == []


def test_a_tune_is_made_once_and_not_in_the_first_frame():
    def sounds(film):
        return [op[0] for op in film.ops if op[0] in ("sound", "music")]

    screen = replace(fight(10), tune="cat")
    film = Film(screen, audible=True)
    assert sounds(film) == []
    film.show(screen)
    assert sounds(film) == ["sound", "music"]
    film.show(replace(screen, settings=Settings(music=30)))
    assert (sounds(film), film.ops[-1]) == (["music"], ("music", 1, 30))
    film.show(replace(screen, settings=Settings(music=0, sounds=0, pace=0)), BLOW)
    assert film.ops[-1] == ("music", 0, 0)
    assert not [op for op in film.ops if op[0] == "play"]


def test_operations_are_plain_values():
    film = Film(fight(10, 10), audible=True)
    ops = list(film.ops)
    for screen, events in ((fight(10, 6), [BLOW]), (on_map(5, lit=ROOM), []), (on_map(6), [])):
        film.show(screen, *events)
        for _ in range(6):
            film.run(0.05)
            ops += film.ops
    assert {type(value) for op in ops for value in op} == {str, int, bytes}
    assert json.dumps(ops, default=len)


def test_images_that_are_no_longer_used_are_dropped(monkeypatch):
    monkeypatch.setattr(canvas, "_GENERATION", 20_000)
    film, held = Film(fight(10)), 0
    for count in range(300):
        picture = film.show(replace(fight(10), notice=f"Notice {count}"))
        held += sum({"image": 1, "blank": 1, "drop": -1}.get(op[0], 0) for op in film.ops)
    assert held < 40
    assert picture == Film(film.screen).show(film.screen)


def test_a_themes_palette_recolours_the_picture():
    film = Film(fight(10))
    assert film.count("#123456") == 0
    film.show(replace(film.screen, theme=replace(THEME, palette={"night": "#123456"})))
    assert film.count("#123456") > 10_000


def test_a_look_with_no_sprite_is_still_drawn():
    screen = fight(10)
    stranger = replace(screen.view.figures[0], look="nothing", meters=(), name="")
    views = (replace(screen.view, figures=figures) for figures in ((stranger,), ()))
    with_it, without = (Film(replace(screen, view=view)).count("#8a45b0") for view in views)
    assert with_it > without


def test_the_ending_takes_no_key_until_the_last_blows_have_been_shown():
    run = fivegates.load("castle").start(5)
    controller = controller_with(pace=2)
    controller.open_run(run)
    presenter = Presenter(controller, audible=False)
    while not run.outcome:
        presenter.frame(0)
        controller.line("")
        presenter.frame(0)
    assert presenter.painter.timeline.holding
    while presenter.painter.timeline.holding:
        presenter.frame(0.05)
    for pause, stays in ((0.6, True), (1, False)):
        presenter.frame(pause)
        controller.press("enter")
        presenter.frame(0)
        presenter.frame(0.1)
        assert (controller.run is run) == stays


def test_bars_with_one_label_each_show_their_own_value():
    def pixels(*lives):
        hud = tuple(Meter("Life", life, 10) for life in lives)
        film = Film(Screen(THEME, Settings(), TEXT, View("walk", "", Card("title"), hud=hud)))
        film.run(2)
        whole = film.surfaces.canvas
        return [pygame.image.tobytes(whole.subsurface(x, 0, 1, 360), "RGB") for x in range(640)]

    # Each column of the picture belongs to one bar, so it is as with all full or all hurt.
    columns = zip(pixels(5, 10, 10), pixels(5, 5, 5), pixels(10, 10, 10), strict=True)
    like_hurt = [mixed == hurt for mixed, hurt, full in columns if hurt != full]
    assert like_hurt == sorted(like_hurt, reverse=True)
    assert 0.25 < sum(like_hurt) / len(like_hurt) < 0.4

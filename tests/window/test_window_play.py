"""Whole games, and each kind of input, through the window's own event queue."""

import os
import sys

import pygame
import pytest
from playing import cli
from window_player import MousePlayer, PadPlayer, Player, post

import fivegates
from fivegates.front.window import host

SHORT = {
    "castle": {"hero.hits": 8},
    "party": {"goal": 2},
    "dragon": {"hero.hp": 3},
    "caves": {"classes.warrior.levels.0.hp": 1},
    "cat": {"cat.lives": 1, "monsters.wave": 30, "monsters.every": 20, "monsters.speed": 60},
}
QUICK = {("castle", Player), ("caves", MousePlayer), *((game, PadPlayer) for game in SHORT)}


def reaching(game, scene, **options):
    run = fivegates.load(game).start(1, **options)
    bot = run.game.bot("skilled", 1)
    while run.view().scene != scene:
        run.step(bot.choose(run))
    return run


def hero(run):
    view = run.view()
    figure = next(figure for figure in view.figures if figure.id == view.stage.focus)
    return figure.x, figure.y


@pytest.mark.parametrize(
    ("game", "kind"),
    [
        pytest.param(game, kind, marks=[] if (game, kind) in QUICK else [pytest.mark.sweep])
        for game in SHORT
        for kind in (Player, MousePlayer, PadPlayer)
    ],
)
def test_a_game_is_played_from_the_launcher_to_an_ending_as_it_is_headless(sit_down, game, kind):
    player = sit_down(kind=kind, tweaks=SHORT)
    run = player.start(game)
    player.finish(run)
    assert player.screen.view.scene == "ending"
    headless = run.game.start(run.seed, **run.options)
    for command in run.history:
        headless.step(command)
    assert (headless.digest(), headless.outcome) == (run.digest(), run.outcome)
    player.pick("finish")
    assert player.screen.view.scene == "launcher"


def test_a_held_key_runs_until_it_is_let_go(sit_down):
    run = reaching("cat", "arena")
    player, (x, y) = sit_down(run), hero(run)
    player.down("left")
    player.down("up")
    player.wait(frames=10)
    player.up("left")
    player.up("up")
    player.wait(frames=2)
    stopped = hero(run)
    player.wait(frames=10)
    assert hero(run) == stopped
    assert stopped[0] < x and stopped[1] < y


def test_a_stick_holds_a_direction_until_it_is_back_near_its_centre(sit_down):
    run = reaching("cat", "arena")
    player, places = sit_down(run), [hero(run)]
    for value in (-5000, -30000, -13000, 0):
        post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=value)
        player.wait(frames=4)
        places.append(hero(run))
    start, nudged, pushed, eased, centred = (x for x, _ in places)
    assert start == nudged > pushed > eased == centred


def test_a_key_of_another_script_means_the_latin_key_in_its_place(sit_down):
    player = sit_down(reaching("cat", "arena"))
    post(pygame.KEYDOWN, key=ord("ф"), unicode="ф", mod=0, scancode=pygame.KSCAN_A)
    player.wait(frames=2)
    assert "attack" in player.controller.run.history


def test_a_key_that_types_a_mark_means_the_letter_in_its_place(sit_down):
    player = sit_down(reaching("caves", "crawl"))
    player.look()
    post(pygame.KEYDOWN, key=ord("'"), unicode="'", mod=0, scancode=pygame.KSCAN_W)
    player.wait()
    assert player.controller.run.history == ["north"]


@pytest.mark.parametrize("mod", [pygame.KMOD_LALT, pygame.KMOD_LCTRL, pygame.KMOD_LGUI])
def test_a_shortcut_of_the_desktops_is_no_key_of_the_games(sit_down, mod):
    player = sit_down(reaching("caves", "crawl"))
    for key in (pygame.K_UP, pygame.K_w, pygame.K_TAB, pygame.K_ESCAPE):
        player.look()
        post(pygame.KEYDOWN, key=key, unicode="", mod=mod, scancode=0)
        post(pygame.KEYUP, key=key, scancode=0)
        player.wait()
        assert (player.controller.run.steps, player.screen.dialog) == (0, None)


def test_text_input_is_on_only_while_a_line_is_typed(sit_down, monkeypatch):
    switches = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: switches.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: switches.append("off"))
    player = sit_down(reaching("castle", "rooms"))
    player.tap("tab")
    player.pick("save")
    player.tap("escape")
    assert switches == ["off", "on", "off"]


def test_the_screensaver_is_held_off_only_while_a_gamepad_is_in_use(sit_down):
    player = sit_down(kind=PadPlayer)
    assert pygame.display.get_allow_screensaver()
    player.tap("down")
    assert not pygame.display.get_allow_screensaver()
    player.wait(61)
    assert pygame.display.get_allow_screensaver()


@pytest.mark.parametrize("loss", [pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED])
def test_losing_focus_or_the_gamepad_pauses_real_time_until_a_click(sit_down, loss):
    run = reaching("cat", "arena")
    player = sit_down(run)
    post(loss)
    player.wait()
    steps = run.steps
    player.wait(frames=30)
    assert run.steps == steps
    player.click(20, 100)
    player.wait()
    assert run.steps > steps
    assert not any(command.startswith("bomb") for command in run.history)


def test_a_click_gives_the_maps_command_for_the_tile_under_it(sit_down):
    run = reaching("cat", "arena")
    player = sit_down(run)
    player.click(*player.find(("tile", 12, 7)))
    assert "bomb 12 7" in run.history


def test_a_click_walks_round_walls_and_out_of_the_room(sit_down):
    run = reaching("dragon", "walk")
    player, first = sit_down(run), run.view().stage
    opening = next(y for y, row in enumerate(first.rows) if row[-1] not in first.solid)
    player.window.presenter.scroll(1)
    player.wait(0.05)
    player.click(*player.find(("tile", len(first.rows[0]), opening)))
    for _ in range(200):
        if run.view().stage.id == first.id:
            player.wait(0.05)
    assert run.view().stage.id != first.id
    arrived = hero(run)
    player.wait(0.1, frames=3)
    assert hero(run) == arrived == (0, opening)


def test_a_walk_by_mouse_ends_where_a_battle_begins(sit_down):
    run = reaching("party", "overworld")
    player, steps = sit_down(run), run.steps
    player.click(*player.find(("tile", 1, 6)))
    player.wait(0.2, frames=10)
    assert (run.view().scene, run.steps) == ("battle", steps + 1)


def test_hovering_moves_the_cursor(sit_down):
    player = sit_down()
    x, y = player.find(("choice", 3))
    place = player.window.place()
    post(pygame.MOUSEMOTION, pos=(place.x + x * place.w // 640, place.y + y * place.h // 360))
    player.wait()
    assert player.screen.cursor == 3


def test_a_name_is_typed_once_and_in_any_script(sit_down):
    player = sit_down(reaching("castle", "rooms"))
    player.tap("tab")
    player.pick("save")
    player.tap("q", "x", "backspace", "space")
    post(pygame.TEXTINPUT, text="é勇")
    player.wait()
    assert player.screen.dialog.entry.text == "q é勇"


@pytest.mark.parametrize(("size", "scale"), [((640, 360), 1), ((1500, 700), 1), ((2000, 1100), 3)])
def test_the_canvas_is_centred_at_a_whole_scale(sit_down, size, scale):
    player = sit_down()
    player.window.device.size = size
    player.wait()
    place = player.window.place()
    assert (place.size, place.center) == ((640 * scale, 360 * scale), (size[0] / 2, size[1] / 2))
    shown = player.window.device.get_surface().subsurface(place)
    expected = pygame.transform.scale_by(player.window.surfaces.canvas, scale)
    assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(expected, "RGB")


def test_f11_fills_the_screen_and_leaves_it(sit_down):
    player = sit_down()
    size = player.window.device.size
    player.tap("f11")
    assert player.window.device.size == pygame.display.get_desktop_sizes()[0]
    player.tap("f11")
    assert player.window.device.size == size


def test_closing_the_window_ends_the_loop(sit_down, monkeypatch):
    player = sit_down()
    monkeypatch.setattr(host, "Window", lambda controller: player.window)
    post(pygame.QUIT)
    host.run(player.controller)
    assert player.controller.done


def test_with_no_sound_device_the_game_plays_silently(sit_down, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "missing")
    player = sit_down()
    assert player.start("castle").outcome is None
    assert not pygame.mixer.get_init()


def test_what_a_sound_library_prints_about_missing_devices_is_not_shown(
    sit_down, monkeypatch, capfd
):
    def complain(*_, **__):
        os.write(2, b"ALSA lib confmisc.c: cannot find card '0'")
        raise pygame.error

    monkeypatch.setattr(pygame.mixer, "init", complain)
    sit_down()
    os.write(2, b"later")
    assert capfd.readouterr().err == "later"


def test_a_tune_plays(sit_down):
    sit_down().wait(frames=2)
    assert pygame.mixer.music.get_busy()


@pytest.mark.parametrize("driver", ["missing", *[""] * (sys.platform == "linux")])
def test_a_window_that_cannot_open_says_why_and_play_goes_on_in_text(driver):
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    done = cli("play", "castle", "--ui", "window", env=env | {"SDL_VIDEODRIVER": driver})
    assert done.returncode == 0
    assert done.stderr.startswith("The window cannot open: ")
    assert done.stderr.count("\n") == 1
    assert "Castle" in done.stdout


def test_a_screenshot_needs_no_display_and_depends_on_seed_and_steps_alone(tmp_path, home):
    def shoot(name, steps):
        env = {**os.environ, "SDL_VIDEODRIVER": "missing"}
        out = tmp_path / name
        done = cli("screenshot", "caves", "--out", out, "--seed", 3, "--steps", steps, env=env)
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
        return out.read_bytes()

    assert shoot("a.png", 20) == shoot("b.png", 20) != shoot("c.png", 0)
    assert pygame.image.load(tmp_path / "a.png").size == (640, 360)
    assert not home.exists()


@pytest.mark.parametrize(("out", "status"), [("shot.jpg", 2), ("file/shot.png", 1)])
def test_a_screenshot_that_cannot_be_written_says_why(tmp_path, out, status):
    (tmp_path / "file").touch()
    done = cli("screenshot", "castle", "--out", tmp_path / out)
    assert done.returncode == status
    assert "shot." in done.stderr and "Traceback" not in done.stderr

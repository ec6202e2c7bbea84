"""No text leaves its panel or lies under other text, in real play and with the longest names."""

import itertools

import pytest
from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect
from window_player import controller_with

import fivegates
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.ops import CANVAS, SCREEN
from fivegates.front.pixel.painter import Painter
from fivegates.front.screen import Dialog, Entry, Line
from fivegates.front.window.surfaces import Surfaces
from fivegates.kernel.view import Figure, Lineup, Meter

NAMED = ("name", "label", "title", "detail")


def faults(screen):
    painter = Painter(audible=False)
    keys, make = {}, Canvas._new

    def noting(canvas, key, w, h):
        image = make(canvas, key, w, h)
        keys[image.id] = (key if isinstance(key, tuple) else (key,), w, h)
        return image

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Canvas, "_new", noting)
        ops = painter.paint(screen, (), 0)
    Surfaces().perform(ops)
    texts, panels, target, clip, found = [], [], CANVAS, Rect(SCREEN), []
    for name, *values in ops:
        if name == "target":
            target, clip = values[0], Rect(SCREEN)
        elif name == "clip":
            clip = Rect(values)
        elif name == "fill" and screen.dialog and values[:3] == [0, 0, SCREEN.w]:
            texts, panels = ([], []) if target == CANVAS else (texts, panels)
        elif name == "fill" and values[3] == LINE and target == CANVAS:
            # A strip of shade is the panel of a line that lies over a map.
            panels.append(Rect(values[:4]))
        elif name == "draw" and target == CANVAS:
            key, w, h = keys[values[0]]
            box = Rect(values[1], values[2], w, h)
            if key[0] == "frame":
                found += (
                    f"{key[1]} covers {text!r}" for text, ink in texts if box.colliderect(ink)
                )
                panels.append(box)
            elif key[0] in ("text", "heading"):
                size = key[2] if key[0] == "heading" else 1
                ink = Rect(box.x + 2, box.y + 2 + 3 * size, w - 4, 7 * size)
                found += (f"{key[1]!r} is on {text!r}" for text, it in texts if ink.colliderect(it))
                under = [panel for panel in panels if panel.colliderect(ink)][-1:]
                if not all(room.contains(ink) for room in (clip, *under)):
                    found.append(f"{key[1]!r} is clipped")
                texts.append((key[1], ink))
    return found


def lengthened(value, field=""):
    if isinstance(value, Struct):
        fields = value.__struct_fields__
        return replace(value, **{name: lengthened(getattr(value, name), name) for name in fields})
    if isinstance(value, tuple):
        return tuple(lengthened(each) for each in value)
    return f"{value} Wolfeschlegelsteinhausenberger 勇者" if value and field in NAMED else value


def screens(game, steps):
    """The title, then a screen for each new look that a bot's play has, and the dialogs over it."""
    run, controller = fivegates.load(game).start(1), controller_with(pace=0)
    controller.open_title(run.game)
    yield controller.screen()
    bot, seen = run.game.bot("skilled", 1), set()
    while True:
        view = run.view()
        look = (view.scene, len(view.hud), view.menu and view.menu.headings, len(view.text))
        look += (isinstance(view.stage, Lineup) and len(view.figures),)
        if look not in seen:
            controller = controller_with(pace=0)
            controller.open_run(run.copy())
            yield controller.screen()
            for key in "" if any(view.scene == it[0] for it in seen) else "?il":
                controller.press(key)
                controller.tick(0)
                yield controller.screen()
                controller.press("escape")
            seen.add(look)
        if run.outcome or run.steps >= steps:
            return
        run.step(bot.choose(run))


@pytest.mark.parametrize("steps", [120, pytest.param(20_000, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("game", fivegates.game_ids())
def test_text_fits_on_every_screen_of_a_game(game, steps):
    for screen in screens(game, steps):
        assert not faults(screen), screen.view.scene
        if not screen.dialog:
            assert not faults(replace(screen, view=lengthened(screen.view))), screen.view.scene


def launcher():
    controller = controller_with(pace=0)
    controller.open_launcher()
    return controller


def test_text_fits_in_the_launcher_and_what_it_opens():
    for command in ("", "scores", "settings"):
        controller = launcher()
        commands = [choice.command for choice in controller.screen().menu.choices]
        if command:
            controller.choose(commands.index(command))
        screen = controller.screen()
        assert not faults(screen)
        assert not faults(replace(screen, dialog=lengthened(screen.dialog)))


@pytest.mark.parametrize(
    ("scroll", "from_end"), list(itertools.product([0, 30, 99], [False, True]))
)
def test_a_long_dialog_scrolls_within_its_panel(scroll, from_end):
    text, table = ("word " * 40,) * 20, (("key " * 30, "meaning " * 30),) * 20
    dialog = Dialog("W" * 200, text, scroll, from_end, table, entry=Entry("W" * 200))
    assert not faults(replace(launcher().screen(), dialog=dialog))


@pytest.mark.parametrize("scene", ["rooms", "launcher"])
def test_a_notice_and_a_status_cover_no_text(scene):
    screen = launcher().screen()
    if scene == "rooms":
        screen = next(it for it in screens("castle", 120) if it.view.scene == scene)
    screen = replace(screen, notice="No. " * 20, status="Odds. " * 10, log=(Line("Said. " * 60),))
    assert not faults(screen)


def test_a_crowded_line_up_fits():
    screen = launcher().screen()
    meters = (Meter("Life", 99999, 99999), Meter("Mana", 0, 0, "magic"))
    crowd = tuple(
        Figure(str(n), "castle", "Name " * 9, side, meters=meters, notes=("A long note",) * 3)
        for n, side in enumerate(["ally"] * 4 + ["foe"] * 5)
    )
    view = replace(screen.view, stage=Lineup("launcher"), figures=crowd)
    assert not faults(replace(screen, view=view))


def test_the_check_sees_text_that_does_not_fit(monkeypatch):
    monkeypatch.setattr("fivegates.front.pixel.lettering.shorten", lambda text, room: text * 9)
    assert faults(launcher().screen())

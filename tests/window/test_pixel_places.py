"""Maps that are shown as one picture, a hero's pack, and a roster."""

import pytest
from front.driving import playing
from msgspec.structs import replace
from window.test_pixel_choices import choices_shown, played_until

import fivegates
from fivegates.front.box import Box
from fivegates.front.pixel import roster, sprites, surround, vista
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.ops import SCREEN
from fivegates.front.pixel.painter import Painter
from fivegates.kernel.assets import no_assets
from fivegates.kernel.view import Choice, Menu


@pytest.fixture(scope="module")
def fork():
    return played_until("campaign", lambda view: view.scene == "road")


def canvas_for(theme):
    (canvas := Canvas()).begin(theme, no_assets)
    return canvas


def painted(screen, **changes):
    (painter := Painter(audible=False)).paint(replace(screen, **changes), (), 0)
    return painter


def test_each_country_of_the_road_has_its_own_vista(fork):
    view, canvas = fork.view(), canvas_for(fork.game.theme)
    for land in fork.scene.way(fork).countries:
        looks = land.verge_look, land.road_look, land.border_look, land.barrier_look
        stage = replace(
            view.stage, legend=dict(zip(".:t~=", (*looks, land.crossing_look), strict=True))
        )
        name = land.name.lower().removeprefix("the ").replace("'", "").replace(" ", "_")
        assert vista.of(canvas, view, stage) == f"vistas/{name}"


def test_a_vista_gives_way_to_a_packs_own_tiles(fork):
    view, theme = fork.view(), fork.game.theme
    own = {theme.looks[view.stage.legend["."]].sprite: {"idle": ("kk kk",)}}
    assert not vista.of(canvas_for(replace(theme, sprites=own)), view, view.stage)


def test_a_foe_in_a_vista_is_large_and_can_be_clicked(fork):
    painter = painted(playing(fork.copy(), pace=0).screen())
    figure, card = (box for box, aim in painter.aims if aim == ("choice", 1))
    assert figure.h >= 64 and figure.bottom < card.y


def test_a_painting_is_only_for_the_map_that_it_shows():
    run = fivegates.load("party").start(1, team="brannoc")
    view, canvas = run.view(), canvas_for(run.game.theme)
    dressing, ground = sprites.dressing(canvas, view, view.stage), Box(0, 0, 384, 384)
    changed = replace(view.stage, rows=view.stage.rows[1:])
    assert surround.painting(canvas, view.stage, dressing, SCREEN, ground, 3)
    assert not surround.painting(canvas, changed, dressing, SCREEN, ground, 3)


@pytest.mark.parametrize("fault", [{"vistas/cuting": []}, {"vistas/cutting": ["crat"]}])
def test_a_vista_that_names_nothing_is_refused(fault):
    with pytest.raises(fivegates.Error, match=r"maps\.arena"):
        fivegates.load("cat", tweaks={"theme.maps.arena": {"vistas": fault}})


@pytest.fixture(scope="module")
def pack():
    return played_until("campaign", lambda view: view.scene == "belongings")


@pytest.mark.parametrize("count", [0, 1, 5, 12, 13, 30])
def test_a_packs_arrow_leads_to_every_thing_and_what_is_worn_stays_in_sight(pack, count):
    screen = playing(pack.copy(), pace=0).screen()
    worn = [it for it in screen.view.menu.choices if it.worn]
    held = (Choice(str(at), f"Rope {at}", look="sword") for at in range(count))
    menu = Menu("", (*worn, *held, Choice("leave", "Close")))
    view, cursor, seen = replace(screen.view, menu=menu), 0, set()
    for _ in range(3):
        painter = painted(screen, view=view, cursor=cursor)
        shown = choices_shown(painter)
        assert worn and all(shown[at].right < SCREEN.w // 3 + 8 for at in range(len(worn)))
        assert not any(a.overlap(b) for a in shown.values() for b in shown.values() if a is not b)
        seen |= shown.keys()
        cursor = [0, *(aim[1] for _, aim in painter.aims if aim and aim[0] == "point")][-1]
    assert seen == set(range(len(menu.choices)))


def test_a_rosters_bars_are_shares_of_the_best_in_each_column():
    one, other = Choice("a", "A", ("Monk", "5", "0")), Choice("b", "B", ("Thief", "20", "0"))
    menu = Menu("", (one, other), headings=("Class", "Life", "Mana"))
    assert roster.measures(menu, one) == [("Life", "5", 0.25), ("Mana", "0", 0)]


def test_the_fields_troops_are_cards_in_a_row():
    run = played_until("campaign", lambda view: view.scene == "field")
    cards = choices_shown(painted(playing(run, pace=0).screen()))
    assert cards[0].y == cards[1].y and cards[0].h > 64


def test_the_meadows_painting_is_shown_at_two_pixels_to_each_of_its_own():
    run = played_until("dragon", lambda view: getattr(view.stage, "id", "") == "room-1")
    view, canvas = run.view(), canvas_for(run.game.theme)
    dressing = sprites.dressing(canvas, view, view.stage)
    assert surround.painting(canvas, view.stage, dressing, SCREEN, Box(0, 0, 1120, 640), 2)
    assert canvas.ops[-1][2:4] == (-80, -32)

"""What the window lays on and around a map, and beside a list."""

import pytest
from front.driving import playing
from msgspec.structs import replace

import fivegates
from fivegates.front.box import Box
from fivegates.front.pixel import holder, lettering, pointers, tracks, zones
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.painter import Painter
from fivegates.front.screen import Line
from fivegates.kernel.view import Zone


def arena():
    return playing(fivegates.load("campaign").start(1, practice="vaults.vault"), pace=0).screen()


@pytest.mark.parametrize(("facing", "wide", "tall"), [("east", 2, 3), ("north", 3, 2)])
def test_a_swipe_is_one_picture_as_large_as_its_reach(facing, wide, tall):
    screen, canvas = arena(), Canvas()
    canvas.begin(screen.theme, screen.read_asset)
    tiles = tuple((4 + x, 1 + y) for x in range(wide) for y in range(tall))
    zones.draw(canvas, Zone("swipe_zone", tiles), Box(0, 0, 640, 360), 32, facing)
    made, drawn = canvas.ops
    assert made[2:4] == (32 * wide, 32 * tall) and drawn[2:4] == (128, 32)


def test_one_unbroken_road_joins_the_places_round_water_and_woods():
    rows = (".........", "...~~....", "...~~.t..", "......t..", ".........")
    ends = ((0, 2), (8, 2), (4, 0))
    road = tracks.laid(rows, ".", "~", ends, ())
    assert all(rows[y][x] == "." for x, y in road)
    reached = [ends[0]]
    for x, y in reached:
        reached += {(x + right, y + down) for right, down in road[x, y]} - {*reached}
    assert {*ends} <= {*reached} == road.keys()
    assert sum(map(len, road.values())) == 2 * (len(road) - 1), "it has a loop"


def test_a_new_place_moves_no_road_and_one_that_is_cut_off_has_none():
    rows, ends = (".......~.", ".......~.", ".......~."), ((0, 0), (6, 2))
    few = tracks.laid(rows, ".", "~", ends, ())
    more = tracks.laid(rows, ".", "~", (*ends, (5, 0), (8, 1)), ())
    assert all(steps <= more[tile] for tile, steps in few.items())
    assert (5, 0) in more and (8, 1) not in more


@pytest.mark.parametrize(("tiles_west", "pointed_at"), [(11, 3), (17, 0)])
def test_only_a_few_near_foes_are_pointed_at(tiles_west, pointed_at, monkeypatch):
    screen, shown, draw = (
        playing(fivegates.load("cat").start(1), pace=0).screen(),
        [],
        pointers.draw,
    )
    cat = next(it for it in screen.view.figures if it.side == "ally")
    foe = replace(cat, side="foe", x=cat.x - tiles_west * screen.view.stage.unit)
    view = replace(screen.view, figures=(cat, *(replace(foe, id=f"far {n}") for n in range(8))))
    monkeypatch.setattr(pointers, "draw", lambda *given: shown.append(given[1]) or draw(*given))
    Painter(audible=False).paint(replace(screen, view=view), (), 0)
    assert len(shown) == pointed_at


def test_a_repeated_line_is_told_once_with_its_count(monkeypatch):
    screen, written = arena(), []
    log = (Line("Ow."), *[Line("Wait.")] * 4)
    monkeypatch.setattr(lettering, "write", lambda canvas, text, *rest: written.append(text) or 0)
    Painter(audible=False).paint(replace(screen, log=log), (), 0)
    assert {"Ow.", "Wait. ×4"} <= set(written) and "Wait." not in written


def test_a_run_of_numbers_is_tabled_and_prose_is_left_alone():
    assert holder.facts(["Attack 9, defence -1. 55 gold."]) == [
        ("Attack", "9"),
        ("Defence", "-1"),
        ("Gold", "55"),
    ]
    assert not holder.facts(["Attack 9. She has slept for 3 days."])


@pytest.mark.parametrize("look", ["bomb_zone", "hearing_zone"])
def test_a_round_zone_is_centred_on_its_middle_though_a_wall_cuts_it(look):
    screen, canvas = arena(), Canvas()
    canvas.begin(screen.theme, screen.read_asset)
    span = range(-2, 3)
    tiles = tuple((5 + x, 4 + y) for x in span for y in span if x * x + y * y <= 4 and y >= 0)
    zones.draw(canvas, Zone(look, tiles), Box(0, 0, 640, 360), 32, "east")
    assert canvas.ops[-1][2:4] == (3 * 32, 2 * 32)


def test_an_arrow_at_the_edge_keeps_off_a_creature(monkeypatch):
    screen = playing(fivegates.load("cat").start(1), pace=0).screen()
    boxes, draw, unit = [], pointers.draw, screen.view.stage.unit

    def noted(frame, figure, area, x, feet, _bodies):
        boxes.append(draw(frame, replace(figure, id="other"), area, x, feet))
        boxes.append(draw(frame, figure, area, x, feet, boxes[:1]))
        return boxes[-1]

    cat = next(it for it in screen.view.figures if it.side == "ally")
    foe = replace(cat, id="far", side="foe", x=cat.x - 11 * unit)
    monkeypatch.setattr(pointers, "draw", noted)
    Painter(audible=False).paint(
        replace(screen, view=replace(screen.view, figures=(cat, foe))), (), 0
    )
    assert not boxes[0].overlap(boxes[1])

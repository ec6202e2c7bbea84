"""The names on an overworld, the dragon's painted rooms, and the plan that hangs over a picture."""

from itertools import combinations, product
from types import SimpleNamespace

import pytest
from front.driving import playing
from msgspec.structs import replace
from window.test_pixel_choices import played_until
from window.test_pixel_places import canvas_for, painted

from fivegates.front.box import Box
from fivegates.front.pixel import map_panels, plans, sites, sprites, surround
from fivegates.front.pixel.ops import SCREEN


@pytest.fixture(scope="module")
def world():
    return played_until("campaign", lambda view: getattr(view.stage, "id", "") == "world")


def signposts(run, view, left, top):
    frame = SimpleNamespace(canvas=canvas_for(run.game.theme), screen=SimpleNamespace(view=view))
    return sites.signposts(frame, view.stage, map_panels.BESIDE, Box(left, top, 736, 480), 32)


def test_the_gates_and_the_lair_are_named_in_sight_and_apart_wherever_the_camera_is(world):
    for corner in product(range(-500, 300, 130), range(-330, 200, 110)):
        plates = [it.plate for it in signposts(world, world.view(), *corner)]
        assert len(plates) == 6
        assert all(it.within(map_panels.BESIDE) == it for it in plates)
        assert not any(one.overlap(other) for one, other in combinations(plates, 2))


@pytest.mark.parametrize(
    ("left", "top", "arrow"), [(-2000, 0, "←"), (2000, 0, "→"), (0, -2000, "↑"), (0, 2000, "↓")]
)
def test_a_name_points_to_a_place_that_is_out_of_sight(world, left, top, arrow):
    view, area = world.view(), map_panels.BESIDE
    assert f"{arrow} The Lair" in [it.words for it in signposts(world, view, left, top)]
    # An edge has no room for all six, but one alone is pinned to it.
    lair = tuple(it for it in view.figures if it.look == "night_lair")
    plate = signposts(world, replace(view, figures=lair), left, top)[0].plate
    side = {"←": "x", "→": "right", "↑": "y", "↓": "bottom"}[arrow]
    assert getattr(plate, side) == getattr(area, side)


def test_a_cleared_gate_loses_its_name(world):
    view = world.view()
    gate = next(it for it in view.figures if it.look == "gate_keep")
    assert not signposts(
        world, replace(view, figures=(replace(gate, look="gate_keep_open"),)), 0, 0
    )


@pytest.mark.parametrize("room", ["room-0", "room-1", "room-2"])
def test_each_of_the_dragons_rooms_is_painted(room):
    run = played_until("dragon", lambda view: getattr(view.stage, "id", "") == room)
    view, canvas = run.view(), canvas_for(run.game.theme)
    dressing = sprites.dressing(canvas, view, view.stage)
    assert surround.painting(canvas, view.stage, dressing, SCREEN, Box(0, 0, 1120, 640), 2)


def test_the_castles_plan_hangs_clear_of_the_well_and_the_weapons(monkeypatch):
    boxes = []
    monkeypatch.setattr(plans, "draw", lambda frame, plan, box, step: boxes.append(box))
    painted(playing(played_until("castle", lambda view: view.scene == "rooms"), pace=0).screen())
    assert boxes and all(it.x >= 600 and it.bottom <= 76 for it in boxes)

"""Bodies of rock and water, and the icons of controls."""

from itertools import product

import pytest

import fivegates
from fivegates.front.pixel import masses, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.view import Counter


def opaque(key, near, at):
    canvas = Canvas()
    masses.image(canvas, key, near, at, 0, 1, ())
    alphas = canvas.ops[-1][-1][3::4]
    return [[it == 255 for it in alphas[y * TILE : (y + 1) * TILE]] for y in range(TILE)]


@pytest.mark.parametrize("key", ["caverns/rock", "caverns/pool", "bank/wall"])
def test_a_body_covers_the_middle_of_its_own_tiles_and_of_no_other(key):
    for index, near in enumerate(product((False, True), repeat=9)):
        rows = opaque(key, near, divmod(index, 5))
        assert {it for row in rows[7:10] for it in row[6:10]} == {near[4]}


def test_a_cliff_runs_on_from_tile_to_tile():
    cliff = (True,) * 6 + (False,) * 3
    for x in range(6):
        west, east = (opaque("caverns/rock", cliff, (it, 0)) for it in (x, x + 1))
        assert abs(sum(row[-1] for row in west) - sum(row[0] for row in east)) <= 1


def test_a_control_is_shown_as_ready_until_it_is_used():
    def ready():
        return {it.icon: it.ready for it in run.view().hud if isinstance(it, Counter)}

    run = fivegates.load("cat").start(1)
    assert ready()["control_bomb"] is True
    run.step("bomb")
    assert ready()["control_bomb"] is False


@pytest.mark.parametrize("name", ["caves", "campaign"])
def test_floors_are_far_lighter_than_the_tops_of_walls(name):
    def value(key, pose, dressing):
        inks = sprites.recoloured(canvas, dressing.recolour.items())
        pixels = [inks[it] for row in sprites.frames(canvas, key, pose)[0] for it in row]
        return sum(0.3 * it[0] + 0.6 * it[1] + 0.1 * it[2] for it in pixels) / len(pixels)

    canvas, gaps = Canvas(), []
    for dressing in fivegates.load(name).theme.maps.values():
        swaps = dressing.sprites
        wall = swaps.get("tiles/cave_wall") or swaps.get("tiles/brick_wall")
        floor = swaps.get("tiles/cave_floor") or swaps.get("tiles/flagstones")
        if wall and floor and dressing.hangings:
            top = value(wall, masses.pose_of(sprites.poses(canvas, wall)), dressing)
            gaps.append(value(floor, "spread", dressing) - top)
    assert len(gaps) >= 6 and min(gaps) > 64

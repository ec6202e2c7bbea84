"""Bodies of rock and water, and the icons of controls."""

from itertools import product

import pytest

import fivegates
from fivegates.front.pixel import masses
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

"""A map and the menu that goes with it."""

import pytest
from front.driving import playing

import fivegates
from fivegates.front.pixel.sprites import TILE
from fivegates.front.window.camera import Camera


def keep(**tweaks):
    game = fivegates.load("campaign", tweaks=tweaks)
    controller = playing(game.start(1, practice="keeps.keep"), pace=0)
    camera = Camera(controller)
    camera.shoot()
    return controller, camera


def tile_on_canvas(painter, x, y):
    _, left, top, size = next(aim for _, aim in painter.aims if aim and aim[0] == "tiles")
    return left + x * size, top + y * size, size, size


@pytest.mark.parametrize("width", [4, 5])
def test_the_keep_stands_clear_of_its_menu(width):
    controller, camera = keep(**{"keeps.keep.width": width})
    painter, rows = camera.presenter.painter, controller.screen().view.stage.rows
    first_row = next(box for box, aim in painter.aims if aim == ("choice", 0) and box.w > 4 * TILE)
    assert tile_on_canvas(painter, 0, 0)[1] >= 0
    # The menu's title and headings take two tiles' height above its first row.
    assert tile_on_canvas(painter, 0, len(rows))[1] <= first_row.y - 2 * TILE


def test_the_figure_of_the_chosen_row_is_marked_and_can_be_clicked():
    controller, camera = keep()
    view, painter = controller.screen().view, camera.presenter.painter
    second = next(it for it in view.figures if it.id == view.menu.choices[1].figure)
    box = tile_on_canvas(painter, second.x, second.y)
    unmarked = camera.shoot().subsurface(box).copy().get_buffer().raw
    controller.point(1)
    assert camera.shoot().subsurface(box).copy().get_buffer().raw != unmarked
    camera.presenter.click(box[0] + 8, box[1] + 8)
    assert controller.run.history == [view.menu.choices[1].command]

"""A map and the menu that goes with it."""

import pygame
import pytest
from front.driving import playing
from msgspec.structs import replace

import fivegates
from fivegates.front.box import Box
from fivegates.front.pixel import doors, hud, map_panels, messages, placing
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.furniture import Furniture
from fivegates.front.pixel.map_panels import UNDER
from fivegates.front.pixel.painter import Painter
from fivegates.front.pixel.sprites import TILE
from fivegates.front.window.camera import Camera
from fivegates.kernel.theme import Dressing, Piece
from fivegates.kernel.view import Map


def map_areas(monkeypatch):
    """Fills with where the map is seen, in each frame."""
    areas, draw = [], map_panels.draw
    monkeypatch.setattr(map_panels, "draw", lambda *it: areas.append(it[2].area) or draw(*it))
    return areas


def keep(**tweaks):
    game = fivegates.load("campaign", tweaks=tweaks)
    controller = playing(game.start(1, practice="keeps.keep"), pace=0)
    camera = Camera(controller)
    camera.shoot()
    return controller, camera


def tile_on_canvas(painter, x, y):
    _, left, top, size = next(aim for _, aim in painter.aims if aim and aim[0] == "tiles")
    return left + x * size, top + y * size, size, size


def places_of(painter, index):
    """Where a click means this choice: the room, if it has one, and then the card."""
    return [box for box, aim in painter.aims if aim == ("choice", index)]


@pytest.mark.parametrize("width", [3, 4, 5])
def test_the_keeps_rooms_hold_a_battle_figure_and_stand_clear_of_its_cards(width):
    _, camera = keep(**{"keeps.keep.width": width})
    room, card = places_of(camera.presenter.painter, 0)
    assert min(room.w, room.h) >= 4 * TILE
    assert room.y >= hud.TOP and room.right <= card.x


def test_the_room_of_the_chosen_card_is_marked_and_can_be_clicked():
    controller, camera = keep()
    view, (room, _) = controller.screen().view, places_of(camera.presenter.painter, 1)
    unmarked = camera.shoot().subsurface(room).copy().get_buffer().raw
    controller.point(1)
    assert camera.shoot().subsurface(room).copy().get_buffer().raw != unmarked
    camera.presenter.click(room.x + 8, room.y + 8)
    assert controller.run.history == [view.menu.choices[1].command]


def test_a_long_column_of_cards_follows_the_cursor():
    screen, painter = keep()[0].screen(), Painter(audible=False)
    menu = replace(screen.menu, choices=screen.menu.choices * 5)
    screen = replace(screen, view=replace(screen.view, menu=menu))
    for cursor in (*range(len(menu.choices)), 0):
        painter.paint(replace(screen, cursor=cursor), (), 0)
        assert places_of(painter, cursor)[-1].bottom <= messages.HINTS.y - doors.STRIP


def test_a_keep_whose_tiles_a_pack_has_drawn_is_shown_in_them():
    _, camera = keep(**{"theme.sprites": {"tiles/brick_wall": {"idle": ["y"]}}})
    assert tile_on_canvas(camera.presenter.painter, 0, 1)[1] >= hud.TOP


@pytest.mark.parametrize("seed", range(1, 7))
def test_words_of_the_vault_lie_under_its_map_and_hide_nothing(seed, monkeypatch):
    boxes, write = {}, messages.write

    def noting(frame, lines, box):
        boxes.update({text: box for text, _ in lines})
        return write(frame, lines, box)

    monkeypatch.setattr(messages, "write", noting)
    monkeypatch.setattr(messages, "overlay", lambda *given: pytest.fail("words over the map"))
    areas = map_areas(monkeypatch)
    run = fivegates.load("campaign").start(seed, practice="vaults.vault")
    camera = Camera(playing(run, pace=0))
    camera.presenter.scroll(1)
    camera.shoot()
    assert boxes[run.view().text[0]].y >= areas[-1].bottom


@pytest.mark.parametrize("game", ["cat", "dragon"])
def test_the_camera_is_close_and_holds_the_player_until_the_wheel_draws_it_back(game):
    run, bot = fivegates.load(game).start(1), fivegates.load(game).bot()
    while not isinstance(run.view().stage, Map):
        run.step(bot.choose(run))
    camera, view = Camera(playing(run, pace=0)), run.view()
    me = next(it for it in view.figures if it.id == view.stage.focus)
    for size in (2 * TILE, TILE):
        camera.shoot()
        tile = me.x // view.stage.unit, me.y // view.stage.unit
        box = Box(*tile_on_canvas(camera.presenter.painter, *tile))
        assert box.overlap(UNDER) == size * size
        camera.presenter.scroll(1)


def test_each_cave_is_dressed_and_a_dressing_changes_the_picture():
    game = fivegates.load("caves")
    assert len({repr(game.theme.maps[key]) for key in game.content.rooms}) == 9
    pictures = set()
    for tweaks in (
        {},
        {"theme.maps.1.recolour.stone": "plum"},
        {"theme.maps.1.unseen": "props/gloom"},
    ):
        pictures.add(Camera(playing(fivegates.load("caves", tweaks=tweaks).start(1))).png())
    assert len(pictures) == 3


def test_a_dressing_with_no_such_sprite_is_refused():
    with pytest.raises(fivegates.Error, match="props/mist"):
        fivegates.load("caves", tweaks={"theme.maps.1.unseen": "props/mst"})


def colours_in_the_vale(**tweaks):
    run = fivegates.load("party", tweaks=tweaks).start(1, team="brannoc")
    pixels = pygame.image.tobytes(Camera(playing(run, pace=0)).shoot(), "RGB")
    return {pixels[at : at + 3].hex() for at in range(0, len(pixels), 3)}


@pytest.mark.parametrize("sprite", ["tiles/mountain", "tiles/grass"])
def test_a_packs_own_tile_is_not_hidden_by_the_games_dressing(sprite):
    own = {"theme.sprites": {sprite: {"idle": ["1=#123456 11 11"]}}}
    assert "123456" in colours_in_the_vale(**own)


def test_pieces_stand_on_whole_blocks_and_leave_a_changed_map_alone():
    rows = ("xx.x", "xx.x", "...x")
    stage = Map("", rows, {"x": "crate", ".": "floor"}, "x", "")
    piece = Piece(("furniture/hay",), "crate", (2, 2), under="floor")

    def left(piece):
        return Furniture().arrange(Canvas(), stage, Dressing(pieces=(piece,))).rows

    assert left(piece) == ("...x",) * 3
    assert left(replace(piece, at=((2, 0), (3, 1), (40, 40)))) == rows


@pytest.mark.parametrize("fault", [{"on": "crat"}, {"sprites": ["furniture/hey"]}, {"glow": "god"}])
def test_a_piece_that_names_nothing_is_refused(fault):
    piece = {"sprites": ["furniture/hay"], "on": "crate"} | fault
    with pytest.raises(fivegates.Error, match=r"maps\.arena"):
        fivegates.load("cat", tweaks={"theme.maps.arena": {"pieces": [piece]}})


def test_leaving_distant_figures_alone_hides_nothing_on_the_map(monkeypatch):
    def film():
        crowd = {"cat.lives": 99, "monsters.wave": 30, "monsters.every": 1}
        controller = playing(fivegates.load("cat", tweaks=crowd).start(1))
        camera = Camera(controller)
        controller.press("left")
        # Without the marks along the edges, which may be a moment late.
        inside = UNDER.inset(24, 48)
        return [camera.shoot(1 / 60).subsurface(inside).copy().get_buffer().raw for _ in range(60)]

    spared = film()
    monkeypatch.setattr(placing, "_LOOK_ROUND", 0)
    assert len(set(spared)) > 30 and spared == film()


def test_a_tales_room_is_three_times_its_size_and_has_something_round_it():
    def in_a_room(**tweaks):
        game = fivegates.load("ferry", tweaks=tweaks)
        run, bot = game.start(1), game.bot()
        while not isinstance(stage := run.view().stage, Map) or len(stage.rows) > 7:
            run.step(bot.choose(run))
        camera = Camera(playing(run, pace=0))
        margin = camera.shoot().subsurface(0, 100, 4, 96)
        assert tile_on_canvas(camera.presenter.painter, 0, 0)[2] == 3 * TILE
        assert len({tuple(margin.get_at((1, y))) for y in range(96)}) > 1
        return pygame.image.tobytes(margin, "RGB")

    rooms = [key for key, it in fivegates.load("ferry").theme.maps.items() if it.around]
    assert in_a_room() != in_a_room(**{f"theme.maps.{key}.around": "" for key in rooms})

"""A boss's room: its painting, its skill bar, and a player whom nothing hides."""

import pytest
from front.driving import playing
from msgspec.structs import replace
from window.test_pixel_maps import map_areas
from window.test_pixel_places import canvas_for, painted

import fivegates
from fivegates.front.pixel import badges, figures, lettering, panels, skill_bar, sprites, surround
from fivegates.front.window.camera import Camera
from fivegates.kernel.view import Badge


@pytest.fixture(scope="module")
def run():
    return fivegates.load("campaign").start(1, practice="vaults.dragon")


def test_every_boss_has_a_painting_that_fits_its_room(run):
    canvas, found = canvas_for(run.game.theme), []
    for table in ("vaults.vault", "vaults.dragon"):
        rules = run.game.table(table).arena
        for lair in (rules.lair, *(it.lair for it in rules.rivals.values())):
            rows = tuple(lair.map.replace("B", lair.floor).replace("@", lair.floor).split())
            stage = replace(run.view().stage, id=f"{table}.arena/lair", rows=rows)
            found.append(surround.room(canvas, stage))
            grid = sprites.frames(canvas, found[-1])[0]
            front = len(grid) - surround.BACK_WALL - len(rows) * surround.CLOSE
            assert front == (0 if table == "vaults.dragon" else 18)
            assert len(grid[0]) >= len(rows[0]) * surround.CLOSE
            assert not surround.room(canvas, replace(stage, rows=rows[1:]))
    assert len(set(found)) == 4


@pytest.mark.parametrize(("x", "y"), [(5, 1), (24, 1), (5, 14), (24, 14), (1, 8), (28, 8)])
def test_the_camera_holds_the_player_all_over_a_room(run, x, y, monkeypatch):
    areas = map_areas(monkeypatch)
    screen = playing(run.copy(), pace=0).screen()
    *others, cat = screen.view.figures
    unit = screen.view.stage.unit
    view = replace(screen.view, figures=(*others, replace(cat, x=x * unit, y=y * unit)))
    painter = painted(screen, view=view)
    ((_, left, top, size),) = (aim for _, aim in painter.aims if aim and aim[0] == "tiles")
    area = areas[-1]
    assert area.holds(left + x * size, top + y * size)
    assert area.holds(left + (x + 1) * size - 1, top + (y + 1) * size - 1)


def test_the_player_is_drawn_over_a_giant_whose_life_is_only_in_the_hud(run, monkeypatch):
    screen, drawn, bars = playing(run.copy(), pace=0).screen(), [], []
    boss, cat = screen.view.figures
    view = replace(screen.view, figures=(boss, replace(cat, x=boss.x, y=boss.y)))
    monkeypatch.setattr(figures, "draw", lambda frame, figure, *rest: drawn.append(figure.id))
    monkeypatch.setattr(panels, "bar", lambda frame, key, *rest: bars.append(key))
    painted(screen, view=view)
    assert drawn == [boss.id, cat.id] and boss.id not in bars


def test_each_slot_of_the_skill_bar_presses_its_key(run):
    controller = playing(run.copy(), pace=0)
    camera, screen = Camera(controller), controller.screen()
    camera.shoot()
    aims = camera.presenter.painter.aims
    slots = [aim[1] for box, aim in aims if aim and aim[0] == "key" and box.h > 20]
    keys = {it.label: it.key for it in screen.hints}
    assert slots and slots == [keys[it.label] for it in skill_bar.usable(screen.view.hud)]


def test_a_badges_turns_stand_beside_its_icon():
    badge = Badge("poison", "Poison", turns=37)
    assert badges.width([badge]) > badges.TALL + lettering.width("37")

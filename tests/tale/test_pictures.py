"""What the window and the terminal draw of a tale's map."""

import pytest
from front.driving import playing, tap
from packs.test_tiled_scenery import IMAGE, RED, count, image_of, pack
from packs.tiled_making import layer, objects, tileset, tmx
from tale.tales import tale

import fivegates
from fivegates.front.pixel import map_panels
from fivegates.front.window.camera import Camera
from fivegates.packs.pack import read_pack


def shot(run):
    return image_of(Camera(playing(run)).shoot()).tobytes()


def test_the_floor_shows_through_a_prop_that_is_a_tile():
    legend = """legend."." = { look = "grass" }
    legend.t = { look = "table", solid = true }
    legend."~" = { look = "water", solid = true }
    """
    bare, on_grass, on_sand = (
        shot(tale("@t.~", more=legend + more).start(0))
        for more in ("", *(f'theme.looks.table.under = "{it}"' for it in ("grass", "sand")))
    )
    assert bare == on_grass != on_sand


def test_a_pictured_object_has_a_glyph_and_in_the_window_only_its_picture(tmp_path):
    def run_with(key):
        content = f"""start.at = [0, 0]
        [maps.m]
        name = "M"
        tiles = "m.tmx"
        things.{key} = {{ at = "hollow", name = "Hollow" }}"""
        text = tmx(
            tileset(IMAGE), layer({}), objects('<object name="hollow" gid="1" x="32" y="32"/>')
        )
        return fivegates.load(pack(tmp_path / key, text, content=content, game="tale")).start(0)

    runs = [run_with(key) for key in ("hollow", "chest")]
    assert [it.game.theme.looks[it.view().figures[0].look].glyph for it in runs] == ["!!", "[$"]
    assert shot(runs[0]) == shot(runs[1])
    assert count(image_of(Camera(playing(runs[0])).shoot()), RED)


@pytest.mark.parametrize(("name", "warns"), [("ground", True), ("walls", False)])
def test_a_map_with_no_collision_is_warned_of(name, warns, tmp_path):
    content = 'start.at = [0, 0]\n[maps.m]\nname = "M"\ntiles = "m.tmx"'
    text = tmx(tileset(IMAGE), layer({(2, 2): 1}, f'name="{name}"'))
    sources = read_pack(pack(tmp_path, text, content=content, game="tale")).sources
    told = [it.message for each in sources for it in each.warnings]
    assert ["m.tmx has no collision" in it for it in told] == [True] * warns


def test_news_keeps_off_the_figures(monkeypatch):
    rows = ["@E" + "." * 16, *["." * 18] * 12]
    told = "A door slams, far away. It is the wind, or it is somebody who has heard enough."
    run = tale(*rows, elder=f'mark = "E", script = [{{ tell = "{told}" }}]').start(0)
    controller, placed, clearest = playing(run), [], map_panels._clearest

    def spy(frame, key, places, figures):
        placed.append((places[0], box := clearest(frame, key, places, figures), figures))
        return box

    monkeypatch.setattr(map_panels, "_clearest", spy)
    tap(controller, "right")
    Camera(controller).shoot()
    first, box, figures = placed[-1]
    assert any(map(first.overlap, figures)) and not any(map(box.overlap, figures))

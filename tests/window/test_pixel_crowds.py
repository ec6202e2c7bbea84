"""A fight at close quarters: who hides whom, whose statuses are whose, and the ground to leave."""

from itertools import product

import pytest
from front.driving import playing
from msgspec.structs import replace
from window.test_pixel_places import painted

import fivegates
from fivegates.front.box import Box
from fivegates.front.pixel import badges, panels, placing, tags, zones
from fivegates.front.pixel.figures import Spot
from fivegates.kernel.view import Badge, Meter


def hoard():
    return fivegates.load("campaign").start(1, practice="vaults.dragon")


def test_a_giants_art_lies_on_no_player_who_is_off_its_tiles():
    giant, tiles = Spot(0, 0, 48, "east"), Box(-48, -48, 96, 48)
    for x, feet in product(range(-120, 121, 4), repeat=2):
        player = Box(x - 12, feet - 24, 24, 24)
        right, down = placing.leaning(giant, tiles.w, (128, 80), Spot(x, feet, 24, "east"))
        art = Box(right - 64, down - 80, 128, 80)
        assert art.overlap(tiles) == tiles.w * tiles.h
        assert player.overlap(tiles) or not player.overlap(art)


@pytest.mark.parametrize(("right", "down"), list(product((-1, 0, 1), repeat=2)))
def test_statuses_are_over_their_owner_or_on_it(right, down, monkeypatch):
    screen = playing(fivegates.load("caves").start(1), pace=0).screen()
    hero = next(it for it in screen.view.figures if it.id == screen.view.stage.focus)
    foe = replace(hero, id="foe", side="foe", x=hero.x + right, y=hero.y + down)
    foe, bodies, rooms, tag = replace(foe, badges=(Badge("burn", "Burn"),)), [], [], tags.draw
    monkeypatch.setattr(tags, "draw", lambda *given: bodies.append(given[2]) or tag(*given))
    monkeypatch.setattr(badges, "draw", lambda frame, held, room, tall: rooms.append(room))
    painted(screen, view=replace(screen.view, figures=(hero, foe)))
    (body,), (room,) = bodies, rooms
    assert body.x <= room.middle <= body.right and room.y <= body.y <= room.bottom + 3


def test_an_announced_blows_ground_is_drawn_until_it_lands(monkeypatch):
    run, drawn, checked = hoard(), [], 0
    monkeypatch.setattr(zones, "draw", lambda canvas, zone, *rest: drawn.append(zone))
    bot, coming = run.game.bot(), False
    while checked < 6:
        told = {it.line for it in run.step(bot.choose(run))}
        coming = "arena.slam_coming" in told or (coming and "arena.slam" not in told)
        if coming and ("arena.slam_coming" in told or run.steps % 20 == 0):
            drawn.clear()
            painted(playing(run.copy(), pace=0).screen())
            assert any(it.look == "slam_zone" and it.tiles for it in drawn)
            checked += 1


@pytest.mark.parametrize("tone", ["danger", "progress"])
def test_no_name_lies_on_a_bar_that_is_often_low(tone, monkeypatch):
    screen, bars = playing(hoard(), pace=0).screen(), []
    monkeypatch.setattr(panels, "bar", lambda frame, key, meter, box, *rest: bars.append(box))
    painted(screen, view=replace(screen.view, hud=(Meter("Slime", 1, 9, tone),), figures=()))
    assert bars and all(it.h < panels.BAR for it in bars)

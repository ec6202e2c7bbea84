"""A fight at close quarters: who hides whom, whose statuses are whose, and the ground to leave."""

from itertools import product

import pytest
from front.driving import playing
from msgspec.structs import replace
from window.test_pixel_places import painted

import fivegates
from fivegates.front.box import Box
from fivegates.front.pixel import (
    badges,
    crowding,
    figures,
    footing,
    landmarks,
    panels,
    placing,
    tags,
    zones,
)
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
def test_statuses_keep_to_their_owners_body(right, down, monkeypatch):
    screen = playing(fivegates.load("caves").start(1), pace=0).screen()
    hero = next(it for it in screen.view.figures if it.id == screen.view.stage.focus)
    foe = replace(hero, id="foe", side="foe", x=hero.x + right, y=hero.y + down)
    foe, bodies, rooms, tag = replace(foe, badges=(Badge("burn", "Burn"),)), [], [], tags.draw
    monkeypatch.setattr(tags, "draw", lambda *given: bodies.append(given[2]) or tag(*given))
    monkeypatch.setattr(badges, "draw", lambda frame, held, room, tall: rooms.append(room))
    painted(screen, view=replace(screen.view, figures=(hero, foe)))
    (body,), (room,) = bodies, rooms
    assert body.inset(-2).within(room) == room and 4 * room.w * room.h < body.w * body.h


@pytest.mark.parametrize("feet", range(-60, 40, 12))
def test_a_foe_by_the_player_is_drawn_near_where_it_is_and_a_lone_one_just_there(feet):
    player, giant = Box(0, 0, 44, 40), Box(-90, -50, 124, 70)
    (far, near, alone) = crowding.apart(
        player, [giant], [Box(10, feet, 28, 28), Box(300, 0, 28, 28)], 24
    )
    assert max(map(abs, far)) <= 12 and alone == (0, 0)
    assert max(map(abs, near)) <= (8 if feet > -52 else 24)


def test_a_small_foe_is_drawn_over_a_giant_and_off_it_with_its_ring_left_true(monkeypatch):
    run = fivegates.load("campaign").start(1, practice="vaults.vault")
    bot = run.game.bot()
    while not run.view().stage.id.endswith("/lair"):
        run.step(bot.choose(run))
    screen, drawn, rings = playing(run, pace=0).screen(), [], []
    boss = next(it for it in screen.view.figures if it.side == "foe")
    cat = next(it for it in screen.view.figures if it.side == "ally")
    small = replace(cat, id="small", side="foe", x=boss.x, y=boss.y)
    cat = replace(cat, x=boss.x - 6 * screen.view.stage.unit, y=boss.y)
    monkeypatch.setattr(figures, "draw", lambda frame, it, key, *at: drawn.append((it.id, at[:2])))
    monkeypatch.setattr(footing, "ring", lambda canvas, *at: rings.append(at[:2]))
    painted(screen, view=replace(screen.view, figures=(small, boss, cat)))
    assert [who for who, _ in drawn] == [boss.id, "small", cat.id]
    assert len(rings) == 1 and rings[0] != drawn[1][1]


def test_no_fireplace_stands_in_water_or_on_open_ground(monkeypatch):
    run, stood = fivegates.load("campaign").start(1, practice="deeps.deep"), []
    screen = playing(run, pace=0).screen()
    marks = {look: mark for mark, look in screen.view.stage.legend.items()}
    wall, place = screen.view.stage.solid[0], landmarks._placed
    monkeypatch.setattr(
        landmarks, "_placed", lambda *given: stood.extend(it for it, _ in place(*given)) or ()
    )
    hero = next(it for it in screen.view.figures if it.id == screen.view.stage.focus)
    for ground, fireplace in (("cave_floor", True), ("cave_water", False)):
        rows = (wall * 14, wall * 14, marks[ground] * 14) * 3
        stage = replace(screen.view.stage, id="hearth", rows=rows, lit=())
        stood.clear()
        painted(screen, view=replace(screen.view, stage=stage, figures=(replace(hero, x=7, y=5),)))
        assert stood and ("caverns/hearth" in stood) == fireplace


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

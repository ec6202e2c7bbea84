"""Boards, paths, sight and cave generation, against scipy, tcod and plain loops."""

import math
import statistics
from itertools import pairwise

import numpy as np
import pytest
import tcod.path
from scipy import ndimage

import fivegates
from fivegates.kernel.dice import Dice
from fivegates.rules.space.board import Board
from fivegates.rules.space.paths import Wave, a_star, toward_nearest
from fivegates.rules.space.sight import sight
from fivegates.scenes.crawl.cave import attempt, dig

GAME = fivegates.load("caves")
SIZES = [(60, 60), (17, 23), (32, 16)]
FEW_AND_MANY = [20, pytest.param(2000, marks=pytest.mark.sweep)]


def grid(board):
    return np.frombuffer("".join(board.rows()).encode(), np.uint8).reshape(board.height, -1) == 49


def drawn(*rows):
    board = Board(len(rows[0]), len(rows))
    spots = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"]
    return board.only(board.tile(*spot) for spot in spots)


def tcod_length(floor):
    finder = tcod.path.AStar(grid(floor).T.astype(np.int8), diagonal=0)
    return lambda one, other: len(finder.get_path(*floor.spot(one), *floor.spot(other)))


@pytest.mark.parametrize("size", SIZES)
def test_the_four_five_pass_and_the_flood_agree_with_scipy(size):
    dice = Dice.seeded("scipy")
    for share in range(100, 180, 4):
        rough = Board.full(*size).scattered(dice, share)
        walls = ~grid(rough)
        ring = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
        around = ndimage.convolve(walls.astype(int), ring, mode="constant", cval=1)
        floor = rough.smoothed()
        assert (~grid(floor) == np.where(around == 4, walls, around >= 5)).all()
        start = floor.pick(dice)
        areas, _ = ndimage.label(grid(floor))
        assert (grid(floor.flooded(start)) == (areas == areas[floor.spot(start)[::-1]])).all()


def test_a_board_picks_every_tile_evenly_and_survives_saving():
    board = drawn(".#..", "##.#", "...#")
    dice = Dice.seeded("pick")
    picks = [board.pick(dice) for _ in range(7000)]
    assert set(picks) == set(board)
    assert all(880 < picks.count(tile) < 1120 for tile in board)
    assert Board.from_bytes(bytes(board)) == board
    with pytest.raises(ValueError, match="beyond its edge"):
        Board.from_bytes(bytes(board) + b"\xff")


@pytest.mark.parametrize("size", SIZES)
def test_waves_and_a_star_take_paths_as_short_as_tcods(size):
    dice = Dice.seeded("paths")
    for _ in range(6):
        floor = attempt(dice, *size, 110)
        length, goal = tcod_length(floor), floor.pick(dice)
        wave = Wave(floor, goal)
        for start in {floor.pick(dice) for _ in range(12)} - {goal}:
            far = length(start, goal)
            best = {to for to in floor.beside(start) if to in floor and length(to, goal) < far}
            assert {start + step for step in wave.steps(start)} == best
            path = a_star(floor, start, goal)
            assert (len(path), path[-1]) == (far, goal)
            assert all(b in floor and b in floor.beside(a) for a, b in pairwise([start, *path]))
            first, steps = toward_nearest(floor, start, floor.only([goal]))
            assert first in best
            assert steps == far


def test_no_path_crosses_a_wall_or_wraps_round_the_edge():
    floor = drawn(".#.", ".#.")
    left, right = floor.tile(0, 1), floor.tile(2, 0)
    assert Wave(floor, right).steps(left) == ()
    assert a_star(floor, left, right) is None
    assert toward_nearest(floor, left, floor.only([right])) is None


def test_sight_in_the_open_is_a_disc_that_reaches_half_a_tile_past_its_radius():
    field = Board.full(30, 30)
    lit = set(map(field.spot, sight(field, field.tile(15, 15), 5)))
    spots = ((x, y) for x in range(30) for y in range(30))
    assert lit == {it for it in spots if math.dist(it, (15, 15)) < 5.5}


def test_sight_reaches_its_radius_and_stops_at_walls():
    field = Board.full(30, 30)
    eye = field.tile(15, 15)
    floor = field - field.only(field.tile(17, y) for y in range(30))
    assert sight(floor, eye, 5).rows()[15] == "0" * 10 + "1" * 8 + "0" * 12
    assert max(x for x, _ in map(field.spot, sight(floor, eye, 5))) == 17


@pytest.mark.parametrize("size", SIZES)
def test_sight_is_mutual_and_never_wraps_round_the_edge(size):
    dice = Dice.seeded("sight")
    floor = attempt(dice, *size, 90)
    for eye in [floor.pick(dice) for _ in range(25)]:
        lit, (x, y) = sight(floor, eye, 8), floor.spot(eye)
        assert all(abs(a - x) <= 8 and abs(b - y) <= 8 for a, b in map(floor.spot, lit))
        assert all(eye in sight(floor, tile, 8) for tile in lit & floor)


@pytest.mark.parametrize("seeds", FEW_AND_MANY)
def test_caves_are_connected_full_enough_in_order_and_all_in_them_is_reachable(seeds):
    wanted = {key: room.fill for key, room in GAME.content.rooms.items()}
    for seed in range(seeds):
        run = GAME.start(seed)
        scene = run.scene
        fills = [len(scene.caves[key].floor) for key in sorted(wanted, key=wanted.get)]
        assert len(fills) == 9
        assert fills == sorted(fills)
        assert fills[0] >= 0.3 * 3600
        for key, cave in scene.caves.items():
            scene._arrive(run, key)
            areas, count = ndimage.label(grid(cave.floor))
            assert (count, areas.shape) == (1, (60, 60))
            things = {scene.tile, *cave.exits, *scene.potions, *scene.gear}
            assert len(things) == 1 + len(GAME.content.rooms[key].exits) + 5 + 4
            assert all(areas[cave.floor.spot(tile)[::-1]] for tile in things)


def test_exits_are_a_long_walk_from_the_entrance():
    for seed in range(20):
        cave = GAME.start(seed).scene.caves["1"]
        assert all(tcod_length(cave.floor)(cave.entrance, tile) >= 25 for tile in cave.exits)


def scipy_fill(rng, wall_chance):
    walls = (rng.random((60, 60)) < wall_chance).astype(int)
    areas, _ = ndimage.label(ndimage.convolve(walls, np.ones((3, 3)), mode="constant", cval=1) < 5)
    return (areas == rng.choice(areas[areas > 0])).mean()


@pytest.mark.parametrize(("wall_chance", "mean"), [(0.41, 0.67), (0.45, 0.55), (0.5, 0.37)])
def test_passing_caves_are_as_full_as_those_that_scipy_digs(wall_chance, mean):
    dice, rng = Dice.seeded("fill"), np.random.default_rng(0)
    ours = [len(attempt(dice, 60, 60, round(wall_chance * 256))) / 3600 for _ in range(600)]
    for fills in (ours, [scipy_fill(rng, wall_chance) for _ in range(600)]):
        assert statistics.mean(f for f in fills if f >= 0.3) == pytest.approx(mean, abs=0.015)


def test_about_three_caves_in_four_pass():
    dice = Dice.seeded("pass")
    passed = [len(attempt(dice, 60, 60, dice.between(105, 128))) >= 1080 for _ in range(2000)]
    assert statistics.mean(passed) == pytest.approx(0.75, abs=0.04)


def test_digging_ends_even_where_content_asks_for_solid_rock():
    tweaks = {"digging.wall_chance": {"least": 100, "most": 100}, "digging.least_fill": 80}
    plan = fivegates.load("caves", tweaks=tweaks).content.digging
    assert len(dig(Dice.seeded("rock"), plan)) >= 0.8 * 3600


@pytest.mark.parametrize(
    ("top", "bottom", "seen"), [(".#.", "...", True), ("...", ".#.", True), (".#.", ".#.", False)]
)
def test_a_line_that_passes_between_two_tiles_is_blocked_only_by_both(top, bottom, seen):
    floor = drawn(top + ".....", bottom + ".....")
    assert (floor.tile(2, 1) in sight(floor, floor.tile(0, 0), 3)) == seen

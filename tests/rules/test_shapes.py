"""In the drawings `@` is the origin, `X` the target, `m` someone else and `*` the answer."""

import pytest

from fivegates.kernel.dice import Dice
from fivegates.rules.space.board import Board
from fivegates.rules.space.grid import Grid, spots_of, steps_between
from fivegates.rules.space.shapes import covered, in_range, nearest_free, pushed, within_range
from fivegates.rules.space.sight import sight


@pytest.fixture(params=["grid", "board"])
def read(request):
    def is_open_and_marks(drawing):
        rows = drawing.split()
        grid = Grid(rows, "#")
        board = Board(grid.width, grid.height)
        floor = board.only(board.tile(*it) for it in spots_of(rows, set(drawing) - {"#"}))
        is_open = grid.is_open if request.param == "grid" else floor.has
        return is_open, lambda marks: spots_of(rows, marks)

    return is_open_and_marks


def test_a_range_is_a_diamond_with_shadows_behind_walls(read):
    is_open, where = read("""
        ...*....
        ..***...
        .*****..
        ***@#...
        .*****..
    """)
    assert set(within_range(is_open, (3, 3), 3)) == set(where("@*"))


def test_the_nearest_come_first_and_ties_in_reading_order(read):
    is_open, where = read("""
        .5.
        617
        203
        .4.
    """)
    assert within_range(is_open, (1, 2), 2)[:8] == [where(it)[0] for it in "01234567"]


SHAPES = {
    "single": ("single", 3, "", "@..X."),
    "burst": ("burst", 2, "", """
        ....*..
        ...***.
        @.**X#.
        ...***.
    """),
    "burst on its caster": ("burst", 2, "@", """
        ***.
        @X**
    """),
    "line past its target": ("line", 5, "", "@*X***.."),
    "line to a wall": ("line", 5, "", "@*X#.."),
    "slanting line": ("line", 6, "", """
        @......
        .*X....
        ...**..
        .......
    """),
    "line round a corner's edge": ("line", 3, "", """
        @*..
        .#X.
    """),
    "cone": ("cone", 4, "", """
        .......
        ...*...
        ..***..
        .@*X**.
        ..***..
        ...*...
    """),
    "diagonal cone": ("cone", 3, "", """
        .*....
        .**...
        .*X*..
        .@***.
        ......
    """),
    "cone with a shadow": ("cone", 4, "", """
        ..*...
        .***..
        @X#...
        .***..
        ..*...
    """),
}  # fmt: skip


@pytest.mark.parametrize("name", SHAPES)
def test_what_a_shape_covers(read, name):
    shape, size, also, drawing = SHAPES[name]
    is_open, where = read(drawing)
    spots = covered(is_open, *where("@"), *where("X"), shape, size)
    assert sorted(spots) == sorted(where("X*" + also))


@pytest.mark.parametrize("shape", ["line", "cone"])
def test_a_shape_with_no_direction_covers_nothing(read, shape):
    is_open, _ = read("... ... ...")
    assert covered(is_open, (1, 1), (1, 1), shape, 2) == []


def test_what_is_near_and_in_sight_is_in_range_and_any_shape_hits_it():
    dice = Dice(1, 1)
    for _ in range(20):
        floor = Board.full(16, 16).scattered(dice, 190)
        eye = floor.pick(dice)
        origin, lit = floor.spot(eye), sight(floor, eye, 6) & floor
        near = {it for it in map(floor.spot, lit) if steps_between(origin, it) <= 6}
        assert set(within_range(floor.has, origin, 6)) == near
        for target in near - {origin}:
            assert in_range(floor.has, target, origin, 6)
            assert target in covered(floor.has, origin, target, "line", 6)
        for target in sorted(near - {origin})[::9]:
            assert target in covered(floor.has, origin, target, "cone", 6)


@pytest.mark.parametrize(
    ("steps", "drawing"),
    [
        (2, "@X.*.."),
        (2, "*.X.@"),
        (9, "@X.*#."),
        (9, "@X.*"),
        (3, "@X*m.."),
        (3, "@X#."),
        (0, "@X.."),
        (2, "@. .. .X .. .* .."),
        (1, "@.. .X* ..."),
        (-2, "@.*.X"),
        (-9, ".@*.X"),
        (-9, "..@... ..*..X"),
    ],
)
def test_where_a_push_ends(read, steps, drawing):
    is_open, where = read(drawing)
    [end] = where("*") or where("X")
    assert pushed(is_open, *where("@"), *where("X"), steps, where("m")) == end


def test_nothing_pushes_itself(read):
    is_open, _ = read("...")
    assert pushed(is_open, (1, 0), (1, 0), 1) == (1, 0)


def test_free_tiles_come_by_the_walk_and_then_in_reading_order(read):
    is_open, where = read("""
        #1#.#
        m@#6#
        324m#
        ##5##
    """)
    found = nearest_free(is_open, *where("@"), 6, where("@m"))
    assert found == [where(it)[0] for it in "123456"]


def test_a_small_room_has_fewer_free_tiles_than_are_wanted(read):
    is_open, _ = read("..#...")
    assert nearest_free(is_open, (0, 0), 5) == [(0, 0), (1, 0)]

import pytest

from fivegates.kernel.search import cheapest_first, reachable, trail
from fivegates.rules.space.grid import FAR, Grid, spots_of

MAZE = Grid(["..#.#", ".##.#", "....#", "####."], "#")


def drawn(*goals):
    rows = [[MAZE.steps((x, y), *goals) for x in range(5)] for y in range(4)]
    return ["".join("-" if steps == FAR else str(steps) for steps in row) for row in rows]


def test_spots_are_x_then_y_in_reading_order():
    assert spots_of(("..a", "b.."), "ab") == [(2, 0), (0, 1)]


def test_steps_go_round_walls_and_never_diagonally():
    assert drawn((0, 0)) == ["01-7-", "1--6-", "2345-", "-----"]


def test_steps_count_to_the_nearest_goal():
    assert drawn((0, 0), (3, 0)) == ["01-0-", "1--1-", "2332-", "-----"]


def test_no_walk_wraps_round_an_open_edge():
    grid = Grid([".#.", "###", ".#."], "#")
    for corner in spots_of(grid.rows, "."):
        assert grid.reachable(corner) == [corner]
    for beyond in [(-1, 0), (0, -1), (3, 2), (2, 3)]:
        assert not grid.is_open(*beyond)
        assert grid.steps(beyond, (0, 0), (2, 2)) == FAR


@pytest.mark.parametrize(
    ("spot", "way"),
    [((1, 0), "west"), ((3, 0), "south"), ((0, 2), "north"), ((0, 0), ""), ((4, 3), "")],
)
def test_the_way_leads_to_the_goal_if_anything_does(spot, way):
    assert MAZE.way_to(spot, (0, 0)) == way


def test_the_way_away_ends_in_a_dead_end():
    assert [MAZE.way_to(it, (0, 0), away=True) for it in [(3, 2), (3, 0)]] == ["north", ""]


def test_ties_go_north_south_east_west():
    room = Grid(["..."] * 3, "")
    assert room.reachable((1, 1))[:5] == [(1, 1), (1, 0), (1, 2), (2, 1), (0, 1)]
    assert room.way_to((0, 0), (2, 2)) == "south"


ROADS = {"a": {"b": 1, "c": 5}, "b": {"c": 1}, "c": {"a": 1, "d": 1}, "d": {}, "e": {"a": 1}}


def test_a_trail_has_the_fewest_steps():
    before = reachable("a", ROADS.get)
    assert (list(before), trail(before, "d")) == (list("abcd"), ["c", "d"])
    assert "d" not in reachable("a", ROADS.get, until="c")


def test_each_place_is_offered_once_at_its_least_cost():
    def onward(offer):
        return [(offer[0] + cost, to) for to, cost in ROADS[offer[1]].items()]

    offers = cheapest_first([(0, "a")], onward, lambda offer: offer[1])
    assert list(offers) == [(0, "a"), (1, "b"), (2, "c"), (3, "d")]

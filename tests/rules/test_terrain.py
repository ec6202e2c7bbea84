import pytest

from fivegates.rules.terrain import distances, downhill, drawing_faults, rows_of, spots_of

MAZE = rows_of("""
    ..#.#
    .##.#
    ....#

    ####.
""")
OPEN = set(spots_of(MAZE, "."))


def drawn(steps):
    return ["".join(str(steps.get((x, y), "-")) for x in range(5)) for y in range(4)]


def test_margins_and_blank_lines_mean_nothing():
    assert MAZE == ("..#.#", ".##.#", "....#", "####.")


def test_spots_are_x_then_y_in_reading_order():
    assert spots_of(("..a", "b.."), "ab") == [(2, 0), (0, 1)]


def test_distances_go_round_walls_and_never_diagonally():
    assert drawn(distances([(0, 0)], OPEN.__contains__)) == ["01-7-", "1--6-", "2345-", "-----"]


def test_distances_count_from_the_nearest_origin():
    steps = distances([(0, 0), (3, 0)], OPEN.__contains__)
    assert drawn(steps) == ["01-0-", "1--1-", "2332-", "-----"]


@pytest.mark.parametrize(
    ("spot", "way"),
    [((1, 0), "west"), ((3, 0), "south"), ((0, 2), "north"), ((0, 0), None), ((4, 3), None)],
)
def test_downhill_leads_to_the_origin_if_anything_does(spot, way):
    assert downhill(spot, distances([(0, 0)], OPEN.__contains__)) == way


@pytest.mark.parametrize(
    ("drawing", "complaint"),
    [
        (" \n", "empty"),
        ("..\n.", "row 2 has 1 tiles; row 1 has 2"),
        ("..\n.x", "row 2: 'x' is unknown"),
        (". .", "row 1: ' ' is unknown"),
        ("." * 257, "limit of 256"),
        (".\n" * 257, "limit of 256"),
    ],
)
def test_a_faulty_drawing_says_where(drawing, complaint):
    (fault,) = drawing_faults("room.map", drawing, ".#")
    assert fault.path == "room.map"
    assert complaint in fault.message


def test_the_largest_drawing_has_no_faults():
    assert not list(drawing_faults("map", f"{'.#' * 128}\n" * 256, ".#"))

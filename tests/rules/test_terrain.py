import pytest

from fivegates.rules.space.terrain import drawing_faults, rows_of

MAZE = rows_of("""
    ..#.#
    .##.#
    ....#

    ####.
""")


def test_margins_and_blank_lines_mean_nothing():
    assert MAZE == ("..#.#", ".##.#", "....#", "####.")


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

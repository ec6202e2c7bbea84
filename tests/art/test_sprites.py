import pytest

from fivegates.art.library import CLEAR, Library

LIBRARY = Library()
KEYS = list(LIBRARY.keys())


def frames(key):
    return [frame for pose in LIBRARY.sprite(key).values() for frame in pose]


def test_each_colour_has_a_mark_of_its_own():
    assert len(LIBRARY.marks) == len(LIBRARY.colours)
    assert CLEAR not in LIBRARY.marks


@pytest.mark.parametrize("key", KEYS)
def test_frames_are_rectangles_of_one_size(key):
    assert all(pose and all(pose) for pose in LIBRARY.sprite(key).values())
    assert len({(len(row), len(frame)) for frame in frames(key) for row in frame}) == 1


@pytest.mark.parametrize("key", KEYS)
def test_frames_use_only_palette_marks(key):
    used = set("".join(row for frame in frames(key) for row in frame))
    assert used <= {CLEAR, *LIBRARY.marks}

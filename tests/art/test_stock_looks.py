from importlib.resources import files

import msgspec
import pytest
from wcwidth import wcswidth

from fivegates.art.library import CLEAR, Library
from fivegates.kernel.theme import Theme

LIBRARY = Library()
LOOKS = msgspec.toml.decode(
    (files("fivegates.games") / "tale/theme.toml").read_bytes(), type=Theme
).looks
PEOPLE = [name for name, look in LOOKS.items() if look.sprite.startswith("folk/")]
BEASTS = ["cat", "dog", "rat", "bat", "slime", "wolf", "bandit", "skeleton", "ogre"]


def silhouette(key):
    return tuple(tuple(mark != CLEAR for mark in row) for row in LIBRARY.sprite(key)["idle"][0])


@pytest.mark.parametrize("name", LOOKS)
def test_every_front_end_can_show_a_look(name):
    look = LOOKS[name]
    assert look.name
    assert wcswidth(look.glyph) == 2
    assert (look.ascii or look.glyph).isascii()
    assert {look.colour, look.back or look.colour} <= set(LIBRARY.colours)
    assert LIBRARY.sprite(look.sprite)
    assert not look.under or LOOKS[look.under].back


@pytest.mark.parametrize("name", PEOPLE + BEASTS)
def test_a_creature_walks_and_has_a_figure_for_battles(name):
    key = LOOKS[name].sprite
    assert len(set(LIBRARY.sprite(key)["walk"])) > 1
    assert len(silhouette(f"{key}_big")) >= 32


@pytest.mark.parametrize("name", PEOPLE)
@pytest.mark.parametrize("pose", ["idle", "walk"])
def test_a_person_faces_three_ways(name, pose):
    poses = LIBRARY.sprite(LOOKS[name].sprite)
    assert len({poses[pose + way] for way in ("", "_north", "_south")}) == 3


@pytest.mark.parametrize("kind", ["", "_big", "_face"])
def test_people_differ_in_silhouette(kind):
    assert len({silhouette(LOOKS[name].sprite + kind) for name in PEOPLE}) == len(PEOPLE) > 1


def test_the_unseen_look_is_wholly_clear():
    (frame,) = LIBRARY.sprite(LOOKS["unseen"].sprite)["idle"]
    assert set("".join(frame)) == {CLEAR}

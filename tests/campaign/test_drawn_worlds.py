"""What an author who draws a map is told about places that are missing from it."""

from pathlib import Path

import pytest

import fivegates
from fivegates.authoring.oversights import oversights

BELL = Path(__file__).parents[2] / "examples" / "lost-bell"


def without(mark):
    drawing = fivegates.load(BELL).content.world.map.replace(mark, ".")
    return fivegates.load(BELL, tweaks={"world.map": drawing})


def test_a_missing_place_is_named_when_the_story_needs_it():
    with pytest.raises(fivegates.Error, match=r"places\.tower\.mark: it is not on the map"):
        without("T")


def test_a_missing_place_is_otherwise_a_warning():
    assert [fault.path for fault in oversights(without("H"))] == ["places.hermit.mark"]


def test_a_part_of_a_places_name_is_enough_to_go_there():
    run = fivegates.load(BELL).start(1)
    run.step("go")
    start = run.scene.at
    run.step("go Sexton")
    assert run.stack[0].at != start
